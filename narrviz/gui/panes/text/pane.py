"""The text pane: a choice of story line, the find bar and the text."""

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QToolButton, QVBoxLayout

from narrviz.gui.menus import swatch
from narrviz.gui.panes.base import Pane
from narrviz.gui.panes.text.find import FindBar
from narrviz.gui.panes.text.view import TextView
from narrviz.gui.session import Session
from narrviz.model.analysis import Analysis
from narrviz.model.plot import StoryLine
from narrviz.model.selection import Selection


class TextPane(Pane):
    name = "text"
    title = "Text"
    help = "Click to select everywhere; right-click to correct. ✓ marks your decisions."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = TextView(session)
        self.find_bar = FindBar(self.view)
        self.reading = QComboBox(accessibleName="Story line to read", minimumContentsLength=8)
        self.reading.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.reading.setToolTip("Read one story line, with the others folded away")
        self.reading.activated.connect(self._read_line)
        find = QToolButton(text="Find", accessibleName="Find in the text", autoRaise=True)
        find.clicked.connect(self.start_find)
        choices = QHBoxLayout()
        choices.addWidget(self.reading, 1)
        choices.addWidget(find)
        controls = QVBoxLayout()
        controls.setContentsMargins(4, 3, 4, 3)
        controls.setSpacing(3)
        controls.addLayout(choices)
        controls.addWidget(self.find_bar)
        layout = QVBoxLayout(self.body)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(controls)
        layout.addWidget(self.view, 1)
        self.setFocusProxy(self.view)

    def start_find(self) -> None:
        self.find_bar.start()

    def refresh(self) -> None:
        """Unlike other panes, this has something to show before there is an analysis."""
        if self.session.analysis is None and self.session.document:
            self._stack.setCurrentWidget(self.body)
            self._show(None)
            self._behind = False
        else:
            super().refresh()

    def draw(self, analysis: Analysis) -> None:
        self._show(analysis)

    def clear(self) -> None:
        self._show(None)

    def show_selection(self, selection: Selection) -> None:
        self.view.follow(selection)

    def _show(self, analysis: Analysis | None) -> None:
        document, before = self.session.document, self.view.document
        if not (document and before and document.text == before.text):
            self.find_bar.finish()
        self._offer(analysis.plot.lines if analysis else ())
        self.view.show_work(document, analysis, self.reading.currentData(), self.session.theme)

    def _offer(self, lines: tuple[StoryLine, ...]) -> None:
        chosen = self.reading.currentData()
        self.reading.clear()
        self.reading.addItem("The whole text")
        for line in lines if len(lines) > 1 else ():
            if line.scenes:
                self.reading.addItem(swatch(line.colour), f"Only: {line.name}", line.id)
        self.reading.setCurrentIndex(max(self.reading.findData(chosen), 0))
        self.reading.setEnabled(self.reading.count() > 1)

    def _read_line(self) -> None:
        self._show(self.session.analysis)
        if self.reading.currentData():
            self.view.put(0, self.view.height())
