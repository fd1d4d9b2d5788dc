"""The story lines pane: a row for each line, beside the synopsis of the one selected."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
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
    QVBoxLayout,
    QWidget,
)

from narrviz import edits
from narrviz.gui import facts
from narrviz.gui.charts.paint import literal
from narrviz.gui.menus import Menu, ask_text, line_menu, swatch
from narrviz.gui.page import Page, PageView
from narrviz.gui.panes.base import Pane
from narrviz.gui.panes.details.pages import Details
from narrviz.gui.session import Session
from narrviz.gui.widgets import tool_button
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis
    from narrviz.model.plot import StoryLine

HEADERS = ("Story line", "Main", "Protagonist", "Share", "Longest absence")
NAME, MAIN, PROTAGONIST, SHARE, ABSENCE = range(len(HEADERS))
ID = Qt.ItemDataRole.UserRole


def _row(analysis: Analysis, line: StoryLine) -> QTreeWidgetItem:
    decided = any(entry.id == line.id and entry.main is not None for entry in analysis.state.lines)
    lead = "" if line.protagonist is None else analysis.entities[line.protagonist].name
    absence = facts.longest_absence(analysis, line) or "None"
    item = QTreeWidgetItem(
        [line.name, facts.TICK * decided, lead[:24], f"{line.share:.0%}", absence]
    )
    item.setData(NAME, ID, line.id)
    item.setIcon(NAME, swatch(line.colour))
    item.setToolTip(NAME, literal(line.name))
    item.setCheckState(MAIN, Qt.CheckState.Checked if line.main else Qt.CheckState.Unchecked)
    item.setTextAlignment(SHARE, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return item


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
        self.table.setHeaderLabels(HEADERS)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header = self.table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        self.synopsis = PageView(session, "Synopsis")
        self._drawn_from: tuple[object, ...] = ()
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
        left = QWidget()
        column = QVBoxLayout(left)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(bar)
        column.addWidget(self.table)
        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(left)
        halves.addWidget(self.synopsis)
        halves.setSizes([6900, 3100])
        layout = QVBoxLayout(self.body)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(halves)

    def clear(self) -> None:
        self._drawn_from = ()
        self.synopsis.show_page(Page(self.session.theme))

    def draw(self, analysis: Analysis) -> None:
        sources = (analysis.plot.lines, analysis.entities, analysis.state.lines, analysis.document)
        if sources != self._drawn_from:
            self._drawn_from, scrolled = sources, self.table.verticalScrollBar().value()
            with QSignalBlocker(self.table):
                self.table.clear()
                self.table.addTopLevelItems([_row(analysis, line) for line in analysis.plot.lines])
            self.table.verticalScrollBar().setValue(scrolled)

    def show_selection(self, selection: Selection) -> None:
        analysis = self.session.analysis
        assert analysis is not None
        lines, chosen = analysis.plot.lines, facts.find_line(analysis, selection.line)
        with QSignalBlocker(self.table):
            if chosen and (item := self.table.topLevelItem(lines.index(chosen))):
                self.table.setCurrentItem(item, MAIN)
            else:
                self.table.clearSelection()
        for label, button in self.buttons.items():
            needs_another = label in ("Merge into ▾", "Delete")
            button.setEnabled(
                label == "Add…" or (chosen is not None and len(lines) > needs_another)
            )
        page = Details(self.session, analysis, self)
        for line in [chosen] if chosen else lines:
            page.heading(page.dot(line.colour), line.name)
            page.synopsis(line)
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
        menu = line_menu(self.session, self.session.selection.line or "", self)
        menu.popup(self.table.viewport().mapToGlobal(at))

    def _ask(self, title: str, edit: Callable[[str], edits.Edit], name: str = "") -> None:
        session = self.session
        ask_text(self, title, "Name:", lambda answer: session.apply(edit(answer)), name)

    def _add(self) -> None:
        self._ask("New story line", edits.add_line)

    def _rename(self) -> None:
        if line := self._chosen:
            self._ask("Rename story line", partial(edits.rename_line, line.id), line.name)

    def _rename_by_click(self, _: QTreeWidgetItem, column: int) -> None:
        if column == NAME:
            self._rename()

    def _merge(self) -> None:
        if (line := self._chosen) and (analysis := self.session.analysis):
            menu, button = Menu(self.session, self), self.buttons["Merge into ▾"]
            for other in analysis.plot.lines:
                if other is not line:
                    menu.add(other.name, edits.merge_lines(other.id, line.id), colour=other.colour)
            menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _delete(self) -> None:
        if line := self._chosen:
            self.session.apply(edits.delete_line(line.id))
