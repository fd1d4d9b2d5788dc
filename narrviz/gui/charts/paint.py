"""Small painting helpers. Sizes are in pixels, so a figure looks the same on every device."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from html import escape
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPaintEngine, QPainter, QPen, QPolygonF

from narrviz.gui.charts.geometry import Box

Colour: TypeAlias = str | QColor

FONT_SIZE, SMALL, TINY = 11, 10, 9
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
BASELINE = 0.36  # how far under the middle of a line its letters stand, for their size


@cache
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


def wrapped(text: str, width: float, most: int, size: int = FONT_SIZE) -> list[str]:
    """Text broken between words into at most so many lines. The last takes whatever is left."""
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and len(lines) < most and text_width(longer, size=size) > width:
            lines.append(word)
        else:
            lines[-1] = longer
    return lines


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: Colour,
    align: float = LEFT,
    *,
    bold: bool = False,
    size: int = FONT_SIZE,
) -> float:
    """One line of literal text, shortened to fit a box. Returns the width that it took."""
    painter.setFont(font(bold, size))
    text = shortened(text, box.width(), bold, size)
    width = text_width(text, bold, size)
    painter.setPen(QColor(colour))
    baseline = round(box.center().y() + size * BASELINE)
    painter.drawText(QPointF(box.left() + align * (box.width() - width), baseline), text)
    return width


def literal(text: str) -> str:
    """Text as HTML that shows it as it is, on one line."""
    return f"<nobr>{escape(text)}</nobr>"


def faded(colour: Colour, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def mixed(ground: Colour, colour: Colour, share: float) -> QColor:
    """The opaque colour that is some share of the way from one to another."""
    a, b = QColor(ground), QColor(colour)
    channels = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    red, green, blue = (round(start + (end - start) * share) for start, end in channels)
    return QColor(red, green, blue)


def ink_on(colour: Colour) -> str:
    """Black or white, whichever reads better on a colour."""
    fill = QColor(colour)
    brightness = 0.299 * fill.redF() + 0.587 * fill.greenF() + 0.114 * fill.blueF()
    return "#000000" if brightness > 0.5 else "#ffffff"


def pen(colour: Colour, width: float = 1.0, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


def rect(box: Box) -> QRectF:
    return QRectF(box.left, box.top, box.width, box.height)


def draw_ring(painter: QPainter, at: QPointF, colour: Colour) -> None:
    """The ring around a dot that is pointed at or selected."""
    painter.setPen(pen(colour, 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, 5, 5)


@contextmanager
def clipped(painter: QPainter, box: QRectF) -> Iterator[None]:
    painter.save()
    painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
    try:
        yield
    finally:
        painter.restore()
        if painter.hasClipping() and painter.paintEngine().type() == QPaintEngine.Type.SVG:
            # Qt's SVG engine keeps the narrower clip until it is replaced.
            painter.setClipRect(painter.clipBoundingRect())


def _primitives(kind: type, *columns: ArrayLike) -> PrimitiveArray:
    array = PrimitiveArray(kind, len(columns))
    array.resize(np.broadcast(*columns).size)
    table = array.ndarray()
    for index, column in enumerate(columns):
        table[:, index] = column
    return array


def fill_rects(
    painter: QPainter,
    colour: Colour,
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
    painter: QPainter, colour: Colour, x: ArrayLike, y: ArrayLike, diameter: float
) -> None:
    """Many dots in one call. Those too small to look round are squares, which are quicker."""
    if diameter < 3:
        left, top = np.subtract(x, diameter / 2), np.subtract(y, diameter / 2)
        fill_rects(painter, colour, left, top, diameter, diameter)
    else:
        painter.setPen(QPen(QColor(colour), diameter, c=Qt.PenCapStyle.RoundCap))
        painter.drawPoints(polygon(x, y))
