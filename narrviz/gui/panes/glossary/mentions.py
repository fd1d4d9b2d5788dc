"""Every mention of one entity, each in the middle of a line of its context."""

from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from narrviz import edits
from narrviz.gui.charts.paint import faded
from narrviz.gui.display import Display
from narrviz.gui.menus import Menu, Question
from narrviz.gui.panes.glossary.rows import RowList
from narrviz.gui.session import Session
from narrviz.gui.wording import in_context, scene_title
from narrviz.model.analysis import Analysis
from narrviz.model.arrays import IntArray
from narrviz.model.corrections import MentionFix, only
from narrviz.model.document import Span
from narrviz.model.entities import Origin

CONTEXT = 160  # characters to either side, at least
NARROW_LETTER = 5  # pixels
BEFORE = 0.36  # of the width


class MentionList(RowList):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Mentions of the selected entity", padding=3)
        self.analysis: Analysis | None = None
        self.entity = 0
        self.mentions: IntArray = np.empty(0, int)

    def show_entity(self, analysis: Analysis | None, entity: int = 0) -> None:
        if analysis is self.analysis and entity == self.entity:
            return
        before = self.analysis and self.analysis.entities[self.entity].id
        self.analysis, self.entity = analysis, entity
        self.mentions = analysis.mentions.of(entity) if analysis else np.empty(0, int)
        self.set_length(len(self.mentions))
        if analysis and analysis.entities[entity].id != before:
            self.scrollToTop()

    def spans(self, rows: list[int]) -> tuple[Span, ...]:
        annotation = self.analysis and self.analysis.annotation
        return tuple(map(annotation.span, self.mentions[rows].tolist())) if annotation else ()

    def rows_of(self, spans: tuple[Span, ...]) -> list[int]:
        if not (self.analysis and spans):
            return []
        wanted, starts = set(spans), self.analysis.mentions.start[self.mentions]
        rows = np.flatnonzero(np.isin(starts, [span.start for span in spans])).tolist()
        return [row for row, span in zip(rows, self.spans(rows), strict=True) if span in wanted]

    def context(self, row: int) -> list[str]:
        """The words before a mention, its own, and those after."""
        assert self.analysis is not None
        text, (start, end) = self.analysis.document.text, self.spans([row])[0]
        reach = max(CONTEXT, self.width() // NARROW_LETTER)
        around = Span(max(start - reach, 0), min(end + reach, len(text)))
        shown = Display(text, around, {})
        return [shown.between(*part) for part in pairwise((around.start, start, end, around.end))]

    def describe(self, row: int) -> list[str]:
        assert self.analysis is not None
        analysis, [span] = self.analysis, self.spans([row])
        return [in_context(analysis, span), scene_title(analysis, analysis.scene_at(span.start))]

    def paint_row(self, painter: QPainter, row: int, box: QRect) -> None:
        assert self.analysis is not None
        (before, words, after), metrics = self.context(row), self.fontMetrics()
        theme, colour = self.session.theme, self.analysis.entities[self.entity].colour
        x, y = round(box.width() * BEFORE), box.top() + 1 + metrics.ascent()
        own = QRect(x, box.top() + 1, metrics.horizontalAdvance(words), box.height() - 3)
        painter.fillRect(own, faded(colour, 0.25))
        if self.analysis.mentions.origin[self.mentions[row]] == Origin.USER:
            painter.setPen(QColor(colour))
            painter.drawRect(own.adjusted(-1, 0, 0, 0))
        painter.setPen(QColor(theme.text))
        painter.drawText(x, y, words)
        painter.setPen(QColor(theme.muted))
        before = metrics.elidedText(before, Qt.TextElideMode.ElideLeft, x - 4)
        after = metrics.elidedText(
            after, Qt.TextElideMode.ElideRight, box.right() - own.right() - 3
        )
        painter.drawText(x - metrics.horizontalAdvance(before), y, before)
        painter.drawText(own.right() + 1, y, after)

    def menu(self) -> Menu:
        assert self.analysis is not None
        menu, spans = Menu(self.session, self), self.spans(self.chosen())
        kind, chosen = self.analysis.entities[self.entity].type, set(spans)
        these = "this" if len(spans) == 1 else f"these {len(spans):,}"
        mean = partial(edits.set_mentions, spans)
        split = partial(edits.split_mentions, spans, kind=kind)
        menu.ask(Question(f"Split {these} off under a new name", "Name:", split))
        menu.pick(f"Give {these} to someone or something else", mean)
        menu.add(f"Remove {these}", mean(None), key="Del")
        fixes = only(MentionFix, self.analysis.state.corrections)
        if own := [fix for fix in fixes if fix.span in chosen]:
            menu.addSeparator()
            menu.add("Reset to what was detected", edits.reset_corrections(*own))
        return menu

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self.chosen():
            self.session.apply(edits.set_mentions(self.spans(self.chosen()), None))
        else:
            super().keyPressEvent(event)
