"""Paints one feature's panel."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from narrviz.gui.charts import paint
from narrviz.gui.charts.axis import Scale
from narrviz.gui.panes.curves.series import Panel, Points, Series
from narrviz.gui.theme import Theme
from narrviz.model.arrays import BoolArray, FloatArray
from narrviz.model.plot import Feature

MEANINGS = {
    Feature.IMPORTANCE: "part in the scene's talk",
    Feature.LENGTH: "words a speech",
    Feature.ACTIVENESS: "speaking, not listening",
}
TREND_POINTS = 40
JOINED = 7  # the pixels between scenes from which their dots are joined
FAINT = 0.3  # the opacity of the characters who are not selected


class Plotted(NamedTuple):
    """A panel in its place."""

    panel: Panel
    box: QRectF  # from the top of its scale down to 0
    scale: Scale

    def ys(self, values: ArrayLike) -> FloatArray:
        share = np.minimum(np.asarray(values) / self.panel.top, 1)
        return np.asarray(self.box.bottom() - share * self.box.height())

    def in_view(self, points: Points) -> BoolArray:
        return points.known & (points.words >= self.scale.low) & (points.words <= self.scale.high)

    def paint(self, painter: QPainter, theme: Theme, selected: set[int | None]) -> None:
        self._frame(painter, theme)
        series = self.panel.series
        dots = sum(np.count_nonzero(self.in_view(each.inside)) for each in series)
        room = self.box.width() * self.box.height() / max(dots, 1)
        size = float(np.clip(np.sqrt(room) / 4.4, 2, 6))
        ranked = sorted(series, key=lambda each: each.actor not in selected)[::-1]  # first on top
        opacities = [1.0 if not selected or each.actor in selected else FAINT for each in ranked]
        with paint.clipped(painter, self.box.adjusted(-3, -5, 3, 4)):
            for each, opacity in zip(ranked, opacities, strict=True):
                self._points(painter, each, opacity, size)
            for each, opacity in zip(ranked, opacities, strict=True):
                colour = paint.faded(each.colour, opacity)
                self._trend(painter, each.against, paint.pen(colour, 1, Qt.PenStyle.DashLine))
                self._trend(painter, each.inside, paint.pen(colour, 2))

    def _frame(self, painter: QPainter, theme: Theme) -> None:
        box, feature = self.box, self.panel.feature
        for share in (0, 0.5, 1) if box.height() >= 44 else (0, 1):
            value, y = share * self.panel.top, round(box.bottom() - share * box.height())
            paint.fill_rects(painter, theme.grid, box.left(), y, box.width(), 1)
            label = QRectF(0, y - 6, box.left() - 7, 12)
            paint.draw_text(painter, label, f"{value:g}", theme.muted, paint.RIGHT, size=paint.TINY)
        two_lines = box.height() >= 24
        name = QRectF(8, box.center().y() - (14 if two_lines else 7), box.left() - 34, 14)
        paint.draw_text(painter, name, feature.capitalize(), theme.text, bold=True)
        if two_lines:
            meaning = name.translated(0, 14)
            paint.draw_text(painter, meaning, MEANINGS[feature], theme.muted, size=paint.SMALL)

    def _points(self, painter: QPainter, series: Series, opacity: float, size: float) -> None:
        inside, against = series.inside, series.against
        others = self.in_view(against) & ~np.isin(against.scenes, inside.scenes)
        xs, ys = self.scale.xs(against.words[others]), self.ys(against.values[others])
        paint.draw_dots(painter, paint.faded(series.colour, 0.32 * opacity), xs, ys, size * 0.8)
        xs, ys = self.scale.xs(inside.words), self.ys(inside.values)
        if len(xs) > 1 and np.median(np.diff(xs)) >= JOINED:
            # Only neighbours are joined, so a missing value leaves a gap.
            joined = inside.known[:-1] & inside.known[1:]
            joined &= (xs[1:] > self.box.left()) & (xs[:-1] < self.box.right())
            first = np.flatnonzero(joined)
            stroke = paint.pen(paint.faded(series.colour, 0.3 * opacity))
            paint.draw_lines(painter, stroke, xs[first], ys[first], xs[first + 1], ys[first + 1])
        shown, colour = self.in_view(inside), paint.faded(series.colour, 0.7 * opacity)
        above = shown & (inside.values > self.panel.top)
        paint.draw_dots(painter, colour, xs[shown & ~above], ys[shown & ~above], size)
        for side in (-2.5, 2.5):
            x, y = xs[above], self.box.top()
            paint.draw_lines(painter, paint.pen(colour, 1.2), x + side, y + 1, x, y - 3)

    def _trend(self, painter: QPainter, points: Points, stroke: QPen) -> None:
        """Paint a trend no further than the values that it was fitted to."""
        if points.trend is None:
            return
        first, last = points.words[points.known][[0, -1]]
        low, high = max(first, self.scale.low), min(last, self.scale.high)
        if low < high:
            words = np.linspace(low, high, TREND_POINTS)
            ys = self.ys(np.maximum(points.trend(words), 0))
            painter.setPen(stroke)
            painter.drawPolyline(paint.polygon(self.scale.xs(words), ys))
