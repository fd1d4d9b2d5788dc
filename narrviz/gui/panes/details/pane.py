"""The details pane: a page about the selection, and the selected scene's note."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from narrviz import edits
from narrviz.gui import facts
from narrviz.gui.page import Page, PageView
from narrviz.gui.panes.base import Pane
from narrviz.gui.panes.details.entities import tell_of_entities
from narrviz.gui.panes.details.lines import tell_of_line
from narrviz.gui.panes.details.scenes import tell_of_scenes
from narrviz.gui.panes.details.work import tell_of_work
from narrviz.gui.session import Session
from narrviz.gui.widgets import stack
from narrviz.model.document import Document, Role, Span
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis
    from narrviz.readers import Summary


def _left_out(document: Document, span: Span) -> bool:
    """Whether a span lies in matter that is no part of the story, and so of no scene."""
    block = document.block_at(span.start)
    return block is not None and block.role in (Role.OMITTED, Role.CAST) and span.end <= block.end


class NoteEditor(QPlainTextEdit):
    """Enter, or going elsewhere, keeps what was typed; Shift+Enter starts a line; Esc drops it."""

    finished = Signal()

    def __init__(self) -> None:
        super().__init__(placeholderText="Add a note", tabChangesFocus=True)
        self.hide()
        self.setAccessibleName("Note on this scene")
        self.kept = ""
        self.textChanged.connect(self._fit)
        self._fit()

    def show_note(self, text: str) -> None:
        self.kept = text
        if text != self.toPlainText():
            self.setPlainText(text)

    def _fit(self) -> None:
        lines = 1 if self.document().isEmpty() else 3
        self.setFixedHeight(self.fontMetrics().lineSpacing() * lines + 12)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if event.key() == Qt.Key.Key_Escape:
            self.setPlainText(self.kept)
        elif entered and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:  # such as its own menu, to paste
            self.finished.emit()


class DetailsPane(Pane):
    name = "details"
    title = "Details"
    help = "The selection in plain words. Click anything marked ▾ to change it."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.page, self.note = PageView(session, "Details of the selection"), NoteEditor()
        self._noted: int | None = None  # where the scene starts whose note is shown
        self._summary: tuple[Document, Summary] | None = None
        stack(self.body, self.page, self.note)
        self.note.finished.connect(self._keep_note)
        self.setFocusProxy(self.page)

    def draw(self, analysis: Analysis) -> None:
        """All that is shown depends on the selection."""

    def clear(self) -> None:
        self._noted = self._summary = None
        self.note.show_note("")
        self.page.show_page(Page(self.session.theme))

    def show_selection(self, selection: Selection) -> None:
        analysis = self.session.analysis
        assert analysis is not None
        page, entities = Page(self.session.theme), facts.find_entities(analysis, selection.entities)
        spans = (span for span in selection.spans if not _left_out(analysis.document, span))
        scenes = [] if entities else facts.scenes_in(analysis, spans)
        if entities:
            tell_of_entities(page, analysis, entities)
        elif scenes:
            tell_of_scenes(page, analysis, scenes)
        elif line := facts.find_line(analysis, selection.line):
            tell_of_line(page, analysis, line)
        else:
            tell_of_work(page, analysis, self._summary_of(analysis.document))
        self.page.show_page(page, selection.entities or scenes or selection.line)
        self._show_note(analysis, scenes[0] if len(scenes) == 1 else None)

    def _summary_of(self, document: Document) -> Summary:
        from narrviz.readers import summary

        if self._summary is None or self._summary[0] is not document:
            self._summary = (document, summary(document))
        return self._summary[1]

    def _show_note(self, analysis: Analysis, scene: int | None) -> None:
        """What is being typed outlives a rerun, and is kept when another scene is selected."""
        start = None if scene is None else analysis.scenes[scene].start
        if start != self._noted:
            self._keep_note()
        elif self.note.toPlainText() != self.note.kept or self.session.stale:
            return
        self._noted = start
        self.note.show_note("" if scene is None else analysis.notes.get(scene, ""))
        self.note.setVisible(scene is not None)

    def _keep_note(self) -> None:
        if self._noted is not None and (text := self.note.toPlainText()) != self.note.kept:
            self.note.kept = text
            self.session.apply(edits.set_note(self._noted, text))
