"""A doubt's answers, as numbered buttons that wrap like words."""

from html import escape

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QEnterEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

KEYS = 9
ROWS = 3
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
        """Give labels their whole width if that fits in a few rows, and less if not."""
        height = self.fontMetrics().height() + 8
        for columns in (1, 2, 3):
            if (rows := self._wrap((self.width() + GAP) // columns - GAP, height)) <= ROWS:
                break
        self.setFixedHeight(max(rows * (height + GAP) - GAP, 0))

    def _wrap(self, widest: int, height: int) -> int:
        metrics, x, rows = self.fontMetrics(), self.width(), 0
        for index, (label, button) in enumerate(zip(self.labels, self.buttons, strict=False)):
            text = f"{index + 1}  {label}"
            text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, widest - PADDING)
            width = min(metrics.horizontalAdvance(text) + PADDING, widest)
            if x + width > self.width():
                x, rows = 0, rows + 1
            button.setText(text.replace("&", "&&"))
            button.setGeometry(x, (rows - 1) * (height + GAP), width, height)
            x += width + GAP
        return rows

    def _clicked(self) -> None:
        self.chosen.emit(self.buttons.index(self.sender()))  # type: ignore[arg-type]

    def _pointed(self) -> None:
        self.pointed.emit(self.buttons.index(self.sender()))  # type: ignore[arg-type]
