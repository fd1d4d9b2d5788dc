"""A doubt's answers, as numbered buttons that wrap like words."""

from html import escape

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QEnterEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

KEYS = 9
GAP = 3
PADDING = 14


class Button(QPushButton):
    pointed = Signal()

    def enterEvent(self, event: QEnterEvent | QEvent) -> None:
        self.pointed.emit()


class AnswerButtons(QWidget):
    chosen = Signal(int)
    pointed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.labels: list[str] = []
        self.buttons = [Button(self) for _ in range(KEYS)]
        for button in self.buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(self._clicked)
            button.pointed.connect(self._pointed)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def offer(self, labels: list[str]) -> None:
        self.labels = labels
        for index, button in enumerate(self.buttons):
            label = "".join(labels[index : index + 1])
            button.setVisible(bool(label))
            button.setAccessibleName(label)
            button.setToolTip(f"<qt>{escape(label)}</qt>")
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        metrics, x, y = self.fontMetrics(), 0, 0
        height, room = metrics.height() + 8, self.width() - PADDING
        for index, (label, button) in enumerate(zip(self.labels, self.buttons, strict=False)):
            text = metrics.elidedText(f"{index + 1}  {label}", Qt.TextElideMode.ElideRight, room)
            size = QSize(metrics.horizontalAdvance(text) + PADDING, height)
            if x and x + size.width() > self.width():
                x, y = 0, y + height + GAP
            button.setText(text.replace("&", "&&"))
            button.move(x, y)
            button.resize(size)
            x += size.width() + GAP
        self.setFixedHeight(y + height if self.labels else 0)

    def _clicked(self) -> None:
        self.chosen.emit(self.buttons.index(self.sender()))  # type: ignore[arg-type]

    def _pointed(self) -> None:
        self.pointed.emit(self.buttons.index(self.sender()))  # type: ignore[arg-type]
