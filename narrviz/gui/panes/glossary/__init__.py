"""The glossary: every entity, and every mention of the one that is selected."""

from narrviz.gui.panes.glossary.pane import GlossaryPane

__all__ = ["GlossaryPane"]
