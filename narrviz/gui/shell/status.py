"""The status bar: progress and cancel, what an edit led to, and where the selection is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QProgressBar, QSizePolicy, QStatusBar

from narrviz.gui.session import Session
from narrviz.gui.widgets import named, tool_button
from narrviz.model.pages import page_at
from narrviz.model.wording import counted

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

QUIET_MILLISECONDS = 200  # a quicker rerun shows no progress at all
STEPS = 1000


def _label() -> QLabel:
    return QLabel(textFormat=Qt.TextFormat.PlainText, indent=8)


class Status(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.doing, self.position, self.counts = _label(), _label(), _label()
        self.doing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.progress = named(QProgressBar(textVisible=False), "Progress")
        self.progress.setFixedSize(140, 12)
        self.cancel = tool_button("Cancel", "Stop what is running", session.cancel)
        self.rerun = tool_button("Run again", "Bring the panes up to date", session.rerun)
        self.setMinimumHeight(self.cancel.sizeHint().height() + 5)
        self.setContentsMargins(4, 0, 8, 0)
        for widget in (self.progress, self.cancel, self.rerun):
            self.addWidget(widget)
        self.addWidget(self.doing, 1)
        self.addPermanentWidget(self.position)
        self.addPermanentWidget(self.counts)
        self._quiet = QTimer(self, singleShot=True, interval=QUIET_MILLISECONDS)
        self._quiet.timeout.connect(self._show_progress)
        self._doing = self._effects = ""
        self._shown: Analysis | None = None
        for worker in session.workers:
            worker.busy_changed.connect(self._follow_work)
            worker.progressed.connect(self._advance)
        session.analysis_changed.connect(self._count)
        session.analysis_changed.connect(self._note_effects)
        session.selection_changed.connect(self._locate)
        self._show_progress()

    def _follow_work(self) -> None:
        if not self._session.busy:
            self._quiet.stop()
            self._show_progress()
        elif self.progress.isHidden() and not self._quiet.isActive():
            self._quiet.start()

    def _show_progress(self) -> None:
        session = self._session
        stopped = session.stale and not session.busy
        self.progress.setVisible(session.busy)
        self.cancel.setVisible(session.busy)
        self.rerun.setVisible(stopped)
        if session.busy:
            self.doing.setText(self._doing)
        elif stopped:
            behind = " The panes do not show your latest changes." if session.analysis else ""
            self.doing.setText(session.problem + behind)
        else:
            self.doing.setText(self._effects)

    def _advance(self, doing: str, share: float | None) -> None:
        self._doing = f"{doing}…"
        if not self.progress.isHidden():
            self.doing.setText(self._doing)
            self.progress.setMaximum(0 if share is None else STEPS)
            self.progress.setValue(round((share or 0) * STEPS))

    def _note_effects(self) -> None:
        before, self._shown = self._shown, self._session.analysis
        if before is None or self._shown is None:
            self._effects = ""
            self._show_progress()
        elif before is not self._shown:
            from narrviz.edits.effects import side_effects

            self._effects = side_effects(before, self._shown)

    def _count(self) -> None:
        if analysis := self._session.analysis:
            counts = {
                "word": len(analysis.document.words),
                "scene": len(analysis.scenes),
                "story line": len(analysis.plot.lines),
            }
            parts = (counted(n, thing) for thing, n in counts.items())
            self.counts.setText(f"{analysis.document.kind.capitalize()}: {', '.join(parts)}")
        else:
            self.counts.clear()
        self._locate()

    def _locate(self) -> None:
        analysis, spans = self._session.analysis, self._session.selection.spans
        if analysis and spans:
            offset = spans[0].start
            scene = analysis.scene_numbers[analysis.scene_at(offset)]
            self.position.setText(f"Scene {scene}, page {page_at(analysis.document, offset)}")
        else:
            self.position.clear()
