"""The curves' pane: whom, what and which scenes to follow."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QMenu

from narrviz.gui.charts import paint, wording
from narrviz.gui.charts.colours import distinct_colours
from narrviz.gui.charts.controls import Button, Choice
from narrviz.gui.charts.input import Modifiers
from narrviz.gui.charts.legend import Key, Shape
from narrviz.gui.charts.pane import ROW_STEPS
from narrviz.gui.charts.track import TrackPane
from narrviz.gui.facts import scene_span
from narrviz.gui.menus import Menu, pick_entity, scene_menu
from narrviz.gui.panes.curves import series
from narrviz.gui.panes.curves.painting import MEANINGS, Plotted
from narrviz.gui.panes.curves.series import WHOLE, Panel, Scope
from narrviz.gui.session import Session
from narrviz.model.entities import EntityType
from narrviz.model.plot import Feature
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

EVERYONE = "everyone"  # stands among the entities' ids for the scene as a whole
EVERYONE_NAME = "Scene as a whole"
LEADING, MOST_ADDED, LISTED = 3, 5, 15
PANEL_HEIGHT, FIGURE_PANEL = 68, 150
REACH = 8
# When there is room for fewer than all three, the features that vary the most come first.
PREFERRED = (Feature.LENGTH, Feature.ACTIVENESS, Feature.IMPORTANCE)


class Hit(NamedTuple):
    point: QPointF
    feature: Feature
    actor: int | None
    scene: int
    value: float


class CurvesPane(TrackPane):
    name = "curves"
    title = "Curves"
    help = "How does a character change? Dots are scenes, and bold curves are their trends."
    figure_size = (1100, 480)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.picked: tuple[str, ...] | None = None  # None follows the leading characters
        self.features: tuple[Feature, ...] | None = None  # None shows as many as fit
        self.cast: dict[int | None, str] = {}  # who is drawn, in what colour
        self.panels: list[Panel] = []
        self._scopes: dict[str, Scope] = {}
        self._followed_line: str | None = None
        self.who = self.add_control(Button("Characters", "Whose curves to draw"))
        self.what = self.add_control(Button("Features", "What to measure"))
        for button, name in ((self.who, "Characters"), (self.what, "Features")):
            button.set_label(name, " ▾")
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
            self.scope.set_options(self.scope.options, series.line_key(selection.line or ""))
            self.panels = []
        self._build()

    def adopt(self, original: Self) -> None:
        super().adopt(original)
        self.features = tuple(panel.feature for panel in original.panels) or None
        self.picked = tuple(map(original.id_of, original.cast)) or None

    def figure_height(self) -> int:
        return FIGURE_PANEL * len(self.panels) + 30

    def id_of(self, actor: int | None) -> str:
        return EVERYONE if actor is None else self.analysis.entities[actor].id

    def plotted(self) -> list[Plotted]:
        area, scale = self.view.area, self.scale
        height = area.height() / max(len(self.panels), 1)
        gap = min(max(round(height * 0.08), 5), 14) + 4 * (len(self.panels) > 1)
        boxes = (
            QRectF(
                area.left(), round(n * height) + gap, area.width(), max(round(height) - gap - 6, 1)
            )
            for n in range(len(self.panels))
        )
        return [Plotted(panel, box, scale) for panel, box in zip(self.panels, boxes, strict=True)]

    def paint_chart(self, painter: QPainter) -> None:
        theme, scope = self.session.theme, self._scope
        selected = {a for a in self.cast if self.id_of(a) in self.session.selection.entities}
        for plotted in self.plotted():
            if scope.against:
                self.shade_scenes(
                    painter, scope.scenes, plotted.box, paint.mixed(theme.band, theme.grid, 0.35)
                )
            plotted.paint(painter, theme, selected)

    def paint_pointer(self, painter: QPainter, at: QPointF) -> None:
        if hit := self.hit(at):
            painter.setPen(paint.pen(self.cast[hit.actor], 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(hit.point, 5, 5)

    def hit(self, at: QPointF) -> Hit | None:
        """The dot nearest to a point, if one is close."""
        nearest, found = float(REACH), None
        for plotted in self.plotted():
            for each in plotted.panel.series:
                points = each.against if len(each.against.scenes) else each.inside
                xs, ys = plotted.scale.xs(points.words), plotted.ys(points.values)
                far = np.where(plotted.in_view(points), np.hypot(xs - at.x(), ys - at.y()), np.inf)
                if len(far) and far[n := far.argmin()] < nearest:
                    nearest, point = far[n], QPointF(xs[n], ys[n])
                    scene, value = int(points.scenes[n]), float(points.values[n])
                    found = Hit(point, plotted.panel.feature, each.actor, scene, value)
        return found

    def tooltip_at(self, at: QPointF) -> Sequence[str]:
        if not (hit := self.hit(at)):
            return ()
        value = f"{hit.value:.0f}" if hit.feature is Feature.LENGTH else f"{hit.value:.2f}"
        return [
            self._name(hit.actor),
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

    def menu_at(self, at: QPointF) -> QMenu | None:
        hit = self.hit(at)
        return scene_menu(self.session, [hit.scene if hit else self.scene_under(at)], self)

    def key(self, event: QKeyEvent) -> bool:
        if by := ROW_STEPS.get(event.key()):
            self._step_scope(list(self._scopes), by)
        return bool(by) or super().key(event)

    @property
    def _scope(self) -> Scope:
        return self._scopes[self.scope.value]

    def _name(self, actor: int | None) -> str:
        return EVERYONE_NAME if actor is None else self.analysis.entities[actor].name

    def _choose_cast(self) -> dict[int | None, str]:
        """The picked or leading characters, and after them the selected ones."""
        analysis, scope, known = self.analysis, self._scope, self.analysis.entity_index
        if self.picked is None:
            actors = list(
                dict.fromkeys([*scope.leading, *series.speakers(analysis, scope.scenes)])
            )[:LEADING]
        else:
            actors = [known[i] for i in self.picked if i in known]
        selected = [known[i] for i in self.session.selection.entities if i in known]
        talking = np.intersect1d(np.array(selected, int), analysis.features.actor).tolist()
        cast: dict[int | None, str] = {}
        cast.update(distinct_colours(analysis.entities, [*actors, *talking[:MOST_ADDED]]).items())
        if EVERYONE in (self.picked or ()):
            cast[None] = self.session.theme.muted
        return cast

    def _build(self) -> None:
        """Fit the trends, unless the same characters and features are drawn already."""
        fitting = PREFERRED[: max(int(self.view.area.height() // PANEL_HEIGHT), 1)]
        features = [feature for feature in Feature if feature in (self.features or fitting)]
        cast, scope, theme = self._choose_cast(), self._scope, self.session.theme
        if cast == self.cast and features == [panel.feature for panel in self.panels]:
            return
        self.cast = cast
        self.panels = [series.build_panel(self.axis, feature, cast, scope) for feature in features]
        keys = [Key(self._name(actor), colour, Shape.DOT) for actor, colour in cast.items()]
        keys.append(
            Key(f"Trend: {scope.label}" if self.is_figure else "Trend", theme.muted, Shape.LINE)
        )
        if scope.against:
            keys.append(Key(scope.against_label, theme.muted, Shape.DASHES))
        if self.is_figure and scope.against:
            keys.append(Key("Its scenes", theme.grid))
        if any((s.inside.values > panel.top).any() for panel in self.panels for s in panel.series):
            keys.append(Key("Off the scale", theme.muted, "^"))
        self.set_legend(keys)
        self.view.repaint_layers()

    def _offer_characters(self) -> None:
        menu, entities = Menu(self.session, self), self.analysis.entities
        menu.add("The leading characters", partial(self._pick, None), checked=self.picked is None)
        menu.addSeparator()
        drawn = [actor for actor in self.cast if actor is not None]
        for actor in dict.fromkeys(
            [*series.speakers(self.analysis, self._scope.scenes)[:LISTED], *drawn]
        ):
            toggle = partial(self._toggle, entities[actor].id)
            menu.add(entities[actor].name, toggle, checked=actor in self.cast)
        ask = partial(pick_entity, self.session, self, "Character", self._toggle, EntityType.ACTOR)
        menu.add("Someone else…", partial(ask, new=False))
        menu.addSeparator()
        menu.add(EVERYONE_NAME, partial(self._toggle, EVERYONE), checked=None in self.cast)
        menu.popup(self.who.mapToGlobal(self.who.rect().bottomLeft()))

    def _offer_features(self) -> None:
        menu, shown = Menu(self.session, self), {panel.feature for panel in self.panels}
        menu.add("As many as fit", partial(self._show, ()), checked=self.features is None)
        menu.addSeparator()
        for feature in Feature:
            menu.add(f"{feature.capitalize()} alone", partial(self._show, (feature,)))
        menu.addSeparator()
        for feature in Feature:
            toggle = partial(self._show, tuple(shown ^ {feature}))
            label = f"{feature.capitalize()}: {MEANINGS[feature]}"
            menu.add(label, toggle, checked=feature in shown)
        menu.popup(self.what.mapToGlobal(self.what.rect().bottomLeft()))

    def _toggle(self, entity: str) -> None:
        drawn = [self.id_of(actor) for actor in self.cast]
        self._pick(tuple(i for i in drawn if i != entity) if entity in drawn else (*drawn, entity))
        if entity in drawn and entity in (selection := self.session.selection).entities:
            self.session.select(replace(selection, entities=selection.entities - {entity}))

    def _pick(self, ids: tuple[str, ...] | None) -> None:
        self.picked = ids
        self.refresh()

    def _show(self, features: tuple[Feature, ...]) -> None:
        self.features = features or None
        self.refresh()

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
