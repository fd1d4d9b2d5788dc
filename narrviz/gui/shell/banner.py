"""Messages and offers above the panes, which stop nobody from working."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

Offers = Mapping[str, Callable[[], object]]

NEWS_MILLISECONDS = 15_000
_TINTS = {True: "213, 94, 0", False: "0, 114, 178"}


class Banner(QWidget):
    """A row for each subject. A new message on a subject takes the last one's place."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: dict[str, QFrame] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(1)

    def say(
        self, subject: str, text: str, offers: Offers | None = None, *, problem: bool = False
    ) -> None:
        self.dismiss(subject)
        row = self._rows[subject] = QFrame()
        row.setObjectName("message")
        row.setStyleSheet(f"#message {{ background: rgba({_TINTS[problem]}, 45); }}")
        label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText, text=text)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        line = QHBoxLayout(row)
        line.setContentsMargins(12, 4, 8, 4)
        line.addWidget(label, 1)
        for name, act in {**(offers or {}), "Not now" if offers else "Dismiss": None}.items():
            button = QPushButton(name)
            button.clicked.connect(partial(self._choose, subject, act))
            line.addWidget(button)
        self._column.addWidget(row)
        row.show()

    def mention(self, subject: str, text: str, offers: Offers | None = None) -> None:
        """Say something that needs no answer, and so goes away by itself."""
        self.say(subject, text, offers)
        QTimer.singleShot(NEWS_MILLISECONDS, self._rows[subject], partial(self.dismiss, subject))

    def dismiss(self, *subjects: str) -> None:
        for subject in subjects:
            if row := self._rows.pop(subject, None):
                row.hide()
                row.deleteLater()

    @property
    def messages(self) -> dict[str, str]:
        labels = {subject: row.findChild(QLabel) for subject, row in self._rows.items()}
        return {subject: label.text() for subject, label in labels.items() if label}

    def _choose(self, subject: str, act: Callable[[], object] | None) -> None:
        self.dismiss(subject)
        if act:
            act()
