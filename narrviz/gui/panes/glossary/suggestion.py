"""A suggested merge, to take or turn down in one click."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from narrviz import edits
from narrviz.gui.session import Session
from narrviz.gui.widgets import plain_label, tool_button
from narrviz.model.analysis import Analysis


class Suggestion(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._ids = session, ("", "")
        self.question = plain_label(wrap=True)
        self.merge = tool_button("Merge", "Merge the two", self._merge, flat=False)
        self.refuse = tool_button("No", "Keep the two apart", self._refuse, flat=False)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(6, 2, 4, 2)
        layout.setSpacing(3)
        layout.addWidget(self.question, 1)
        layout.addWidget(self.merge)
        layout.addWidget(self.refuse)
        session.state_changed.connect(self._hold)

    def suggest(self, analysis: Analysis, selected: frozenset[str]) -> None:
        """Show the likeliest merge of a selected entity, or else the likeliest of all."""
        entities, likely = analysis.entities, analysis.annotation.likely_merges
        own = (pair for pair in likely if any(entities[one].id in selected for one in pair))
        self.setVisible(bool(likely))
        self._hold()
        if likely:
            kept, absorbed = (entities[one] for one in next(own, likely[0]))
            self._ids = kept.id, absorbed.id
            self.question.setText(f"Is {absorbed.name} the same as {kept.name}?")

    def _hold(self) -> None:
        """Take no second answer before the first has had its effect."""
        for button in (self.merge, self.refuse):
            button.blockSignals(self._session.stale)

    def _merge(self) -> None:
        self._session.apply(edits.merge_entities(*self._ids))

    def _refuse(self) -> None:
        self._session.apply(edits.keep_apart(*self._ids))
