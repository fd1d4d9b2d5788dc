"""The flow pane: what is in view, and what the pointer and the keyboard do to it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QMenu

from narrviz.gui.charts import paint
from narrviz.gui.charts.controls import Choice, Toggle
from narrviz.gui.charts.input import Modifiers
from narrviz.gui.charts.pane import ChartPane
from narrviz.gui.facts import find_line, scene_span, scenes_in
from narrviz.gui.menus import entity_menu, scene_menu
from narrviz.gui.panes.flow import margins, threads, tooltips
from narrviz.gui.panes.flow.overview import Overview
from narrviz.gui.panes.flow.sheet import SUMMARIES_FROM, Graph, Sheet, matched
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
WHOLE = (0.0, 1.0)
WIDEST_COLUMN = 700
STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
THREAD_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class FlowPane(ChartPane):
    name = "flow"
    title = "Flow graph"
    help = "Who meets whom, and when? Point at a thread to follow it; zoom in for summaries."
    figure_size = (1400, 460)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.stretch = WHOLE  # in view, as shares of the vertices
        self.pointed: str | None = None  # the id of the entity under the pointer
        self._analysis: Analysis | None = None
        self._graphs: list[Graph] = []
        self._drawn_from: tuple[object, ...] = ()
        self._sheet: Sheet | None = None
        self._sheet_of: tuple[object, ...] = ()
        self._revealed: tuple[Span, ...] = ()
        self.overview = self.add_control(Overview())
        self.followed = self.add_control(
            Choice("Threads", FOLLOWED, "Which entities have a thread")
        )
        tip = "Mark braids, parallels, breaks, convergent points and ends"
        self.structures = self.add_control(Toggle("Structures", tip, True))
        self.view.add_layer(self._paint, 1)
        self._highlights = self.view.add_layer(self._paint_highlights, 2, keep=False)
        self.overview.pointed.connect(self._centre)
        session.project_changed.connect(self.reset_view)

    def why_empty(self, analysis: Analysis) -> str:
        if any(vertex.entities for vertex in analysis.flow.vertices):
            return ""
        return "No entity is tracked, so nothing links the scenes. Track some in the glossary."

    def clear(self) -> None:
        self._analysis = self._sheet = None
        self._graphs, self._drawn_from = [], ()
        self.overview.follow(None, self.session.theme)

    def draw(self, analysis: Analysis) -> None:
        self._analysis, self._sheet = analysis, None
        reference, kinds = self.session.reference, self.followed.value
        sources = (analysis.flow, analysis.entities, analysis.document, reference, kinds)
        if sources != self._drawn_from:
            self._drawn_from = sources
            self._graphs = [Graph(analysis, analysis.flow, analysis.entities, kinds)]
            if reference and any(vertex.entities for vertex in reference.flow.vertices):
                entities = matched(reference.entities, analysis)
                self._graphs.append(Graph(analysis, reference.flow, entities, kinds))
        self._show(*self.stretch)
        self.set_legend(
            margins.keys(self._graphs[0], self.structures.isChecked(), self.session.theme)
        )

    @property
    def sheet(self) -> Sheet:
        """The geometry of what is in view. Only a pane that is not empty has one."""
        assert self._analysis is not None
        size = (self.view.width(), self.view.height())
        if self._sheet is None or self._sheet_of != (size, self.stretch):
            first, last = (share * len(self._analysis.flow.vertices) for share in self.stretch)
            marked = self.structures.isChecked()
            self._sheet = Sheet(self._analysis, self._graphs, (first, last), size, marked)
            self._sheet_of = (size, self.stretch)
            self.overview.follow(self._sheet, self.session.theme)
        return self._sheet

    # Painting.

    def _paint(self, painter: QPainter) -> None:
        if self._analysis is None:
            return
        sheet, theme = self.sheet, self.session.theme
        margins.draw_density(painter, sheet, theme)
        margins.draw_structures(painter, sheet, theme)
        margins.draw_captions(painter, sheet, theme)
        for drawing in sheet.drawings:
            threads.draw_graph(painter, drawing, theme)
        with paint.clipped(painter, threads.rect(sheet.picture.box)):
            threads.draw_events(painter, sheet, theme)
        for drawing in sheet.drawings:
            threads.draw_names(painter, drawing, theme)

    def _paint_highlights(self, painter: QPainter) -> None:
        if self._analysis is None:
            return
        sheet, theme, selection = self.sheet, self.session.theme, self.session.selection
        ids = selection.entities | {self.pointed}
        for drawing in sheet.drawings:
            if lit := {e for e in drawing.graph.visits if drawing.graph.entities[e].id in ids}:
                threads.draw_lit(painter, sheet, drawing, lit, theme)
        if line := find_line(sheet.analysis, selection.line):
            spans = [scene_span(sheet.analysis, scene) for scene in line.scenes]
            margins.shade(painter, sheet, spans, line.colour)
        margins.shade(painter, sheet, selection.spans, theme.accent)

    # What is in view.

    def _show(self, first: float, last: float) -> None:
        if self._analysis:
            narrowest = self.view.width() / WIDEST_COLUMN / len(self._analysis.flow.vertices)
            width = min(max(last - first, narrowest), 1.0)
            first = min(max((first + last - width) / 2, 0.0), 1.0 - width)
            self.stretch = (first, first + width)
            self.view.repaint_layers()

    def _centre(self, share: float) -> None:
        half = (self.stretch[1] - self.stretch[0]) / 2
        self._show(share - half, share + half)

    def _close_in(self, run: range) -> None:
        """Frame some vertices; a single one from near enough to read its summary."""
        axis, count = self.sheet.axis, len(self.sheet.graph.density)
        half = max(len(run) * 0.6, (axis.right - axis.left) / (1.5 * SUMMARIES_FROM) / 2)
        middle = (run.start + run.stop) / 2
        self._show((middle - half) / count, (middle + half) / count)

    def zoom(self, factor: float, at: QPointF) -> None:
        first, last = self.stretch
        factor = min(factor, max(WIDEST_COLUMN / self.sheet.axis.scale, 1))
        fixed = self.sheet.axis.at(at.x()) / len(self.sheet.graph.density)
        self._show(fixed + (first - fixed) / factor, fixed + (last - fixed) / factor)

    def pan(self, by: QPointF) -> None:
        shift = by.x() / self.sheet.axis.scale / len(self.sheet.graph.density)
        self._show(self.stretch[0] - shift, self.stretch[1] - shift)

    def reset_view(self) -> None:
        self.stretch = WHOLE
        self.view.repaint_layers()

    def compose_figure(self, original: Self | None) -> None:
        self._show(*(original.stretch if original else WHOLE))

    def show_selection(self, selection: Selection) -> None:
        if selection.spans and selection.spans != self._revealed:
            run, count = self._graphs[0].run(selection.spans[0]), len(self._graphs[0].density)
            if run.stop <= self.stretch[0] * count or run.start >= self.stretch[1] * count:
                self._centre((run.start + 0.5) / count)
        self._revealed = selection.spans
        self._highlights.update()

    # The pointer and the keyboard.

    def hover(self, at: QPointF | None) -> None:
        thread = self.sheet.thread_at(at.x(), at.y()) if at is not None and self._analysis else None
        if (pointed := thread and thread.id) != self.pointed:
            self.pointed = pointed
            self._highlights.update()

    def click(self, at: QPointF, modifiers: Modifiers) -> None:
        target, old = self.sheet.selection_at(at.x(), at.y()), self.session.selection
        if modifiers & Qt.KeyboardModifier.ControlModifier:
            spans = tuple(dict.fromkeys(target.spans + old.spans))
            target = Selection(target.entities ^ old.entities, spans, old.line)
        self.session.select(target)

    def double_click(self, at: QPointF) -> None:
        if spans := self.sheet.selection_at(at.x(), at.y()).spans:
            self._close_in(self._graphs[0].run(spans[0]))
        else:
            self.reset_view()

    def tooltip_at(self, at: QPointF) -> list[str]:
        return tooltips.at(self.sheet, at.x(), at.y())

    def menu_at(self, at: QPointF) -> QMenu | None:
        target = self.sheet.selection_at(at.x(), at.y())
        if target.entities & self.sheet.analysis.entity_index.keys():
            return entity_menu(self.session, target.entities, self)
        if target.spans:
            return scene_menu(self.session, scenes_in(self.sheet.analysis, target.spans), self)
        return None

    def keyboard_point(self) -> QPointF:
        """Under the selected column if it is in view, and otherwise under the middle one."""
        axis, spans = self.sheet.axis, self.session.selection.spans
        at = self._graphs[0].run(spans[0]).start + 0.5 if spans else -1
        at = at if axis.first <= at <= axis.last else (axis.first + axis.last) / 2
        return QPointF(float(axis.pixels(at)), self.sheet.captions.top + 2)

    def key(self, event: QKeyEvent) -> bool:
        sheet, selection, key = self.sheet, self.session.selection, event.key()
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        level, slot = sheet.picture.level, sheet.picture.slot_at(self.keyboard_point().x())
        if key in STEPS and not shift:
            number = min(max(slot.number + STEPS[key] * bool(selection.spans), 0), len(level) - 1)
            self.session.select(Selection(spans=(sheet.graph.span(level.run(number)),)))
        elif key in THREAD_STEPS and slot.column.rows:
            ids = [sheet.graph.entities[e].id for e in slot.column.rows][:: THREAD_STEPS[key]]
            chosen = next((i for i, one in enumerate(ids) if one in selection.entities), -1)
            self.session.select(
                Selection(frozenset([ids[(chosen + 1) % len(ids)]]), selection.spans)
            )
        elif key == Qt.Key.Key_S and sheet.structures:
            self._step_structure(-1 if shift else 1)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._close_in(
                self._graphs[0].run(selection.spans[0])
                if selection.spans
                else level.run(slot.number)
            )
        else:
            return super().key(event)
        return True

    def _step_structure(self, step: int) -> None:
        sheet, selected = self.sheet, self.session.selection.spans[:1]
        found = {sheet.graph.span(s.run): s for s in sheet.structures}
        spans = list(found)[::step]
        further = (
            s for s in spans if selected and (s > selected[0] if step > 0 else s < selected[0])
        )
        span = next(further, spans[0])
        self.session.select(Selection(spans=(span,)))
        self.show_tooltip(self.keyboard_point(), tooltips.of_structure(self.sheet, found[span]))
