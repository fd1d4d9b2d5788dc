"""The text under the mouse and the keyboard."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QCursor,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from narrviz.gui.facts import find_line, scene_span
from narrviz.gui.menus import Menu, scene_menu
from narrviz.gui.panes.text.caret import MOVES, neighbour, word_at
from narrviz.gui.panes.text.corrections import Target, add_corrections
from narrviz.gui.panes.text.page import TextPage
from narrviz.gui.panes.text.painting import GUTTER
from narrviz.gui.panes.text.rows import Aside, Row
from narrviz.gui.session import Session
from narrviz.gui.widgets import key_name, tooltip
from narrviz.gui.wording import scene_lines
from narrviz.model.analysis import Analysis
from narrviz.model.document import Span
from narrviz.model.entities import Speech
from narrviz.model.selection import Selection

MENTION_STEPS = {"]": 1, "[": -1}
SPEECH_STEPS = {".": 1, ",": -1}
ZOOM_STEPS = {"+": 1, "=": 1, "-": -1}
SMALLEST_FONT, LARGEST_FONT = 6, 32  # points


class TextView(TextPage):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._pressed: QPointF | None = None
        self._edge = QTimer(self, interval=30)  # scrolls while a drag is above or below the view
        self._edge.timeout.connect(self._drag_beyond)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)
        self.setAccessibleName("The text")

    def follow(self, selection: Selection) -> None:
        """Mark a selection and, if it was made elsewhere, go to it."""
        new, self.selection = selection != self.selection, selection
        if new:
            self.anchor = self.caret
            if span := self._place_of(selection):
                self.anchor = self.caret = span.start
                self.unfold(span.start)
                self.reveal(span)
        self.viewport().update()

    def _place_of(self, selection: Selection) -> Span | None:
        """The selection's first passage; failing that, where it next comes up outside a fold."""
        analysis, here = self.session.analysis, self.span_in_view().start
        if selection.spans or analysis is None:
            return next(iter(selection.spans), None)
        if len(selection.entities) == 1:
            index = analysis.entity_index.get(min(selection.entities), -1)
            rows = analysis.mentions.of(index)
            rows = np.roll(rows, -int(analysis.mentions.start[rows].searchsorted(here)))
            onward = map(analysis.annotation.span, rows.tolist())
            return next((s for s in onward if self.rows[self.index_at(s.start)].is_text), None)
        line = find_line(analysis, selection.line)
        return scene_span(analysis, line.scenes[0]) if line and line.scenes else None

    def select(self, span: Span, *entities: int) -> None:
        """Select for all panes, without moving this one."""
        analysis = self.session.analysis
        ids = frozenset(analysis.entities[entity].id for entity in entities) if analysis else None
        self.selection = Selection(ids or frozenset(), (span,))
        self.session.select(self.selection)
        self.viewport().update()

    def copy(self) -> None:
        span = self.marked or next(iter(self.selection.spans), None)
        if self.document and span:
            QGuiApplication.clipboard().setText(self.document.text[span.start : span.end])

    def _select_at_caret(self) -> None:
        """Select the marked words, or else the mention, speech or word at the caret."""
        if self.document is None:  # the work was closed during a drag
            return
        analysis = self.session.analysis
        if self.marked:
            self.select(self.marked)
        elif analysis and (mention := analysis.mention_at(self.caret)) is not None:
            self._select_mention(analysis, mention)
        elif analysis and (speech := analysis.speech_at(self.caret)) is not None:
            self.select(Span(*analysis.speeches[speech][:2]))
        else:
            self.select(word_at(self.document.text, self.caret))
        if self.marker:
            self.setAccessibleDescription(". ".join(self.marker.describe(self.caret)))

    def _select_mention(self, analysis: Analysis, row: int) -> None:
        self.select(analysis.annotation.span(row), int(analysis.mentions.entity[row]))

    def _select_speech(self, speech: Speech) -> None:
        self.select(Span(speech.start, speech.end), *speech.speakers)

    def _offset_at(self, position: QPointF, on_character: bool = True) -> int:
        row, point = self.row_at(position)
        tag = row.tag_at(point) if on_character else None
        return tag.speech.start if tag else row.offset_at(point, on_character)

    def _scene_at(self, position: QPointF) -> int | None:
        """The scene whose header or gutter is at a position."""
        row, analysis = self.row_at(position)[0].row, self.session.analysis
        if analysis and (row.role is Aside.SCENE or (position.x() < GUTTER - 4 and row.is_text)):
            return analysis.scene_at(row.start)
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.rows or event.button() != Qt.MouseButton.LeftButton:
            return
        position, analysis = event.position(), self.session.analysis
        row, point = self.row_at(position)
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.caret = self._offset_at(position, on_character=False)
            self._select_at_caret()
            return
        self.anchor = self.caret = self._offset_at(position)
        if row.row.is_fold:
            self.toggle(row.row)
        elif analysis and (scene := self._scene_at(position)) is not None:
            self.select(scene_span(analysis, scene))
        elif tag := row.tag_at(point):
            self._select_speech(tag.speech)
        else:
            self._pressed = position
            self._select_at_caret()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not (self.document and self.rows):
            return
        row, point = self.row_at(event.position())
        if tag := row.tag_at(point):
            self.anchor = self.caret = tag.speech.start
            self.menu().run("S", event.globalPosition().toPoint())
        elif row.row.is_text:
            self.anchor, self.caret = word_at(self.document.text, self._offset_at(event.position()))
            self._select_at_caret()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or not self.rows:
            return
        if not self._edge.isActive():
            distance = (event.position() - self._pressed).manhattanLength()
            if distance < QApplication.startDragDistance() / 2:
                return
            self.anchor = self._offset_at(self._pressed, on_character=False)
            self._edge.start()
        self._drag_to(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed = None
        if self._edge.isActive():
            self._edge.stop()
            self._select_at_caret()

    def _drag_to(self, position: QPointF) -> None:
        self.caret = self._offset_at(position, on_character=False)
        self.viewport().update()

    def _drag_beyond(self) -> None:
        position = self.viewport().mapFromGlobal(QCursor.pos())
        beyond = position.y() - min(max(position.y(), 0), self.viewport().height())
        if beyond and self.rows:
            self.scroll_by(beyond // 2)
            self._drag_to(QPointF(position))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._zoom(event.angleDelta().y() / 120)
        else:
            super().wheelEvent(event)

    def _zoom(self, points: float) -> None:
        font = self.font()
        font.setPointSizeF(min(max(font.pointSizeF() + points, SMALLEST_FONT), LARGEST_FONT))
        self.setFont(font)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tooltip(self._facts(QPointF(event.pos()))), self)
            return True
        return super().viewportEvent(event)

    def _facts(self, position: QPointF) -> list[str]:
        if not (self.marker and self.rows):
            return []
        analysis = self.marker.analysis
        if (scene := self._scene_at(position)) is None:
            row, point = self.row_at(position)
            hint = "Double-click to change the speaker." if row.tag_at(point) else ""
            return [*self.marker.describe(self._offset_at(position)), hint]
        return scene_lines(analysis, scene)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.rows:
            return
        position = QPointF(event.pos())
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self.menu().popup(self._under_caret())
        elif (scene := self._scene_at(position)) is not None:
            scene_menu(self.session, [scene], self).popup(event.globalPos())
        else:
            offset = self._offset_at(position)
            if not (self.marked and self.marked.start <= offset < self.marked.end):
                self.anchor = self.caret = offset
                self._select_at_caret()
            self.menu(self.row_at(position)[0].row).popup(event.globalPos())

    def menu(self, row: Row | None = None) -> Menu:
        """All that can be done to the marked words, or to a fold, or at the caret."""
        menu, row = Menu(self.session, self), row or self.rows[self.index_at(self.caret)]
        marked = self.marked or (row.span if row.is_fold else None)
        if self.marker and (self.marked or row.role is not Aside.OTHER_SCENES):
            add_corrections(menu, Target(self.marker, self.caret, marked))
        menu.addSeparator()
        menu.add("Copy", self.copy)
        return menu

    def _under_caret(self) -> QPoint:
        self._keep_caret_in_view()
        box = self.box_of(self.caret)
        return self.viewport().mapToGlobal(box.bottomLeft().toPoint() if box else QPoint())

    def _keep_caret_in_view(self) -> None:
        if not self.shows(self.caret):
            bottom = self.viewport().height() - 2 * self.line_height
            above = self.caret < sum(self.span_in_view()) / 2
            self.put(self.caret, self.line_height if above else bottom)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (self.rows and (self._move_caret(event) or self._command(event))):
            event.ignore()

    def _move_caret(self, event: QKeyEvent) -> bool:
        for move, extend, destination in MOVES:
            if event.matches(move) or event.matches(extend):
                self.caret = destination(self)
                self.anchor = self.anchor if event.matches(extend) else self.caret
                self._keep_caret_in_view()
                self._select_at_caret()
                return True
        return False

    def _command(self, event: QKeyEvent) -> bool:
        analysis, typed, row = self.session.analysis, event.text(), self.index_at(self.caret)
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif typed in ZOOM_STEPS:
            self._zoom(ZOOM_STEPS[typed])
        elif typed == "\r" and self.rows[row].is_fold:
            self.toggle(self.rows[row])
        elif analysis and typed in MENTION_STEPS:
            self._step_to_mention(analysis, MENTION_STEPS[typed])
        elif analysis and typed in SPEECH_STEPS:
            starts = [speech.start for speech in analysis.speeches]
            if (index := neighbour(starts, self.caret, SPEECH_STEPS[typed])) is not None:
                self._go_to(starts[index])
                self._select_speech(analysis.speeches[index])
        elif not event.isAutoRepeat() and self.shows(self.caret):
            return self.menu().run(key_name(event), self._under_caret())
        else:
            return False
        return True

    def _step_to_mention(self, analysis: Analysis, step: int) -> None:
        if (row := neighbour(analysis.mentions.start.data, self.caret, step)) is not None:
            self._go_to(int(analysis.mentions.start[row]))
            self._select_at_caret()

    def _go_to(self, offset: int) -> None:
        self.anchor = self.caret = offset
        self.unfold(offset)
        self.reveal(Span(offset, offset + 1))
