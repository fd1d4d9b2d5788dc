"""Where the features' panels and their dots fall, and how they are painted."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from narrviz.gui.charts import paint
from narrviz.gui.charts.geometry import Scale
from narrviz.gui.panes.curves.series import TREND_POINTS, Panel, Points, Series
from narrviz.gui.theme import Theme
from narrviz.model.arrays import BoolArray, FloatArray
from narrviz.model.plot import Feature

MEANINGS = {
    Feature.IMPORTANCE: "part in the scene's talk",
    Feature.LENGTH: "words a speech",
    Feature.ACTIVENESS: "speaking, not listening",
}
MOST_STATED = 3  # of the values off the scale
REACH = 8  # pixels from a dot within which the pointer is on it
JOINED = 7  # the pixels between scenes from which their dots are joined
FAINT = 0.3  # the opacity of the characters who are not selected


class Hit(NamedTuple):
    """A dot near the pointer."""

    distance: float
    point: QPointF
    feature: Feature
    actor: int | None
    scene: int
    value: float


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

    def hits(self, at: QPointF) -> Iterator[Hit]:
        """Each character's nearest dot, if it is within reach of a point."""
        for each in self.panel.series:
            points = each.against if len(each.against.scenes) else each.inside
            xs, ys = self.scale.xs(points.words), self.ys(points.values)
            distances = np.where(self.in_view(points), np.hypot(xs - at.x(), ys - at.y()), np.inf)
            if distances.min(initial=np.inf) < REACH:
                n = distances.argmin()
                point, scene, value = QPointF(xs[n], ys[n]), int(points.scenes[n]), points.values[n]
                yield Hit(distances[n], point, self.panel.feature, each.actor, scene, value)

    def paint(self, painter: QPainter, theme: Theme, selected: set[int | None]) -> None:
        self._frame(painter, theme)
        series = self.panel.series
        dots = sum(np.count_nonzero(self.in_view(each.inside)) for each in series)
        room = self.box.width() * self.box.height() / max(dots, 1)
        size = float(np.clip(np.sqrt(room) / 4.4, 2, 6))  # the more dots, the smaller
        ranked = sorted(series, key=lambda each: each.actor not in selected)[::-1]  # first on top
        opacities = [1.0 if not selected or each.actor in selected else FAINT for each in ranked]
        with paint.clipped(painter, self.box.adjusted(-3, -5, 3, 4)):
            for each, opacity in zip(ranked, opacities, strict=True):
                self._points(painter, each, opacity, size)
            for each, opacity in zip(ranked, opacities, strict=True):
                colour = paint.faded(each.colour, opacity)
                self._trend(painter, each.against, paint.pen(colour, 1, Qt.PenStyle.DashLine))
                self._trend(painter, each.inside, paint.pen(colour, 2))
        self._outliers(painter, theme)

    def _frame(self, painter: QPainter, theme: Theme) -> None:
        box, feature = self.box, self.panel.feature
        for share in (0, 0.5, 1) if box.height() >= 44 else (0, 1):
            value, y = share * self.panel.top, round(box.bottom() - share * box.height())
            paint.fill_rects(painter, theme.grid, box.left(), y, box.width(), 1)
            label = QRectF(0, y - 6, box.left() - 7, 12)
            paint.draw_text(
                painter, label, f"{value:,g}", theme.muted, paint.RIGHT, size=paint.SMALL
            )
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

    def _outliers(self, painter: QPainter, theme: Theme) -> None:
        """Say what the highest values off the scale are."""
        found: list[tuple[float, float]] = []  # values, and where they lie
        for series in self.panel.series:
            points = series.inside
            above = self.in_view(points) & (points.values > self.panel.top)
            found += zip(points.values[above], self.scale.xs(points.words[above]), strict=True)
        for value, x in sorted(found, reverse=True)[:MOST_STATED]:
            width = paint.text_width(label := f"{value:,.0f}", size=paint.TINY)
            for left in (x + 4, x - 4 - width):
                crowded = any(left - 3 < other < left + width + 3 for _, other in found)
                if not crowded and self.box.left() <= left <= self.box.right() - width:
                    box = QRectF(left, self.box.top() - 8, width, 9)
                    painter.fillRect(box, theme.background)
                    paint.draw_text(painter, box, label, theme.muted, size=paint.TINY)
                    found.append((value, box.center().x()))
                    break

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


def stacked(panels: Sequence[Panel], area: QRectF, scale: Scale) -> list[Plotted]:
    """Panels one above another, with a gap that keeps a scale's 0 clear of the next one's top."""
    each = area.height() / max(len(panels), 1)
    gap = min(max(round(each * 0.14), 10), 24) if len(panels) > 1 else 8
    first = QRectF(area.left(), gap, area.width(), max(round(each) - gap - 6, 1))
    return [
        Plotted(panel, first.translated(0, round(row * each)), scale)
        for row, panel in enumerate(panels)
    ]
