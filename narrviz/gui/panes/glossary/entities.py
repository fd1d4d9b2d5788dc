"""The list of entities: drag over ticks to track or drop, or a name onto another to merge."""

from dataclasses import dataclass
from math import ceil

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QMenu

from narrviz import edits
from narrviz.gui.facts import TYPE_NAMES, other_names
from narrviz.gui.menus.entities import entity_menu, entity_renaming
from narrviz.gui.panes.glossary.listing import density, edited
from narrviz.gui.panes.glossary.painting import STRIP_BARS, TICK_WIDTH, EntityRow
from narrviz.gui.panes.glossary.rows import RowList
from narrviz.gui.session import Session
from narrviz.model.analysis import Analysis
from narrviz.model.pages import page_at
from narrviz.model.selection import Selection
from narrviz.model.wording import counted, enumerated
from narrviz.review.search import plain

NAMED_ALIASES = 12
EDGE = 8  # pixels from the top or the bottom within which a drag scrolls the list
SCROLL_EVERY = 80  # milliseconds


# A drag holds ids, not rows, as a rerun may land in the middle of it.
@dataclass
class Sweep:
    """A drag over ticks."""

    first: str
    track: bool
    covered: list[str]


@dataclass
class Carry:
    """A drag of names towards the one to merge them into."""

    first: str
    pressed: QPoint
    carried: list[str]
    moved: bool = False
    target: str | None = None


class EntityList(RowList):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Entities", padding=6)
        self.analysis: Analysis | None = None
        self.ids: list[str] = []  # one a row
        self._query = ""
        self._edited: set[int] = set()
        self._densities: dict[int, list[float]] = {}
        self._ticked: dict[str, bool] = {}  # by the user, since the last analysis
        self._drag: Sweep | Carry | None = None
        self._pointer = QPoint()  # where the drag has got to
        self._scrolling = QTimer(self, interval=SCROLL_EVERY)
        self._scrolling.timeout.connect(self._scroll_on)

    def show_entities(self, analysis: Analysis | None, entities: list[int], query: str) -> None:
        """List entities, which are those that match a search if there is one."""
        self._query = plain(query)
        if analysis is not self.analysis:
            self.analysis, self._densities, self._ticked = analysis, {}, {}
        known = analysis.entities if analysis else ()
        self.ids = [known[index].id for index in entities]
        self._edited = edited(analysis) if analysis else set()
        self.set_length(len(self.ids))

    def chosen_ids(self) -> list[str]:
        return [self.ids[row] for row in self.chosen()]

    def tracked(self, entity: str) -> bool:
        assert self.analysis is not None
        if isinstance(self._drag, Sweep) and entity in self._drag.covered:
            return self._drag.track
        return self._ticked.get(entity, self.analysis.entity_index[entity] in self.analysis.tracked)

    def _row(self, row: int) -> EntityRow:
        assert self.analysis is not None
        analysis, index = self.analysis, self.analysis.entity_index[self.ids[row]]
        if index not in self._densities:
            self._densities[index] = density(analysis, index, STRIP_BARS).tolist()
        entity, aliases = analysis.entities[index], other_names(analysis, index)
        by_alias = self._query not in plain(entity.name)
        if by_alias:
            aliases.sort(key=lambda alias: self._query not in plain(alias))
        return EntityRow(
            entity,
            aliases,
            mentions=int(analysis.mention_counts[index]),
            density=self._densities[index],
            tracked=self.tracked(entity.id),
            edited=index in self._edited,
            found_by_alias=by_alias,
            targeted=isinstance(self._drag, Carry) and self._drag.target == entity.id,
        )

    def describe(self, row: int) -> list[str]:
        shown = self._row(row)
        kind, mentions = TYPE_NAMES[shown.entity.type], counted(shown.mentions, "mention")
        return [
            shown.entity.name,
            f"{kind}, {mentions}, {'tracked' if shown.tracked else 'not tracked'}",
            f"First on page {self._first_page(row)}" if shown.mentions else "",
            f"Also called {enumerated(shown.aliases, NAMED_ALIASES)}" if shown.aliases else "",
            "✎ Edited by you" if shown.edited else "",
            "Drag onto another name to merge. Right-click for more.",
        ]

    def _first_page(self, row: int) -> str:
        """It tells namesakes apart."""
        assert self.analysis is not None
        first = self.analysis.mentions.of(self.analysis.entity_index[self.ids[row]])[0]
        return page_at(self.analysis.document, int(self.analysis.mentions.start[first]))

    def paint_row(self, painter: QPainter, row: int, box: QRect) -> None:
        self._row(row).paint(painter, box, self.session.theme)

    def menu(self) -> QMenu:
        return entity_menu(self.session, self.chosen_ids(), self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        row, left = self.rowAt(position.y()), event.button() == Qt.MouseButton.LeftButton
        if not left or row < 0 or event.modifiers():
            super().mousePressEvent(event)
        elif position.x() < TICK_WIDTH:
            self._drag = Sweep(self.ids[row], not self.tracked(self.ids[row]), [self.ids[row]])
        else:
            carried = self.chosen_ids() if row in self.chosen() else [self.ids[row]]
            self._drag = Carry(self.ids[row], position, carried)
        self.viewport().update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        if position.x() >= TICK_WIDTH and self.rowAt(position.y()) in self.chosen():
            self._rename()
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().toPoint()
        if self._drag and not self._scrolling.isActive():
            self._scrolling.start()
        self._follow_pointer()

    def _scroll_on(self) -> None:
        """Scroll while a drag is held at an edge, and the faster the further it is beyond it."""
        y, bar = self._pointer.y(), self.verticalScrollBar()
        beyond = y - min(max(y, EDGE), self.viewport().height() - EDGE)
        rows = ceil(abs(beyond) / self.verticalHeader().defaultSectionSize())
        bar.setValue(bar.value() + (rows if beyond > 0 else -rows))
        self._follow_pointer()

    def _follow_pointer(self) -> None:
        drag, position, inside = self._drag, self._pointer, self.viewport().rect()
        if drag is None or drag.first not in self.ids:
            return
        row = self.rowAt(min(max(position.y(), 0), inside.bottom()))  # -1 below the last
        if isinstance(drag, Sweep):
            first, last = sorted((self.ids.index(drag.first), row % len(self.ids)))
            drag.covered = self.ids[first : last + 1]
        else:
            distance = (position - drag.pressed).manhattanLength()
            drag.moved |= distance >= QApplication.startDragDistance()
            over = row >= 0 and inside.contains(position) and self.ids[row] not in drag.carried
            drag.target = self.ids[row] if drag.moved and over else None
            if drag.moved:
                self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        match self._let_go():
            case Sweep(covered=covered, track=track):
                self._track(self._still_listed(covered), track)
            case Carry(target=str(target), carried=carried) if target in self.ids:
                self.session.apply(edits.merge_entities(target, *self._still_listed(carried)))
                self.session.select(Selection(frozenset([target])))
            case Carry(first=first, moved=False) if first in self.ids:
                self.selectRow(self.ids.index(first))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        chosen = self.chosen_ids()
        if event.key() == Qt.Key.Key_Escape and self._drag:
            self._let_go()
        elif event.key() == Qt.Key.Key_Space:
            self._track(chosen, not all(map(self.tracked, chosen)))
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._track(chosen, False)
        elif event.key() == Qt.Key.Key_F2:
            self._rename()
        else:
            super().keyPressEvent(event)

    def _rename(self) -> None:
        if len(rows := self.chosen()) == 1:
            entity_renaming(self._row(rows[0]).entity).ask(self.session, self)

    def _still_listed(self, ids: list[str]) -> list[str]:
        listed = set(self.ids)
        return [each for each in ids if each in listed]

    def _let_go(self) -> Sweep | Carry | None:
        drag, self._drag = self._drag, None
        self._scrolling.stop()
        self.viewport().unsetCursor()
        self.viewport().update()
        return drag

    def _track(self, ids: list[str], tracked: bool) -> None:
        if ids:
            self._ticked |= dict.fromkeys(ids, tracked)
            self.session.apply(edits.track(*ids, tracked=tracked))
            self.viewport().update()
