"""The base of the graphical panes."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import wrap
from typing import ClassVar, Self, TypeVar

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPalette
from PySide6.QtWidgets import QHBoxLayout, QMenu, QToolTip, QVBoxLayout, QWidget

from narrviz.gui.charts import paint
from narrviz.gui.charts.controls import HEIGHT, Button, Choice, Toggle
from narrviz.gui.charts.input import Drag, Input, Modifiers
from narrviz.gui.charts.legend import Key, Legend
from narrviz.gui.charts.view import ChartView
from narrviz.gui.panes.base import Pane
from narrviz.gui.session import Session

W = TypeVar("W", bound=QWidget)

ZOOM_STEP = 1.25
PAN_STEP = 60
TOOLTIP_COLUMNS = 60
STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
ROW_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class ChartPane(Pane):
    """A row of controls and a legend above a `view` that zooms and pans.

    A subclass adds items to `view.box` or layers to `view`, and overrides the handlers that it
    needs. Every point `at` is in the view's pixels; `view.box.mapSceneToView` gives data.
    """

    figure_size: ClassVar[tuple[int, int]] = (1000, 600)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.is_figure = False
        self.view = ChartView()
        self.view.setAccessibleName(f"{self.title} chart")
        self.legend = Legend()
        self.bar = QWidget()
        self.bar.setFixedHeight(HEIGHT + 2)
        self._controls = QHBoxLayout(self.bar)
        self._controls.setContentsMargins(2, 1, 8, 1)
        self._controls.setSpacing(1)
        self._controls.addSpacing(8)
        self._controls.addWidget(self.legend, 1)
        column = QVBoxLayout(self.body)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.bar)
        column.addWidget(self.view, 1)
        self.body.setAutoFillBackground(True)
        self.setFocusProxy(self.view)
        self.view.box.sigTransformChanged.connect(self.view.repaint_layers)
        self.input = Input(self)

    def add_control(self, control: W) -> W:
        """Put a control in the row. A `Choice` or `Toggle` redraws the pane when it is changed."""
        self._controls.insertWidget(self._controls.count() - 2, control)
        if isinstance(control, Choice):
            control.changed.connect(self.refresh)
        elif isinstance(control, Toggle):
            control.toggled.connect(self.refresh)
        return control

    def set_legend(self, keys: Sequence[Key]) -> None:
        self.legend.set_keys(keys, self.session.theme)

    def refresh(self) -> None:
        background = QColor(self.session.theme.background)
        if background != self.view.backgroundBrush().color():
            self.view.setBackground(background)
            palette = QPalette()
            palette.setColor(QPalette.ColorRole.Window, background)
            self.body.setPalette(palette)
            for button in self.findChildren(Button):
                button.set_theme(self.session.theme)
        self.body.resize(self.size())  # the layout would do it only after the first drawing
        super().refresh()
        self.view.repaint_layers()

    # Figures. One is painted by a twin of the pane, of the figure's size, in a session of its own.

    def adopt(self, original: Self) -> None:
        """Take on the choices of the pane on screen. Called before this twin is first drawn."""
        for mine, theirs in zip(self.bar.children(), original.bar.children(), strict=True):
            if isinstance(mine, Choice) and isinstance(theirs, Choice):
                mine.set_options(theirs.options, theirs.value)
            elif isinstance(mine, Toggle) and isinstance(theirs, Toggle):
                mine.setChecked(theirs.isChecked())

    def draw_unseen(self, width: int, height: int) -> None:
        """Make this pane a twin whose view has a size, and draw it without showing it."""
        self.is_figure = True
        self.bar.hide()
        self.setFixedSize(width, height)
        self.window().setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.window().show()

    def compose_figure(self, original: Self | None) -> None:
        """Called on the twin once it is drawn at its size: frame what the original shows."""
        if original is None:
            self.reset_view()
        else:
            self.view.box.setRange(original.view.box.viewRect(), padding=0)

    def figure_height(self) -> int:
        """The height that suits what is drawn, when none is asked for."""
        return self.figure_size[1]

    # The pointer and the keyboard.

    def tooltip_at(self, at: QPointF) -> Sequence[str]:
        """Lines of plain text, the first of them a title; none for no tooltip."""
        return ()

    def menu_at(self, at: QPointF) -> QMenu | None:
        """The right-click menu. It is deleted once closed."""
        return None

    def keyboard_point(self) -> QPointF:
        """Where the menu key counts as clicking."""
        return self.view.area.center()

    def hover(self, at: QPointF | None) -> None:
        """The pointer has moved with no button down, or has left."""

    def click(self, at: QPointF, modifiers: Modifiers) -> None:
        """The left button was pressed and released on one spot."""

    def double_click(self, at: QPointF) -> None:
        """The second press of a double click; `click` has had the first."""

    def drag_from(self, at: QPointF, modifiers: Modifiers) -> Drag | None:
        """What a drag with the left button does from here; None to pan."""
        return None

    def wheel(self, at: QPointF, notches: float, modifiers: Modifiers) -> None:
        self.zoom(ZOOM_STEP**notches, at)

    def key(self, event: QKeyEvent) -> bool:
        """Act on a key, and say whether it was one of this pane's."""
        if event.key() in (Qt.Key.Key_Plus, Qt.Key.Key_Equal):
            self.zoom(ZOOM_STEP**2, self.keyboard_point())
        elif event.key() == Qt.Key.Key_Minus:
            self.zoom(ZOOM_STEP**-2, self.keyboard_point())
        elif event.key() == Qt.Key.Key_0:
            self.reset_view()
        elif event.key() in STEPS | ROW_STEPS:
            self.pan(QPointF(STEPS.get(event.key(), 0), ROW_STEPS.get(event.key(), 0)) * -PAN_STEP)
        else:
            return False
        return True

    def zoom(self, factor: float, at: QPointF) -> None:
        """Magnify, keeping a point where it is."""
        self.view.box.scaleBy((1 / factor, 1 / factor), self.view.box.mapSceneToView(at))

    def pan(self, by: QPointF) -> None:
        """Move the picture by some pixels."""
        box = self.view.box
        box.translateBy(box.mapSceneToView(QPointF()) - box.mapSceneToView(by))

    def reset_view(self) -> None:
        self.view.box.autoRange()

    def show_tooltip(self, at: QPointF, lines: Sequence[str]) -> None:
        wrapped = ["<br>".join(map(paint.literal, wrap(t, TOOLTIP_COLUMNS))) for t in lines if t]
        html = "<br>".join([f"<b>{wrapped[0]}</b>", *wrapped[1:]]) if wrapped else ""
        QToolTip.showText(self.view.mapToGlobal(at.toPoint()), html, self.view)
