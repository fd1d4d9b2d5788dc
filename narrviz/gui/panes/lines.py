"""The story lines pane: a row for each line, beside the synopsis of the one selected."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QHeaderView,
    QSplitter,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from narrviz import edits
from narrviz.gui import facts
from narrviz.gui.charts.legend import Shape
from narrviz.gui.menus import Menu, swatch
from narrviz.gui.menus.lines import NEW_LINE, add_line_merges, line_menu, line_renaming
from narrviz.gui.page import Page, PageView
from narrviz.gui.panes.base import Pane
from narrviz.gui.panes.details.lines import add_synopsis
from narrviz.gui.session import Session
from narrviz.gui.widgets import beneath, stack, tool_button, tooltip
from narrviz.model.absences import strays_left_out
from narrviz.model.selection import Selection
from narrviz.model.wording import shortened

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis
    from narrviz.model.plot import StoryLine

HEADERS = {
    "Story line": "",
    "Main": "Ticked for a main plot, blank for a subplot",
    "Protagonist": "",
    "Share": "Its share of the work’s words",
    "Longest absence": "The longest stretch between two of its scenes. Strays do not count: tiny, "
    "doubtful scenes before it begins or after it ends, which the timeline draws as rings. "
    f"{facts.ABOUT_PAGES}",
}
NAME, MAIN, PROTAGONIST, SHARE, ABSENCE = range(len(HEADERS))
ID = Qt.ItemDataRole.UserRole
LONGEST_NAME = 24


def _fill(item: QTreeWidgetItem, analysis: Analysis, line: StoryLine) -> None:
    lead = "" if line.protagonist is None else analysis.entities[line.protagonist].name
    item.setData(NAME, ID, line.id)
    item.setText(NAME, line.name)
    item.setIcon(NAME, swatch(line.colour))
    item.setToolTip(NAME, tooltip([line.name]))
    item.setCheckState(MAIN, Qt.CheckState.Checked if line.main else Qt.CheckState.Unchecked)
    item.setText(MAIN, "by you" if facts.main_is_decided(analysis, line) else "")
    item.setText(PROTAGONIST, shortened(lead, LONGEST_NAME))
    item.setText(SHARE, f"{line.share:.0%}\N{EM SPACE}")
    item.setTextAlignment(SHARE, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    absence, strays = facts.pages_absent(analysis, line) or "None", strays_left_out(analysis, line)
    item.setText(ABSENCE, f"{absence} {Shape.RING.value}" if strays else absence)
    item.setToolTip(ABSENCE, tooltip([strays]) if strays else "")


class LinesPane(Pane):
    name = "lines"
    title = "Story lines"
    help = "What is each line about? Select one to follow it in every pane; tick the main plots."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAllColumnsShowFocus(True)
        self.table.setAccessibleName("Story lines")
        self.table.setFrameShape(QFrame.Shape.NoFrame)
        self.table.setHeaderLabels(list(HEADERS))
        for column, meaning in enumerate(HEADERS.values()):
            self.table.headerItem().setToolTip(column, tooltip([meaning]))
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header = self.table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        self.synopsis = PageView(session, "Synopsis")
        self.buttons: dict[str, QToolButton] = {}
        self._lay_out()
        self.table.itemSelectionChanged.connect(self._select)
        self.table.itemChanged.connect(self._mark_main)
        self.table.itemDoubleClicked.connect(self._rename_by_click)
        self.table.customContextMenuRequested.connect(self._show_menu)
        self.setFocusProxy(self.table)

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        bar.setContentsMargins(2, 0, 2, 0)
        bar.setSpacing(0)
        for label, tip, key, action in (
            ("Add…", "Make an empty story line to move scenes into", "Ins", self._add),
            ("Rename…", "Give the selected line another name", "F2", self._rename),
            ("Merge into ▾", "Move the selected line's scenes to another", "M", self._merge),
            ("Delete", "Give each of its scenes to the next likeliest line", "Del", self._delete),
            ("Show all", "Select no story line", "Esc", self.table.clearSelection),
        ):
            button = self.buttons[label] = tool_button(label, f"{tip} ({key})", action)
            shortcut = QShortcut(
                QKeySequence(key), self.table, context=Qt.ShortcutContext.WidgetShortcut
            )
            shortcut.activated.connect(button.click)
            bar.addWidget(button)
        bar.addStretch()
        stack(left := QWidget(), bar, self.table)
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(left)
        halves.addWidget(self.synopsis)
        halves.setSizes([6900, 3100])
        stack(self.body, halves)

    def clear(self) -> None:
        self.synopsis.show_page(Page(self.session.theme))

    def draw(self, analysis: Analysis) -> None:
        """Rows are kept and refilled, so that a rerun loses neither a click nor the scrolling."""
        table, lines = self.table, analysis.plot.lines
        with QSignalBlocker(table):
            while table.topLevelItemCount() > len(lines):
                table.takeTopLevelItem(len(lines))
            for row, line in enumerate(lines):
                _fill(table.topLevelItem(row) or QTreeWidgetItem(table), analysis, line)
        table.viewport().update()  # of itself, Qt leaves a row that was added here unpainted

    def show_selection(self, selection: Selection) -> None:
        analysis = self.session.analysis
        assert analysis is not None
        lines, chosen = analysis.plot.lines, facts.find_line(analysis, selection.line)
        with QSignalBlocker(self.table):
            if chosen and (item := self.table.topLevelItem(lines.index(chosen))):
                self.table.setCurrentItem(item, MAIN)
            else:
                self.table.clearSelection()
        for label in ("Rename…", "Show all"):
            self.buttons[label].setEnabled(chosen is not None)
        for label in ("Merge into ▾", "Delete"):
            self.buttons[label].setEnabled(chosen is not None and len(lines) > 1)
        page = Page(self.session.theme)
        for line in [chosen] if chosen else lines:
            page.heading(page.dot(line.colour), line.name)
            add_synopsis(page, analysis, line)
        self.synopsis.show_page(page, selection.line)

    @property
    def _chosen(self) -> StoryLine | None:
        analysis = self.session.analysis
        return facts.find_line(analysis, self.session.selection.line) if analysis else None

    def _select(self) -> None:
        ids = [item.data(NAME, ID) for item in self.table.selectedItems()]
        self.session.select(Selection(line=next(iter(ids), None)))

    def _mark_main(self, item: QTreeWidgetItem) -> None:
        main = item.checkState(MAIN) == Qt.CheckState.Checked
        self.session.apply(edits.set_main_plot(item.data(NAME, ID), main))

    def _show_menu(self, at: QPoint) -> None:
        menu = line_menu(self.session, self.session.selection.line, self)
        menu.popup(self.table.viewport().mapToGlobal(at))

    def _add(self) -> None:
        NEW_LINE.ask(self.session, self)

    def _rename(self) -> None:
        if line := self._chosen:
            line_renaming(line).ask(self.session, self)

    def _rename_by_click(self, _: QTreeWidgetItem, column: int) -> None:
        if column == NAME:
            self._rename()

    def _merge(self) -> None:
        if (line := self._chosen) and (analysis := self.session.analysis):
            add_line_merges(menu := Menu(self.session, self), analysis, line)
            menu.popup(beneath(self.buttons["Merge into ▾"]))

    def _delete(self) -> None:
        if line := self._chosen:
            self.session.apply(edits.delete_line(line.id))
