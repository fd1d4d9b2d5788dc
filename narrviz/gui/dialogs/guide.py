"""The user guide, read from the manual that ships with the program."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextDocument
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QTextBrowser, QWidget

from narrviz.gui.dialogs.base import Dialog
from narrviz.gui.widgets import named, stack, tool_button
from narrviz.model.resources import DOCS

PICTURE_WIDTH, CONTENTS_WIDTH, MARGIN = 820, 190, 24  # pixels


class _Pages(QTextBrowser):
    def doSetSource(self, name: QUrl | str, *kind: object) -> None:
        """Only the manual's own pages open."""
        if QUrl(name).scheme() in ("", "file"):
            super().doSetSource(name)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """A wide picture is scaled here, as Qt would do it coarsely."""
        resource = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource or resource is None:
            return resource
        picture = QImage.fromData(resource)
        if picture.width() > PICTURE_WIDTH:
            density, smooth = self.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
            picture = picture.scaledToWidth(round(PICTURE_WIDTH * density), smooth)
            picture.setDevicePixelRatio(density)
        return picture

    def headings(self) -> Iterator[QTextBlock]:
        block = self.document().firstBlock()
        while block.isValid():
            if block.blockFormat().headingLevel() in (1, 2):
                yield block
            block = block.next()

    def go_to(self, heading: int) -> None:
        if heading >= 0:
            block = list(self.headings())[heading]
            top = self.document().documentLayout().blockBoundingRect(block).top()
            self.verticalScrollBar().setValue(round(top) - MARGIN // 2)


class GuideDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "User guide")
        self.pages = named(_Pages(searchPaths=[str(DOCS)]), "User guide")
        self.pages.document().setDocumentMargin(MARGIN)
        self.contents = named(QListWidget(), "Contents")
        self.contents.setSpacing(2)
        self.contents.setWordWrap(True)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.back = tool_button("← Back", "Back to the page before", self.pages.backward)
        stack(side := QWidget(), self.back, self.contents)
        side.setFixedWidth(CONTENTS_WIDTH)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(side)
        row.addWidget(self.pages)
        self.pages.backwardAvailable.connect(self.back.setVisible)
        self.pages.sourceChanged.connect(self._list_contents)
        self.contents.currentRowChanged.connect(self.pages.go_to)
        self.pages.setSource(QUrl("guide.md"))
        self.resize(CONTENTS_WIDTH + PICTURE_WIDTH + 3 * MARGIN, parent.height() - 80)

    def _list_contents(self) -> None:
        self.contents.clear()
        self.contents.addItems([block.text() for block in self.pages.headings()])
