"""The text on screen: its rows, folds, marks and highlights."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from narrviz.gui.display import Display, authored_breaks
from narrviz.gui.panes.text.marks import Marker
from narrviz.gui.panes.text.painting import AMBER, GUTTER, MARGIN, RowPainter
from narrviz.gui.panes.text.rows import (
    LONGEST_ROW,
    Aside,
    Row,
    arrange,
    left_out_folds,
    other_scene_folds,
    text_rows,
)
from narrviz.gui.panes.text.scroller import RowScroller
from narrviz.gui.panes.text.setting import SetRow, tag_text
from narrviz.gui.theme import LIGHT, Theme
from narrviz.model.analysis import Analysis
from narrviz.model.document import Document, Role, Span
from narrviz.model.selection import Selection

WIDEST_COLUMN = 40  # in heights of the font
LONGEST_PHRASE = 50  # characters


class TextPage(RowScroller):
    def __init__(self) -> None:
        super().__init__()
        self.document: Document | None = None
        self.marker: Marker | None = None
        self.theme = LIGHT
        self.selection = Selection()
        self.matches: Sequence[Span] = ()  # of the words being searched for, in order
        self.anchor = self.caret = 0
        self._cuts: list[int] = []
        self._folds: list[Row] = []
        self._opened: set[Row] = set()
        self._text: list[Row] = []  # the rows of the document, and its folds, whatever the analysis
        self._left_out: list[Row] = []

    @property
    def marked(self) -> Span | None:
        """The words that the user has dragged over."""
        return Span(*sorted((self.anchor, self.caret))) if self.anchor != self.caret else None

    def show_work(
        self, document: Document | None, analysis: Analysis | None, line: str | None, theme: Theme
    ) -> None:
        """Show a text, with its analysis if it has one, and with one story line or all."""
        if document is None or self.document is None or document.text != self.document.text:
            self.show_rows([])
            self.anchor = self.caret = 0
            self._opened.clear()
        if document is not self.document:
            self._text = text_rows(document) if document else []
            self._left_out = [*left_out_folds(document)] if document else []
        cuts = [scene.start for scene in analysis.scenes] if analysis else []
        folds = [*self._left_out, *(other_scene_folds(analysis, line) if analysis and line else ())]
        same = document is self.document and (cuts, folds) == (self._cuts, self._folds)
        self.document, self._cuts, self._folds, self.theme = document, cuts, folds, theme
        self._opened.intersection_update(folds)
        self.marker = Marker(analysis) if analysis else None
        self.show_rows(self.rows if same else self._arranged())

    def toggle(self, fold: Row) -> None:
        self._opened ^= {fold}
        self.show_rows(self._arranged())

    def unfold(self, offset: int) -> None:
        if closed := {f for f in self._folds if f.start <= offset < f.end} - self._opened:
            self._opened |= closed
            self.show_rows(self._arranged())

    def _arranged(self) -> list[Row]:
        return arrange(self._text, self._cuts, self._folds, self._opened)

    def typeset(self, row: Row) -> SetRow:
        assert self.document is not None
        marker = self.marker if row.is_text else None
        tags = marker.tags(row.span) if marker else {}
        if isinstance(row.role, Role):
            inserts = {offset: tag_text(tag) for offset, tag in tags.items()}
            breaks = authored_breaks(self.document, row.span, row.role)
            if row.is_furniture:
                breaks.clear()
            display = Display(self.document.text, row.span, inserts, breaks)
        else:
            label = self._label(row)
            breaks = {offset for offset, character in enumerate(label) if character == "\n"}
            display = Display(label, Span(0, len(label)), {}, breaks)
        room = self.viewport().width() - GUTTER - MARGIN
        width = min(room, WIDEST_COLUMN * self.fontMetrics().height())
        result = SetRow(row, display, tags)
        result.typeset(self.font(), self.theme, GUTTER + (room - width) // 2, max(width, 60))
        if marker:
            result.marks = [(mark, result.boxes(mark.span)) for mark in marker.marks(row.span)]
            result.corrected = bool(marker.corrections(row.span))
        return result

    def _label(self, row: Row) -> str:
        if self.marker and row.role is Aside.SCENE:
            return self.marker.header(self.marker.analysis.scene_at(row.start))[:LONGEST_ROW]
        return f"{'▾' if row in self._opened else '▸'} {row.label}"

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.show_rows(self.rows)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(self.theme.background))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            pen = RowPainter(painter, self.theme, self.viewport().width())
            for y, row in self.in_view():
                painter.resetTransform()
                painter.translate(0, y)
                if any(self._covers(span, row.row) for span in self.selection.spans):
                    pen.wash(row)
                if self.marker:
                    pen.gutter(row, self.marker.analysis)
                pen.marks(row, self.selection.entities)
                pen.text(row, self._highlight(pen, row) if row.row.is_text else ())
            painter.resetTransform()
            if self.hasFocus() and (caret := self.box_of(self.caret)):
                painter.fillRect(caret.toRect(), QColor(self.theme.text))

    def _covers(self, span: Span, row: Row) -> bool:
        """Whether a row lies in a selected passage of several rows, such as a scene."""
        inside = span.start <= row.start < span.end and row.end <= span.end
        longer = span.end - span.start > max(row.end - row.start, LONGEST_PHRASE)
        return inside and longer and not self.marked

    def _highlight(self, pen: RowPainter, row: SetRow) -> list[Span]:
        """Tint matches and selected passages, and return the selected phrases."""
        start, end, phrases = row.row.start, row.row.end, []
        first = bisect_left(self.matches, start, key=lambda match: match.end)
        last = bisect_left(self.matches, end, key=lambda match: match.start)
        for match in self.matches[first:last]:
            pen.tint(row.boxes(match), AMBER, 0.35)
        for span in [self.marked] if self.marked else self.selection.spans:
            if span.start < end and start < span.end and not self._covers(span, row.row):
                if span.end - span.start <= LONGEST_PHRASE:
                    phrases.append(span)
                else:
                    pen.tint(row.boxes(span), self.theme.accent, 0.3 if self.marked else 0.12)
        return phrases
