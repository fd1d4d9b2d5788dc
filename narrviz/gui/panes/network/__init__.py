"""Who talks with whom, in the whole work or a part of it."""

from narrviz.gui.panes.network.pane import NetworkPane

__all__ = ["NetworkPane"]
