"""Two drafts: their timelines, and what changed in plain words."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QGridLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
)

from narrviz.drafts.comparison import Comparison
from narrviz.export.comparison import export_comparison
from narrviz.gui.dialogs.base import Dialog
from narrviz.gui.dialogs.export import write_now
from narrviz.gui.menus import swatch
from narrviz.gui.panes.comparison import ComparisonPane
from narrviz.gui.widgets import named

if TYPE_CHECKING:
    from narrviz.drafts.remarks import Remark
    from narrviz.gui.shell.window import Window


def _heading(text: str) -> QLabel:
    return QLabel(f"<b>{escape(text)}</b>")


def _listed(heading: str, remarks: Sequence[Remark]) -> QListWidget:
    listed = named(QListWidget(), heading)
    listed.setWordWrap(True)
    listed.setSpacing(3)
    listed.setIconSize(QSize(16, 16))
    listed.setSelectionMode(QListWidget.SelectionMode.NoSelection)
    listed.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
    listed.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    for remark in remarks:
        QListWidgetItem(swatch(remark.colour), str(remark), listed)
    if not remarks:
        listed.addItem("No change worth noting.")
    return listed


class ComparisonDialog(Dialog):
    def __init__(self, window: Window, comparison: Comparison) -> None:
        title = f"{comparison.old.file_name} against {comparison.new.file_name}"
        super().__init__(window, title)
        self._window, self._comparison = window, comparison
        self.pane = ComparisonPane(window.session)
        grid = QGridLayout(self)
        grid.addWidget(_heading(comparison.summary), 0, 0, 1, 2)
        grid.addWidget(self.pane, 1, 0, 1, 2)
        sections = {"Story lines": comparison.lines, "Characters": comparison.characters}
        for column, (heading, remarks) in enumerate(sections.items()):
            grid.addWidget(_heading(heading), 2, column)
            grid.addWidget(_listed(heading, remarks), 3, column)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        save = buttons.addButton("Save as a &report…", buttons.ButtonRole.ActionRole)
        save.clicked.connect(self.save)
        buttons.rejected.connect(self.close)
        grid.addWidget(buttons, 4, 0, 1, 2)
        grid.setRowStretch(1, 4)
        grid.setRowStretch(3, 3)
        self.resize(window.size() * 0.85)
        window.session.analysis_changed.connect(self._follow)

    def save(self) -> None:
        if path := self._window.files.pick_export(self, " changes.html", "Web pages"):
            write_now(self._window, path, lambda: export_comparison(self._comparison, path))

    def done(self, result: int) -> None:
        session = self._window.session
        session.analysis_changed.disconnect(self._follow)
        if session.comparison is self._comparison:
            session.set_comparison(None)
        super().done(result)

    def _follow(self) -> None:
        if self._window.session.comparison is not self._comparison:
            self.close()
