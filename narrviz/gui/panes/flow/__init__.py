"""The narrative flow graph, from the whole work down to single events."""

from narrviz.gui.panes.flow.pane import FlowPane

__all__ = ["FlowPane"]
