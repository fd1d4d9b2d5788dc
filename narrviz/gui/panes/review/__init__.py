"""The review queue: one doubt at a time."""

from narrviz.gui.panes.review.pane import ReviewPane

__all__ = ["ReviewPane"]
