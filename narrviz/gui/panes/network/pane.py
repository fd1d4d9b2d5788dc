"""The network pane."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Self

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QKeyEvent, QPainter

from narrviz.gui.charts import legend
from narrviz.gui.charts.controls import Choice, Toggle
from narrviz.gui.charts.geometry import Box, Scale, Stretch
from narrviz.gui.charts.input import CONTROL, ROW_STEPS, SHIFT, Modifiers
from narrviz.gui.charts.pane import ChartPane
from narrviz.gui.facts import find_entities, find_line, names, scenes_in
from narrviz.gui.menus import Menu, entity_menu
from narrviz.gui.panes.network.drawing import Drawing, cast_colours, minor_colour, ranking_rows
from narrviz.gui.panes.network.sketch import Sketch, Stage
from narrviz.gui.session import Session
from narrviz.gui.wording import scene_run
from narrviz.model.arrays import FloatArray
from narrviz.model.document import Span
from narrviz.model.entities import Entity, EntityType
from narrviz.model.selection import Selection
from narrviz.model.wording import counted

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

RANKING = 200  # the width of the list of centralities
WHOLE = Stretch(0, 1)  # of the stage, across or down
CLOSEST = 1 / 8
NAMED = 3  # of those who are not in the network
REACH = 4  # pixels from a disc within which the pointer is on it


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
        tip = "List the characters by centrality: their share of the words spoken and heard"
        self.ranking = self.add_control(Toggle("Ranking", tip, True))
        self.scenes: Sequence[int] = ()
        self.caption = ""
        self._stage: Stage | None = None
        self._sketch: Sketch | None = None
        self._bearings: dict[str, FloatArray] = {}  # of the last stage
        self._across = self._down = WHOLE
        self._kept = Selection()  # what a figure's original had selected
        session.viewport_changed.connect(self._follow_selection)

    def why_empty(self, analysis: Analysis) -> str:
        if len(analysis.cast_networks.scene):
            return ""
        if len(analysis.networks.scene):
            return (
                "Nobody in the glossary speaks. Tick characters there to see who talks with whom."
            )
        return "Nobody is known to speak, so there is no network of who talks with whom."

    def clear(self) -> None:
        super().clear()
        self._stage = self._sketch = None
        self._bearings = {}
        self.reset_view()

    def prepare(self) -> None:
        self._sketch = None

    def lay_out(self) -> None:
        self.show_selection(self.session.selection)

    def show_selection(self, selection: Selection) -> None:
        scenes, self.caption = self._part(self._kept if self.is_figure else selection)
        if scenes != self.scenes:
            self.scenes, self._sketch = scenes, None
        self.set_legend(list(self._keys()))
        self.view.repaint_layers()

    def _keys(self) -> Iterator[legend.Key]:
        """What is left out comes first, as a narrow pane shows only the first few."""
        analysis, sketch, muted = self.analysis, self.sketch, self.theme.muted
        if not self.ranking.isChecked():
            yield legend.Key(self.caption, muted, "")
        if sketch.left_out:
            yield legend.Key(sketch.left_out, muted, "")
        size = "Size: centrality, the share of words spoken and heard"
        yield legend.Key(size, muted, legend.Shape.DOT)
        yield legend.Key("Width: words exchanged", muted, legend.Shape.LINE)
        if (grey := minor_colour(self.theme)) in cast_colours(analysis, sketch.actors, self.theme):
            yield legend.Key("Colours only tell characters apart", grey, legend.Shape.DOT)
        if silent := self._silent():
            absent = f"No part in the talk, so not shown: {names(analysis, silent, NAMED)}"
            yield legend.Key(absent, muted, "")

    def _silent(self) -> list[int]:
        """The tracked characters who neither speak nor are spoken to, the most mentioned first."""
        entities = self.analysis.entities
        others = (entities[e] for e in self.analysis.tracked - {*self.sketch.network.actors})
        return find_entities(self.analysis, (e.id for e in others if e.type is EntityType.ACTOR))

    def _part(self, selection: Selection) -> tuple[list[int], str]:
        """The selected scenes, or else the selected story line, or else the stretch in view."""
        analysis, words = self.analysis, self.session.viewport.words
        scenes = scenes_in(analysis, selection.spans)
        line = find_line(analysis, selection.line)
        if self.scope.value is Scope.WHOLE or not (scenes or line or words):
            return list(range(len(analysis.scenes))), "Whole work"
        if line and not scenes:
            return list(line.scenes), line.name
        if words and not scenes:
            scenes = scenes_in(analysis, [Span(*map(analysis.document.offset, words))])
        if scenes[-1] - scenes[0] >= len(scenes):  # there are gaps
            return scenes, counted(len(scenes), "scene")
        return scenes, scene_run(analysis, scenes[0], scenes[-1])

    def adopt(self, original: Self) -> None:
        super().adopt(original)
        self._kept, self._bearings = original.session.selection, original._bearings

    def compose_figure(self, original: Self | None) -> None:
        if original:
            self._show(original._across, original._down)

    # Geometry.

    @property
    def _frame(self) -> Box:
        width, height = self.view.width(), self.view.height()
        left = min(RANKING, width * 0.4) if self.ranking.isChecked() else 0
        return Box(left, 2, width, height - 2)

    @property
    def sketch(self) -> Sketch:
        if self._stage is None or not self._stage.fits(self.analysis, self._frame):
            self._stage = Stage(self.analysis, self._frame, self._bearings, self.is_figure)
            self._sketch, self._bearings = None, self._stage.bearings
        self._sketch = self._sketch or Sketch(self._stage, self.scenes)
        return self._sketch

    @property
    def _scales(self) -> tuple[Scale, Scale]:
        """From shares of the stage to pixels, across and down."""
        frame = self._frame
        return (
            Scale(*self._across, frame.left, frame.width),
            Scale(*self._down, frame.top, frame.height),
        )

    @property
    def points(self) -> FloatArray:
        """Where the sketch's characters are in the view."""
        pairs = zip(self._scales, self.sketch.points.T, strict=True)
        return np.column_stack([scale.xs((at - scale.left) / scale.width) for scale, at in pairs])

    def _show(self, across: Stretch, down: Stretch) -> None:
        self._across, self._down = across.fitted(1, CLOSEST), down.fitted(1, CLOSEST)
        self.view.repaint_layers()

    def zoom(self, factor: float, at: QPointF) -> None:
        across, down = self._scales
        self._show(
            self._across.zoomed(factor, across.position(at.x()), CLOSEST),
            self._down.zoomed(factor, down.position(at.y()), CLOSEST),
        )

    def pan(self, by: QPointF) -> None:
        across, down = self._scales
        self._show(
            self._across.shifted(-by.x() * across.a_pixel),
            self._down.shifted(-by.y() * down.a_pixel),
        )

    def reset_view(self) -> None:
        self._show(WHOLE, WHOLE)

    # Painting.

    @property
    def _cast(self) -> list[Entity]:
        return [self.analysis.entities[actor] for actor in self.sketch.actors]

    def _lit(self) -> list[int]:
        """The rows of the character pointed at, or else of those selected."""
        if (row := self._row_at(self.pointer)) is not None:
            return [row]
        ids = self.session.selection.entities
        return [row for row, entity in enumerate(self._cast) if entity.id in ids]

    def paint_chart(self, painter: QPainter) -> None:
        colours = cast_colours(self.analysis, self.sketch.actors, self.theme)
        drawing = Drawing(self.sketch, self._cast, colours, self._lit(), self._frame, self.theme)
        if self.ranking.isChecked():
            drawing.ranking(painter, self.caption)
        drawing.network(painter, self.points)

    # The pointer and the keyboard.

    def _row_at(self, at: QPointF | None) -> int | None:
        if at is None or not self.sketch.actors:
            return None
        if at.x() < self._frame.left:
            rows = enumerate(ranking_rows(self._frame)[1 : len(self.sketch.actors) + 1])
            return next((row for row, box in rows if box.contains(at)), None)
        gaps = np.linalg.norm(self.points - (at.x(), at.y()), axis=1) - self.sketch.radii
        return int(gaps.argmin()) if gaps.min() <= REACH else None

    def _ids(self, row: int | None) -> frozenset[str]:
        return frozenset() if row is None else frozenset([self._cast[row].id])

    def _choose(self, ids: frozenset[str]) -> None:
        """The rest of the selection stays, or the network would change under the pointer."""
        self.session.select(replace(self.session.selection, entities=ids))

    def hover(self, at: QPointF | None) -> None:
        if self._row_at(at) != self._row_at(self.pointer):
            self.view.repaint_layers()
        self.pointer = at

    def click(self, at: QPointF, modifiers: Modifiers) -> None:
        ids = self._ids(self._row_at(at))
        self._choose(ids ^ self.session.selection.entities if modifiers & CONTROL else ids)

    def double_click(self, at: QPointF) -> None:
        if self._row_at(at) is None:
            self.reset_view()
            self.session.select(Selection())

    def tooltip_at(self, at: QPointF) -> list[str]:
        if (row := self._row_at(at)) is None:
            return []
        network, cast, closest = self.sketch.network, self._cast, self.sketch.ties_of(row)[:3]
        words, others = int(network.words[row, row]), int(network.degree[row])
        return [
            cast[row].name,
            f"Centrality: {network.centrality[row]:.1%} of the words spoken and heard",
            f"Says {counted(words, 'word')}, and talks with {counted(others, 'other')}",
            *(f"With {cast[tie.b].name}: {counted(tie.words, 'word')}" for tie in closest),
        ]

    def menu_at(self, at: QPointF) -> Menu | None:
        ids = self._ids(self._row_at(at))
        return entity_menu(self.session, ids, self) if ids else None

    def keyboard_point(self) -> QPointF:
        lit = self._lit()
        return QPointF(*self.points[lit[0]].tolist()) if lit else self.view.area.center()

    def key(self, event: QKeyEvent) -> bool:
        by = ROW_STEPS.get(event.key())
        if not by or event.modifiers() & SHIFT or not self.sketch.actors:
            return super().key(event)
        self.hover(None)
        lit = self._lit()
        self._choose(self._ids((lit[0] + by) % len(self.sketch.actors) if lit else 0))
        return True
