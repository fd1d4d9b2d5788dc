"""A few paragraphs with links in them, in which users' words are never taken for markup."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import TypeAlias

from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFrame, QTextBrowser

from narrviz.edits import Edit
from narrviz.gui.menus import Menu
from narrviz.gui.session import Session
from narrviz.gui.theme import Theme
from narrviz.model.selection import Selection

Fill: TypeAlias = Callable[[Menu], object]  # puts the items in a menu
# What a link does: select something, make an edit, or open a menu.
Target: TypeAlias = Selection | Edit | Fill


class Html(str):
    """Markup that is ours. Any other string is shown as it is."""


def joined(parts: Iterable[str], between: str = "") -> Html:
    return Html(between.join(p if isinstance(p, Html) else escape(p) for p in parts if p))


class Page:
    """A page being written. Methods that take `parts` take plain text and `Html` alike."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.blocks: list[str] = []
        self.targets: list[Target] = []

    def link(self, text: str, target: Target) -> Html:
        self.targets.append(target)
        style = f"color:{self.theme.accent};text-decoration:none"
        return Html(f'<a href="link:{len(self.targets) - 1}" style="{style}">{escape(text)}</a>')

    def menu(self, text: str, fill: Fill) -> Html:
        return self.link(f"{text}\N{NO-BREAK SPACE}▾", fill)

    def quiet(self, *parts: str) -> Html:
        return Html(f'<span style="color:{self.theme.muted}">{joined(parts)}</span>')

    def dot(self, colour: str) -> Html:
        return Html(f'<span style="color:{escape(colour)}">●</span>&nbsp;')

    def heading(self, *parts: str) -> None:
        above = 6 if self.blocks else 0
        self.blocks.append(f'<p style="margin:{above}px 0 2px 0"><b>{joined(parts)}</b></p>')

    def say(self, *parts: str) -> None:
        if any(parts):
            self.blocks.append(f'<p style="margin:0 0 3px 0">{joined(parts)}</p>')

    def table(self, rows: Mapping[str, str]) -> None:
        """Captions and their values; a row without a value is left out."""
        cells = (
            f'<tr><td style="padding-right:8px;white-space:nowrap">{self.quiet(caption)}</td>'
            f'<td width="100%">{joined([value])}</td></tr>'
            for caption, value in rows.items()
            if value
        )
        self.blocks.append(f'<table cellspacing="0" cellpadding="1">{"".join(cells)}</table>')


class PageView(QTextBrowser):
    """Shows a page. Tab goes from link to link, and Enter follows one."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(6)
        self._session = session
        self._html = ""
        self._subject: object = None
        self._targets: list[Target] = []
        self.anchorClicked.connect(self._follow)

    def show_page(self, page: Page, subject: object = None) -> None:
        """A page about the same subject as the last stays scrolled to where it was."""
        self._targets, html = page.targets, "".join(page.blocks)
        if html != self._html:
            scrolled = self.verticalScrollBar().value() if subject == self._subject else 0
            self.setHtml(html)
            self.verticalScrollBar().setValue(scrolled)
        self._html, self._subject = html, subject

    def _follow(self, link: QUrl) -> None:
        target = self._targets[int(link.path())]
        if isinstance(target, Selection):
            self._session.select(target)
        elif isinstance(target, Edit):
            self._session.apply(target)
        else:
            menu = Menu(self._session, self)
            target(menu)
            menu.popup(self._pointer())

    def _pointer(self) -> QPoint:
        """Where the link was clicked, or else where the keyboard has got to."""
        if self.anchorAt(self.viewport().mapFromGlobal(QCursor.pos())):
            return QCursor.pos()
        return self.viewport().mapToGlobal(self.cursorRect().bottomLeft())
