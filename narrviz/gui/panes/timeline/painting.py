"""Paints one lane."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from narrviz.gui.charts import paint, wording
from narrviz.gui.charts.axis import Axis, Scale
from narrviz.gui.charts.cuts import mark_by_hand
from narrviz.gui.charts.legend import Shape, draw_mark
from narrviz.gui.panes.timeline.lanes import Lane, Stripes
from narrviz.gui.session import Unit
from narrviz.gui.theme import Theme
from narrviz.model.arrays import BoolArray, FloatArray, IntArray

MAIN = "★"
DOUBTFUL_OPACITY, UNLIT_OPACITY, OTHERS_OPACITY = 0.5, 0.2, 0.35
TWO_LINES = 30  # the height from which a lane's name has a line of facts under it
TITLED, CUT_SHORT = 36, 60  # the widths from which a scene shows a whole label, and part of one


def block_box(row: QRectF) -> QRectF:
    """The part of a row's height that its scenes fill."""
    margin = max(round(row.height() * (0.14 if row.height() < 44 else 0.25)), 1)
    return row.adjusted(0, margin, 0, -margin)


def name_lines(name: str, width: float, bold: bool, size: int, two: bool) -> list[str]:
    """A name within a width. Lines often begin with the same protagonist, so it keeps its end."""
    parts = [name]
    if paint.text_width(name, bold, size) > width:
        parts = name.replace(" and ", "\n& " if two else " & ", 1).split("\n")
    return [paint.shortened(p, width, bold, size, Qt.TextElideMode.ElideMiddle) for p in parts]


class LanePainter(NamedTuple):
    painter: QPainter
    axis: Axis
    scale: Scale
    theme: Theme
    unit: Unit
    stripes: Stripes | None
    lit: BoolArray

    def paint(self, lane: Lane, row: QRectF) -> None:
        self._name(lane, row)
        plot = QRectF(self.scale.left, row.top(), self.scale.width, row.height())
        with paint.clipped(self.painter, plot):
            box = block_box(row)
            self._absence(lane, box)
            self._touches(lane, box)
            self._scenes(lane, box)
            left, width = self.scale.parted(lane.edges, self._in_view(lane, lane.pinned))
            for x in (left + np.minimum(width / 2, 6)).tolist():
                mark_by_hand(self.painter, QPointF(x, box.top() + 3), self.theme)

    def _in_view(self, lane: Lane, scenes: IntArray) -> IntArray:
        return np.intersect1d(scenes, self.scale.among(lane.edges), assume_unique=True)

    def _colour(self, lane: Lane) -> str:
        """The line's colour, unless colour means something else."""
        return self.theme.muted if self.stripes or not lane.ours else lane.line.colour

    def _name(self, lane: Lane, row: QRectF) -> None:
        """A name, with its share beside it. In a tall lane, a short name has its facts under it."""
        painter, theme, line = self.painter, self.theme, lane.line
        name, ink = (line.name, theme.text) if lane.ours else (f"Ref.: {line.name}", theme.muted)
        share = f"{line.share:.0%}" if line.share >= 0.005 or not line.scenes else "<1%"
        size = paint.FONT_SIZE if row.height() > paint.FONT_SIZE else paint.SMALL
        box = QRectF(19, row.top(), self.scale.left - 26, row.height())
        if tall := row.height() >= TWO_LINES:
            box = QRectF(box.left(), row.center().y() - 14, box.width(), 15)
        mark = MAIN if line.main else Shape.DOT
        draw_mark(painter, QPointF(10, box.center().y()), mark, self._colour(lane))
        if tall and paint.text_width(name, line.main) <= box.width():
            facts = f"{share} · {wording.counted(len(line.scenes), 'scene')}"
            paint.draw_text(painter, box.translated(0, 13), facts, theme.muted, size=paint.SMALL)
        else:
            taken = paint.draw_text(painter, box, share, theme.muted, paint.RIGHT, size=paint.SMALL)
            box.setWidth(box.width() - taken - 4)
        for part in name_lines(name, box.width(), line.main, size, tall):
            paint.draw_text(painter, box, part, ink, bold=line.main, size=size)
            box.translate(0, 13)

    def _absence(self, lane: Lane, box: QRectF) -> None:
        if not (absence := lane.line.absence):
            return
        low, high = self.scale.xs(self.axis.document.positions(list(absence)))
        left = max(low, self.scale.left) + 2
        right = min(high, self.scale.left + self.scale.width) - 3
        if right - left < 8:
            return
        count = self.axis.count(absence, self.unit)
        fitting = (
            label
            for label in (f"away for {count}", count)
            if paint.text_width(label, size=paint.SMALL) + 20 < right - left
        )
        label = next(fitting, "")
        gap = paint.text_width(label, size=paint.SMALL) / 2 + 4 if label else 0
        middle, y = (left + right) / 2, int(box.center().y()) + 0.5
        dotted = paint.pen(self.theme.muted, 1, Qt.PenStyle.DotLine)
        paint.draw_lines(self.painter, dotted, [left, middle + gap], y, [middle - gap, right], y)
        box = QRectF(left, box.top(), right - left, box.height())
        paint.draw_text(self.painter, box, label, self.theme.muted, paint.CENTRE, size=paint.SMALL)

    def _touches(self, lane: Lane, box: QRectF) -> None:
        left, width = self.scale.parted(lane.edges, self._in_view(lane, lane.touching))
        paint.fill_rects(self.painter, self._colour(lane), left, box.bottom() - 3, width, 3)

    def _scenes(self, lane: Lane, box: QRectF) -> None:
        scenes = self._in_view(lane, lane.scenes)
        left, width = self.scale.parted(lane.edges, scenes)
        opacity = np.where(np.isin(scenes, lane.doubtful), DOUBTFUL_OPACITY, 1.0)
        if lane.ours:
            opacity[~self.lit[scenes]] = UNLIT_OPACITY

        def fill(colour: QColor, some: BoolArray, top: FloatArray, bottom: FloatArray) -> None:
            for level in np.unique(opacity[some]).tolist():
                these, tint = some & (opacity == level), self._tint(colour, level)
                height = (bottom - top)[these]
                paint.fill_rects(self.painter, tint, left[these], top[these], width[these], height)

        top, bottom = np.full(len(scenes), box.top()), np.full(len(scenes), box.bottom())
        if self.stripes and lane.ours:
            there = self.stripes.there[:, scenes]
            fill(self._tint(self.theme.muted, OTHERS_OPACITY), there.sum(0) == 0, top, bottom)
            each = box.height() / np.maximum(there.sum(0), 1)
            for colour, some, rank in zip(
                self.stripes.colours, there, there.cumsum(0), strict=True
            ):
                edges = np.round([top + (rank - 1) * each, top + rank * each])
                fill(QColor(colour), some, *edges)
        else:
            fill(QColor(self._colour(lane)), np.ones(len(scenes), bool), top, bottom)
            if lane.ours and box.height() >= 10:
                self._titles(lane, box, scenes, opacity)

    def _titles(self, lane: Lane, box: QRectF, scenes: IntArray, opacity: FloatArray) -> None:
        left, width = self.scale.parted(lane.edges, scenes)
        for index in np.flatnonzero(width >= TITLED):
            start = max(left[index], self.scale.left) + (13 if scenes[index] in lane.pinned else 4)
            room = QRectF(start, box.top(), left[index] + width[index] - start - 2, box.height())
            ink = paint.ink_on(self._tint(lane.line.colour, opacity[index]))
            paint.draw_text(
                self.painter, room, self._label(scenes[index], room), ink, size=paint.SMALL
            )

    def _label(self, index: int, room: QRectF) -> str:
        """A scene's title or, if that is too long, its place."""
        scene, entities = self.axis.analysis.scenes[index], self.axis.analysis.entities
        labels = [scene.title, *([] if scene.location is None else [entities[scene.location].name])]
        whole = (
            text for text in labels if paint.text_width(text, size=paint.SMALL) <= room.width()
        )
        return next(whole, labels[-1] if room.width() >= CUT_SHORT else "")

    def _tint(self, colour: str | QColor, opacity: float) -> QColor:
        return paint.mixed(self.theme.background, colour, opacity)
