"""The labelled line along a chart's axis."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from narrviz.gui.charts import paint
from narrviz.gui.charts.geometry import Scale
from narrviz.gui.theme import Theme

RULER = 17  # its height
TICK = 3
OVERHANG = 14  # of a label past the end of the line


def paint_ruler(
    painter: QPainter,
    ticks: Iterable[tuple[float, str]],
    scale: Scale,
    y: float,
    theme: Theme,
    above: bool = False,
) -> None:
    """A line with labels under or above it. One that would touch the last is left out."""
    right, free = scale.right, 0.0
    paint.fill_rects(painter, theme.grid, scale.left, y, scale.width, 1)
    for words, label in ticks:
        x, width = round(scale.x(words)), paint.text_width(label, size=paint.SMALL)
        left = min(max(x - width / 2, scale.left - OVERHANG / 2), right + OVERHANG - width)
        if left >= free:
            top = y + 1 - TICK if above else y
            paint.fill_rects(painter, theme.muted, min(x, right - 1), top, 1, TICK)
            box = QRectF(left, y + 2 - RULER if above else y + TICK, width, RULER - TICK - 1)
            paint.draw_text(painter, box, label, theme.muted, size=paint.SMALL)
            free = left + width + 8
