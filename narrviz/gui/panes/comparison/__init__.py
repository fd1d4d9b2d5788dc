"""Two drafts' timelines, with a ribbon from each scene to what became of it."""

from narrviz.gui.panes.comparison.pane import ComparisonPane

__all__ = ["ComparisonPane"]
