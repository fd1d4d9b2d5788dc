"""The network pane."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Self

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QMenu

from narrviz.flow.picture import Box
from narrviz.gui.charts import legend
from narrviz.gui.charts.controls import Choice
from narrviz.gui.charts.input import Modifiers
from narrviz.gui.charts.pane import ChartPane
from narrviz.gui.facts import find_line, scenes_in
from narrviz.gui.menus import entity_menu
from narrviz.gui.panes.network.drawing import Drawing, ranking_rows
from narrviz.gui.panes.network.sketch import Sketch, Stage
from narrviz.gui.session import Session
from narrviz.model.arrays import FloatArray
from narrviz.model.document import Span
from narrviz.model.selection import Selection
from narrviz.model.wording import counted

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

RANKING = 200  # the width of the list of centralities
CLOSEST = 8  # magnification
STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class Scope(StrEnum):
    FOLLOW = "Follow the selection"
    WHOLE = "Whole work"


class NetworkPane(ChartPane):
    name = "network"
    title = "Character network"
    help = "Who talks with whom? Select scenes or a story line, or zoom the timeline, for a part."
    figure_size = (1000, 620)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.scope = self.add_control(Choice("Part of the work", {s: s.value for s in Scope}))
        self.scenes: Sequence[int] = ()
        self.caption = ""
        self.pointed: int | None = None  # an entity
        self._analysis: Analysis | None = None
        self._stage: Stage | None = None
        self._sketch: Sketch | None = None
        self._zoom, self._shift = 1.0, np.zeros(2)
        self._kept = Selection()  # what a figure's original had selected
        self.view.add_layer(self._paint, 1)
        session.viewport_changed.connect(self._follow_selection)
        session.project_changed.connect(self.reset_view)

    def why_empty(self, analysis: Analysis) -> str:
        if len(analysis.networks.scene):
            return ""
        return "Nobody is known to speak, so there is no network of who talks with whom."

    def clear(self) -> None:
        self._analysis = self._stage = self._sketch = self.pointed = None

    def draw(self, analysis: Analysis) -> None:
        if self._stage and self._stage.networks is not analysis.networks:
            self._stage = None
        self._analysis, self._sketch, self.pointed = analysis, None, None
        muted = self.session.theme.muted
        self.set_legend(
            [
                legend.Key("Size: share of the words spoken and heard", muted, legend.Shape.DOT),
                legend.Key("Width: words exchanged", muted, legend.Shape.LINE),
            ]
        )

    def show_selection(self, selection: Selection) -> None:
        scenes, self.caption = self._part(self._kept if self.is_figure else selection)
        if scenes != self.scenes:
            self.scenes, self._sketch = scenes, None
        self.view.repaint_layers()

    def _part(self, selection: Selection) -> tuple[list[int], str]:
        """The selected scenes, or else the selected story line, or else the stretch in view."""
        analysis, words = self._analysis, self.session.viewport.words
        assert analysis is not None
        scenes = scenes_in(analysis, selection.spans)
        line = find_line(analysis, selection.line)
        if self.scope.value is Scope.WHOLE or not (scenes or line or words):
            return list(range(len(analysis.scenes))), "Whole work"
        if line and not scenes:
            return list(line.scenes), line.name
        if words and not scenes:
            scenes = scenes_in(analysis, [Span(*map(analysis.document.offset, words))])
        if scenes[-1] - scenes[0] >= len(scenes):
            return scenes, counted(len(scenes), "scene")
        first, last = scenes[0] + 1, scenes[-1] + 1
        return scenes, f"Scene {first:,}" if first == last else f"Scenes {first:,} to {last:,}"

    def adopt(self, original: Self) -> None:
        super().adopt(original)
        self._kept = original.session.selection

    def compose_figure(self, original: Self | None) -> None:
        if original:
            self._zoom, self._shift = original._zoom, original._shift

    # Geometry.

    @property
    def _frame(self) -> Box:
        return Box(
            min(RANKING, self.view.width() * 0.4), 2, self.view.width(), self.view.height() - 2
        )

    @property
    def _size(self) -> FloatArray:
        return np.subtract(self._frame[2:], self._frame[:2]).clip(1)

    @property
    def sketch(self) -> Sketch:
        assert self._analysis is not None
        networks, scenes = self._analysis.networks, len(self._analysis.scenes)
        if self._stage is None or (self._stage.box, self._stage.scenes) != (self._frame, scenes):
            self._stage, self._sketch = Stage(networks, scenes, self._frame), None
        self._sketch = self._sketch or Sketch(self._stage, self.scenes)
        return self._sketch

    @property
    def points(self) -> FloatArray:
        """Where the sketch's characters are in the view."""
        corner = np.array(self._frame[:2])
        points: FloatArray = (
            corner + (self.sketch.points - corner - self._shift * self._size) * self._zoom
        )
        return points

    def _move(self, shift: FloatArray) -> None:
        self._shift = shift.clip(0, 1 - 1 / self._zoom)
        self.view.repaint_layers()

    def zoom(self, factor: float, at: QPointF) -> None:
        before, self._zoom = self._zoom, min(max(self._zoom * factor, 1), CLOSEST)
        fixed = np.subtract((at.x(), at.y()), self._frame[:2]) / self._size
        self._move(self._shift + fixed * (1 / before - 1 / self._zoom))

    def pan(self, by: QPointF) -> None:
        self._move(self._shift - np.array([by.x(), by.y()]) / self._size / self._zoom)

    def reset_view(self) -> None:
        self._zoom = 1.0
        self._move(np.zeros(2))

    # Painting.

    def _lit(self, analysis: Analysis) -> list[int]:
        """The rows of the character pointed at, or else of those selected."""
        actors, ids = self.sketch.actors, self.session.selection.entities
        if self.pointed in actors:
            return [actors.index(self.pointed)]
        return [row for row, actor in enumerate(actors) if analysis.entities[actor].id in ids]

    def _paint(self, painter: QPainter) -> None:
        if analysis := self._analysis:
            cast = [analysis.entities[actor] for actor in self.sketch.actors]
            drawing = Drawing(
                self.sketch, cast, self._lit(analysis), self._frame, self.session.theme
            )
            drawing.ranking(painter, self.caption)
            drawing.network(painter, self.points)

    # The pointer and the keyboard.

    def _row_at(self, at: QPointF) -> int | None:
        if self._analysis is None or not self.sketch.actors:
            return None
        if at.x() < self._frame.left:
            rows = enumerate(ranking_rows(self._frame)[1 : len(self.sketch.actors) + 1])
            return next((row for row, box in rows if box.contains(at)), None)
        gaps = np.linalg.norm(self.points - (at.x(), at.y()), axis=1) - self.sketch.radii
        return int(gaps.argmin()) if gaps.min() <= 4 else None

    def _ids(self, *rows: int | None) -> frozenset[str]:
        assert self._analysis is not None
        entities, actors = self._analysis.entities, self.sketch.actors
        return frozenset(entities[actors[row]].id for row in rows if row is not None)

    def _choose(self, ids: frozenset[str]) -> None:
        """The rest of the selection stays, or the network would change under the pointer."""
        self.session.select(replace(self.session.selection, entities=ids))

    def hover(self, at: QPointF | None) -> None:
        row = None if at is None else self._row_at(at)
        if (pointed := None if row is None else self.sketch.actors[row]) != self.pointed:
            self.pointed = pointed
            self.view.repaint_layers()

    def click(self, at: QPointF, modifiers: Modifiers) -> None:
        ids, adding = self._ids(self._row_at(at)), modifiers & Qt.KeyboardModifier.ControlModifier
        self._choose(ids ^ self.session.selection.entities if adding else ids)

    def double_click(self, at: QPointF) -> None:
        if self._row_at(at) is None:
            self.reset_view()
            self.session.select(Selection())

    def tooltip_at(self, at: QPointF) -> list[str]:
        if (row := self._row_at(at)) is None or self._analysis is None:
            return []
        sketch, network = self.sketch, self.sketch.network
        names = [self._analysis.entities[actor].name for actor in sketch.actors]
        return [
            names[row],
            f"Centrality: {network.centrality[row]:.1%} of the words spoken and heard",
            f"Says {counted(int(network.words[row, row]), 'word')}, and talks with "
            + counted(int(network.degree[row]), "other"),
            *(f"With {names[t.b]}: {counted(t.words, 'word')}" for t in sketch.ties_of(row)[:3]),
        ]

    def menu_at(self, at: QPointF) -> QMenu | None:
        ids = self._ids(self._row_at(at))
        return entity_menu(self.session, ids, self) if ids else None

    def keyboard_point(self) -> QPointF:
        lit = self._lit(self._analysis) if self._analysis else []
        return QPointF(*self.points[lit[0]].tolist()) if lit else self.view.area.center()

    def key(self, event: QKeyEvent) -> bool:
        shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.key() not in STEPS or shift or not (self._analysis and self.sketch.actors):
            return super().key(event)
        self.pointed = None
        row = next((row + STEPS[event.key()] for row in self._lit(self._analysis)), 0)
        self._choose(self._ids(row % len(self.sketch.actors)))
        return True
