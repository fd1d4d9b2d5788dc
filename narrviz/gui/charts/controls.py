"""Flat, compact controls for the row above a chart."""

from collections.abc import Hashable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton

from narrviz.gui.charts import paint
from narrviz.gui.theme import LIGHT, Theme
from narrviz.gui.widgets import beneath

T = TypeVar("T", bound=Hashable)

HEIGHT = 20
WIDEST_TEXT = 130
PADDING = 14
ARROW = " ▾"
# Translucent grey suits a light background and a dark one.
_STYLE = """
    QToolButton { border: 1px solid transparent; border-radius: 4px; background: transparent }
    QToolButton:checked { background: rgba(128, 136, 150, 22%) }
    QToolButton:hover { border-color: rgba(128, 136, 150, 55%) }
    QToolButton:focus { border-color: palette(highlight) }
    QToolButton::menu-indicator { image: none; width: 0 }
"""


class Button(QToolButton):
    def __init__(self, text: str, tip: str) -> None:
        super().__init__()
        self.setFont(paint.font())
        self.setFixedHeight(HEIGHT)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.set_theme(LIGHT)
        self.setAccessibleName(text if text[:1].isalpha() else tip)
        self.setToolTip(tip)
        self.set_label(text)

    def set_theme(self, theme: Theme) -> None:
        inks = (
            f"QToolButton {{ color: {theme.text} }} QToolButton:disabled {{ color: {theme.grid} }}"
        )
        self.setStyleSheet(_STYLE + inks)

    def set_label(self, text: str, suffix: str = "") -> None:
        short = paint.shortened(text, WIDEST_TEXT, where=Qt.TextElideMode.ElideMiddle)
        self.setText(short.replace("&", "&&") + suffix)
        self.setFixedWidth(round(paint.text_width(short + suffix)) + PADDING)


class Toggle(Button):
    def __init__(self, text: str, tip: str, checked: bool = False) -> None:
        super().__init__(text, tip)
        self.setCheckable(True)
        self.setChecked(checked)


class MenuButton(Button):
    """A button under which its owner opens a menu."""

    def __init__(self, text: str, tip: str) -> None:
        super().__init__(text, tip)
        self.set_label(text, ARROW)

    def open(self, menu: QMenu) -> None:
        menu.popup(beneath(self))


class Choice(Button, Generic[T]):
    """A button that shows the chosen option, and offers the others in a menu."""

    changed = Signal()

    def __init__(self, name: str, options: Mapping[T, str], tip: str = "") -> None:
        super().__init__(name, tip or name)
        self.options: dict[T, str] = {}
        self.value: T = next(iter(options))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill_menu)
        self.menu().triggered.connect(self._take)
        self.set_options(options)

    def set_options(self, options: Mapping[T, str], value: T | None = None) -> None:
        """Offer other options, without a signal. The choice stays if it is among them."""
        self.options = dict(options)
        wanted = self.value if value is None else value
        self.value = wanted if wanted in options else next(iter(options))
        self.set_label(options[self.value], ARROW)

    def choose(self, value: T) -> None:
        if value != self.value:
            self.value = value
            self.set_options(self.options)
            self.changed.emit()

    def _fill_menu(self) -> None:
        self.menu().clear()
        for value, text in self.options.items():
            action = self.menu().addAction(text.replace("&", "&&"))
            action.setCheckable(True)
            action.setChecked(value == self.value)

    def _take(self, action: QAction) -> None:
        self.choose(list(self.options)[self.menu().actions().index(action)])
