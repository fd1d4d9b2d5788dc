"""The questions that must be answered before anything else goes on."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

Button = QMessageBox.StandardButton


def file_to_open(parent: QWidget, title: str, folder: Path, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, str(folder), f"{kinds};;All files (*)")
    return Path(name) if name else None


def file_to_save(parent: QWidget, title: str, suggestion: Path, kind: str) -> Path | None:
    """The name gets the suggestion's ending, and the dialog asks before it names an old file."""
    dialog = QFileDialog(parent, title, str(suggestion), f"{kind} (*{suggestion.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix[1:])
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if chosen is None or chosen.suffix.lower() == suggestion.suffix:
        return chosen
    chosen = chosen.with_name(chosen.name + suggestion.suffix)  # as for "Draft 2.1"
    if chosen.exists() and choose(parent, f"{chosen.name} exists already.", ["Replace it"]) is None:
        return None
    return chosen


def choose(parent: QWidget, question: str, answers: Sequence[str]) -> str | None:
    """One of the answers, of which the first is the default; None for Cancel."""
    box = QMessageBox(QMessageBox.Icon.Question, "narrviz", "", Button.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    roles = [QMessageBox.ButtonRole.AcceptRole, QMessageBox.ButtonRole.DestructiveRole]
    buttons = [box.addButton(answer, role) for answer, role in zip(answers, roles, strict=False)]
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return next(
        (a for a, b in zip(answers, buttons, strict=True) if b is box.clickedButton()), None
    )
