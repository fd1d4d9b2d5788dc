"""The menus and small dialogs through which any pane edits an entity, a scene or a story line."""

from narrviz.gui.menus.base import Menu, swatch
from narrviz.gui.menus.dialogs import ask_text, pick_entity
from narrviz.gui.menus.entities import add_entity_edits, entity_menu
from narrviz.gui.menus.plot import add_scene_edits, line_menu, scene_menu

__all__ = [
    "Menu",
    "add_entity_edits",
    "add_scene_edits",
    "ask_text",
    "entity_menu",
    "line_menu",
    "pick_entity",
    "scene_menu",
    "swatch",
]
