"""Find in the text."""

from bisect import bisect_left
from collections.abc import Iterator

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLineEdit, QWidget

from narrviz.gui.panes.text.view import TextView
from narrviz.gui.widgets import named, tool_button
from narrviz.model.document import Span
from narrviz.model.selection import Selection
from narrviz.review.search import occurrences

STRETCH = 40_000  # characters searched between two turns of the event loop
LONGEST_QUERY = 100  # characters of marked words that are taken as what to find


class FindBar(QWidget):
    finished = Signal()

    def __init__(self, view: TextView) -> None:
        super().__init__()
        self._view = view
        self._matches: list[Span] = []
        self._current: int | None = None
        self._stretches: Iterator[int] = iter(())
        self._from = 0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._search_on)
        self.query = named(QLineEdit(placeholderText="Find"), "Find in the text")
        self.query.textChanged.connect(self._search)
        self.count = QLabel()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        layout.addWidget(self.query, 1)
        layout.addWidget(self.count)
        layout.addWidget(tool_button("↑", "Previous match (Shift+Enter)", self.previous))
        layout.addWidget(tool_button("↓", "Next match (Enter)", self.next))
        layout.addWidget(tool_button("✕", "Close (Esc)", self.finish))

    def start(self) -> None:
        view = self._view
        if view.document and view.marked and view.marked.end - view.marked.start <= LONGEST_QUERY:
            self.query.setText(view.document.quote(*view.marked))
        self.query.selectAll()
        self.query.setFocus()

    def finish(self) -> None:
        if self.query.hasFocus():
            self._view.setFocus()
        self.query.clear()
        self.finished.emit()

    def next(self) -> None:
        self._step(1)

    def previous(self) -> None:
        self._step(-1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.finish()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)

    def _search(self, query: str) -> None:
        view = self._view
        length = len(view.document.text) if view.document and query.strip() else 0
        here = view.caret if view.shows(view.caret) else view.span_in_view().start
        self._from = max(here, view.document.offset(0)) if view.document else 0  # the story first
        self._matches, self._current = [], None
        view.matches = self._matches
        self._stretches = iter(range(0, length, STRETCH))
        self._timer.start()
        self._search_on()

    def _search_on(self) -> None:
        matches, document, start = self._matches, self._view.document, next(self._stretches, None)
        if start is None or document is None:
            self._timer.stop()
        else:
            after = max(start, matches[-1].end) if matches else start
            matches += occurrences(document.text, self.query.text(), after, start + STRETCH)
        if self._current is None and matches and (start is None or matches[-1][0] >= self._from):
            self._go_to(bisect_left(matches, self._from, key=lambda match: match.start))
        self._tell()
        self._view.viewport().update()

    def _step(self, step: int) -> None:
        if self._current is not None:
            self._go_to(self._current + step)
            self._tell()

    def _go_to(self, index: int) -> None:
        self._current = index % len(self._matches)
        match = self._matches[self._current]
        self._view.session.select(Selection(spans=(match,)))
        self._view.reveal(match)  # even if it was selected already

    def _tell(self) -> None:
        if self._current is not None:
            self.count.setText(f"{self._current + 1:,} of {len(self._matches):,}")
        else:
            done = self.query.text().strip() and not self._timer.isActive()
            self.count.setText("No match" if done else "")
