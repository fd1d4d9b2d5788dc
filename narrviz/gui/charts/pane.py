"""The base of the graphical panes."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import wrap
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPalette
from PySide6.QtWidgets import QHBoxLayout, QToolTip, QVBoxLayout, QWidget

from narrviz.gui.charts import paint
from narrviz.gui.charts.controls import HEIGHT, Button, Choice, Toggle
from narrviz.gui.charts.input import ROW_STEPS, STEPS, Drag, Input, Modifiers
from narrviz.gui.charts.legend import Key, Legend
from narrviz.gui.charts.view import ChartView
from narrviz.gui.menus import Menu
from narrviz.gui.panes.base import Pane
from narrviz.gui.session import Session
from narrviz.gui.theme import Theme
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

W = TypeVar("W", bound=QWidget)

ZOOM_STEP = 1.25
PAN_STEP = 60
TOOLTIP_COLUMNS = 60


class ChartPane(Pane):
    """A row of controls and a legend above a `view` that zooms and pans.

    A subclass works out what to show in `prepare` and `lay_out`, paints it, and overrides the
    handlers that it needs. None of these is called unless the pane is `drawn`. Every point `at`
    is in the view's pixels.
    """

    figure_size: ClassVar[tuple[int, int]] = (1000, 600)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.is_figure = False
        self.pointer: QPointF | None = None  # while it is over the view, and not dragging
        self._analysis: Analysis | None = None
        self.view = ChartView()
        self.view.add_layer(self._paint_chart, keep=True)
        self.overlay = self.view.add_layer(self._paint_overlay, keep=False)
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
        self.view.resized.connect(self.lay_out_again)
        self.input = Input(self)

    @property
    def drawn(self) -> bool:
        return self._analysis is not None

    @property
    def analysis(self) -> Analysis:
        """What is drawn. While the pane is hidden, the session may have a later one."""
        assert self._analysis is not None
        return self._analysis

    @property
    def theme(self) -> Theme:
        return self.session.theme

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

    def draw(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self.prepare()
        self.lay_out()

    def clear(self) -> None:
        self._analysis = self.pointer = None
        self.input.cancel()

    def show_selection(self, selection: Selection) -> None:
        self.overlay.update()

    def prepare(self) -> None:
        """Work out from a new analysis all that does not depend on the pane's size."""
        raise NotImplementedError

    def lay_out(self) -> None:
        """Share out the view's pixels. Called when it is drawn or resized."""

    def lay_out_again(self) -> None:
        if self.drawn:
            self.lay_out()

    def paint_chart(self, painter: QPainter) -> None:
        """Paint the picture, which is kept until `view.repaint_layers` is called."""
        raise NotImplementedError

    def paint_overlay(self, painter: QPainter) -> None:
        """Paint over the picture what comes and goes with the selection and the pointer."""

    def _paint_chart(self, painter: QPainter) -> None:
        if self.drawn:
            self.paint_chart(painter)

    def _paint_overlay(self, painter: QPainter) -> None:
        if self.drawn:
            self.paint_overlay(painter)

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

    def figure_height(self) -> int:
        """The height that suits what is drawn, when none is asked for."""
        return self.figure_size[1]

    # The pointer and the keyboard.

    def tooltip_at(self, at: QPointF) -> Sequence[str]:
        """Lines of plain text, the first of them a title; none for no tooltip."""
        return ()

    def menu_at(self, at: QPointF) -> Menu | None:
        """The right-click menu."""
        return None

    def keyboard_point(self) -> QPointF:
        """Where the menu key counts as clicking."""
        return self.view.area.center()

    def hover(self, at: QPointF | None) -> None:
        """The pointer has moved with no button down, or has left."""
        self.pointer = at
        self.overlay.update()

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
        elif event.key() == Qt.Key.Key_Escape and self.session.selection != Selection():
            self.session.select(Selection())
        elif event.key() in STEPS | ROW_STEPS:
            self.pan(QPointF(STEPS.get(event.key(), 0), ROW_STEPS.get(event.key(), 0)) * -PAN_STEP)
        else:
            return False
        return True

    def zoom(self, factor: float, at: QPointF) -> None:
        """Magnify, keeping a point where it is."""
        raise NotImplementedError

    def pan(self, by: QPointF) -> None:
        """Move the picture by some pixels."""
        raise NotImplementedError

    def reset_view(self) -> None:
        raise NotImplementedError

    def show_tooltip(self, at: QPointF, lines: Sequence[str]) -> None:
        wrapped = ["<br>".join(map(paint.literal, wrap(t, TOOLTIP_COLUMNS))) for t in lines if t]
        html = "<br>".join([f"<b>{wrapped[0]}</b>", *wrapped[1:]]) if wrapped else ""
        QToolTip.showText(self.view.mapToGlobal(at.toPoint()), html, self.view)
