"""Where the keys that move the caret take it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QKeySequence

from narrviz.gui.panes.text.page import TextPage
from narrviz.gui.panes.text.rows import Aside
from narrviz.model.document import Span

WORD = re.compile(r"\w+(?:-\w+)*|\S")
REACH = 200  # characters, to either side
Key = QKeySequence.StandardKey


def word_at(text: str, offset: int) -> Span:
    """The word or sign at an offset, or else the next, or else the last."""
    words = [Span(*w.span()) for w in WORD.finditer(text, max(offset - REACH, 0), offset + REACH)]
    last = words[-1] if words else Span(offset, offset)
    return next((word for word in words if word.end > offset), last)


def neighbour(starts: Sequence[int], offset: int, step: int) -> int | None:
    """Which of some rising offsets is the next after one, or the last before it."""
    index = bisect_right(starts, offset) if step > 0 else bisect_left(starts, offset) - 1
    return index if 0 <= index < len(starts) else None


def _next_row(page: TextPage, step: int) -> int | None:
    """The nearest row that can hold the caret: one of text, or a closed fold."""
    indices = range(page.index_at(page.caret) + step, len(page.rows) if step > 0 else -1, step)
    for index in indices:
        row = page.rows[index]
        if row.role is not Aside.SCENE and page.index_at(row.start) == index:
            return index
    return None


def _across(pattern: str, step: int, page: TextPage) -> int:
    assert page.document is not None
    row = page.rows[page.index_at(page.caret)]
    if row.is_text:
        found = re.compile(pattern).finditer(page.document.text, row.start, row.end)
        stops = [*(stop.start() for stop in found), row.end]
        if (index := neighbour(stops, page.caret, step)) is not None:
            return stops[index]
    if (index := _next_row(page, step)) is None:
        return page.caret
    row = page.rows[index]
    return row.end - 1 if step < 0 and row.is_text else row.start


def _down(step: int, page: TextPage) -> int:
    row = page.set_row(page.index_at(page.caret))
    x, number = row.caret_box(page.caret).x(), row.line_at(page.caret).lineNumber() + step
    if not (row.row.is_text and 0 <= number < row.layout.lineCount()):
        if (index := _next_row(page, step)) is None:
            return page.caret
        row = page.set_row(index)
        number = 0 if step > 0 else row.layout.lineCount() - 1
    return row.offset_at(QPointF(x, row.layout.lineAt(number).rect().center().y()))


def _along(x: float, page: TextPage) -> int:
    row = page.set_row(page.index_at(page.caret))
    return row.offset_at(QPointF(x, row.caret_box(page.caret).center().y()))


def _turn(step: int, page: TextPage) -> int:
    height = page.viewport().height()
    page.scroll_by(step * round(height - 2 * page.line_height))
    row, point = page.row_at(QPointF(0, height / 2))
    return row.offset_at(point)


_CHARACTER, _WORD = partial(_across, r"\s+|\S"), partial(_across, r"\w+|[^\w\s]+")

# The keys that move, those that extend the marked words the same way, and where to.
MOVES: tuple[tuple[Key, Key, Callable[[TextPage], int]], ...] = (
    (Key.MoveToNextChar, Key.SelectNextChar, partial(_CHARACTER, 1)),
    (Key.MoveToPreviousChar, Key.SelectPreviousChar, partial(_CHARACTER, -1)),
    (Key.MoveToNextWord, Key.SelectNextWord, partial(_WORD, 1)),
    (Key.MoveToPreviousWord, Key.SelectPreviousWord, partial(_WORD, -1)),
    (Key.MoveToNextLine, Key.SelectNextLine, partial(_down, 1)),
    (Key.MoveToPreviousLine, Key.SelectPreviousLine, partial(_down, -1)),
    (Key.MoveToStartOfLine, Key.SelectStartOfLine, partial(_along, 0)),
    (Key.MoveToEndOfLine, Key.SelectEndOfLine, partial(_along, 1e6)),
    (Key.MoveToNextPage, Key.SelectNextPage, partial(_turn, 1)),
    (Key.MoveToPreviousPage, Key.SelectPreviousPage, partial(_turn, -1)),
    (Key.MoveToStartOfDocument, Key.SelectStartOfDocument, lambda page: page.rows[0].start),
    (Key.MoveToEndOfDocument, Key.SelectEndOfDocument, lambda page: page.rows[-1].end),
)
