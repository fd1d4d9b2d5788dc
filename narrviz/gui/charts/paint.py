"""Small painting helpers. Sizes are in pixels, so a figure looks the same on every device."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from html import escape

import numpy as np
from numpy.typing import ArrayLike
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPaintEngine, QPainter, QPen, QPolygonF

FONT_SIZE, SMALL, TINY = 11, 10, 9
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


def font(bold: bool = False, size: int = FONT_SIZE) -> QFont:
    result = QFont()
    result.setPixelSize(size)
    result.setBold(bold)
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return result


@lru_cache(maxsize=8192)
def text_width(text: str, bold: bool = False, size: int = FONT_SIZE) -> float:
    return QFontMetricsF(font(bold, size)).horizontalAdvance(text)


@lru_cache(maxsize=2048)
def shortened(
    text: str,
    width: float,
    bold: bool = False,
    size: int = FONT_SIZE,
    where: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> str:
    if text_width(text, bold, size) <= width + 0.5:
        return text
    return QFontMetricsF(font(bold, size)).elidedText(text, where, width)


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str | QColor,
    align: float = LEFT,
    bold: bool = False,
    size: int = FONT_SIZE,
) -> float:
    """One line of literal text, shortened to fit a box. Returns the width that it took."""
    painter.setFont(font(bold, size))
    text = shortened(text, box.width(), bold, size)
    width = text_width(text, bold, size)
    painter.setPen(QColor(colour))
    baseline = round(box.center().y() + size * 0.36)
    painter.drawText(QPointF(box.left() + align * (box.width() - width), baseline), text)
    return width


def literal(text: str) -> str:
    """Text as HTML that shows it as it is, on one line."""
    return f"<nobr>{escape(text)}</nobr>"


def faded(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def mixed(ground: str | QColor, colour: str | QColor, share: float) -> QColor:
    """The opaque colour that is some share of the way from one to another."""
    a, b = QColor(ground), QColor(colour)
    channels = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    red, green, blue = (round(start + (end - start) * share) for start, end in channels)
    return QColor(red, green, blue)


def ink_on(colour: str | QColor) -> str:
    """Black or white, whichever reads better on a colour."""
    fill = QColor(colour)
    brightness = 0.299 * fill.redF() + 0.587 * fill.greenF() + 0.114 * fill.blueF()
    return "#000000" if brightness > 0.56 else "#ffffff"


def pen(
    colour: str | QColor, width: float = 1.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine
) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


@contextmanager
def clipped(painter: QPainter, box: QRectF) -> Iterator[None]:
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    try:
        yield
    finally:
        painter.restore()
        renew_clip(painter)


def renew_clip(painter: QPainter) -> None:
    """After a `restore`, Qt's SVG engine keeps the narrower clip until it is replaced."""
    if painter.hasClipping() and painter.paintEngine().type() == QPaintEngine.Type.SVG:
        painter.setClipRect(painter.clipBoundingRect())


def _primitives(kind: type, *columns: ArrayLike) -> PrimitiveArray:
    rows = np.column_stack(np.broadcast_arrays(*columns))
    array = PrimitiveArray(kind, len(columns))
    array.resize(len(rows))
    array.ndarray()[:] = rows
    return array


def fill_rects(
    painter: QPainter,
    colour: str | QColor,
    left: ArrayLike,
    top: ArrayLike,
    width: ArrayLike,
    height: ArrayLike,
) -> None:
    """Many rectangles in one call; the arguments broadcast."""
    if len(rects := _primitives(QRectF, left, top, width, height)):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawRects(*rects.drawargs())


def draw_lines(
    painter: QPainter, stroke: QPen, x1: ArrayLike, y1: ArrayLike, x2: ArrayLike, y2: ArrayLike
) -> None:
    """Many straight lines in one call; the arguments broadcast."""
    if len(lines := _primitives(QLineF, x1, y1, x2, y2)):
        painter.setPen(stroke)
        painter.drawLines(*lines.drawargs())


def polygon(x: ArrayLike, y: ArrayLike) -> QPolygonF:
    points = np.column_stack(np.broadcast_arrays(x, y))
    result: QPolygonF = create_qpolygonf(len(points))
    if len(points):
        ndarray_from_qpolygonf(result)[:] = points
    return result


def draw_dots(
    painter: QPainter, colour: str | QColor, x: ArrayLike, y: ArrayLike, diameter: float
) -> None:
    """Many dots in one call. Those too small to look round are squares, which are quicker."""
    if diameter < 3:
        left, top = np.subtract(x, diameter / 2), np.subtract(y, diameter / 2)
        fill_rects(painter, colour, left, top, diameter, diameter)
    else:
        painter.setPen(QPen(QColor(colour), diameter, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints(polygon(x, y))
