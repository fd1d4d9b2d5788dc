"""A doubt's words among those around them."""

import re

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from narrviz.gui.theme import Theme
from narrviz.model.document import Document, Span
from narrviz.review.base import passage

LONGEST_TINTED = 400  # characters


def reflowed(document: Document, start: int, end: int) -> str:
    """A range of the text with a line end between blocks, and a space for other white space."""

    def gap(space: re.Match[str]) -> str:
        return " " if document.block_at(start + space.start()) else "\n"

    return re.sub(r"\s+", gap, document.text[start:end])


class Passage(QTextEdit):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self._words = (0, 0)  # in Qt's positions
        self.setAccessibleName("The passage in doubt")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(self.fontMetrics().height() + 6)

    def quote(self, document: Document, span: Span | None, theme: Theme) -> None:
        self.clear()
        self._words = (0, 0)
        if span is None:
            return
        start, end = passage(document, span)
        around, words = QTextCharFormat(), QTextCharFormat()
        around.setForeground(QColor(theme.muted))
        words.setForeground(QColor(theme.text))
        if span.end - span.start <= LONGEST_TINTED:
            words.setBackground(QColor(f"#38{theme.accent[1:]}"))
        cursor = QTextCursor(self.document())
        cursor.insertText(reflowed(document, start, span.start), around)
        first = cursor.position()
        cursor.insertText(reflowed(document, span.start, min(span.end, end)), words)
        self._words = first, cursor.position()
        cursor.insertText(reflowed(document, span.end, end), around)
        self._centre()

    def _centre(self) -> None:
        """Scroll the words to the middle or, if they are many, their start to near the top."""
        bar, cursor, tops = self.verticalScrollBar(), self.textCursor(), []
        for position in self._words:
            cursor.setPosition(min(position, self.document().characterCount() - 1))
            tops.append(self.cursorRect(cursor).top() + bar.value())
        line = self.fontMetrics().height()
        spare = (self.viewport().height() - (tops[1] + line - tops[0])) // line
        bar.setValue(tops[0] - max((spare + 1) // 2, 0) * line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._centre()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()
