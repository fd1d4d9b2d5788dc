"""The scatter plot's pane: what the pointer and the keyboard do to the rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from narrviz import edits
from narrviz.gui import wording
from narrviz.gui.charts import paint
from narrviz.gui.charts.controls import Choice
from narrviz.gui.charts.cuts import ROOMY
from narrviz.gui.charts.input import CONTROL, ROW_STEPS, Drag, Modifiers
from narrviz.gui.charts.legend import Key, by_hand_key
from narrviz.gui.charts.rows import RowsPane
from narrviz.gui.facts import find_line
from narrviz.gui.menus import Menu, add_entity_edits, add_scene_edits
from narrviz.gui.panes.entities import painting, tooltips
from narrviz.gui.panes.entities.activity import ActivityRow, activity_keys
from narrviz.gui.panes.entities.rows import Order, Scatter, Subset, choose_rows
from narrviz.gui.panes.entities.sweep import Sweep
from narrviz.gui.session import Session
from narrviz.model.document import Span
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

MOST_RINGED = 50
BESIDE_NAME = 76  # pixels, for a row's mark and count
REACH = 4  # pixels from a mention within which the pointer is on it
HEADER_SHARE, LOWEST_HEADER, HIGHEST_HEADER = 0.16, 18, 64
FIGURE_HEADER, FIGURE_ROW, FIGURE_ROWS = 56, 15, 40


class EntitiesPane(RowsPane):
    name = "entities"
    title = "Entities"
    help = "Who matters, and where? Click a name to take it into the glossary or out."
    row_heights = (12, 26)
    figure_size = (1100, 600)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rows: list[int] = []  # entities
        self._scatter: Scatter | None = None
        self._lingering: set[str] = set()  # dropped ones, whose rows stay until the pointer leaves
        self.subset = self.add_control(Choice("Entities shown", {s: s.value for s in Subset}))
        self.order = self.add_control(Choice("Order of rows", {o: o.value for o in Order}))
        self.subset.changed.connect(self.scroll_to_top)
        self.order.changed.connect(self.scroll_to_top)
        session.viewport_changed.connect(self._rank_again)

    @property
    def scatter(self) -> Scatter:
        assert self._scatter is not None
        return self._scatter

    def why_empty(self, analysis: Analysis) -> str:
        return "" if analysis.entities else "No characters, places or things were found."

    def prepare(self) -> None:
        if self._scatter is None or not self._scatter.fits(self.analysis):
            self._scatter = Scatter(self.axis)
        self._choose_rows()
        self.set_legend(self.keys())

    def clear(self) -> None:
        super().clear()
        self.rows, self._scatter = [], None
        self._lingering.clear()

    def show_chosen(self, selection: Selection, is_new: bool) -> None:
        if is_new:
            self.reveal_selected_rows()

    def row_count(self) -> int:
        return len(self.rows)

    def selected_rows(self) -> list[int]:
        known = self.analysis.entity_index
        chosen = {known.get(entity) for entity in self.session.selection.entities}
        return [row for row, entity in enumerate(self.rows) if entity in chosen] if chosen else []

    def keys(self) -> list[Key]:
        keys = painting.row_keys(self.analysis, self.rows, self.theme)
        if self.is_figure:
            keys += painting.figure_keys(self.scale, self.theme)
        elif self.strip.set_by_hand or painting.tracked_by_hand(self.analysis):
            keys.append(by_hand_key(self.theme))
        return keys + activity_keys(self.analysis.activity, self.theme)

    def header_height(self) -> int:
        if self.is_figure and self.view.height() >= 2 * FIGURE_HEADER:
            return FIGURE_HEADER
        return min(max(round(self.view.height() * HEADER_SHARE), LOWEST_HEADER), HIGHEST_HEADER)

    def names_width(self) -> float:
        names = (self.analysis.entities[entity].name for entity in self.rows[: 2 * FIGURE_ROWS])
        return max(map(paint.text_width, names), default=0) + BESIDE_NAME

    def figure_height(self) -> int:
        return self.height_for(min(max(len(self.rows), 4), FIGURE_ROWS), FIGURE_ROW)

    def compose_figure(self, original: Self | None) -> None:
        if original is None and self.analysis.tracked:
            self.subset.choose(Subset.GLOSSARY)
        super().compose_figure(original)

    def paint_track(self, painter: QPainter) -> None:
        theme, scale, area = self.theme, self.scale, self.rows_area
        self.paint_grounds(painter)
        if line := find_line(self.analysis, self.session.selection.line):
            self.shade_scenes(painter, line.scenes, area, paint.faded(line.colour, 0.14))
        self._activity.paint(painter, theme)
        self.strip.paint(painter)
        cuts = self.axis.edges[scale.among(self.axis.edges)[1:]]
        if len(cuts) * ROOMY <= scale.width:
            xs = scale.xs(cuts).round() - 1
            paint.fill_rects(painter, theme.grid, xs, area.top(), 1, area.height())
        boxes = {self.rows[row]: self.row_box(row) for row in self.shown_rows}
        marked = not self.is_figure
        rows = painting.RowPainter(painter, self.analysis, self.scatter, scale, theme, marked)
        rows.paint(boxes, area)
        if not self.rows:
            nothing = "Nothing of this kind. Choose “All entities” above."
            paint.draw_text(painter, area, nothing, theme.muted, paint.CENTRE)

    def paint_selected(self, painter: QPainter, spans: Sequence[Span]) -> None:
        for span in spans[:MOST_RINGED]:
            rows = self.analysis.mentions.within(span.start, span.start + 1)
            for mention in range(rows.start, rows.stop):
                if self.analysis.annotation.span(mention) == span:
                    self._ring(painter, mention, self.theme.text)

    def paint_pointer(self, painter: QPainter, at: QPointF) -> None:
        super().paint_pointer(painter, at)
        theme = self.theme
        if (mention := self.mention_at(at)) is not None:
            self._ring(painter, mention, theme.accent)
        elif (row := self.row_at(at)) is not None and not self.cut_at(at):
            painter.fillRect(self.row_box(row), paint.faded(theme.muted, 0.12))

    def mention_at(self, at: QPointF) -> int | None:
        row, scale = self.row_at(at), self.scale
        if row is None or at.x() < scale.left - REACH:
            return None
        reach = REACH * scale.a_pixel
        return self.scatter.nearest(self.rows[row], scale.position(at.x()), reach)

    def point_of(self, mention: int) -> QPointF | None:
        """Where a mention is drawn, if it is in view."""
        entity = self.analysis.mentions.entity[mention]
        (middle,) = self.axis.middles(self.analysis.mentions.start[[mention]])
        row = next((row for row in self.shown_rows if self.rows[row] == entity), None)
        if row is None or not self.scale.low <= middle <= self.scale.high:
            return None
        return QPointF(self.scale.x(middle), self.row_box(row).center().y())

    def cut_at(self, at: QPointF) -> int | None:
        return super().cut_at(at) if self.mention_at(at) is None else None

    def hover(self, at: QPointF | None) -> None:
        super().hover(at)
        if at is None and self._lingering:
            self._lingering.clear()
            self.refresh()

    def tooltip_at(self, at: QPointF) -> Sequence[str]:
        if lines := super().tooltip_at(at):
            return lines
        if at.y() < self.strip.top:
            return tooltips.of_activity(self.axis, self._activity.peak_at(at.x()))
        if (mention := self.mention_at(at)) is not None:
            return tooltips.of_mention(self.analysis, mention)
        row = self.row_at(at)
        return () if row is None else tooltips.of_entity(self.analysis, self.rows[row])

    def menu_at(self, at: QPointF) -> Menu | None:
        if (row := self.row_at(at)) is None:
            return super().menu_at(at)
        menu, selected = Menu(self.session, self), self.session.selection.entities
        entity = self.analysis.entities[self.rows[row]]
        add_entity_edits(menu, selected if entity.id in selected else [entity.id])
        if not self.on_names(at):
            menu.addSeparator()
            self.strip.add_items(menu, at)
            scene = self.scene_under(at)
            add_scene_edits(menu.sub(wording.scene_run(self.analysis, scene, scene)), [scene])
        return menu

    def keyboard_point(self) -> QPointF:
        rows = [row for row in self.selected_rows() if row in self.shown_rows]
        y = self.row_box(rows[0]).center().y() if rows else self.strip.top + 1
        return QPointF(super().keyboard_point().x(), y)

    def click(self, at: QPointF, modifiers: Modifiers) -> None:
        if (row := self.row_at(at)) is None:
            peak = self._activity.peak_at(at.x()) if at.y() < self.strip.top else None
            super().click(QPointF(self.scale.x(peak.position), at.y()) if peak else at, modifiers)
        elif (mention := self.mention_at(at)) is not None:
            self._select_mention(mention)
        elif modifiers & CONTROL:
            ids = self.session.selection.entities ^ {self._id(row)}
            self.session.select(Selection(entities=ids))
        elif not self.cut_at(at):
            self.track_rows([row], not self.is_tracked(row))
            ids = frozenset([self._id(row)])
            self.session.select(replace(self.session.selection, entities=ids))

    def drag_across_rows(self, at: QPointF, row: int) -> Drag | None:
        return Sweep(self, at, row)

    def key(self, event: QKeyEvent) -> bool:
        rows = self.selected_rows()
        if (by := ROW_STEPS.get(event.key())) and self.rows:
            row = self.row_after(by, len(self.rows))
            self.session.select(Selection(entities=frozenset([self._id(row)])))
        elif event.key() == Qt.Key.Key_Space and rows:
            self.track_rows(rows, not self.is_tracked(rows[0]))
        else:
            return super().key(event)
        return True

    def step(self, by: int, extend: bool) -> None:
        """Go from mention to mention of the selected entity; with none, from scene to scene."""
        if not (rows := self.selected_rows()):
            super().step(by, extend)
            return
        mentions, _ = self.scatter.of(self.rows[rows[0]])
        if spans := self.session.selection.spans:
            mentions = mentions[(self.analysis.mentions.start[mentions] - spans[0].start) * by > 0]
        if len(mentions):
            self._select_mention(int(mentions[::by][0]))

    def is_tracked(self, row: int) -> bool:
        """As the user last said, which the analysis may not show yet."""
        entries = self.session.project.state.glossary if self.session.project else ()
        said = next((entry.tracked for entry in entries if entry.id == self._id(row)), None)
        return self.rows[row] in self.analysis.tracked if said is None else said

    def track_rows(self, rows: Sequence[int], tracked: bool) -> None:
        ids = [self._id(row) for row in rows]
        if self.subset.value is Subset.GLOSSARY:
            self._lingering.update(ids)
        self.session.apply(edits.track(*ids, tracked=tracked))

    @property
    def _activity(self) -> ActivityRow:
        return ActivityRow(self.analysis.activity, self.scale, self.strip.top)

    def _id(self, row: int) -> str:
        return self.analysis.entities[self.rows[row]].id

    def _select_mention(self, mention: int) -> None:
        entity = self.analysis.entities[self.analysis.mentions.entity[mention]]
        span = self.analysis.annotation.span(mention)
        self.session.select(Selection(frozenset([entity.id]), (span,)))

    def _ring(self, painter: QPainter, mention: int, colour: str) -> None:
        if (point := self.point_of(mention)) is not None:
            paint.draw_ring(painter, point, colour)

    def _choose_rows(self) -> None:
        subset, order = self.subset.value, self.order.value
        self.rows = choose_rows(
            self.analysis, self.scatter, subset, order, self.part, self._lingering
        )

    def _rank_again(self) -> None:
        if self._scatter and self.order.value is Order.IN_VIEW:
            self._choose_rows()
