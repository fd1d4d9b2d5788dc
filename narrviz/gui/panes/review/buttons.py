"""A doubt's answers, as numbered buttons that wrap like words."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QEnterEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from narrviz.gui.menus import Menu
from narrviz.gui.session import Session
from narrviz.gui.widgets import beneath, tooltip

KEYS = 9
ROWS = 3
GAP = 3  # pixels, like the next
PADDING = 14
MORE = "More ▾"


def wrapped(widths: list[int], room: int) -> list[tuple[int, int]]:
    """The row and the left edge of each of some things that are set like words."""
    places, row, left = [], 0, 0
    for width in widths:
        if left and left + width > room:
            row, left = row + 1, 0
        places.append((row, left))
        left += width + GAP
    return places


class Button(QPushButton):
    pointed = Signal(int)
    chosen = Signal(int)

    def __init__(self, parent: QWidget, number: int) -> None:
        super().__init__(parent)
        self._number = number
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(self._choose)

    def enterEvent(self, event: QEnterEvent | QEvent) -> None:
        self.pointed.emit(self._number)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(0)  # the question is about the first answer's words

    def _choose(self) -> None:
        self.chosen.emit(self._number)


class AnswerButtons(QWidget):
    """Those that do not fit in a few rows are in a menu. Their keys work all the same."""

    chosen = Signal(int)
    pointed = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.labels: list[str] = []
        self.buttons = [Button(self, number) for number in range(KEYS)]
        for button in self.buttons:
            button.chosen.connect(self.chosen)
            button.pointed.connect(self.pointed)
        self.more = QPushButton(self)
        self.more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.more.clicked.connect(self._show_more)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def offer(self, labels: list[str]) -> None:
        if labels != self.labels:
            for menu in self.findChildren(Menu):  # its numbers would answer another question
                menu.close()
        self.labels = labels
        for label, button in zip(labels, self.buttons, strict=False):
            button.setAccessibleName(label)
            button.setToolTip(tooltip([label]))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        texts = [f"{number}  {label}" for number, label in enumerate(self.labels[:KEYS], 1)]
        fitting: list[tuple[QPushButton, str]] = list(zip(self.buttons, texts, strict=False))
        shown = fitting
        while len(fitting) > 1 and self._places(shown)[-1][0] >= ROWS:
            fitting = fitting[:-1]
            shown = [*fitting, (self.more, MORE)]
        metrics, places = self.fontMetrics(), self._places(shown)
        height = metrics.height() + 8
        for (button, text), (row, left) in zip(shown, places, strict=True):
            fitted = metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width() - PADDING)
            button.setText(fitted.replace("&", "&&"))
            button.setGeometry(left, row * (height + GAP), self._width(text), height)
        for button in (*self.buttons, self.more):
            button.setVisible(button in dict(shown))
        self.setFixedHeight(places[-1][0] * (height + GAP) + height if places else 0)

    def _width(self, text: str) -> int:
        return min(self.fontMetrics().horizontalAdvance(text) + PADDING, self.width())

    def _places(self, shown: Sequence[tuple[QPushButton, str]]) -> list[tuple[int, int]]:
        return wrapped([self._width(text) for _, text in shown], self.width())

    def _show_more(self) -> None:
        menu = Menu(self._session, self)
        for number, (label, button) in enumerate(zip(self.labels, self.buttons, strict=False)):
            if button.isHidden():
                menu.add(label, partial(self.chosen.emit, number), key=str(number + 1))
        menu.popup(beneath(self.more))
