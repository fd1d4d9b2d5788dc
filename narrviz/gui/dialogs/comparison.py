"""Two drafts: their timelines, and what changed in plain words."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtWidgets import (
    QDialogButtonBox,
    QGridLayout,
    QLabel,
)

from narrviz.drafts.comparison import Comparison
from narrviz.export.comparison import export_comparison
from narrviz.gui.dialogs.base import Dialog
from narrviz.gui.dialogs.export import write_now
from narrviz.gui.page import Html, Page, PageView
from narrviz.gui.panes.comparison import ComparisonPane
from narrviz.gui.theme import Theme

if TYPE_CHECKING:
    from narrviz.drafts.remarks import Remark
    from narrviz.gui.shell.window import Window

CUT = "#d55e00"


def _heading(text: str) -> QLabel:
    return QLabel(f"<b>{escape(text)}</b>")


def _remarked(remarks: Sequence[Remark], theme: Theme) -> Page:
    page = Page(theme)
    for remark in remarks:
        page.say(page.dot(remark.colour), str(remark))
    if not remarks:
        page.say("No change worth noting.")
    return page


def _redlined(comparison: Comparison, theme: Theme) -> Page:
    page, shown = Page(theme), comparison.largest_revisions
    if len(shown) < len(comparison.revisions):
        page.say(page.quiet(f"The {len(shown)} largest of {len(comparison.revisions):,} changes."))
    for index, words in enumerate(map(comparison.redline, shown)):
        number = Html(f'<a name="{index}">{page.quiet(f"p. {words.page}")}</a>')
        cut = words.cut and Html(f'<s style="color:{CUT}">{escape(words.cut)}</s>')
        added = words.added and Html(f'<u style="color:{theme.accent}">{escape(words.added)}</u>')
        page.say(number, " ", words.before, cut, added, words.after)
    if not shown:
        page.say("None.")
    return page


class ComparisonDialog(Dialog):
    def __init__(self, window: Window, comparison: Comparison) -> None:
        title = f"{comparison.old.file_name} against {comparison.new.file_name}"
        super().__init__(window, title)
        self._window, self._comparison = window, comparison
        self.pane = ComparisonPane(window.session)
        grid = QGridLayout(self)
        grid.addWidget(_heading(comparison.headline), 0, 0, 1, 3)
        grid.addWidget(self.pane, 1, 0, 1, 3)
        theme = window.session.theme
        pages = {
            "Words that changed": _redlined(comparison, theme),
            "Story lines": _remarked(comparison.lines, theme),
            "Characters": _remarked(comparison.characters, theme),
        }
        views = [PageView(window.session, heading) for heading in pages]
        for column, (view, page) in enumerate(zip(views, pages.values(), strict=True)):
            view.show_page(page)
            grid.addWidget(_heading(view.accessibleName()), 2, column)
            grid.addWidget(view, 3, column)
            grid.setColumnStretch(column, 1 if column else 2)
        self.words = views[0]
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        save = buttons.addButton("Save as a &report…", buttons.ButtonRole.ActionRole)
        save.clicked.connect(self.save)
        buttons.rejected.connect(self.close)
        grid.addWidget(buttons, 4, 0, 1, 3)
        grid.setRowStretch(1, 4)
        grid.setRowStretch(3, 3)
        self.resize(window.size() * 0.85)
        window.session.analysis_changed.connect(self._follow)
        window.session.selection_changed.connect(self._show_selected)

    def save(self) -> None:
        if path := self._window.files.pick_export(self, " changes.html", "Web pages"):
            write_now(self._window, path, lambda: export_comparison(self._comparison, path))

    def done(self, result: int) -> None:
        session = self._window.session
        session.analysis_changed.disconnect(self._follow)
        session.selection_changed.disconnect(self._show_selected)
        if session.comparison is self._comparison:
            session.set_comparison(None)
        super().done(result)

    def _show_selected(self) -> None:
        """Scroll to the first change in or after the selected scene."""
        if (spans := self._window.session.selection.spans) and not self.pane.empty:
            is_old = self.pane.open_draft is self.pane.drafts.old
            places = (r.cut if is_old else r.added for r in self._comparison.largest_revisions)
            later = [(span, i) for i, span in enumerate(places) if span.end >= spans[0].start]
            if later:
                self.words.scrollToAnchor(str(min(later)[1]))

    def _follow(self) -> None:
        if self._window.session.comparison is not self._comparison:
            self.close()
