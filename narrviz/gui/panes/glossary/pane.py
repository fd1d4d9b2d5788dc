"""The glossary pane: search and filters, the entities, a suggested merge, and mentions."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSplitter, QTabBar, QWidget

from narrviz import edits
from narrviz.gui.facts import TYPE_NAMES, find_entities
from narrviz.gui.menus import Menu, Question
from narrviz.gui.panes.base import Pane
from narrviz.gui.panes.glossary.entities import EntityList
from narrviz.gui.panes.glossary.listing import Only, Order, listed
from narrviz.gui.panes.glossary.mentions import MentionList
from narrviz.gui.panes.glossary.suggestion import Suggestion
from narrviz.gui.session import Session
from narrviz.gui.widgets import beneath, named, plain_label, stack, tool_button
from narrviz.model.analysis import Analysis
from narrviz.model.selection import Selection
from narrviz.model.wording import counted

TABS = {"All": None} | {f"{name}s": kind for kind, name in TYPE_NAMES.items()}
TAB_STYLE = """
QTabBar::tab {{ padding: 3px 2px; color: {theme.muted}; border-bottom: 2px solid {theme.grid} }}
QTabBar::tab:selected {{ color: {theme.text}; border-color: {theme.accent} }}
"""


class GlossaryPane(Pane):
    name = "glossary"
    title = "Glossary"
    help = "Tick, or drag to merge. The charts track what is ticked. Right-click for more."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.order, self.only = Order.MENTIONS, Only.ALL
        self._selection = Selection()
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search names and aliases")
        self.options = tool_button(
            "Sort ▾", "Sort or filter the list, or add a name", self._show_options
        )
        self.tabs = named(QTabBar(drawBase=False, usesScrollButtons=False), "Entity type")
        for label in TABS:
            self.tabs.addTab(label)
        self.entities, self.mentions = EntityList(session), MentionList(session)
        self.suggestion = Suggestion(session)
        self.no_match, self.caption = plain_label(), plain_label()
        self.no_match.setText("No name matches.")
        self._lay_out()
        self.search.textChanged.connect(self._relist)
        self.tabs.currentChanged.connect(self._relist)
        self.entities.picked.connect(self._select_entities)
        self.mentions.picked.connect(self._select_mentions)
        session.project_changed.connect(self.search.clear)
        self.setFocusProxy(self.entities)

    def _lay_out(self) -> None:
        for label in (self.no_match, self.caption):
            label.setMargin(2)
            label.setIndent(4)
        self._context = QWidget(visible=False)
        stack(self._context, self.caption, self.mentions)
        lists = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        lists.addWidget(self.entities)
        lists.addWidget(self._context)
        lists.setSizes([7500, 2500])
        controls = QHBoxLayout()
        controls.setContentsMargins(4, 3, 2, 3)
        controls.setSpacing(2)
        controls.addWidget(self.search, 1)
        controls.addWidget(self.options)
        # Qt passes no new palette through the parent of a tab bar that has a style sheet.
        stack(tabs := QWidget(), self.tabs)
        layout = stack(self.body, controls, tabs, self.no_match, lists, self.suggestion)
        layout.setStretchFactor(lists, 1)

    def why_empty(self, analysis: Analysis) -> str:
        if analysis.entities:
            return ""
        return "No names were found. Select words in the text and press E to add one."

    def draw(self, analysis: Analysis) -> None:
        kind = TABS[self.tabs.tabText(self.tabs.currentIndex())]
        entities = listed(analysis, self.search.text(), kind, self.only, self.order)
        self.entities.show_entities(analysis, entities, self.search.text())
        if (style := TAB_STYLE.format(theme=self.session.theme)) != self.tabs.styleSheet():
            self.tabs.setStyleSheet(style)
        self.no_match.setVisible(not entities)
        self.options.setText("Sort ▾" if self.only is Only.ALL else "Filtered ▾")

    def clear(self) -> None:
        self.entities.show_entities(None, [], "")
        self.mentions.show_entity(None)

    def show_selection(self, selection: Selection) -> None:
        analysis = self.session.analysis
        assert analysis is not None
        new, self._selection = selection != self._selection, selection
        known = find_entities(analysis, selection.entities)
        self._context.setVisible(len(known) == 1)
        if len(known) == 1:
            count = counted(analysis.mention_counts[known[0]], "mention")
            self.caption.setText(f"{count} of {analysis.entities[known[0]].name}")
            self.mentions.show_entity(analysis, known[0])
        else:
            self.mentions.show_entity(None)
        self.suggestion.suggest(analysis, selection.entities)
        self.mentions.choose(self.mentions.rows_of(selection.spans), reveal=new)
        rows = (row for row, one in enumerate(self.entities.ids) if one in selection.entities)
        self.entities.choose(rows, reveal=new)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        onward = event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if onward and self.search.hasFocus():
            self.entities.setFocus()
            self.entities.selectRow(0)
        elif event.key() == Qt.Key.Key_Escape and self.search.text():
            self.search.clear()
        else:
            super().keyPressEvent(event)

    def _relist(self) -> None:
        self.refresh()
        self.entities.scrollToTop()

    def _select_entities(self) -> None:
        self.session.select(Selection(frozenset(self.entities.chosen_ids())))

    def _select_mentions(self) -> None:
        spans = self.mentions.spans(self.mentions.chosen())
        self.session.select(Selection(self.session.selection.entities, spans))

    def _show_options(self) -> None:
        menu = Menu(self.session, self)
        for order in Order:
            menu.add(order, partial(self._arrange, order, self.only), checked=order is self.order)
        menu.addSeparator()
        for only in Only:
            menu.add(only, partial(self._arrange, self.order, only), checked=only is self.only)
        menu.addSeparator()
        for kind, name in TYPE_NAMES.items():
            title, create = f"New {name.lower()}", partial(edits.create_entity, kind=kind)
            menu.ask(Question(title, "Its name, as in the text:", create, self.search.text()))
        menu.popup(beneath(self.options))

    def _arrange(self, order: Order, only: Only) -> None:
        self.order, self.only = order, only
        self._relist()
