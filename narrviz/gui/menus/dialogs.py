"""Asking for a name or for an entity, without holding up the event loop."""

from collections.abc import Callable
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QInputDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from narrviz.gui.session import Session
from narrviz.gui.widgets import named
from narrviz.model.analysis import Analysis
from narrviz.model.entities import EntityType
from narrviz.review.likely import matching_entities

SHOWN_MATCHES = 200
STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def launch(dialog: QDialog) -> None:
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def ask_text(
    parent: QWidget,
    title: str,
    prompt: str,
    done: Callable[[str], object],
    text: str = "",
    lines: bool = False,
) -> None:
    """Call `done` with what the user types, unless they cancel. The prompt is ours, not theirs."""
    dialog = QInputDialog(parent)
    dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput, lines)
    dialog.setWindowTitle(title)
    dialog.setLabelText(prompt)
    dialog.setTextValue(text)
    dialog.textValueSelected.connect(done)
    launch(dialog)


class EntityPicker(QDialog):
    """Narrows the entities as the user types, the most mentioned first."""

    def __init__(
        self,
        analysis: Analysis,
        parent: QWidget,
        done: Callable[[str], object],
        kind: EntityType | None,
        new: bool,
    ) -> None:
        super().__init__(parent)
        self._analysis, self._done, self._kind, self._new = analysis, done, kind, new
        hint = "Search, or type a new name" if new else "Search"
        self.search = named(QLineEdit(placeholderText=hint), hint)
        self.matches = named(QListWidget(), "Matching entities")
        self.matches.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        layout = QVBoxLayout(self)
        for widget in (self.search, self.matches, buttons):
            layout.addWidget(widget)
        self.resize(340, 380)
        self.search.textChanged.connect(self._narrow)
        self.matches.itemDoubleClicked.connect(self.accept)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._narrow("")

    def accept(self) -> None:
        if item := self.matches.currentItem():
            super().accept()
            self._done(item.data(Qt.ItemDataRole.UserRole))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := STEPS.get(event.key()):
            row = self.matches.currentRow() + step
            self.matches.setCurrentRow(min(max(row, 0), self.matches.count() - 1))
        else:
            super().keyPressEvent(event)

    def _narrow(self, query: str) -> None:
        analysis, name = self._analysis, " ".join(query.split())
        self.matches.clear()
        for index in islice(matching_entities(analysis, name, self._kind), SHOWN_MATCHES):
            entity = analysis.entities[index]
            about = f"{analysis.mention_counts[index]:,}"
            about = about if self._kind else f"{entity.type}, {about}"
            self._offer(f"{entity.name}  ({about})", entity.id)
        if self._new and name and analysis.find_entity(name, self._kind) is None:
            self._offer(f"New: {name}", name)
        self.matches.setCurrentRow(0)

    def _offer(self, label: str, answer: str) -> None:
        QListWidgetItem(label, self.matches).setData(Qt.ItemDataRole.UserRole, answer)


def pick_entity(
    session: Session,
    parent: QWidget,
    title: str,
    done: Callable[[str], object],
    kind: EntityType | None = None,
    *,
    new: bool = True,
) -> None:
    """Call `done` with the id of the entity that the user picks or, with `new`, a new name."""
    if session.analysis:
        picker = EntityPicker(session.analysis, parent, done, kind, new)
        picker.setWindowTitle(title)
        launch(picker)
