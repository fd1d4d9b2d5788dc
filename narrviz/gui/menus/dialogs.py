"""Asking for a name or for an entity, without holding up the event loop."""

from collections.abc import Callable
from typing import NamedTuple, cast

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QInputDialog,
    QLabel,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from narrviz.edits import Edit
from narrviz.gui.facts import TYPE_NAMES
from narrviz.gui.session import Session
from narrviz.gui.widgets import named, plain_label
from narrviz.model.analysis import Analysis
from narrviz.model.entities import EntityType
from narrviz.model.pages import page_at
from narrviz.review.likely import matching_entities

SHOWN_MATCHES = 200
WIDTH = 420  # pixels


class CloseWithText(QObject):
    """Closes a menu or a dialog when another text arrives, to which its edits would not apply."""

    def __init__(self, session: Session, widget: QWidget) -> None:
        super().__init__(widget)
        self._session = session
        session.analysis_changed.connect(self._follow)

    def _follow(self) -> None:
        if self._session.analysis is None:
            cast(QWidget, self.parent()).close()


def launch(session: Session, dialog: QDialog) -> None:
    CloseWithText(session, dialog)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


class Question(NamedTuple):
    """An edit that needs some words."""

    title: str
    prompt: str
    edit: Callable[[str], Edit]
    text: str = ""  # to start from
    lines: bool = False  # whether the answer may have several

    def ask(self, session: Session, parent: QWidget) -> None:
        dialog = QInputDialog(parent)
        dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput, self.lines)
        dialog.setWindowTitle(self.title)
        dialog.setLabelText(self.prompt.replace("&", "&&"))
        for label in dialog.findChildren(QLabel):
            label.setTextFormat(Qt.TextFormat.PlainText)
            label.setWordWrap(True)
        dialog.setTextValue(self.text)
        dialog.resize(WIDTH, dialog.sizeHint().height())
        dialog.textValueSelected.connect(lambda answer: session.apply(self.edit(answer)))
        launch(session, dialog)


def renaming(name: str, edit: Callable[[str], Edit]) -> Question:
    return Question("Rename", f"New name for “{name}”:", edit, name)


class EntityPicker(QDialog):
    """Narrows the entities as the user types, the most mentioned first."""

    def __init__(
        self,
        analysis: Analysis,
        parent: QWidget,
        title: str,
        done: Callable[[str], object],
        kind: EntityType | None,
        new: bool,
    ) -> None:
        super().__init__(parent)
        self._analysis, self._done, self._kind, self._new = analysis, done, kind, new
        self.setWindowTitle(title)
        prompt = plain_label(wrap=True)
        prompt.setText(title)
        hint = "Search, or type a new name" if new else "Search"
        self.search = named(QLineEdit(placeholderText=hint), hint)
        self.matches = named(QTreeWidget(), "Matching names")
        self.matches.setRootIsDecorated(False)
        self.matches.setHeaderLabels(["Name", "Type", "Mentions", "From page"])
        self.matches.setColumnHidden(1, kind is not None)
        self.matches.header().setStretchLastSection(False)
        self.matches.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.matches.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        layout = QVBoxLayout(self)
        for widget in (prompt, self.search, self.matches, buttons):
            layout.addWidget(widget)
        self.resize(WIDTH, WIDTH)
        self.search.textChanged.connect(self._narrow)
        self.matches.itemDoubleClicked.connect(self.accept)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._narrow("")

    def accept(self) -> None:
        if item := self.matches.currentItem():
            super().accept()
            self._done(item.data(0, Qt.ItemDataRole.UserRole))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows go through the list while the user is still typing."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            self.matches.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _narrow(self, query: str) -> None:
        analysis, name = self._analysis, " ".join(query.split())
        self.matches.clear()
        for index in matching_entities(analysis, name, self._kind)[:SHOWN_MATCHES]:
            entity, count = analysis.entities[index], analysis.mention_counts[index]
            page = page_at(analysis.document, analysis.first_mentions[index]) if count else ""
            self._offer(entity.id, [entity.name, TYPE_NAMES[entity.type], f"{count:,}", page])
        if self._new and name and analysis.find_entity(name, self._kind) is None:
            self._offer(name, [f"New: {name}"])
        self.matches.setCurrentIndex(self.matches.model().index(0, 0))

    def _offer(self, answer: str, cells: list[str]) -> None:
        item = QTreeWidgetItem(self.matches, cells)
        item.setData(0, Qt.ItemDataRole.UserRole, answer)
        for column in (2, 3):
            item.setTextAlignment(column, Qt.AlignmentFlag.AlignRight)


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
        launch(session, EntityPicker(session.analysis, parent, title, done, kind, new))
