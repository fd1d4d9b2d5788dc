"""Paints one lane."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from narrviz.gui.charts import paint
from narrviz.gui.charts.axis import Axis
from narrviz.gui.charts.geometry import Scale
from narrviz.gui.charts.legend import Key, Shape, draw_mark, mark_by_hand
from narrviz.gui.charts.paint import Colour
from narrviz.gui.panes.timeline.lanes import Lane, Stripes
from narrviz.gui.theme import Theme
from narrviz.model.arrays import BoolArray, FloatArray, IntArray
from narrviz.model.pages import length_in_pages
from narrviz.model.wording import counted

MAIN = "★"
DOUBTFUL_OPACITY, UNLIT_OPACITY, OTHERS_OPACITY = 0.5, 0.2, 0.35
TWO_LINES = 30  # the height from which a lane's name has a line of facts under it
TITLED, CUT_SHORT = 36, 60  # the widths from which a scene shows a whole label, and part of one
LINE, MOST_LINES = 12, 4  # of a scene's label
AIRY = 44  # the height from which a lane can spare a quarter of it on each side


def block_box(row: QRectF) -> QRectF:
    """The part of a row's height that its scenes fill."""
    margin = max(round(row.height() * (0.25 if row.height() >= AIRY else 0.14)), 1)
    return row.adjusted(0, margin, 0, -margin)


def name_lines(name: str, width: float, bold: bool, size: int, two: bool) -> list[str]:
    """A name within a width. Lines often share a protagonist, so what follows "and" is kept too."""
    first, _, second = name.partition(" and ")
    if not second or paint.text_width(name, bold, size) <= width:
        return [name]
    second = f"& {second}"
    if two:
        return [first, second]
    room = max(width - paint.text_width(f" {second}", bold, size), width * 0.4)
    return [f"{paint.shortened(first, room, bold, size)} {second}"]


def lane_keys(lanes: Sequence[Lane], stripes: Stripes | None, theme: Theme) -> list[Key]:
    keys: list[Key] = []
    if stripes:
        keys += map(Key, stripes.names, stripes.colours)
        keys.append(Key("Others", paint.faded(theme.muted, OTHERS_OPACITY)))
    if any(lane.line.main for lane in lanes):
        keys.append(Key("Main plot", theme.muted, MAIN))
    if any(lane.line.absence for lane in lanes):
        keys.append(Key("Longest absence", theme.muted, Shape.DASHES))
    if any(len(lane.doubtful) for lane in lanes):
        keys.append(Key("Faint: in doubt", theme.grid))
    if any(lane.line.strays for lane in lanes):
        keys.append(Key("Stray", theme.muted, Shape.RING))
    if any(len(lane.touching) for lane in lanes):
        keys.append(Key("Also touches", theme.muted, Shape.LINE))
    return keys


class LanePainter(NamedTuple):
    painter: QPainter
    axis: Axis
    scale: Scale
    theme: Theme
    stripes: Stripes | None
    lit: BoolArray

    def paint(self, lane: Lane, row: QRectF, ground: Colour) -> None:
        self._name(lane, row)
        plot = QRectF(self.scale.left, row.top(), self.scale.width, row.height())
        with paint.clipped(self.painter, plot):
            box = block_box(row)
            self._absence(lane, box, ground)
            self._touches(lane, box)
            self._scenes(lane, box)
            self._strays(lane, box)
            if not lane.by_hand:
                left, width = self._blocks(lane, lane.pinned)
                for x in (left + np.minimum(width / 2, 6)).tolist():
                    mark_by_hand(self.painter, QPointF(x, box.top() + 3), self.theme)

    def _blocks(self, lane: Lane, scenes: IntArray) -> tuple[FloatArray, FloatArray]:
        return self.scale.parted(lane.edges, self.scale.among(lane.edges, scenes))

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
        if lane.by_hand:
            mark_by_hand(painter, QPointF(box.right() - 3, box.center().y()), theme)
            box.setWidth(box.width() - 12)
        if tall and paint.text_width(name, line.main) <= box.width():
            facts = f"{share} · {counted(len(line.scenes), 'scene')}"
            paint.draw_text(painter, box.translated(0, 13), facts, theme.muted, size=paint.SMALL)
        else:
            taken = paint.draw_text(painter, box, share, theme.muted, paint.RIGHT, size=paint.SMALL)
            box.setWidth(box.width() - taken - 4)
        for part in name_lines(name, box.width(), line.main, size, tall):
            paint.draw_text(painter, box, part, ink, bold=line.main, size=size)
            box.translate(0, 13)

    def _absence(self, lane: Lane, box: QRectF, ground: Colour) -> None:
        if not (absence := lane.line.absence):
            return
        low, high = self.scale.xs(self.axis.document.positions(list(absence)))
        left = max(low, self.scale.left) + 2
        right = min(high, self.scale.right) - 3
        if right - left < 8:
            return
        count = length_in_pages(self.axis.document, absence)
        labels = [f"away for {count}", count, count.replace("pages", "pp.")]
        y = int(box.center().y()) + 0.5
        self.painter.setPen(paint.pen(self.theme.muted, 1, Qt.PenStyle.DotLine))
        self.painter.drawLine(QLineF(left, y, right, y))
        for label in labels:
            if (width := paint.text_width(label, size=paint.SMALL) + 8) + 12 < right - left:
                height = min(box.height(), LINE)
                spot = QRectF((left + right - width) / 2, y - height / 2, width, height)
                self.painter.fillRect(spot, ground)
                ink = self.theme.muted
                paint.draw_text(self.painter, spot, label, ink, paint.CENTRE, size=paint.SMALL)
                break

    def _touches(self, lane: Lane, box: QRectF) -> None:
        left, width = self._blocks(lane, lane.touching)
        paint.fill_rects(self.painter, self._colour(lane), left, box.bottom() - 3, width, 3)

    def _strays(self, lane: Lane, box: QRectF) -> None:
        """Rings, not blocks: the eye should not measure an absence from them."""
        left, width = self._blocks(lane, np.array(lane.line.strays, int))
        for x in (left + width / 2).clip(self.scale.left + 4, self.scale.right - 4).tolist():
            draw_mark(self.painter, QPointF(x, box.center().y()), Shape.RING, self._colour(lane))

    def _scenes(self, lane: Lane, box: QRectF) -> None:
        scenes = self.scale.among(lane.edges, np.setdiff1d(lane.scenes, lane.line.strays))
        left, width = self.scale.parted(lane.edges, scenes)
        opacity = np.where(np.isin(scenes, lane.doubtful), DOUBTFUL_OPACITY, 1.0)
        if lane.ours:
            opacity[~self.lit[scenes]] = UNLIT_OPACITY

        def fill(colour: Colour, some: BoolArray, top: FloatArray, end: FloatArray) -> None:
            for level in np.unique(opacity[some]).tolist():
                these, tint = some & (opacity == level), self._tint(colour, level)
                height = (end - top)[these]
                paint.fill_rects(self.painter, tint, left[these], top[these], width[these], height)

        top, bottom = np.full(len(scenes), box.top()), np.full(len(scenes), box.bottom())
        if self.stripes and lane.ours:
            there = self.stripes.there[:, scenes]
            fill(self._tint(self.theme.muted, OTHERS_OPACITY), there.sum(0) == 0, top, bottom)
            each = box.height() / np.maximum(there.sum(0), 1)
            for colour, some in zip(self.stripes.colours, there, strict=True):
                fill(colour, some, top.round(), (top + each).round())
                top = np.where(some, top + each, top)
        else:
            fill(self._colour(lane), np.ones(len(scenes), bool), top, bottom)
            if lane.ours and box.height() >= paint.SMALL:
                self._titles(lane, box, scenes, opacity)

    def _titles(self, lane: Lane, box: QRectF, scenes: IntArray, opacity: FloatArray) -> None:
        left, width = self.scale.parted(lane.edges, scenes)
        most = min(max(int(box.height() // LINE), 1), MOST_LINES)
        for index in np.flatnonzero(width >= TITLED):
            marked = scenes[index] in lane.pinned and not lane.by_hand
            start = max(left[index], self.scale.left) + (13 if marked else 4)
            room = min(left[index] + width[index], self.scale.right) - start - 2
            lines = self._label(scenes[index], room, most)
            ink = paint.ink_on(self._tint(lane.line.colour, opacity[index]))
            spot = QRectF(start, box.center().y() - len(lines) * LINE / 2, room, LINE)
            for line in lines:
                paint.draw_text(self.painter, spot, line, ink, size=paint.SMALL)
                spot.translate(0, LINE)

    def _label(self, index: int, width: float, most: int) -> list[str]:
        """The lines of a scene's title or, if that is too long, of its place."""
        scene, entities = self.axis.analysis.scenes[index], self.axis.analysis.entities
        places = [] if scene.location is None else [entities[scene.location].name]
        for label in (scene.title, *places):
            lines = paint.wrapped(label, width, most, paint.SMALL)
            if label and all(paint.text_width(x, size=paint.SMALL) <= width for x in lines):
                return lines
        return lines if width >= CUT_SHORT else []

    def _tint(self, colour: Colour, opacity: float) -> QColor:
        return paint.mixed(self.theme.background, colour, opacity)
