"""The list of entities: drag over ticks to track or drop, or a name onto another to merge."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QMenu

from narrviz import edits
from narrviz.gui.menus import ask_text, entity_menu
from narrviz.gui.panes.glossary.listing import density, edited
from narrviz.gui.panes.glossary.painting import STRIP_BARS, TICK_WIDTH, EntityRow
from narrviz.gui.panes.glossary.rows import RowList
from narrviz.gui.session import Session
from narrviz.model.analysis import Analysis
from narrviz.model.selection import Selection
from narrviz.model.wording import counted

NAMED_ALIASES = 12


# A drag holds ids, not rows, as a rerun may land in the middle of it.
@dataclass
class Sweep:
    first: str
    track: bool
    covered: list[str]


@dataclass
class Carry:
    first: str
    pressed: QPoint
    carried: list[str]
    moved: bool = False
    target: str | None = None


class EntityList(RowList):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Entities")
        self.analysis: Analysis | None = None
        self.ids: list[str] = []  # one a row
        self._edited: set[int] = set()
        self._densities: dict[int, list[float]] = {}
        self._ticked: dict[str, bool] = {}  # by the user, since the last analysis
        self._drag: Sweep | Carry | None = None

    def show_entities(self, analysis: Analysis | None, entities: list[int]) -> None:
        if analysis is not self.analysis:
            self.analysis, self._densities, self._ticked = analysis, {}, {}
        self.ids = [analysis.entities[index].id for index in entities] if analysis else []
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
        return EntityRow(
            analysis.entities[index],
            int(analysis.mention_counts[index]),
            self._densities[index],
            self.tracked(self.ids[row]),
            index in self._edited,
            isinstance(self._drag, Carry) and self._drag.target == self.ids[row],
        )

    def describe(self, row: int) -> list[str]:
        shown = self._row(row)
        facts = [shown.entity.type.capitalize(), counted(shown.mentions, "mention")]
        facts += ["tracked"] * shown.tracked + ["edited by you"] * shown.edited
        aliases = [alias for alias in shown.entity.aliases if alias != shown.entity.name]
        also = ", ".join(aliases[:NAMED_ALIASES]) + "…" * (len(aliases) > NAMED_ALIASES)
        return [shown.entity.name, ", ".join(facts), *[f"Also: {also}"] * bool(aliases)]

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
        if (
            event.position().x() >= TICK_WIDTH
            and self.rowAt(event.position().toPoint().y()) in self.chosen()
        ):
            self._rename()
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        drag, position = self._drag, event.position().toPoint()
        if drag is None or drag.first not in self.ids:
            return
        bar, inside = self.verticalScrollBar(), self.viewport().rect()
        bar.setValue(bar.value() + (position.y() > inside.bottom()) - (position.y() < 0))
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
                self._track(covered, track)
            case Carry(target=str(target), carried=carried):
                self.session.apply(edits.merge_entities(target, *carried))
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
            session, entity = self.session, self._row(rows[0]).entity
            rename = partial(edits.rename_entity, entity.id)
            ask_text(self, "Rename", "Name:", lambda name: session.apply(rename(name)), entity.name)

    def _let_go(self) -> Sweep | Carry | None:
        drag, self._drag = self._drag, None
        self.viewport().unsetCursor()
        self.viewport().update()
        return drag

    def _track(self, ids: list[str], tracked: bool) -> None:
        if ids:
            self._ticked |= dict.fromkeys(ids, tracked)
            self.session.apply(edits.track(*ids, tracked=tracked))
            self.viewport().update()
