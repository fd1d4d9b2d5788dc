"""The flow pane: what is in view, and what the pointer and the keyboard do to it."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from narrviz.gui.charts import paint
from narrviz.gui.charts.controls import Choice, Toggle
from narrviz.gui.charts.geometry import Stretch
from narrviz.gui.charts.input import CONTROL, ENTER, ROW_STEPS, SHIFT, STEPS, Modifiers
from narrviz.gui.charts.stretch import StretchPane
from narrviz.gui.facts import find_line, scene_span, scenes_in
from narrviz.gui.menus import Menu, entity_menu, scene_menu
from narrviz.gui.panes.flow import margins, threads, tooltips
from narrviz.gui.panes.flow.graph import Graph, matched
from narrviz.gui.panes.flow.overview import Overview
from narrviz.gui.panes.flow.sheet import SUMMARIES_FROM, Sheet
from narrviz.gui.session import Session
from narrviz.model.document import Span
from narrviz.model.entities import EntityType
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

FOLLOWED = {
    (EntityType.ACTOR,): "Characters",
    (EntityType.ACTOR, EntityType.OBJECT): "Characters and objects",
    tuple(EntityType): "All entities",
}
WIDEST_COLUMN = 700
LEFT, WIDE_LEFT, RIGHT = 78, 110, 8  # margins
WIDE = 1100  # a pane from this width on has the wide margin


class FlowPane(StretchPane):
    name = "flow"
    title = "Flow graph"
    help = "Who meets whom, and when? Point at a thread to follow it; zoom in for summaries."
    figure_size = (1400, 460)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._graphs: list[Graph] = []
        self._drawn_from: tuple[object, ...] = ()
        self._sheet: Sheet | None = None
        self._revealed: tuple[Span, ...] = ()
        self.overview = self.add_control(Overview())
        self.followed = self.add_control(
            Choice("Threads", FOLLOWED, "Which entities have a thread")
        )
        tip = "Mark braids, parallels, breaks, convergent points and ends"
        self.structures = self.add_control(Toggle("Structures", tip, True))
        self.overview.pointed.connect(self._centre)

    def why_empty(self, analysis: Analysis) -> str:
        if any(vertex.entities for vertex in analysis.flow.vertices):
            return ""
        return "No entity is tracked, so nothing links the scenes. Track some in the glossary."

    def clear(self) -> None:
        super().clear()
        self._graphs, self._drawn_from, self._sheet = [], (), None
        self.overview.follow(None, self.theme)
        self.reset_view()

    def prepare(self) -> None:
        analysis, reference, kinds = self.analysis, self.session.reference, self.followed.value
        sources = (analysis.flow, analysis.entities, analysis.document, reference, kinds)
        if sources != self._drawn_from:
            self._drawn_from = sources
            if self.part:  # keep to the same share of the vertices, which may be more or fewer
                growth = len(analysis.flow.vertices) / self.length
                self.set_part(Stretch(self.part.low * growth, self.part.high * growth))
            self._graphs = [Graph(analysis, analysis.flow, analysis.entities, kinds)]
            if reference and any(vertex.entities for vertex in reference.flow.vertices):
                entities = matched(reference.entities, analysis)
                self._graphs.append(Graph(analysis, reference.flow, entities, kinds))
        self.set_legend(margins.keys(self.graph, self.structures.isChecked(), self.theme))

    def lay_out(self) -> None:
        self.view.set_margins(LEFT if self.view.width() < WIDE else WIDE_LEFT, 0, RIGHT, 0)
        self.show_stretch(self.stretch)

    @property
    def graph(self) -> Graph:
        return self._graphs[0]

    @property
    def length(self) -> float:
        return len(self.graph.flow.vertices)

    @property
    def shortest(self) -> float:
        return self.view.area.width() / WIDEST_COLUMN

    def set_part(self, part: Stretch | None) -> None:
        super().set_part(part)
        self._sheet = None

    @property
    def sheet(self) -> Sheet:
        """The geometry of what is in view, worked out when it is first needed."""
        if self._sheet is None:
            height, marked = self.view.height(), self.structures.isChecked()
            self._sheet = Sheet(self.analysis, self._graphs, self.scale, height, marked)
            self.overview.follow(self._sheet, self.theme)
        return self._sheet

    def paint_chart(self, painter: QPainter) -> None:
        sheet, theme = self.sheet, self.theme
        margins.draw_density(painter, sheet, theme)
        margins.draw_structures(painter, sheet, theme)
        margins.draw_captions(painter, sheet, theme)
        for drawing in sheet.drawings:
            threads.draw_graph(painter, drawing, theme)
        with paint.clipped(painter, paint.rect(sheet.picture.box)):
            threads.draw_events(painter, sheet, theme)
        for drawing in sheet.drawings:
            threads.draw_names(painter, drawing, theme)

    def paint_overlay(self, painter: QPainter) -> None:
        sheet, theme, selection = self.sheet, self.theme, self.session.selection
        at = self.pointer
        pointed = None if at is None else sheet.thread_at(at.x(), at.y())
        ids = selection.entities | {pointed.id} if pointed else selection.entities
        for drawing in sheet.drawings:
            if lit := {e for e in drawing.graph.visits if drawing.graph.entities[e].id in ids}:
                threads.draw_lit(painter, sheet, drawing, lit, theme)
        if line := find_line(sheet.analysis, selection.line):
            spans = [scene_span(sheet.analysis, scene) for scene in line.scenes]
            margins.shade(painter, sheet, spans, line.colour)
        margins.shade(painter, sheet, selection.spans, theme.accent)

    def show_selection(self, selection: Selection) -> None:
        super().show_selection(selection)
        if selection.spans and selection.spans != self._revealed:
            run = self.graph.run(selection.spans[0])
            self.reveal(run.start, run.stop)
        self._revealed = selection.spans

    def _centre(self, share: float) -> None:
        self.show_stretch(Stretch.around(share * self.length, self.stretch.length))

    def _close_in(self, run: range) -> None:
        """Frame some vertices; a single one from near enough to read its summary."""
        readable = self.scale.width / (1.5 * SUMMARIES_FROM)
        self.show_stretch(Stretch.around((run.start + run.stop) / 2, max(1.2 * len(run), readable)))

    def click(self, at: QPointF, modifiers: Modifiers) -> None:
        target, old = self.sheet.selection_at(at.x(), at.y()), self.session.selection
        if modifiers & CONTROL:
            spans = tuple(dict.fromkeys(target.spans + old.spans))
            target = Selection(target.entities ^ old.entities, spans, old.line)
        self.session.select(target)

    def double_click(self, at: QPointF) -> None:
        if spans := self.sheet.selection_at(at.x(), at.y()).spans:
            self._close_in(self.graph.run(spans[0]))
        else:
            self.reset_view()

    def tooltip_at(self, at: QPointF) -> list[str]:
        return tooltips.at(self.sheet, at.x(), at.y())

    def menu_at(self, at: QPointF) -> Menu | None:
        target = self.sheet.selection_at(at.x(), at.y())
        if target.entities & self.analysis.entity_index.keys():
            return entity_menu(self.session, target.entities, self)
        if target.spans:
            return scene_menu(self.session, scenes_in(self.analysis, target.spans), self)
        return None

    def keyboard_point(self) -> QPointF:
        """Under the selected column if it is in view, and otherwise under the middle one."""
        shown, spans = self.stretch, self.session.selection.spans
        at = self.graph.run(spans[0]).start + 0.5 if spans else shown.middle
        x = self.scale.x(at if shown.low <= at <= shown.high else shown.middle)
        return QPointF(x, self.sheet.captions.top + 2)

    def key(self, event: QKeyEvent) -> bool:
        key, modifiers, spans = event.key(), event.modifiers(), self.session.selection.spans
        picture, x = self.sheet.picture, self.keyboard_point().x()
        if key in STEPS and not modifiers & (SHIFT | CONTROL):
            self._step_column(picture.slot_at(x).number + (STEPS[key] if spans else 0))
        elif key in ROW_STEPS:
            self._step_thread(list(picture.slot_at(x).column.rows)[:: ROW_STEPS[key]])
        elif key == Qt.Key.Key_S and self.sheet.structures:
            self._step_structure(-1 if modifiers & SHIFT else 1)
        elif key in ENTER:
            self._close_in(self.graph.run(spans[0]) if spans else picture.run_at(x))
        else:
            return super().key(event)
        return True

    def _step_column(self, column: int) -> None:
        level = self.sheet.picture.level
        run = level.run(min(max(column, 0), len(level) - 1))
        self.session.select(Selection(spans=(self.graph.span(run),)))

    def _step_thread(self, entities: list[int]) -> None:
        """Select the entity that follows the selected one, and after the last the first."""
        selection, ids = self.session.selection, [self.graph.entities[e].id for e in entities]
        chosen = next((row for row, id_ in enumerate(ids) if id_ in selection.entities), -1)
        if ids:
            following = ids[(chosen + 1) % len(ids)]
            self.session.select(Selection(frozenset([following]), selection.spans))

    def _step_structure(self, step: int) -> None:
        """Select the next or previous structure, and after the last the first."""
        found = {self.graph.span(structure.run): structure for structure in self.sheet.structures}
        spans, selected = sorted(found)[::step], self.session.selection.spans[:1]
        beyond = operator.gt if step > 0 else operator.lt
        span = next((s for s in spans if selected and beyond(s, selected[0])), spans[0])
        self.session.select(Selection(spans=(span,)))
        self.show_tooltip(self.keyboard_point(), tooltips.of_structure(self.sheet, found[span]))
