"""The surface that a chart is drawn on."""

from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QMarginsF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QGraphicsItem

from narrviz.gui.charts.paint import pen, renew_clip

_BY_KEYBOARD = (
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
    Qt.FocusReason.ShortcutFocusReason,
)


class Layer(pg.GraphicsWidget):  # type: ignore[misc]
    """Covers the whole view, and is painted by a function that works in the view's pixels.

    The picture is kept until `update` is called, so a layer above it redraws cheaply.
    """

    def __init__(self, painting: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._painting = painting

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        renew_clip(painter)
        self._painting(painter)


class ChartView(pg.GraphicsView):  # type: ignore[misc]
    """A `box` with data coordinates inside some margins, and layers under and over it."""

    resized = Signal()

    def __init__(self) -> None:
        self.box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0.0)
        self.layers: list[Layer] = []
        self._margins = QMarginsF()
        self._ringed = False
        super().__init__(background=None)
        self.setAntialiasing(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(48)
        self.box.disableAutoRange()
        self.box.setZValue(0)
        self.addItem(self.box)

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
            self._place()

    def add_layer(self, painting: Callable[[QPainter], None], z: float, keep: bool = True) -> Layer:
        """A layer under the box's items (z < 0) or over them; `keep` caches its picture."""
        layer = Layer(painting)
        layer.setZValue(z)
        if keep:
            layer.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.layers.append(layer)
        self.addItem(layer)
        self._place()
        return layer

    def repaint_layers(self) -> None:
        for layer in self.layers:
            layer.update()

    def paint_figure(self, painter: QPainter) -> None:
        """Paint every item afresh, as shapes and text. From then on no layer keeps its picture."""
        for item in self.scene().items():
            item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
            if hasattr(item, "setExportMode"):
                item.setExportMode(True, {"antialias": True, "painter": painter})
        self.scene().prepareForPaint()
        self.scene().render(painter, self.frame, self.frame)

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
        self.box.setGeometry(self.area)
        for layer in self.layers:
            layer.setGeometry(self.frame)
        self.repaint_layers()
