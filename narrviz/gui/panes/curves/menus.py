"""The menus in which to choose whom and what the curves show."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from narrviz.gui.menus import Menu, pick_entity
from narrviz.gui.panes.curves import series
from narrviz.gui.panes.curves.painting import MEANINGS
from narrviz.model.entities import EntityType
from narrviz.model.plot import Feature

if TYPE_CHECKING:
    from narrviz.gui.panes.curves.pane import CurvesPane

LISTED = 15


def characters_menu(pane: CurvesPane) -> Menu:
    menu = Menu(pane.session, pane)
    menu.add("The leading characters", partial(pane.pick, None), checked=pane.picked is None)
    menu.addSeparator()
    talkers = series.speakers(pane.analysis, pane.followed.scenes)[:LISTED]
    drawn = [actor for actor in pane.cast if actor is not None]

    def offer(actor: int | None) -> None:
        toggle = partial(pane.toggle, pane.id_of(actor))
        menu.add(pane.name_of(actor), toggle, checked=actor in pane.cast)

    for actor in dict.fromkeys([*talkers, *drawn]):
        offer(actor)
    ask = partial(pick_entity, pane.session, pane, "Character", pane.toggle, EntityType.ACTOR)
    menu.add("Someone else…", partial(ask, new=False))
    menu.addSeparator()
    offer(None)
    return menu


def features_menu(pane: CurvesPane) -> Menu:
    menu, shown = Menu(pane.session, pane), {panel.feature for panel in pane.panels}
    menu.add("As many as fit", partial(pane.show_features, ()), checked=not pane.features)
    menu.addSeparator()
    for feature in Feature:
        menu.add(f"{feature.capitalize()} alone", partial(pane.show_features, (feature,)))
    menu.addSeparator()
    for feature in Feature:
        toggle = partial(pane.show_features, tuple(shown ^ {feature}))
        menu.add(f"{feature.capitalize()}: {MEANINGS[feature]}", toggle, checked=feature in shown)
    return menu
