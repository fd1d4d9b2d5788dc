"""The strip of scenes whose boundaries can be dragged, added and removed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from narrviz import edits
from narrviz.edits.scenes import nearest_break
from narrviz.gui.charts import paint
from narrviz.gui.charts.legend import mark_by_hand
from narrviz.gui.charts.preview import Preview
from narrviz.gui.charts.track import TrackPane
from narrviz.gui.menus import Menu
from narrviz.gui.session import Session
from narrviz.model.arrays import IntArray
from narrviz.model.document import Span
from narrviz.model.entities import Origin
from narrviz.model.selection import Selection
from narrviz.model.wording import counted

STRIP = 12
REACH = 4  # pixels from a boundary within which the pointer is on it
ROOMY = 14  # pixels that a scene needs before its boundaries are in the way of nothing else
NUMBERED = 0.5  # the share of the strip that must have room for numbers before any is shown
QUOTED = 60  # characters
_WHO = {Origin.USER: "Set by you", Origin.AUTHOR: "The author's"}


def strips_height(session: Session) -> int:
    return STRIP * (2 if session.reference else 1)


class SceneStrip(NamedTuple):
    """A row with every scene of the analysis, and under it one with the reference's."""

    pane: TrackPane
    top: float

    @property
    def bottom(self) -> float:
        return self.top + strips_height(self.pane.session)

    def holds(self, at: QPointF) -> bool:
        return self.top <= at.y() < self.top + STRIP and at.x() >= self.pane.view.area.left()

    def paint(self, painter: QPainter) -> None:
        pane = self.pane
        self._paint_row(painter, self.top, pane.axis.edges, ours=True)
        if reference := pane.session.reference:
            edges = pane.axis.edges_of(reference.scenes)
            self._paint_row(painter, self.top + STRIP, edges, ours=False)
        scale = pane.scale
        for x in scale.xs(pane.axis.edges[self.set_by_hand]).round().tolist():
            if scale.left < x <= scale.right:
                mark_by_hand(painter, QPointF(x - 0.5, self.top + 4), pane.theme)

    @property
    def set_by_hand(self) -> list[int]:
        """The boundaries to mark as the user's own. A figure is for others, and marks none."""
        scenes = () if self.pane.is_figure else self.pane.analysis.scenes
        return [index for index, scene in enumerate(scenes) if scene.cut_origin is Origin.USER]

    def cut_at(self, at: QPointF) -> int | None:
        """The scene whose opening boundary is under the pointer."""
        pane = self.pane
        xs = pane.scale.xs(pane.axis.edges)
        if len(xs) < 3 or at.x() < pane.view.area.left() or at.y() < self.top:
            return None
        cut = 1 + int(np.abs(xs[1:-1] - at.x()).argmin())
        under = pane.axis.scene_at(pane.scale.position(at.x()))
        reachable = self.holds(at) or xs[under + 1] - xs[under] >= ROOMY
        return cut if reachable and abs(xs[cut] - at.x()) <= REACH else None

    def add_cut(self, at: QPointF) -> edits.Edit:
        return edits.add_boundary(break_near(self.pane, self.pane.scale.position(at.x())))

    def add_items(self, menu: Menu, at: QPointF) -> None:
        if cut := self.cut_at(at):
            start = self.pane.analysis.scenes[cut].start
            menu.add("Remove this scene boundary", edits.remove_boundary(start))
        else:
            menu.add("Start a scene here", self.add_cut(at))
        menu.addSeparator()

    def describe(self, cut: int) -> Sequence[str]:
        analysis = self.pane.analysis
        scene = analysis.scenes[cut]
        return [
            f"Start of scene {analysis.scene_numbers[cut]}",
            f"{analysis.document.excerpt(scene.start, min(scene.start + 2 * QUOTED, scene.end))}…",
            _WHO.get(scene.cut_origin, f"Guessed, {scene.cut_confidence:.0%} sure"),
            "Drag to move it; right-click to remove it.",
        ]

    def _paint_row(self, painter: QPainter, top: float, edges: IntArray, ours: bool) -> None:
        theme, scale = self.pane.theme, self.pane.scale
        label = ("" if ours else "Reference: ") + counted(max(len(edges) - 1, 0), "scene")
        box = QRectF(0, top, scale.left - 8, STRIP - 1)
        paint.draw_text(painter, box, label, theme.muted, paint.RIGHT, size=paint.SMALL)
        shown = scale.among(edges)
        left, width = scale.parted(edges, shown)
        with paint.clipped(painter, QRectF(scale.left, top, scale.width, STRIP)):
            for parity, opacity in enumerate((0.2, 0.36)):
                some, grey = shown % 2 == parity, paint.faded(theme.muted, opacity)
                paint.fill_rects(painter, grey, left[some], top, width[some], STRIP - 2)
            roomy = np.flatnonzero(width >= ROOMY).tolist()
            boxes = {int(shown[n]): QRectF(left[n], top, width[n], STRIP - 2) for n in roomy}
            self._paint_numbers(painter, boxes, ours)

    def _paint_numbers(self, painter: QPainter, boxes: dict[int, QRectF], ours: bool) -> None:
        """Number the scenes that have room, unless few have: those would be taken for pages."""
        pane, fitting = self.pane, []
        for scene, box in boxes.items():
            number = pane.analysis.scene_numbers[scene] if ours else str(scene + 1)
            if paint.text_width(number, size=paint.TINY) + 4 <= box.width():
                fitting.append((number, box))
        if sum(box.width() for _, box in fitting) >= NUMBERED * pane.scale.width:
            for number, box in fitting:
                paint.draw_text(
                    painter, box, number, pane.theme.text, paint.CENTRE, size=paint.TINY
                )


def break_near(pane: TrackPane, words: float) -> int:
    """The offset at which a boundary put at a position would land."""
    return nearest_break(pane.analysis, pane.axis.document.offset(words))


def nudge_cut(pane: TrackPane, by: int) -> None:
    """Start the selected scene a paragraph or a speech later, or earlier, and keep it selected."""
    analysis, session = pane.analysis, pane.session
    spans = session.selection.spans
    if session.stale or not spans or not (cut := analysis.scene_at(spans[0].start)):
        return
    before, scene = analysis.scenes[cut - 1 : cut + 1]
    low, high = (scene.start, scene.end) if by > 0 else (before.start, scene.start)
    blocks = (block for block in analysis.document.story[::by] if low < block.start < high)
    landings = (nearest_break(analysis, block.start) for block in blocks)
    if start := next((landing for landing in landings if low < landing < high), None):
        session.apply(edits.move_boundary(scene.start, start))
        session.select(Selection(spans=(Span(start, scene.end),)))


class CutDrag(Preview):
    """Moves a boundary, but not past its neighbours, and quotes where it would land."""

    def __init__(self, pane: TrackPane, at: QPointF, cut: int) -> None:
        super().__init__(pane, at)
        self._before, self._scene = pane.analysis.scenes[cut - 1 : cut + 1]

    def footing(self) -> object:
        return [scene.start for scene in self.pane.analysis.scenes]

    @property
    def _landing(self) -> int:
        pane, before, scene = self.pane, self._before, self._scene
        low, high = pane.axis.document.positions([before.start, scene.end])
        landing = break_near(pane, min(max(pane.scale.position(self.at.x()), low + 1), high - 1))
        return landing if before.start < landing < scene.end else scene.start

    def paint(self, painter: QPainter) -> None:
        pane, theme, landing = self.pane, self.pane.theme, self._landing
        area, document = pane.view.area, pane.axis.document
        x = round(pane.scale.x(document.position(landing)))
        paint.fill_rects(painter, theme.accent, x - 1, 0, 2, area.height())
        quoted = document.excerpt(landing, landing + QUOTED) + "…"
        width = paint.text_width(quoted) + 12
        left = x + 4 if x + 4 + width < pane.view.width() else max(x - 4 - width, 0)
        box = QRectF(left, area.bottom() - 20, width, 18)
        painter.fillRect(box, QColor(theme.accent))
        paint.draw_text(painter, box, quoted, theme.background, paint.CENTRE)

    def commit(self) -> None:
        if (landing := self._landing) != self._scene.start:
            self.pane.session.apply(edits.move_boundary(self._scene.start, landing))
