"""Whatever is selected, in plain words."""

from narrviz.gui.panes.details.pane import DetailsPane

__all__ = ["DetailsPane"]
