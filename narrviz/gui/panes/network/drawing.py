"""Paints a character network, with its centralities listed to the left."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from narrviz.flow.picture import Box
from narrviz.flow.positions import name_boxes
from narrviz.gui.charts import paint
from narrviz.gui.panes.network.sketch import Sketch, Tie
from narrviz.gui.theme import Theme
from narrviz.model.arrays import FloatArray
from narrviz.model.entities import Entity

ROW = 15
LONGEST_NAME = 170


def ranking_rows(frame: Box) -> list[QRectF]:
    """The lines that fit to the left of a network: a caption, and then a character each."""
    count = max(int(frame.bottom - frame.top) // ROW, 1)
    return [QRectF(8, frame.top + row * ROW, frame.left - 14, ROW) for row in range(count)]


class Drawing(NamedTuple):
    sketch: Sketch
    cast: Sequence[Entity]  # of the sketch
    lit: Sequence[int]  # into the cast
    frame: Box
    theme: Theme

    def ranking(self, painter: QPainter, caption: str) -> None:
        theme, shares = self.theme, self.sketch.network.centrality.tolist()
        title, *boxes = ranking_rows(self.frame)
        paint.draw_text(painter, title, caption, theme.text, bold=True)
        for row, (entity, share, box) in enumerate(zip(self.cast, shares, boxes, strict=False)):
            bar = box.adjusted(-2, 1, (share / (shares[0] or 1) - 1) * box.width(), -1)
            painter.fillRect(bar, paint.faded(entity.colour, 0.28))
            name, figure = box.adjusted(0, 0, -38, 0), box.adjusted(0, 0, -2, 0)
            paint.draw_text(painter, name, entity.name, theme.text, bold=row in self.lit)
            paint.draw_text(painter, figure, f"{share:.1%}", theme.text, paint.RIGHT)

    def network(self, painter: QPainter, points: FloatArray) -> None:
        area = QRectF(QPointF(*self.frame[:2]), QPointF(*self.frame[2:]))
        if not self.cast:
            text = "Nobody is known to speak in this part."
            paint.draw_text(painter, area, text, self.theme.muted, paint.CENTRE)
            return
        at = [QPointF(*point) for point in points.tolist()]
        own = [tie for row in self.lit for tie in self.sketch.ties_of(row)]
        near = {*self.lit, *(tie.b for tie in own)} or set(range(len(at)))
        with paint.clipped(painter, area):
            self._ties(painter, at, own)
            self._discs(painter, at, near)
            self._names(painter, points, near)

    def _ties(self, painter: QPainter, at: Sequence[QPointF], own: Sequence[Tie]) -> None:
        heaviest, widest = self.sketch.words.max(), self.sketch.radii[0] / 2
        grey = [(tie, self.theme.muted, 0.18 if self.lit else 0.6) for tie in self.sketch.ties]
        for tie, colour, opacity in grey + [(tie, self.cast[tie.a].colour, 1.0) for tie in own]:
            strength = sqrt(tie.words / heaviest)
            faded = paint.faded(colour, opacity * (0.35 + 0.65 * strength))
            painter.setPen(paint.pen(faded, max(widest * strength, 1)))
            painter.drawLine(QLineF(at[tie.a], at[tie.b]))

    def _discs(self, painter: QPainter, at: Sequence[QPointF], near: set[int]) -> None:
        theme = self.theme
        for row, radius in enumerate(self.sketch.radii.tolist()):
            painter.setPen(paint.pen(theme.text if row in self.lit else theme.background, 1.5))
            painter.setBrush(QColor(self.cast[row].colour if row in near else theme.grid))
            painter.drawEllipse(at[row], radius, radius)

    def _names(self, painter: QPainter, points: FloatArray, near: set[int]) -> None:
        theme = self.theme
        widths = [min(paint.text_width(entity.name), LONGEST_NAME) + 3 for entity in self.cast]
        for row, box in enumerate(
            name_boxes(points, self.sketch.radii, widths, ROW - 2, self.frame)
        ):
            if box:
                label = QRectF(QPointF(*box[:2]), QPointF(*box[2:]))
                painter.fillRect(label, paint.faded(theme.background, 0.75))
                ink = theme.text if row in near else paint.faded(theme.muted, 0.6)
                paint.draw_text(painter, label, self.cast[row].name, ink, paint.CENTRE)
