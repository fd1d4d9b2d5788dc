"""Small parts that several panes are built from."""

from collections.abc import Callable, Hashable, Iterable
from html import escape
from typing import TypeVar

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLabel, QLayout, QToolButton, QVBoxLayout, QWidget

W = TypeVar("W", bound=QWidget)

GLANCE_MILLISECONDS = 300


def named(widget: W, name: str) -> W:
    """Give a widget its name for screen readers."""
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


def stack(parent: QWidget, *parts: QWidget | QLayout) -> QVBoxLayout:
    """Lay parts out from top to bottom, with no margin or gap."""
    layout = QVBoxLayout(parent)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout


def tooltip(lines: Iterable[str]) -> str:
    """Lines of plain text as a tooltip that wraps; "" if they are all blank."""
    text = "<br>".join(escape(line) for line in lines if line)
    return text and f"<qt>{text}</qt>"


def beneath(widget: QWidget) -> QPoint:
    """Where on the screen a widget's menu opens."""
    return widget.mapToGlobal(widget.rect().bottomLeft())


def key_name(event: QKeyEvent) -> str:
    """A key as menus write it: "Shift+M". Backspace is "Del", as on a Mac."""
    name = QKeySequence(event.keyCombination()).toString()
    return "Del" if name == "Backspace" else name


class Glance(QTimer):
    """Runs while a question is too new to have been read, so that a double press skips none."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, singleShot=True, interval=GLANCE_MILLISECONDS)
        self.question: Hashable = None

    def ask(self, question: Hashable) -> None:
        if question != self.question:
            self.question = question
            self.start()
