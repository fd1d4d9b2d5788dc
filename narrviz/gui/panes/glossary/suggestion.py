"""A suggested merge, to take or turn down in one click."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QToolButton, QWidget

from narrviz import edits
from narrviz.gui.session import Session
from narrviz.model.analysis import Analysis


class Suggestion(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._ids = session, ("", "")
        self.question = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.question.setMinimumWidth(1)
        self.merge = QToolButton(text="Merge", accessibleName="Merge the two")
        self.refuse = QToolButton(text="No", accessibleName="Keep the two apart")
        self.merge.clicked.connect(self._answer)
        self.refuse.clicked.connect(self._answer)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(6, 2, 4, 2)
        layout.setSpacing(3)
        layout.addWidget(self.question, 1)
        layout.addWidget(self.merge)
        layout.addWidget(self.refuse)

    def suggest(self, analysis: Analysis, selected: frozenset[str]) -> None:
        """Show the likeliest merge of a selected entity, or else the likeliest of all."""
        entities, likely = analysis.entities, analysis.annotation.likely_merges
        own = (pair for pair in likely if any(entities[one].id in selected for one in pair))
        self.setVisible(bool(likely))
        if likely:
            kept, absorbed = (entities[one] for one in next(own, likely[0]))
            self._ids = kept.id, absorbed.id
            self.question.setText(f"Is “{absorbed.name}” “{kept.name}”?")

    def _answer(self) -> None:
        if not self._session.stale:
            edit = edits.merge_entities if self.sender() is self.merge else edits.keep_apart
            self._session.apply(edit(*self._ids))
