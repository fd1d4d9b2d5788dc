"""Small widgets that say their name to a screen reader."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QToolButton, QWidget

W = TypeVar("W", bound=QWidget)


def named(widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def tool_button(text: str, name: str, slot: Callable[[], object], flat: bool = True) -> QToolButton:
    button = named(QToolButton(autoRaise=flat), name)
    button.setText(text)
    button.setToolTip(name)
    button.clicked.connect(slot)
    return button


def plain_label(wrap: bool = False) -> QLabel:
    """A label that takes no text for markup, and never makes its pane wider."""
    label = QLabel(wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    label.setMinimumWidth(1)
    return label
