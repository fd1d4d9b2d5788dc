"""Turns a view's raw events into clicks, drags, zooms and menus for its pane."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol, TypeAlias, cast

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

if TYPE_CHECKING:
    from narrviz.gui.charts.pane import ChartPane

Modifiers: TypeAlias = Qt.KeyboardModifier

CONTROL, SHIFT, ALT = Modifiers.ControlModifier, Modifiers.ShiftModifier, Modifiers.AltModifier

STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
ROW_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

NOTCH = 120  # Qt's units to one click of a wheel
NOTCH_PIXELS = 60
_HANDLED = {
    QEvent.Type.MouseButtonPress,
    QEvent.Type.MouseButtonRelease,
    QEvent.Type.MouseButtonDblClick,
    QEvent.Type.MouseMove,
    QEvent.Type.Wheel,
    QEvent.Type.ContextMenu,
    QEvent.Type.KeyPress,
    QEvent.Type.NativeGesture,
    QEvent.Type.ToolTip,
    QEvent.Type.Leave,
}


class Drag(Protocol):
    def move(self, at: QPointF) -> None: ...

    def finish(self, at: QPointF) -> None: ...


class Pan:
    def __init__(self, pane: ChartPane, at: QPointF) -> None:
        self._pane, self._last = pane, at

    def move(self, at: QPointF) -> None:
        self._pane.pan(at - self._last)
        self._last = at

    finish = move


class Input(QObject):
    def __init__(self, pane: ChartPane) -> None:
        super().__init__(pane)
        self.drag: Drag | None = None
        self.travel = QPointF()  # of the pointer since the button was pressed
        self._pressed: QPointF | None = None
        pane.view.viewport().setMouseTracking(True)
        pane.view.viewport().installEventFilter(self)
        pane.view.installEventFilter(self)

    @property
    def _pane(self) -> ChartPane:
        return cast("ChartPane", self.parent())

    def cancel(self) -> None:
        """Give up the drag under way."""
        self.drag = self._pressed = None
        self._pane.view.repaint_layers()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in _HANDLED or not self._pane.drawn:
            return False
        if isinstance(event, QMouseEvent):
            self._mouse(event)
        elif isinstance(event, QWheelEvent):
            self._wheel(event)
        elif isinstance(event, QContextMenuEvent):
            self._menu(event)
        elif isinstance(event, QKeyEvent):
            return self._key(event)
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._pane.zoom(1 + event.value(), event.position())
        elif isinstance(event, QHelpEvent):
            at = QPointF(event.pos())
            self._pane.show_tooltip(at, self._pane.tooltip_at(at))
        else:
            self._pane.hover(None)
        return kind != QEvent.Type.Leave

    def _mouse(self, event: QMouseEvent) -> None:
        pane, at, kind = self._pane, event.position(), event.type()
        if kind == QEvent.Type.MouseMove:
            self._move(event)
        elif event.button() not in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            return
        elif kind == QEvent.Type.MouseButtonPress:
            self._pressed = at
            self.drag = Pan(pane, at) if event.button() == Qt.MouseButton.MiddleButton else None
        elif kind == QEvent.Type.MouseButtonDblClick:
            pane.double_click(at)
        elif self._pressed is not None:
            drag, pressed = self.drag, self._pressed
            self.drag = self._pressed = None
            if drag is None:
                pane.click(pressed, event.modifiers())
            else:
                drag.finish(at)
                pane.view.repaint_layers()

    def _move(self, event: QMouseEvent) -> None:
        pane, at = self._pane, event.position()
        if self._pressed is not None and not event.buttons():  # a menu or dialog took the release
            self.cancel()
        if self._pressed is None:
            pane.hover(at)
            if QToolTip.isVisible():
                pane.show_tooltip(at, pane.tooltip_at(at))
            return
        self.travel = at - self._pressed
        moved = self.travel.manhattanLength() >= QApplication.startDragDistance() / 2
        if self.drag is None and moved:
            self.drag = pane.drag_from(self._pressed, event.modifiers()) or Pan(pane, self._pressed)
        if self.drag:
            pane.pointer = None
            self.drag.move(at)

    def _wheel(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if abs(turn.x()) > abs(turn.y()):
            self._pane.pan(QPointF(turn.x() / NOTCH * NOTCH_PIXELS, 0))
        else:
            self._pane.wheel(event.position(), turn.y() / NOTCH, event.modifiers())

    def _menu(self, event: QContextMenuEvent) -> None:
        pane = self._pane
        if self.drag:
            self.cancel()
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        at = pane.keyboard_point() if by_key else QPointF(event.pos())
        if menu := pane.menu_at(at):
            menu.popup(pane.view.mapToGlobal(at.toPoint()))

    def _key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and self._pressed is not None:
            self.cancel()
            return True
        return self._pane.key(event)
