"""A small map of the whole flow graph, which shows and moves the part in view."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from narrviz.gui.charts import paint
from narrviz.gui.charts.geometry import Scale
from narrviz.gui.panes.flow.margins import density_bars
from narrviz.gui.panes.flow.sheet import Sheet
from narrviz.gui.theme import LIGHT, Theme


class Overview(QWidget):
    pointed = Signal(float)  # at a share of the way through

    def __init__(self) -> None:
        super().__init__(accessibleName="Overview map")
        self.setToolTip("The whole work. Click or drag to move the part in view.")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(96, 16)
        self._sheet: Sheet | None = None
        self._theme = LIGHT

    def follow(self, sheet: Sheet | None, theme: Theme) -> None:
        self._sheet, self._theme = sheet, theme
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(event.position().x() / self.width())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if (sheet := self._sheet) is None:
            return
        theme, tall = self._theme, self.height() - 1
        whole = Scale(0, len(sheet.graph.density), 0, self.width() - 1)
        lefts, widths, heights = density_bars(sheet.graph, whole)
        start, end = whole.xs([sheet.scale.low, sheet.scale.high]).round().tolist()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.band)
            fill, heights = paint.faded(theme.muted, 0.5), heights * (tall - 2)
            paint.fill_rects(painter, fill, lefts, tall - heights, widths, heights)
            painter.setPen(paint.pen(theme.accent))
            painter.setBrush(paint.faded(theme.accent, 0.1))
            painter.drawRect(QRectF(start, 0, max(end - start, 1), tall))
