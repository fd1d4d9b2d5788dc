"""A suggested merge, to take or turn down in one click."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from narrviz import edits
from narrviz.gui.session import Session
from narrviz.gui.widgets import Glance, plain_label, tool_button
from narrviz.model.analysis import Analysis


class Suggestion(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._ids = session, ("", "")
        self.glance = Glance(self)
        self.question = plain_label(wrap=True)
        self.merge = tool_button(
            "Merge", "Merge the two: they are one and the same", self._merge, flat=False
        )
        self.refuse = tool_button("No", "Keep the two apart", self._refuse, flat=False)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(6, 2, 4, 2)
        layout.setSpacing(3)
        layout.addWidget(self.question, 1)
        layout.addWidget(self.refuse)  # first, as in the review queue
        layout.addWidget(self.merge)

    def suggest(self, analysis: Analysis, selected: frozenset[str]) -> None:
        """Show the likeliest merge of a selected entity, or else the likeliest of all."""
        entities, likely = analysis.entities, analysis.annotation.likely_merges
        own = (pair for pair in likely if any(entities[one].id in selected for one in pair))
        self.setVisible(bool(likely))
        if likely:
            kept, absorbed = (entities[one] for one in next(own, likely[0]))
            self._ids = kept.id, absorbed.id
            self.question.setText(f"{absorbed.name} = {kept.name}?")
            self.glance.ask(self._ids)

    def _merge(self) -> None:
        self._answer(edits.merge_entities(*self._ids))

    def _refuse(self) -> None:
        self._answer(edits.keep_apart(*self._ids))

    def _answer(self, edit: edits.Edit) -> None:
        if not (self._session.stale or self.glance.isActive()):
            self._session.apply(edit)
