"""The surface that a chart is drawn on."""

from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QMarginsF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QPainter, QPixmapCache, QResizeEvent
from PySide6.QtWidgets import QFrame, QGraphicsItem

from narrviz.gui.charts.paint import pen

# Qt keeps layers' pictures in its pixmap cache, whose usual 10 MB a dense screen overflows.
KEPT_KILOBYTES = 128 * 1024
_BY_KEYBOARD = (
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
    Qt.FocusReason.ShortcutFocusReason,
)


class Layer(pg.GraphicsWidget):  # type: ignore[misc]
    """Covers the whole view, and is painted by a function that works in the view's pixels."""

    def __init__(self, painting: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._painting = painting

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._painting(painter)


class ChartView(pg.GraphicsView):  # type: ignore[misc]
    """A plot area inside some margins, and layers that are painted over the whole."""

    resized = Signal()

    def __init__(self) -> None:
        self.layers: list[Layer] = []
        self._margins = QMarginsF()
        self._ringed = False
        super().__init__(background=None)
        self.setAntialiasing(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(48)
        QPixmapCache.setCacheLimit(KEPT_KILOBYTES)

    @property
    def frame(self) -> QRectF:
        """The whole view, in pixels."""
        return QRectF(0, 0, self.width(), self.height())

    @property
    def area(self) -> QRectF:
        """The plot area, in pixels."""
        area = self.frame.marginsRemoved(self._margins)
        return QRectF(area.left(), area.top(), max(area.width(), 1), max(area.height(), 1))

    def set_margins(self, left: float, top: float, right: float, bottom: float) -> None:
        if (margins := QMarginsF(left, top, right, bottom)) != self._margins:
            self._margins = margins
            self.repaint_layers()

    def add_layer(self, painting: Callable[[QPainter], None], keep: bool) -> Layer:
        """A layer over the others. To `keep` its picture makes those over it cheap to redraw."""
        layer = Layer(painting)
        if keep:
            layer.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.layers.append(layer)
        self.addItem(layer)
        self._place()
        return layer

    def repaint_layers(self) -> None:
        for layer in self.layers:
            layer.update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if event is not None:
            self._place()
            self.resized.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._ringed = event.reason() in _BY_KEYBOARD
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._ringed = False
        self.viewport().update()

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        """Show where the keyboard is, to those who came by it."""
        if self._ringed:
            painter.setPen(pen(self.palette().highlight().color()))
            painter.drawRect(self.frame.adjusted(0.5, 0.5, -0.5, -0.5))

    def _place(self) -> None:
        for layer in self.layers:
            layer.setGeometry(self.frame)
        self.repaint_layers()
