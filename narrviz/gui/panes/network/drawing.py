"""Paints a character network, with its centralities listed to the left."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from narrviz.gui.charts import paint
from narrviz.gui.charts.geometry import Box
from narrviz.gui.charts.ink import Ink
from narrviz.gui.panes.network.positions import curves, name_boxes
from narrviz.gui.panes.network.sketch import Sketch, Tie
from narrviz.gui.theme import Theme
from narrviz.model.arrays import FloatArray
from narrviz.model.entities import Entity

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

ROW = 15
LONGEST_NAME = 170
TIE_POINTS = 200  # at which a tie is marked for names to avoid


def ranking_rows(frame: Box) -> list[QRectF]:
    """The lines that fit to the left of a network: a caption, and then a character each."""
    count = max(int(frame.height) // ROW, 1)
    return [QRectF(8, frame.top + row * ROW, frame.left - 14, ROW) for row in range(count)]


def minor_colour(theme: Theme) -> str:
    return paint.mixed(theme.background, theme.muted, 0.45).name()


def cast_colours(analysis: Analysis, actors: Sequence[int], theme: Theme) -> list[str]:
    """Each in the colour that they have in the other panes.

    A shared colour suggests a group, so of those who share one the less mentioned are grey,
    unless the user chose it and may mean just that.
    """
    entities, counts = analysis.entities, analysis.mention_counts
    chosen = {entry.id for entry in analysis.state.glossary if entry.colour}
    owners: dict[str, int] = {}
    for actor in sorted(actors, key=lambda actor: -counts[actor]):
        owners.setdefault(entities[actor].colour, actor)
    coloured = {*owners.values(), *(actor for actor in actors if entities[actor].id in chosen)}
    return [entities[a].colour if a in coloured else minor_colour(theme) for a in actors]


class Drawing(NamedTuple):
    sketch: Sketch
    cast: Sequence[Entity]  # of the sketch
    colours: Sequence[str]  # of the cast
    lit: Sequence[int]  # into the cast
    frame: Box
    theme: Theme

    def ranking(self, painter: QPainter, caption: str) -> None:
        theme, shares = self.theme, self.sketch.network.centrality.tolist()
        title, *boxes = ranking_rows(self.frame)
        heading = title.adjusted(0, 0, -2, 0)
        taken = paint.draw_text(painter, heading, "Centrality", theme.muted, paint.RIGHT)
        paint.draw_text(
            painter, title.adjusted(0, 0, -taken - 8, 0), caption, theme.text, bold=True
        )
        for row, (entity, share, box) in enumerate(zip(self.cast, shares, boxes, strict=False)):
            bar = box.adjusted(-2, 1, (share / (shares[0] or 1) - 1) * box.width(), -1)
            painter.fillRect(bar, paint.faded(self.colours[row], 0.28))
            name, figure = box.adjusted(0, 0, -38, 0), box.adjusted(0, 0, -2, 0)
            paint.draw_text(painter, name, entity.name, theme.text, bold=row in self.lit)
            paint.draw_text(painter, figure, f"{share:.1%}", theme.text, paint.RIGHT)

    def network(self, painter: QPainter, points: FloatArray) -> None:
        area = paint.rect(self.frame)
        if not self.cast:
            text = "Nobody in the glossary is known to speak in this part."
            paint.draw_text(painter, area, text, self.theme.muted, paint.CENTRE)
            return
        partners = (tie.b for row in self.lit for tie in self.sketch.ties_of(row))
        near = {*self.lit, *partners} or set(range(len(points)))
        muted = paint.faded(self.theme.muted, 0.15 if self.lit else 0.5)
        with paint.clipped(painter, area):
            self._ties(painter, points, self.sketch.ties, muted)
            for row in self.lit:
                self._ties(painter, points, self.sketch.ties_of(row), QColor(self.colours[row]))
            self._discs(painter, points, near)
            self._names(painter, points, near)

    def _curves(self, points: FloatArray, ties: Sequence[Tie], count: int) -> FloatArray:
        starts, ends = points[[tie.a for tie in ties]], points[[tie.b for tie in ties]]
        return curves(starts, ends, self.sketch.bows(ties), count)

    def _ties(
        self, painter: QPainter, points: FloatArray, ties: Sequence[Tie], colour: QColor
    ) -> None:
        heaviest, widest = self.sketch.words.max(), self.sketch.radii[0] / 2.5
        for tie, three in zip(ties, self._curves(points, ties, 3).tolist(), strict=True):
            start, middle, end = (QPointF(*point) for point in three)
            path = QPainterPath(start)
            path.quadTo(middle * 2 - (start + end) / 2, end)  # which passes through the middle
            strength = sqrt(tie.words / heaviest)
            faded = paint.faded(colour, colour.alphaF() * (0.35 + 0.65 * strength))
            painter.strokePath(path, paint.pen(faded, max(widest * strength, 1)))

    def _discs(self, painter: QPainter, points: FloatArray, near: set[int]) -> None:
        theme = self.theme
        for row, radius in enumerate(self.sketch.radii.tolist()):
            painter.setPen(paint.pen(theme.text if row in self.lit else theme.background, 1.5))
            painter.setBrush(QColor(self.colours[row] if row in near else theme.grid))
            painter.drawEllipse(QPointF(*points[row]), radius, radius)

    def _names(self, painter: QPainter, points: FloatArray, near: set[int]) -> None:
        theme = self.theme
        widths = [min(paint.text_width(entity.name), LONGEST_NAME) + 3 for entity in self.cast]
        boxes = name_boxes(points, self.sketch.radii, widths, self._inked(points))
        for row, box in enumerate(boxes):
            if box:
                label = paint.rect(box)
                painter.fillRect(label, paint.faded(theme.background, 0.8))
                ink = theme.text if row in near else paint.faded(theme.muted, 0.6)
                paint.draw_text(painter, label, self.cast[row].name, ink, paint.CENTRE)

    def _inked(self, points: FloatArray) -> Ink:
        """Where the ties run."""
        ink = Ink(self.frame)
        ink.trace(*self._curves(points, self.sketch.ties, TIE_POINTS).T)
        return ink
