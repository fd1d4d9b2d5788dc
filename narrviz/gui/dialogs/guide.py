"""The user guide, read from the manual that ships with the program."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QVBoxLayout, QWidget

from narrviz.gui.dialogs.base import Dialog
from narrviz.gui.widgets import named
from narrviz.model.resources import DOCS

PICTURE_WIDTH = 820


class _Pages(QTextBrowser):
    def doSetSource(self, name: QUrl | str, *kind: object) -> None:
        if QUrl(name).scheme() in ("", "file"):
            super().doSetSource(name)
            self._fit_pictures()

    def _fit_pictures(self) -> None:
        cursor = QTextCursor(self.document())
        while not (cursor := self.document().find("\ufffc", cursor)).isNull():
            picture = cursor.charFormat().toImageFormat()
            picture.setWidth(min(QImage(str(DOCS / picture.name())).width(), PICTURE_WIDTH))
            cursor.setCharFormat(picture)


class GuideDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "User guide")
        self.pages = named(_Pages(searchPaths=[str(DOCS)]), "User guide")
        self.pages.document().setDocumentMargin(24)
        self.pages.setSource(QUrl("guide.md"))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.pages)
        self.resize(PICTURE_WIDTH + 80, parent.height() - 80)
