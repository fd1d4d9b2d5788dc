"""The text, with what was found in it marked and open to correction."""

from narrviz.gui.panes.text.pane import TextPane

__all__ = ["TextPane"]
