"""The menus and small dialogs through which any pane edits an entity, a scene or a story line."""

from narrviz.gui.menus.base import Menu, swatch
from narrviz.gui.menus.dialogs import Question, pick_entity
from narrviz.gui.menus.entities import add_entity_edits, entity_menu
from narrviz.gui.menus.lines import line_menu
from narrviz.gui.menus.scenes import add_scene_edits, scene_menu

__all__ = [
    "Menu",
    "Question",
    "add_entity_edits",
    "add_scene_edits",
    "entity_menu",
    "line_menu",
    "pick_entity",
    "scene_menu",
    "swatch",
]
