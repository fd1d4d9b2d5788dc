"""The list of entities: drag over ticks to track or drop, or a name onto another to merge."""

from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication, QMenu

from narrviz import edits
from narrviz.gui.charts.wording import counted
from narrviz.gui.menus import ask_text, entity_menu
from narrviz.gui.panes.glossary.listing import density, edited
from narrviz.gui.panes.glossary.rows import RowList
from narrviz.gui.session import Session
from narrviz.model.analysis import Analysis
from narrviz.model.entities import EntityType

TICK_WIDTH = 22
STRIP_BARS = 22
BAR_WIDTH = 2
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class EntityList(RowList):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Entities")
        self.analysis: Analysis | None = None
        self.entities: list[int] = []
        self._edited: set[int] = set()
        self._densities: dict[int, list[float]] = {}
        self._ticked: dict[int, bool] = {}  # by the user, since the last analysis
        self._sweep: tuple[str, bool] | None = None  # where a drag over ticks began; to track?
        self._swept: list[int] = []
        self._grabbed: QPoint | None = None
        self._target: int | None = None  # the row that a dragged name is over

    def show_entities(self, analysis: Analysis | None, entities: list[int]) -> None:
        if not (analysis and self.analysis and analysis.annotation is self.analysis.annotation):
            self._densities = {}
        if analysis is not self.analysis:
            self._ticked = {}
        self.analysis, self.entities, self._swept, self._target = analysis, entities, [], None
        self._edited = edited(analysis) if analysis else set()
        self.set_length(len(entities))

    def ids(self, rows: list[int]) -> list[str]:
        return [self.analysis.entities[self.entities[r]].id for r in rows] if self.analysis else []

    def rows_of(self, ids: frozenset[str]) -> list[int]:
        index = self.analysis.entity_index if self.analysis else {}
        wanted = {index[entity] for entity in ids if entity in index}
        return [row for row, entity in enumerate(self.entities) if entity in wanted]

    def tracked(self, row: int) -> bool:
        assert self.analysis is not None
        if self._sweep and row in self._swept:
            return self._sweep[1]
        return self._ticked.get(self.entities[row], self.entities[row] in self.analysis.tracked)

    def describe(self, row: int) -> list[str]:
        assert self.analysis is not None
        index = self.entities[row]
        entity = self.analysis.entities[index]
        facts = [entity.type.capitalize(), counted(self.analysis.mention_counts[index], "mention")]
        facts += ["tracked"] * self.tracked(row) + ["edited by you"] * (index in self._edited)
        aliases = [alias for alias in entity.aliases if alias != entity.name]
        also = ["Also: " + ", ".join(aliases[:12]) + "…" * (len(aliases) > 12)] if aliases else []
        return [entity.name, ", ".join(facts), *also]

    def menu(self) -> QMenu:
        return entity_menu(self.session, self.ids(self.chosen()), self)

    def paint_row(self, painter: QPainter, row: int, box: QRect) -> None:
        assert self.analysis is not None
        index, theme, tracked = self.entities[row], self.session.theme, self.tracked(row)
        entity, metrics = self.analysis.entities[index], self.fontMetrics()
        colour = QColor(entity.colour if tracked else theme.muted)
        strip = box.right() - STRIP_BARS * BAR_WIDTH - 3
        count = f"{self.analysis.mention_counts[index]:,}"
        words = box.adjusted(TICK_WIDTH, 0, strip - box.right() - 5, 0)
        painter.setPen(QColor(theme.muted))
        painter.drawText(words, RIGHT, count)
        name = f"Merge into {entity.name}" if row == self._target else entity.name
        sign = " ✎" * (index in self._edited)
        room = words.width() - metrics.horizontalAdvance(f"{sign} {count}")
        painter.setPen(QColor(theme.text if tracked else theme.muted))
        if row == self._target:
            painter.setPen(QPen(QColor(theme.accent), 2))
            painter.drawRect(box.adjusted(1, 1, -1, -1))
        painter.drawText(
            words, LEFT, metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) + sign
        )
        painter.setOpacity(1 if tracked else 0.5)
        self._paint_strip(painter, index, QPoint(strip, box.bottom() - 3), box.height() - 7, colour)
        _paint_tick(
            painter, QPointF(TICK_WIDTH / 2, box.center().y() + 1), entity.type, tracked, colour
        )

    def _paint_strip(
        self, painter: QPainter, entity: int, foot: QPoint, height: int, colour: QColor
    ) -> None:
        assert self.analysis is not None
        if entity not in self._densities:
            self._densities[entity] = density(self.analysis, entity, STRIP_BARS).tolist()
        painter.fillRect(foot.x(), foot.y(), STRIP_BARS * BAR_WIDTH, 1, self.session.theme.grid)
        for bar, share in enumerate(self._densities[entity]):
            if share:
                rise = 1 + round(share * (height - 1))
                painter.fillRect(
                    foot.x() + bar * BAR_WIDTH, foot.y() - rise + 1, BAR_WIDTH, rise, colour
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        row, left = self.rowAt(position.y()), event.button() == Qt.MouseButton.LeftButton
        if left and row >= 0 and position.x() < TICK_WIDTH:
            self._sweep, self._swept = (self.ids([row])[0], not self.tracked(row)), [row]
            self.viewport().update()
            return
        if left and row >= 0 and not event.modifiers():
            self._grabbed = position
            if row in self.chosen():  # all that are selected may be about to be dragged
                return
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().x() < TICK_WIDTH:
            self.mousePressEvent(event)
        elif self.rowAt(round(event.position().y())) >= 0:
            self._rename()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        if not (self._sweep or self._grabbed):
            return
        bar, inside = self.verticalScrollBar(), self.viewport().rect()
        bar.setValue(bar.value() + (position.y() > inside.bottom()) - (position.y() < 0))
        row = self.rowAt(min(max(position.y(), 0), inside.bottom()))
        if self._sweep:
            ends = [*self.rows_of(frozenset(self._sweep[:1])), row % max(len(self.entities), 1)]
            self._swept = list(range(min(ends), max(ends) + 1)) if self.entities else []
        elif self._grabbed:
            far = (position - self._grabbed).manhattanLength() >= QApplication.startDragDistance()
            over = far and row >= 0 and inside.contains(position) and row not in self.chosen()
            self._target = row if over else None
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        sweep, swept, grabbed, target = self._sweep, self._swept, self._grabbed, self._target
        self._let_go()
        if sweep:
            self._track(swept, sweep[1])
        elif target is not None:
            kept = self.ids([target])[0]
            self.session.apply(edits.merge_entities(kept, *self.ids(self.chosen())))
            self.setCurrentIndex(self.model().index(target, 0))
        elif grabbed and (event.position().toPoint() - grabbed).manhattanLength() < 5:
            self.choose([self.rowAt(grabbed.y())])
            self.picked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        rows = self.chosen()
        if event.key() == Qt.Key.Key_Escape and (self._sweep or self._grabbed):
            self._let_go()
        elif event.key() == Qt.Key.Key_Space:
            self._track(rows, not all(map(self.tracked, rows)))
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._track(rows, False)
        elif event.key() == Qt.Key.Key_F2:
            self._rename()
        else:
            super().keyPressEvent(event)

    def _rename(self) -> None:
        if self.analysis and len(rows := self.chosen()) == 1:
            session, entity = self.session, self.analysis.entities[self.entities[rows[0]]]
            rename = partial(edits.rename_entity, entity.id)
            ask_text(self, "Rename", "Name:", lambda name: session.apply(rename(name)), entity.name)

    def _let_go(self) -> None:
        self._sweep = self._grabbed = self._target = None
        self._swept = []
        self.viewport().update()

    def _track(self, rows: list[int], tracked: bool) -> None:
        if rows:
            self._ticked |= {self.entities[row]: tracked for row in rows}
            self.session.apply(edits.track(*self.ids(rows), tracked=tracked))
            self.viewport().update()


def _paint_tick(
    painter: QPainter, centre: QPointF, kind: EntityType, tracked: bool, colour: QColor
) -> None:
    """A circle for an actor, a square for a location, a diamond for an object."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre)
    painter.setPen(QPen(colour, 1.2))
    painter.setBrush(colour if tracked else Qt.BrushStyle.NoBrush)
    turn, half, corner = {
        EntityType.ACTOR: (0, 5.7, 5.7),
        EntityType.LOCATION: (0, 5.2, 1),
        EntityType.OBJECT: (45, 4.8, 1),
    }[kind]
    painter.rotate(turn)
    painter.drawRoundedRect(QRectF(-half, -half, 2 * half, 2 * half), corner, corner)
    painter.rotate(-turn)
    if tracked:
        painter.setPen(QPen(QColor("white"), 1.5))
        painter.drawPolyline([QPointF(-2.8, 0), QPointF(-0.8, 2.2), QPointF(2.8, -2.2)])
