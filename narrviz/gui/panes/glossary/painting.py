"""How an entity's row is drawn: its tick, name, count and density strip."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from narrviz.gui.theme import Theme
from narrviz.model.entities import Entity, EntityType

TICK_WIDTH = 22
STRIP_BARS = 22
BAR_WIDTH = 2
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
SHAPES = {  # degrees turned, half the side, the corners' radius
    EntityType.ACTOR: (0, 5.7, 5.7),
    EntityType.LOCATION: (0, 5.2, 1),
    EntityType.OBJECT: (45, 4.8, 1),
}


class EntityRow(NamedTuple):
    entity: Entity
    mentions: int
    density: list[float]
    tracked: bool
    edited: bool
    targeted: bool  # others are being dragged onto it

    def paint(self, painter: QPainter, box: QRect, theme: Theme) -> None:
        colour = QColor(self.entity.colour if self.tracked else theme.muted)
        strip = box.adjusted(box.width() - STRIP_BARS * BAR_WIDTH - 4, 4, -4, -3)
        words = box.adjusted(TICK_WIDTH, 0, strip.left() - box.right() - 5, 0)
        if self.targeted:
            painter.setPen(QPen(QColor(theme.accent), 2))
            painter.drawRect(box.adjusted(1, 1, -1, -1))
            self._name(
                painter, box.adjusted(TICK_WIDTH, 0, -4, 0), f"Merge into {self.entity.name}"
            )
            return
        count = f" {self.mentions:,}"
        painter.setPen(QColor(theme.muted))
        painter.drawText(words, RIGHT, count)
        painter.setPen(QColor(theme.text if self.tracked else theme.muted))
        words.setRight(words.right() - painter.fontMetrics().horizontalAdvance(count))
        self._name(painter, words, self.entity.name)
        painter.setOpacity(1 if self.tracked else 0.55)
        painter.fillRect(strip.adjusted(0, strip.height() - 1, 0, 0), QColor(theme.grid))
        for bar, share in enumerate(self.density):
            rise = 1 + round(share * (strip.height() - 1)) if share else 0
            x, y = strip.left() + bar * BAR_WIDTH, strip.bottom() + 1 - rise
            painter.fillRect(x, y, BAR_WIDTH, rise, colour)
        self._tick(painter, QPointF(TICK_WIDTH / 2, box.center().y() + 1), colour)

    def _name(self, painter: QPainter, box: QRect, name: str) -> None:
        metrics, sign = painter.fontMetrics(), " ✎" if self.edited else ""
        room = box.width() - metrics.horizontalAdvance(sign)
        name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room)
        painter.drawText(box, LEFT, name + sign)

    def _tick(self, painter: QPainter, centre: QPointF, colour: QColor) -> None:
        turn, half, corner = SHAPES[self.entity.type]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(centre)
        painter.setPen(QPen(colour, 1.2))
        painter.setBrush(colour if self.tracked else Qt.BrushStyle.NoBrush)
        painter.rotate(turn)
        painter.drawRoundedRect(QRectF(-half, -half, 2 * half, 2 * half), corner, corner)
        painter.rotate(-turn)
        if self.tracked:
            painter.setPen(QPen(QColor("white"), 1.5))
            painter.drawPolyline([QPointF(-2.8, 0), QPointF(-0.8, 2.2), QPointF(2.8, -2.2)])
