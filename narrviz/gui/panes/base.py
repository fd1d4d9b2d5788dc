"""What every pane has in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QStackedLayout, QWidget

from narrviz.gui.session import Session
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis


class Pane(QWidget):
    """Shows the session's analysis and selection in `body`, or says why there is nothing to show.

    A hidden pane draws nothing until it is shown.
    """

    name: ClassVar[str]  # in settings and on the command line
    title: ClassVar[str]
    help: ClassVar[str]  # one line: the question that it answers and how to work it

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.body = QWidget()
        self.message = QLabel(wordWrap=True, margin=12)
        self.message.setTextFormat(Qt.TextFormat.PlainText)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.message)
        self._stack.addWidget(self.body)
        self._behind = True
        self._known = session.analysis
        self.setAccessibleName(self.title)
        self.setAccessibleDescription(self.help)
        session.analysis_changed.connect(self._follow_analysis)
        session.selection_changed.connect(self._follow_selection)

    def why_empty(self, analysis: Analysis) -> str:
        """Why this analysis gives the pane nothing to show; "" if it does."""
        return ""

    def draw(self, analysis: Analysis) -> None:
        """Bring `body` up to date. Parts that an edit left alone are the same objects as before."""
        raise NotImplementedError

    def clear(self) -> None:
        """Let go of the last analysis."""

    def show_selection(self, selection: Selection) -> None:
        """Mark the selection. Called after every `draw` too."""

    @property
    def empty(self) -> bool:
        return self._stack.currentWidget() is self.message

    def refresh(self) -> None:
        analysis = self.session.analysis
        self._behind = not self.isVisible()
        if analysis is None:
            waiting = "Analysing…" if self.session.project else "Open a story to see it here."
            self._say(self.session.problem or waiting)
        elif not self._behind:
            if reason := self.why_empty(analysis):
                self._say(reason)
            else:
                self.show_body()
                self.draw(analysis)
                self.show_selection(self.session.selection)

    def show_body(self) -> None:
        self._stack.setCurrentWidget(self.body)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._behind:
            self.refresh()

    def _say(self, reason: str) -> None:
        self.clear()
        self.message.setText(reason)
        self._stack.setCurrentWidget(self.message)

    def _follow_analysis(self) -> None:
        self.refresh()
        self._known = self.session.analysis

    def _follow_selection(self) -> None:
        # A pane may select as it draws, when those after it have yet to hear of the analysis.
        self._behind |= not self.isVisible()
        if not self._behind and not self.empty and self._known is self.session.analysis:
            self.show_selection(self.session.selection)
