"""The scatter plot of entities: who matters, and where?"""

from narrviz.gui.panes.entities.pane import EntitiesPane

__all__ = ["EntitiesPane"]
