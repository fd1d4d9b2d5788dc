"""What the window shows when nothing is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QIcon
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from narrviz.gui.shell.files import Files
from narrviz.model.resources import RESOURCES, SAMPLES

SAMPLE_WORKS = {
    "The Night Ferry, a screenplay": SAMPLES / "the-night-ferry.fountain",
    "The Orchard Wall, a short story": SAMPLES / "the-orchard-wall.txt",
}
RECENT_SHOWN = 5
WIDTH = 480


def _text(words: str, scale: float = 1, bold: bool = False) -> QLabel:
    label = QLabel(words, wordWrap=True)
    font = label.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    label.setFont(font)
    return label


class StartScreen(QWidget):
    def __init__(self, files: Files) -> None:
        super().__init__()
        self._files = files
        logo = QLabel(pixmap=QIcon(str(RESOURCES / "icon.svg")).pixmap(72, 72))
        name = QVBoxLayout()
        name.setSpacing(0)
        name.addWidget(_text("narrviz", 2.6, bold=True))
        name.addWidget(_text("See how a story is built.", 1.25))
        head = QHBoxLayout()
        head.setSpacing(16)
        head.addWidget(logo)
        head.addLayout(name, 1)

        self.open = QPushButton("Open a screenplay, play or novel…", default=True)
        self.open.setMinimumHeight(44)
        self.open.clicked.connect(lambda: files.open())
        self._recent = QVBoxLayout()

        card = QWidget(minimumWidth=WIDTH, maximumWidth=WIDTH)
        column = QVBoxLayout(card)
        column.addLayout(head)
        column.addSpacing(20)
        column.addWidget(self.open)
        column.addWidget(
            _text(
                "Or drop a file here: PDF, Final Draft, Fountain, Word, EPUB, HTML, TEI, Markdown "
                "or plain text. Nothing leaves this computer."
            )
        )
        column.addSpacing(16)
        column.addWidget(_text("Try a sample", bold=True))
        for title, path in SAMPLE_WORKS.items():
            column.addWidget(self._link(title, path))
        column.addSpacing(16)
        column.addLayout(self._recent)
        QVBoxLayout(self).addWidget(card, alignment=Qt.AlignmentFlag.AlignCenter)
        files.recent_changed.connect(self._list_recent)
        self._list_recent()

    def _link(self, title: str, path: Path) -> QPushButton:
        fitted = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, WIDTH - 60)
        button = QPushButton(fitted.replace("&", "&&"), autoDefault=True)
        button.setStyleSheet("text-align: left; padding: 6px 12px")
        button.clicked.connect(partial(self._files.open, path))
        return button

    def _list_recent(self) -> None:
        while item := self._recent.takeAt(0):
            if widget := item.widget():
                widget.deleteLater()
        if recent := self._files.recent[:RECENT_SHOWN]:
            self._recent.addWidget(_text("Recent", bold=True))
        for path in recent:
            self._recent.addWidget(self._link(f"{path.name}, in {path.parent.name}", path))
