"""The text pane: a choice of story line, the find bar and the text."""

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QStackedWidget, QWidget

from narrviz.gui.menus import swatch
from narrviz.gui.panes.base import Pane
from narrviz.gui.panes.text.find import FindBar
from narrviz.gui.panes.text.view import TextView
from narrviz.gui.session import Session
from narrviz.gui.widgets import named, stack, tool_button
from narrviz.model.analysis import Analysis
from narrviz.model.plot import StoryLine
from narrviz.model.selection import Selection


class TextPane(Pane):
    name = "text"
    title = "Text"
    help = "Right-click to correct. Click to select in every pane. ✓ marks your decisions."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.view = TextView(session)
        self._offered: list[tuple[str, str, str]] | None = None
        self.find_bar = FindBar(self.view)
        self.reading = named(QComboBox(minimumContentsLength=8), "Story line to read")
        self.reading.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.reading.setToolTip("Read one story line, with the others folded away")
        self.reading.activated.connect(self._read_line)
        choices = QWidget()
        row = QHBoxLayout(choices)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.reading, 1)
        row.addWidget(tool_button("Find", "Find in the text", self.start_find))
        self._controls = QStackedWidget()  # the find bar takes the place of the choices
        self._controls.setContentsMargins(4, 2, 4, 2)
        self._controls.addWidget(choices)
        self._controls.addWidget(self.find_bar)
        self.find_bar.finished.connect(self._end_find)
        stack(self.body, self._controls, self.view).setStretchFactor(self.view, 1)
        self.setFocusProxy(self.view)

    def start_find(self) -> None:
        self._controls.setCurrentWidget(self.find_bar)
        self.find_bar.start()

    def _end_find(self) -> None:
        self._controls.setCurrentIndex(0)

    def refresh(self) -> None:
        """Unlike other panes, this has something to show before there is an analysis."""
        if self.session.analysis is None and self.session.document:
            self.show_body()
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
        """The list is left alone unless it changes, as it may be open."""
        offered = [(line.id, line.name, line.colour) for line in lines if line.scenes]
        if offered == self._offered:
            return
        self._offered, chosen = offered, self.reading.currentData()
        self.reading.clear()
        self.reading.addItem("The whole text")
        for line, name, colour in offered if len(offered) > 1 else ():
            self.reading.addItem(swatch(colour), f"Only: {name}", line)
        self.reading.setCurrentIndex(max(self.reading.findData(chosen), 0))
        self.reading.setEnabled(self.reading.count() > 1)

    def _read_line(self) -> None:
        self._show(self.session.analysis)
        if self.reading.currentData():
            self.view.put(0, self.view.height())
