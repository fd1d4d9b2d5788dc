"""Every scene in a table."""

from narrviz.gui.panes.scenes.pane import ScenesPane

__all__ = ["ScenesPane"]
