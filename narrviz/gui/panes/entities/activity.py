"""The activity line over its heat map, with the peaks."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from narrviz.gui.charts import paint
from narrviz.gui.charts.geometry import Scale
from narrviz.gui.charts.legend import Key, Shape, draw_mark
from narrviz.gui.theme import Theme
from narrviz.model.arrays import FloatArray
from narrviz.model.scenes import Activity, Peak

HOT = "#f07f2e"
HEAT_STOPS = 120
PEAK_REACH = 6
PEAKS = 9  # the height of their marks, above the line
COLD = 5  # the percentile of the heat that is left blank


def activity_keys(activity: Activity, theme: Theme) -> list[Key]:
    keys = [Key("Activity", theme.text, Shape.LINE), Key("Heat", _heat_colour(0.8, theme))]
    return [*keys, Key("Peak", theme.text, Shape.PEAK)] if activity.peaks else keys


def _heat_colour(heat: float, theme: Theme) -> QColor:
    return paint.mixed(theme.background, HOT, 0.85 * heat**1.6)


class ActivityRow(NamedTuple):
    activity: Activity
    scale: Scale
    height: float

    def peak_at(self, x: float) -> Peak | None:
        near = (p for p in self.activity.peaks if abs(self.scale.x(p.position) - x) <= PEAK_REACH)
        return next(near, None)

    def paint(self, painter: QPainter, theme: Theme) -> None:
        scale, activity = self.scale, self.activity
        label = QRectF(0, 0, scale.left - 8, self.height)
        paint.draw_text(painter, label, "Activity", theme.muted, paint.RIGHT, size=paint.SMALL)
        if activity.line.any():
            box = QRectF(scale.left, 0, scale.width, self.height - 2)
            self._paint_heat(painter, box, theme)
            self._paint_line(painter, box.adjusted(0, PEAKS if activity.peaks else 1, 0, -1), theme)
            for peak in activity.peaks:
                if scale.low <= peak.position <= scale.high:
                    at = QPointF(scale.x(peak.position), PEAKS / 2)
                    draw_mark(painter, at, Shape.PEAK, theme.text)

    def _paint_heat(self, painter: QPainter, box: QRectF, theme: Theme) -> None:
        words = np.linspace(self.scale.low, self.scale.high, HEAT_STOPS)
        coldest = min(float(np.percentile(self.activity.heat, COLD)), 0.8)
        heat = ((self._sampled(self.activity.heat, words) - coldest) / (1 - coldest)).clip(0, 1)
        gradient = QLinearGradient(box.topLeft(), box.topRight())
        for stop, value in enumerate(heat.tolist()):
            gradient.setColorAt(stop / (HEAT_STOPS - 1), _heat_colour(value, theme))
        painter.fillRect(box, gradient)

    def _paint_line(self, painter: QPainter, box: QRectF, theme: Theme) -> None:
        """From the work's lowest to its highest: a novel's line never comes near zero."""
        line = self.activity.line
        words = np.linspace(self.scale.low, self.scale.high, round(box.width()) + 1)
        shares = (self._sampled(line, words) - line.min()) / (np.ptp(line) or 1)
        painter.setPen(paint.pen(paint.faded(theme.text, 0.7)))
        xs, ys = self.scale.xs(words), box.bottom() - shares * box.height()
        painter.drawPolyline(paint.polygon(xs, ys))

    def _sampled(self, values: FloatArray, words: FloatArray) -> FloatArray:
        return np.asarray(np.interp(words, self.activity.position, values))
