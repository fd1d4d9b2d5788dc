"""The curves' pane: whom, what and which scenes to follow."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Self

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from narrviz.gui import wording
from narrviz.gui.charts import paint
from narrviz.gui.charts.colours import distinct_colours
from narrviz.gui.charts.controls import Button, Choice, MenuButton
from narrviz.gui.charts.input import ROW_STEPS, Modifiers
from narrviz.gui.charts.legend import Key, Shape
from narrviz.gui.charts.track import TrackPane
from narrviz.gui.facts import scene_span
from narrviz.gui.menus import Menu, scene_menu
from narrviz.gui.panes.curves import menus, series
from narrviz.gui.panes.curves.painting import MEANINGS, REACH, Hit, Plotted, stacked
from narrviz.gui.panes.curves.series import WHOLE, Panel, Scope
from narrviz.gui.session import Session
from narrviz.model.plot import Feature
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

EVERYONE = "everyone"  # stands among the entities' ids for the scene as a whole
EVERYONE_NAME = "Scene as a whole"
MOST_ADDED = 5  # of the selected characters
PANEL_HEIGHT, FIGURE_PANEL = 68, 160
# When there is room for fewer than all three, the features that vary the most come first.
PREFERRED = (Feature.LENGTH, Feature.ACTIVENESS, Feature.IMPORTANCE)


class CurvesPane(TrackPane):
    name = "curves"
    title = "Curves"
    help = "How does a character change? Dots are scenes, and bold curves are their trends."
    figure_size = (1100, 480)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.picked: tuple[str, ...] | None = None  # None follows the leading characters
        self.features: tuple[Feature, ...] = ()  # none shows as many as fit
        self.cast: dict[int | None, str] = {}  # who is drawn, in what colour
        self.panels: list[Panel] = []
        self._scopes: dict[str, Scope] = {}
        self._followed_line: str | None = None
        self.who = self.add_control(MenuButton("Characters", "Whose curves to draw"))
        self.what = self.add_control(MenuButton("Features", "What to measure"))
        self.who.clicked.connect(self._offer_characters)
        self.what.clicked.connect(self._offer_features)
        tip = "Set one story line against the whole work (Up and Down step through them)"
        self.scope = self.add_control(Choice("Scenes followed", {WHOLE: "Whole work"}, tip))
        self.earlier = self.add_control(Button("‹", "The decomposition's previous round"))
        self.later = self.add_control(Button("›", "The decomposition's next round"))
        self.earlier.clicked.connect(self._earlier_round)
        self.later.clicked.connect(self._later_round)

    def why_empty(self, analysis: Analysis) -> str:
        if len(analysis.features.actor):
            return ""
        if analysis.speeches:
            return "Curves measure how characters talk, and no speech here has a known speaker."
        return "Curves measure how characters talk, and this work has no dialogue."

    def prepare(self) -> None:
        self._scopes = series.scopes(self.analysis)
        self.scope.set_options({key: scope.label for key, scope in self._scopes.items()})
        for button in (self.earlier, self.later):
            button.setVisible(bool(self.analysis.plot.iterations))
        self.panels = []

    def clear(self) -> None:
        super().clear()
        self.picked, self.cast, self.panels, self._scopes = None, {}, [], {}

    def lay_out(self) -> None:
        super().lay_out()
        self._build()

    def show_chosen(self, selection: Selection, is_new: bool) -> None:
        if selection.line != self._followed_line:
            self._followed_line = selection.line
            key = series.line_key(selection.line) if selection.line else WHOLE
            self.scope.set_options(self.scope.options, key)
            self.panels = []
        self._build()

    def adopt(self, original: Self) -> None:
        super().adopt(original)
        self.features = tuple(panel.feature for panel in original.panels)
        self.picked = tuple(map(original.id_of, original.cast)) or None

    def figure_height(self) -> int:
        return FIGURE_PANEL * len(self.panels) + 30

    def id_of(self, actor: int | None) -> str:
        return EVERYONE if actor is None else self.analysis.entities[actor].id

    def name_of(self, actor: int | None) -> str:
        return EVERYONE_NAME if actor is None else self.analysis.entities[actor].name

    @property
    def followed(self) -> Scope:
        return self._scopes[self.scope.value]

    def plotted(self) -> list[Plotted]:
        return stacked(self.panels, self.view.area, self.scale)

    def paint_track(self, painter: QPainter) -> None:
        theme, scope = self.theme, self.followed
        selected = {a for a in self.cast if self.id_of(a) in self.session.selection.entities}
        for plotted in self.plotted():
            if scope.against:
                self.shade_scenes(painter, scope.scenes, plotted.box, self._shade)
            plotted.paint(painter, theme, selected)

    def paint_pointer(self, painter: QPainter, at: QPointF) -> None:
        if hit := self.hit(at):
            paint.draw_ring(painter, hit.point, self.cast[hit.actor])

    def hit(self, at: QPointF) -> Hit | None:
        hits = (hit for plotted in self.plotted() for hit in plotted.hits(at))
        return min(hits, key=lambda hit: hit.distance, default=None)

    def tooltip_at(self, at: QPointF) -> Sequence[str]:
        if not (hit := self.hit(at)):
            return ()
        value = f"{hit.value:.0f}" if hit.feature is Feature.LENGTH else f"{hit.value:.2f}"
        return [
            self.name_of(hit.actor),
            f"{hit.feature.capitalize()}: {value} ({MEANINGS[hit.feature]})",
            wording.scene_title(self.analysis, hit.scene),
        ]

    def click(self, at: QPointF, modifiers: Modifiers) -> None:
        if at.x() < self.view.area.left() - REACH:
            self._offer_features()
            return
        hit = self.hit(at)
        span = scene_span(self.analysis, hit.scene if hit else self.scene_under(at))
        ids = [self.id_of(hit.actor)] if hit and hit.actor is not None else []
        self.session.select(Selection(frozenset(ids), (span,), self.session.selection.line))

    def menu_at(self, at: QPointF) -> Menu | None:
        hit = self.hit(at)
        return scene_menu(self.session, [hit.scene if hit else self.scene_under(at)], self)

    def key(self, event: QKeyEvent) -> bool:
        if by := ROW_STEPS.get(event.key()):
            self._step_scope(list(self._scopes), by)
        return bool(by) or super().key(event)

    def toggle(self, entity: str) -> None:
        """Draw a character, or stop drawing them. One who is selected would stay, so is let go."""
        drawn, selection = [self.id_of(actor) for actor in self.cast], self.session.selection
        if entity in drawn:
            self.pick(tuple(other for other in drawn if other != entity))
            self.session.select(replace(selection, entities=selection.entities - {entity}))
        else:
            self.pick((*drawn, entity))

    def pick(self, ids: tuple[str, ...] | None) -> None:
        self.picked = ids
        self.refresh()

    def show_features(self, features: tuple[Feature, ...]) -> None:
        self.features = features
        self.refresh()

    @property
    def _shade(self) -> QColor:
        return paint.mixed(self.theme.band, self.theme.grid, 0.35)

    def _choose_cast(self) -> dict[int | None, str]:
        """The picked or leading characters, and after them the selected ones."""
        analysis, scope, known = self.analysis, self.followed, self.analysis.entity_index
        if self.picked is None:
            actors = series.leading(analysis, scope)
        else:
            actors = [known[i] for i in self.picked if i in known]
        selected = [known[i] for i in self.session.selection.entities if i in known]
        talking = np.intersect1d(np.array(selected, int), analysis.features.actor).tolist()
        cast: dict[int | None, str] = {}
        cast.update(distinct_colours(analysis.entities, [*actors, *talking[:MOST_ADDED]]).items())
        if EVERYONE in (self.picked or ()):
            cast[None] = self.theme.muted
        return cast

    def _build(self) -> None:
        """Fit the trends, unless the same characters and features are drawn already."""
        fitting = PREFERRED[: max(int(self.view.area.height() // PANEL_HEIGHT), 1)]
        features = [feature for feature in Feature if feature in (self.features or fitting)]
        cast = self._choose_cast()
        if cast != self.cast or features != [panel.feature for panel in self.panels]:
            self.cast = cast
            self.panels = [series.build_panel(self.axis, f, cast, self.followed) for f in features]
            self.set_legend(self._keys())
            self.view.repaint_layers()

    def _keys(self) -> list[Key]:
        scope, muted = self.followed, self.theme.muted
        keys = [Key(self.name_of(actor), colour, Shape.DOT) for actor, colour in self.cast.items()]
        keys.append(Key(f"Trend: {scope.label}" if self.is_figure else "Trend", muted, Shape.LINE))
        if scope.against:
            keys.append(Key(scope.against_label, muted, Shape.DASHES))
        if scope.against and self.is_figure:
            keys.append(Key("Its scenes", self._shade))
        if any(panel.overflows for panel in self.panels):
            keys.append(Key("Off the scale", muted, "^"))
        return keys

    def _offer_characters(self) -> None:
        self.who.open(menus.characters_menu(self))

    def _offer_features(self) -> None:
        self.what.open(menus.features_menu(self))

    def _step_scope(self, keys: list[str], by: int) -> None:
        place = keys.index(self.scope.value) + by if self.scope.value in keys else 0
        self.scope.choose(keys[min(max(place, 0), len(keys) - 1)])

    def _step_round(self, by: int) -> None:
        rounds = range(1, len(self.analysis.plot.iterations) + 1)
        self._step_scope([series.round_key(number) for number in rounds], by)

    def _earlier_round(self) -> None:
        self._step_round(-1)

    def _later_round(self) -> None:
        self._step_round(1)
