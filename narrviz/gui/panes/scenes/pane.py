"""The scenes pane: a filter and a choice of story line above the table."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QLineEdit, QTableView, QVBoxLayout

from narrviz.gui import facts
from narrviz.gui.charts import paint
from narrviz.gui.charts.controls import Choice
from narrviz.gui.menus import scene_menu
from narrviz.gui.panes.base import Pane
from narrviz.gui.panes.scenes.model import COLUMNS, SceneModel, listed
from narrviz.gui.session import Session
from narrviz.model.selection import Selection
from narrviz.model.wording import counted

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

ALL_LINES = {"": "All story lines"}


class SceneTable(QTableView):
    def __init__(self, model: SceneModel) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setModel(model)
        self.setAccessibleName("Scenes")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Columns of words share the width that is to spare."""
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            growing = sum(column.width for column in COLUMNS if column.grows)
            spare = max(event.size().width() - sum(column.width for column in COLUMNS), 0)
            for index, column in enumerate(COLUMNS):
                self.setColumnWidth(
                    index, column.width + column.grows * column.width * spare // growing
                )


class ScenesPane(Pane):
    name = "scenes"
    title = "Scenes"
    help = "What happens, who is there, and why is it in that line? Right-click to correct."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.model = SceneModel()
        self.table = SceneTable(self.model)
        self.search = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        self.search.setAccessibleName("Filter by any words in the table")
        self.search.setMaximumWidth(260)
        self.line = Choice("Story line", ALL_LINES, "Show only the scenes of one story line")
        self.count = QLabel()
        self._following = False  # the table is being set from the session, not by the user
        self._listed_for: tuple[object, ...] = ()
        self._revealed = Selection()
        bar = QHBoxLayout()
        bar.setContentsMargins(2, 1, 8, 1)
        bar.setSpacing(6)
        bar.addWidget(self.search)
        bar.addWidget(self.line)
        bar.addStretch()
        bar.addWidget(self.count)
        layout = QVBoxLayout(self.body)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(self.table)
        self.search.textChanged.connect(self._follow_selection)
        self.table.horizontalHeader().sortIndicatorChanged.connect(self._follow_selection)
        self.table.selectionModel().selectionChanged.connect(self._select)
        self.table.customContextMenuRequested.connect(self._show_menu)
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
        index = analysis.entity_index
        self.model.marked = frozenset(index[e] for e in selection.entities if e in index)
        chosen = set(facts.scenes_in(analysis, selection.spans))
        if chosen != set(self._chosen):
            self._choose(chosen, reveal=selection != self._revealed)
        self._revealed = selection
        self.table.viewport().update()

    def _list(self, analysis: Analysis) -> None:
        header = self.table.horizontalHeader()
        column = COLUMNS[header.sortIndicatorSection()]
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        if (
            wanted := (self.line.value, self.search.text(), column, descending)
        ) == self._listed_for:
            return
        self._listed_for, lines = wanted, analysis.plot.lines
        scenes = [
            scene
            for scene, assigned in enumerate(analysis.plot.assignments)
            if self.line.value in ("", *(lines[i].id for i in (assigned.line, *assigned.touches)))
        ]
        self.model.show(analysis, listed(analysis, scenes, *wanted[1:]))
        total, shown = counted(len(analysis.scenes), "scene"), len(self.model.scenes)
        self.count.setText(total if shown == len(analysis.scenes) else f"{shown:,} of {total}")

    @property
    def _chosen(self) -> list[int]:
        ranges = self.table.selectionModel().selection().toList()
        return [s for r in ranges for s in self.model.scenes[r.top() : r.bottom() + 1]]

    def _choose(self, scenes: set[int], reveal: bool) -> None:
        model, rows, flags = self.model, QItemSelection(), QItemSelectionModel.SelectionFlag
        for chosen, group in groupby(enumerate(model.scenes), lambda row: row[1] in scenes):
            if chosen:
                run = [row for row, _ in group]
                rows.select(model.index(run[0], 0), model.index(run[-1], len(COLUMNS) - 1))
        self._following = True
        self.table.selectionModel().select(rows, flags.ClearAndSelect)
        if not rows.isEmpty():
            first = model.index(rows.first().top(), max(self.table.columnAt(0), 0))
            self.table.setAutoScroll(reveal)
            self.table.selectionModel().setCurrentIndex(first, flags.NoUpdate)
            self.table.setAutoScroll(True)
        self._following = False

    def _select(self) -> None:
        if not self._following and (analysis := self.model.analysis):
            spans = tuple(facts.scene_span(analysis, scene) for scene in self._chosen)
            self.session.select(Selection(spans=spans, line=self.session.selection.line))

    def _select_line(self) -> None:
        self.session.select(Selection(line=self.line.value or None))

    def _show_menu(self, at: QPoint) -> None:
        if self._chosen:
            menu = scene_menu(self.session, self._chosen, self)
            menu.popup(self.table.viewport().mapToGlobal(at))
