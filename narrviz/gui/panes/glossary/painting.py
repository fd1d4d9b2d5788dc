"""How an entity's row is drawn: its tick, name, aliases, count and density strip."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from narrviz.gui.charts.paint import faded
from narrviz.gui.theme import Theme
from narrviz.model.entities import Entity, EntityType

TICK_WIDTH = 22
STRIP_BARS = 22
BAR_WIDTH = 2
WIDE = 360  # pixels of row, from which it has room for aliases
NAME_WIDTH = 170  # pixels, before the aliases
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
SHAPES = {  # degrees turned, half the side, the corners' radius
    EntityType.ACTOR: (0, 5.7, 5.7),
    EntityType.LOCATION: (0, 5.2, 1),
    EntityType.OBJECT: (45, 4.8, 1),
}


def _write(painter: QPainter, box: QRect, text: str, colour: str, sign: str = "") -> int:
    """Write as much of a text as fits before a sign, and return the width that they took."""
    metrics = painter.fontMetrics()
    room = box.width() - metrics.horizontalAdvance(sign)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room) + sign
    painter.setPen(QColor(colour))
    painter.drawText(box, LEFT, text)
    return metrics.horizontalAdvance(text)


class EntityRow(NamedTuple):
    entity: Entity
    aliases: list[str]
    mentions: int
    density: list[float]
    tracked: bool
    edited: bool
    found_by_alias: bool  # the search matches its first alias, and not its name
    targeted: bool  # others are being dragged onto it

    def paint(self, painter: QPainter, box: QRect, theme: Theme) -> None:
        words = box.adjusted(TICK_WIDTH, 0, -4, 0)
        if self.targeted:
            painter.setPen(QPen(QColor(theme.accent), 2))
            painter.drawRect(box.adjusted(1, 1, -1, -1))
            _write(painter, words, f"Merge into {self.entity.name}", theme.accent)
            return
        colour = QColor(self.entity.colour if self.tracked else theme.muted)
        if box.width() >= WIDE or not self.found_by_alias:
            strip = box.adjusted(box.width() - STRIP_BARS * BAR_WIDTH - 4, 4, -4, -3)
            self._strip(painter, strip, colour, theme)
            words.setRight(strip.left() - 5)
        count = f" {self.mentions:,}"
        painter.setPen(QColor(theme.muted))
        painter.drawText(words, RIGHT, count)
        words.setRight(words.right() - painter.fontMetrics().horizontalAdvance(count))
        self._names(painter, words, theme, wide=box.width() >= WIDE)
        self._tick(painter, QPointF(TICK_WIDTH / 2, box.center().y() + 1), colour)

    def _names(self, painter: QPainter, box: QRect, theme: Theme, wide: bool) -> None:
        ink, sign = theme.text if self.tracked else theme.muted, " ✎" if self.edited else ""
        taken = _write(painter, box, self.entity.name, ink, sign)
        if wide:
            beside = box.adjusted(max(taken + 12, NAME_WIDTH), 0, -12, 0)
            _write(painter, beside, ", ".join(self.aliases), theme.muted)
        elif self.found_by_alias and self.aliases:
            _write(painter, box.adjusted(taken, 0, 0, 0), f" = {self.aliases[0]}", theme.muted)

    def _strip(self, painter: QPainter, strip: QRect, colour: QColor, theme: Theme) -> None:
        painter.fillRect(strip.adjusted(0, strip.height() - 1, 0, 0), QColor(theme.grid))
        fill = colour if self.tracked else faded(colour, 0.55)
        for bar, share in enumerate(self.density):
            if share:
                rise, x = 1 + round(share * (strip.height() - 1)), strip.left() + bar * BAR_WIDTH
                painter.fillRect(x, strip.bottom() + 1 - rise, BAR_WIDTH, rise, fill)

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
