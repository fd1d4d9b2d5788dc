"""The scenes pane: a filter and a choice of story line above the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QLineEdit, QMenu

from narrviz.gui import facts
from narrviz.gui.charts import paint
from narrviz.gui.charts.controls import Choice
from narrviz.gui.menus import scene_menu
from narrviz.gui.panes.base import Pane
from narrviz.gui.panes.scenes.model import COLUMNS, SceneModel, fitted, listed
from narrviz.gui.session import Session
from narrviz.gui.table import Table
from narrviz.gui.widgets import stack
from narrviz.model.selection import Selection
from narrviz.model.wording import counted

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

ALL_LINES = {"": "All story lines"}
PADDING = 4
WRAPS_FROM = 24  # lines of height, from which a table can spare two for each row


class SceneTable(Table):
    def __init__(self, session: Session, model: SceneModel) -> None:
        super().__init__(model, "Scenes", PADDING)
        self._session, self._model = session, model
        self.setHorizontalScrollMode(Table.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)

    def chosen_scenes(self) -> list[int]:
        return [self._model.scenes[row] for row in self.chosen()]

    def menu(self) -> QMenu:
        return scene_menu(self._session, self.chosen_scenes(), self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit_columns()
        line = self.fontMetrics().height()
        self.setWordWrap(self.height() >= WRAPS_FROM * line)
        self.setAlternatingRowColors(self.wordWrap())
        self.verticalHeader().setDefaultSectionSize((2 if self.wordWrap() else 1) * line + PADDING)

    def fit_columns(self) -> None:
        unit, analysis = self.fontMetrics().height(), self._model.analysis
        widths = fitted(self.viewport().width() / unit, notes=bool(analysis and analysis.notes))
        for index, column in enumerate(COLUMNS):
            self.setColumnHidden(index, column not in widths)
            self.setColumnWidth(index, int(widths.get(column, column.width) * unit))


class ScenesPane(Pane):
    name = "scenes"
    title = "Scenes"
    help = "What happens, and who is there? Point at a row for more; right-click to correct."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.model = SceneModel()
        self.table = SceneTable(session, self.model)
        self.search = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        self.search.setAccessibleName("Filter by any words in the table")
        self.search.setMaximumWidth(260)
        self.line = Choice("Story line", ALL_LINES, "Show only the scenes of one story line")
        self.count = QLabel()
        self._noted = False
        self._listed_for: tuple[object, ...] = ()
        self._revealed = Selection()
        bar = QHBoxLayout()
        bar.setContentsMargins(2, 1, 8, 1)
        bar.setSpacing(6)
        bar.addWidget(self.search)
        bar.addWidget(self.line)
        bar.addStretch()
        bar.addWidget(self.count)
        stack(self.body, bar, self.table)
        self.search.textChanged.connect(self._follow_selection)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._follow_selection)
        self.table.picked.connect(self._select)
        self.line.changed.connect(self._select_line)
        session.project_changed.connect(self.search.clear)
        self.setFocusProxy(self.table)

    def clear(self) -> None:
        self._listed_for = ()
        self.model.show(None, [])

    def draw(self, analysis: Analysis) -> None:
        self._listed_for = ()
        self.line.set_options(ALL_LINES | {line.id: line.name for line in analysis.plot.lines})
        self.line.set_theme(self.session.theme)
        self.model.tint = paint.faded(self.session.theme.accent, 0.13)

    def show_selection(self, selection: Selection) -> None:
        analysis = self.session.analysis
        assert analysis is not None
        self.line.set_options(self.line.options, selection.line or "")
        self._list(analysis)
        self.model.marked = frozenset(facts.find_entities(analysis, selection.entities))
        chosen = set(facts.scenes_in(analysis, selection.spans))
        rows = (row for row, scene in enumerate(self.model.scenes) if scene in chosen)
        self.table.choose(rows, reveal=selection != self._revealed)
        self._revealed = selection

    def _list(self, analysis: Analysis) -> None:
        header = self.table.horizontalHeader()
        column = COLUMNS[header.sortIndicatorSection()]
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        wanted = (self.line.value, self.search.text(), column, descending)
        if wanted == self._listed_for:
            return
        self._listed_for, lines = wanted, analysis.plot.lines
        scenes = [
            scene
            for scene, assigned in enumerate(analysis.plot.assignments)
            if self.line.value in ("", *(lines[i].id for i in (assigned.line, *assigned.touches)))
        ]
        self.model.show(analysis, listed(analysis, scenes, self.search.text(), column, descending))
        if self._noted != bool(analysis.notes):
            self._noted = bool(analysis.notes)
            self.table.fit_columns()
        total, shown = counted(len(analysis.scenes), "scene"), len(self.model.scenes)
        self.count.setText(total if shown == len(analysis.scenes) else f"{shown:,} of {total}")

    def _select(self) -> None:
        if analysis := self.model.analysis:
            spans = tuple(facts.scene_span(analysis, scene) for scene in self.table.chosen_scenes())
            self.session.select(Selection(spans=spans, line=self.session.selection.line))

    def _select_line(self) -> None:
        self.session.select(Selection(line=self.line.value or None))
