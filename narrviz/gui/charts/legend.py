"""What colours and marks mean: one row beside a pane's controls, or several under a figure."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from narrviz.gui.charts import paint
from narrviz.gui.theme import LIGHT, Theme

ROW = 16
MARK = 16
GAP = 10


class Shape(Enum):
    """A mark, and the character that stands for it in a tooltip."""

    BLOCK = "■"
    SQUARE = "▪"
    DOT = "●"
    RING = "○"
    LINE = "—"
    DASHES = "⋯"
    TICK = "|"
    TRIANGLE = "▼"
    PEAK = "▲"
    DIAMOND = "◆"


_CORNERS = {
    Shape.SQUARE: [(-3, -3), (3, -3), (3, 3), (-3, 3)],
    Shape.TRIANGLE: [(-4, -3), (4, -3), (0, 4)],
    Shape.PEAK: [(-4, 3), (4, 3), (0, -4)],
    Shape.DIAMOND: [(-4, 0), (0, -4), (4, 0), (0, 4)],
}


class Key(NamedTuple):
    label: str
    colour: paint.Colour
    shape: Shape | str = Shape.BLOCK  # a string is drawn as a symbol: "★"

    @property
    def html(self) -> str:
        symbol = self.shape.value if isinstance(self.shape, Shape) else self.shape
        mark = f"<font color='{QColor(self.colour).name()}'>{paint.literal(symbol)}</font>"
        return f"{mark} {paint.literal(self.label)}"


def draw_mark(painter: QPainter, at: QPointF, shape: Shape | str, colour: paint.Colour) -> None:
    """A mark about ten pixels wide, in a legend or on a chart."""
    x, y = at.x(), at.y()
    stroked = shape in (Shape.RING, Shape.LINE, Shape.TICK)
    painter.setPen(paint.pen(colour, 1.5) if stroked else Qt.PenStyle.NoPen)
    painter.setBrush(Qt.BrushStyle.NoBrush if stroked else QColor(colour))
    match shape:
        case Shape.BLOCK:
            painter.drawRect(QRectF(x - 4.5, y - 4.5, 9, 9))
        case Shape.DOT | Shape.RING:
            painter.drawEllipse(at, 3, 3)
        case Shape.LINE:
            painter.drawLine(QLineF(x - 6, y, x + 6, y))
        case Shape.DASHES:
            paint.fill_rects(painter, colour, [x - 6, x - 1.5, x + 3], y - 0.75, 3, 1.5)
        case Shape.TICK:
            painter.drawLine(QLineF(x, y - 5, x, y + 5))
        case Shape() if shape in _CORNERS:
            painter.drawPolygon(QPolygonF([at + QPointF(*corner) for corner in _CORNERS[shape]]))
        case str():
            paint.draw_text(painter, QRectF(x - 8, y - 8, 16, 16), shape, colour, paint.CENTRE)


def mark_by_hand(painter: QPainter, at: QPointF, theme: Theme) -> None:
    """The sign of the user's own decision, with a rim that sets it off from any colour."""
    for rim in (QPointF(-1, 0.5), QPointF(1, 0.5)):
        draw_mark(painter, at + rim, Shape.TRIANGLE, theme.background)
    draw_mark(painter, at, Shape.TRIANGLE, theme.text)


def by_hand_key(theme: Theme) -> Key:
    return Key("Set by you", theme.text, Shape.TRIANGLE)


def arrange(keys: Sequence[Key], width: float) -> list[QRectF]:
    """A box for each key, in rows no wider than `width`."""
    boxes, x, y = [], 0.0, 0.0
    for key in keys:
        needed = min(MARK + paint.text_width(key.label), width)
        if x and x + needed > width:
            x, y = 0.0, y + ROW
        boxes.append(QRectF(x, y, needed, ROW))
        x += needed + GAP
    return boxes


def draw_key(painter: QPainter, box: QRectF, key: Key, theme: Theme) -> None:
    draw_mark(painter, QPointF(box.left() + 6, box.center().y()), key.shape, key.colour)
    paint.draw_text(painter, box.adjusted(MARK, 0, 0, 0), key.label, theme.text)


class Legend(QWidget):
    """As many keys as fit in a row; its tooltip lists them all."""

    def __init__(self) -> None:
        super().__init__()
        self.keys: tuple[Key, ...] = ()
        self._theme = LIGHT
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setAccessibleName("Legend")

    def set_keys(self, keys: Sequence[Key], theme: Theme) -> None:
        self.keys, self._theme = tuple(keys), theme
        self.setAccessibleDescription(", ".join(key.label for key in keys))
        self.setToolTip("<br>".join(key.html for key in keys))
        self.update()

    def _fitting(self) -> list[Key]:
        """The keys, with a count in place of those that do not fit."""
        keys, width = list(self.keys), self.width()
        if all(box.top() == 0 for box in arrange(keys, width)):
            return keys
        room = width - MARK - GAP - paint.text_width("99 more")
        count = sum(box.top() == 0 for box in arrange(keys, room)) if room > 2 * MARK else 0
        return [*keys[:count], Key(f"{len(keys) - count} more", self._theme.muted, "+")]

    def paintEvent(self, event: QPaintEvent) -> None:
        keys, width = self._fitting(), self.width()
        boxes = arrange(keys, width)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if boxes:
                painter.translate(int(width - boxes[-1].right()), (self.height() - ROW) // 2)
            for key, box in zip(keys, boxes, strict=True):
                draw_key(painter, box, key, self._theme)
