"""The review pane: a question, its passage, and an answer on each number key."""

from functools import partial
from itertools import islice, takewhile
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QVBoxLayout

from narrviz.edits import Edit
from narrviz.gui.menus import pick_entity
from narrviz.gui.panes.base import Pane
from narrviz.gui.panes.review.buttons import AnswerButtons
from narrviz.gui.panes.review.passage import Passage
from narrviz.gui.session import Session
from narrviz.gui.widgets import Glance, named, plain_label, tool_button
from narrviz.model.analysis import Analysis
from narrviz.model.selection import Selection
from narrviz.model.state import State
from narrviz.review import KINDS, Doubt, Doubts, Key, doubts
from narrviz.review.base import Answer, Elsewhere, Other


class _Step(NamedTuple):
    """A doubt that the user has gone past."""

    doubt: Key
    outcome: State | None  # what their answer led to; None if they skipped it


def _labels(doubt: Doubt) -> list[str]:
    labels = [f"{c.label}…" if isinstance(c, Other) else c.label for c in doubt.choices]
    if labels and doubt.guessed:
        labels[0] += " (as now)"
    return labels


class ReviewPane(Pane):
    name = "review"
    title = "Review"
    help = "Answer with keys 1–9. → skips, ← goes back. The questions that matter most come first."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.doubt: Doubt | None = None
        self._key: Key | None = None  # of the doubt
        self._queue: Doubts | None = None
        self._steps: list[_Step] = []
        self._passed: list[Key] = []  # the skipped doubts that rank before the one on show
        self._leading = False  # whether the other panes are to follow to the next doubt
        self.glance = Glance(self)
        self.question, self.detail = plain_label(wrap=True), plain_label(wrap=True)
        self.count = QLabel(alignment=Qt.AlignmentFlag.AlignRight)
        font = self.question.font()
        font.setBold(True)
        self.question.setFont(font)
        self.passage, self.answers = Passage(), AnswerButtons(session)
        self.passage.clicked.connect(self._show_in_text)
        self.answers.chosen.connect(self._answer)
        self.answers.pointed.connect(self._preview)
        self.back_button = tool_button("← Back", "Take back the last answer or skip", self._back)
        self.skip_button = tool_button("Skip →", "Leave this question for later", self._skip)
        self.kind = named(QComboBox(), "What to ask about")
        self.kind.addItem("All kinds")
        for kind in KINDS:
            self.kind.addItem(kind, kind)
        self.kind.activated.connect(self._take_kind)
        self._lay_out()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        session.project_changed.connect(self._start_afresh)

    def _lay_out(self) -> None:
        steps = QHBoxLayout()
        steps.setSpacing(4)
        steps.addWidget(QLabel("Ask about"))
        steps.addWidget(self.kind)
        steps.addStretch()
        for button in (self.back_button, self.skip_button):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            steps.addWidget(button)
        asking = QHBoxLayout()
        asking.addWidget(self.question, 1)
        asking.addWidget(self.count, 0, Qt.AlignmentFlag.AlignTop)
        layout = QVBoxLayout(self.body)
        layout.setContentsMargins(6, 2, 6, 4)
        layout.setSpacing(3)
        layout.addLayout(steps)
        layout.addLayout(asking)
        layout.addWidget(self.detail)
        layout.addWidget(self.passage, 1)
        layout.addWidget(self.answers)

    @property
    def ready(self) -> bool:
        """Whether the doubt on show is up to date, and has been there long enough to be read."""
        return self.doubt is not None and not self.session.stale and not self.glance.isActive()

    def why_empty(self, analysis: Analysis) -> str:
        kind = self.kind.currentData()
        answered = (step.doubt for step in reversed(self._steps) if step.outcome)
        self._queue = doubts(analysis, kind, after=next(answered, None))
        return "" if len(self._queue) or kind else "Nothing is in doubt."

    def draw(self, analysis: Analysis) -> None:
        assert self._queue is not None
        skipped = {step.doubt for step in self._steps if step.outcome is None}
        self._passed = list(takewhile(skipped.__contains__, self._queue.keys()))
        rank = len(self._passed)
        self._key = next(islice(self._queue.keys(), rank, None), None)
        self.glance.ask(self._key)
        self.doubt = None if self._key is None else self._queue[rank]
        end = "You have skipped all that are left." if rank else "None of this kind is in doubt."
        doubt = self.doubt or Doubt(end, None, ())
        self.question.setText(doubt.question)
        self.detail.setText(doubt.detail)
        self.detail.setVisible(bool(doubt.detail))
        self.answers.offer(_labels(doubt))
        self.passage.quote(analysis.document, doubt.span, self.session.theme)
        left = f"{len(self._queue) - rank:,} left"
        self.count.setText(f"{left}\n{rank:,} skipped" if rank else left)
        self.back_button.setEnabled(any(map(self._can_take_back, self._steps)))
        self.skip_button.setEnabled(self.doubt is not None)
        if self._leading:
            self._leading = False
            self._lead()

    def clear(self) -> None:
        self.doubt = self._key = self._queue = self.glance.question = None
        self.passage.quote(None, None, self.session.theme)
        self._leading = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in set("123456789"):
            if not event.isAutoRepeat():
                self._answer(int(event.text()) - 1)
        elif event.key() in (Qt.Key.Key_Right, Qt.Key.Key_Space):
            self._skip()
        elif event.key() == Qt.Key.Key_Left:
            if not event.isAutoRepeat():  # or a held key would undo answer after answer
                self._back()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._show_in_text()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.passage.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        by_key = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.ShortcutFocusReason,
        )
        if by_key and self.doubt and not self.doubt.place:
            self._show_in_text()

    def _answer(self, number: int) -> None:
        doubt = self.doubt
        if doubt is None or not self.ready or number >= len(self.answers.labels):
            return
        match doubt.choices[number]:
            case Answer(edit=edit):
                self._settle(edit)
            case Other() as other:
                done = partial(self._settle_by, other)
                pick_entity(self.session, self, doubt.question, done, other.kind)
            case Elsewhere() as elsewhere if self.session.selection.spans:
                self._settle(elsewhere.edit(*self.session.selection.spans[0]))
            case _:
                self.session.failed.emit("First select the words in the text that it belongs to.")

    def _settle_by(self, other: Other, entity: str) -> None:
        self._settle(other.edit(entity))

    def _settle(self, edit: Edit) -> None:
        self.session.apply(edit)
        if self._key and self.session.project and self.session.stale:
            self._steps.append(_Step(self._key, self.session.project.state))
            self._leading = True

    def _skip(self) -> None:
        if self._key and not self.session.stale:
            self._steps.append(_Step(self._key, None))
            self._turn()

    def _can_take_back(self, step: _Step) -> bool:
        """An answer can be undone only if nothing has been edited since."""
        if step.outcome is None:
            return step.doubt in self._passed
        return self.session.project is not None and step.outcome is self.session.project.state

    def _back(self) -> None:
        step = next(filter(self._can_take_back, reversed(self._steps)), None)
        if step is None or self._queue is None or self.session.stale:
            return
        self._steps = [other for other in self._steps if other is not step]
        if step.outcome is None:
            self._turn()
        else:
            self._leading = True
            self.session.undo()

    def _turn(self) -> None:
        assert self.session.analysis is not None
        self.draw(self.session.analysis)
        self._lead()

    def _take_kind(self) -> None:
        self._leading = True
        self.refresh()
        self.setFocus()

    def _start_afresh(self) -> None:
        self._steps = []
        self.kind.setCurrentIndex(0)

    def _preview(self, number: int) -> None:
        """Show the passage that an answer would put a waiting correction on."""
        answers = self.doubt.answers if self.doubt else ()
        if self.session.document and number < len(answers) and answers[number].span:
            self.passage.quote(self.session.document, answers[number].span, self.session.theme)

    def _lead(self) -> None:
        """The last question's words must not pass for the user's choice of a place."""
        if self.doubt and self.doubt.place and not self.doubt.span:
            self.session.select(Selection())
        self._show_in_text()

    def _show_in_text(self) -> None:
        if self.doubt and self.doubt.span:
            self.session.select(Selection(spans=(self.doubt.span,)))
