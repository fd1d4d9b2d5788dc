"""The activity line over its heat map, with the peaks."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from narrviz.gui.charts import paint
from narrviz.gui.charts.axis import Scale
from narrviz.gui.charts.legend import Key, Shape, draw_mark
from narrviz.gui.theme import Theme
from narrviz.model.arrays import FloatArray
from narrviz.model.scenes import Activity, Peak

HOT = "#f07f2e"
HEAT_STOPS = 120
PEAK_REACH = 6
LABELLED = 40  # the height from which peaks have their labels over them


def activity_keys(activity: Activity, theme: Theme) -> list[Key]:
    keys = [Key("Activity", theme.text, Shape.LINE), Key("Heat", _heat_colour(0.8, theme))]
    return keys + [Key("Peak", theme.text, Shape.PEAK)] * bool(activity.peaks)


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
        if not activity.line.any():
            return
        top = 12 if self.height >= LABELLED and activity.peaks else 0
        box = QRectF(scale.left, top, scale.width, self.height - top - 2)
        shares = np.linspace(0, 1, HEAT_STOPS)
        heat = self._sampled(activity.heat, scale.low + shares * (scale.high - scale.low))
        coldest = min(float(np.percentile(activity.heat, 5)), 0.8)
        heat = ((heat - coldest) / (1 - coldest)).clip(0, 1)
        gradient = QLinearGradient(box.topLeft(), box.topRight())
        for share, value in zip(shares.tolist(), heat.tolist(), strict=True):
            gradient.setColorAt(share, _heat_colour(value, theme))
        painter.fillRect(box, gradient)
        xs = scale.left + np.arange(scale.width + 1)
        line = self._sampled(activity.line, scale.low + (xs - scale.left) * scale.words_a_pixel)
        ys = box.bottom() - 0.5 - line / activity.line.max() * (box.height() - 1)
        painter.setPen(paint.pen(paint.faded(theme.text, 0.7)))
        painter.drawPolyline(paint.polygon(xs, ys))
        self._paint_peaks(painter, theme, labelled=bool(top))

    def _sampled(self, values: FloatArray, words: FloatArray) -> FloatArray:
        return np.asarray(np.interp(words, self.activity.position, values))

    def _paint_peaks(self, painter: QPainter, theme: Theme, labelled: bool) -> None:
        scale = self.scale
        peaks = [peak for peak in self.activity.peaks if scale.low <= peak.position <= scale.high]
        xs = [*(scale.x(peak.position) for peak in peaks), scale.left + scale.width + 16]
        for peak, x, following in zip(peaks, xs, xs[1:], strict=False):
            draw_mark(painter, QPointF(x, 5), Shape.PEAK, theme.text)
            room = QRectF(x + 7, 0, following - x - 14, 11)
            if labelled and paint.text_width(peak.label, size=paint.SMALL) <= room.width():
                paint.draw_text(painter, room, peak.label, theme.muted, size=paint.SMALL)
