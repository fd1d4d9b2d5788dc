"""A doubt's words among those around them."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice, pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from narrviz.gui.charts.paint import faded
from narrviz.gui.display import Display, authored_breaks
from narrviz.gui.theme import Theme
from narrviz.model.document import Document, Span
from narrviz.review.base import passage

LONGEST_TINTED = 400  # characters
PARAGRAPH_GAP = 3  # pixels


def _runs(document: Document, shown: Span, words: Span) -> Iterator[tuple[str, Span, bool]]:
    """A passage in pieces, each in or out of some words, with its range and whether it slants."""
    first = max(bisect_right(document.blocks, shown.start, key=lambda block: block.start) - 1, 0)
    ended = None
    for block in islice(document.blocks, first, None):
        if block.start >= shown.end:
            break
        part = Span(max(block.start, shown.start), min(block.end, shown.end))
        if part.start >= part.end:
            continue
        if ended is not None:
            yield "\n", Span(ended, ended), False
        display = Display(document.text, part, {}, authored_breaks(document, part, block.role))
        edges = {*part, *words, *(edge for italic in display.italics for edge in italic)}
        for start, end in pairwise(sorted(e for e in edges if part.start <= e <= part.end)):
            slanted = any(italic.start <= start < italic.end for italic in display.italics)
            yield display.between(start, end), Span(start, end), slanted
        ended = part.end


class Passage(QTextEdit):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self._quoted: tuple[Document | None, Span | None, Theme] | None = None
        self._words = (0, 0)  # in Qt's positions
        self.setAccessibleName("The passage in doubt")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.setMinimumHeight(self.fontMetrics().height() + 6)

    def quote(self, document: Document | None, span: Span | None, theme: Theme) -> None:
        """The same words stay scrolled as the user left them."""
        if (document, span, theme) == self._quoted:
            return
        self._quoted = (document, span, theme)
        self.clear()
        self._words = (0, 0)
        self.setVisible(span is not None)
        if document is None or span is None:
            return
        cursor, positions = QTextCursor(self.document()), []
        spaced = QTextBlockFormat()
        spaced.setBottomMargin(PARAGRAPH_GAP)
        cursor.setBlockFormat(spaced)
        for text, piece, slanted in _runs(document, passage(document, span), span):
            inside, look = span.start <= piece.start < span.end, QTextCharFormat()
            look.setFontItalic(slanted)
            look.setForeground(QColor(theme.text if inside else theme.muted))
            if inside and span.end - span.start <= LONGEST_TINTED:
                look.setBackground(faded(theme.accent, 0.22))
            before = cursor.position()
            cursor.insertText(text, look)
            if inside:
                positions += [before, cursor.position()]
        self._words = min(positions, default=0), max(positions, default=0)
        self._centre()

    def _centre(self) -> None:
        """Scroll the words to the middle or, if they are many, their start to the second line."""
        bar, cursor, tops = self.verticalScrollBar(), self.textCursor(), []
        for position in self._words:
            cursor.setPosition(min(position, self.document().characterCount() - 1))
            tops.append(self.cursorRect(cursor).top() + bar.value())
        line = self.fontMetrics().height()
        spare = (self.viewport().height() - (tops[1] + line - tops[0])) // line
        least = 1 if self.viewport().height() >= 3 * line else 0
        bar.setValue(tops[0] - max((spare + 1) // 2, least) * line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._centre()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()
