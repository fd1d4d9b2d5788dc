"""The timeline's pane: what the pointer and the keyboard do to the lanes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from narrviz import edits
from narrviz.gui import wording
from narrviz.gui.charts import paint
from narrviz.gui.charts.controls import Choice
from narrviz.gui.charts.input import ALT, ROW_STEPS, Drag, Modifiers
from narrviz.gui.charts.legend import Key, by_hand_key
from narrviz.gui.charts.rows import RowsPane
from narrviz.gui.menus import Menu, line_menu
from narrviz.gui.panes.timeline import chapters, painting
from narrviz.gui.panes.timeline.drag import SceneDrag
from narrviz.gui.panes.timeline.lanes import (
    Colouring,
    Lane,
    Stripes,
    build_lanes,
    lit_scenes,
    stripes,
)
from narrviz.gui.session import Session
from narrviz.model.document import Division, Span
from narrviz.model.selection import Selection

FIGURE_LANE = 34
MOST_SLIVERS = 50  # the outlines of more would run together
REACH = 6  # pixels from a block within which the pointer is on it
STRAY = "A stray: too short and doubtful to count for the longest absence."
BESIDE_NAME = 56  # pixels, for a lane's mark and share


class TimelinePane(RowsPane):
    name = "timeline"
    title = "Timeline"
    help = "Which story line is on, and when does one vanish? Drag a scene to another lane."
    row_heights = (10, 220)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.lanes: list[Lane] = []
        self._stripes: Stripes | None = None
        self._chapters: chapters.Chapters | None = None
        self._lit = np.ones(0, bool)
        options = {colouring: colouring.value for colouring in Colouring}
        self.colouring = self.add_control(Choice("Colour", options, "What colour stands for"))

    def prepare(self) -> None:
        if self._chapters is None or self._chapters.document is not self.analysis.document:
            self._chapters = chapters.Chapters(self.analysis.document)
        self.lanes = build_lanes(self.axis, self.session.reference, pins=not self.is_figure)
        self._stripes = stripes(self.axis, self.colouring.value)
        self.set_legend(self.keys())

    def clear(self) -> None:
        super().clear()
        self.lanes, self._chapters = [], None

    def show_chosen(self, selection: Selection, is_new: bool) -> None:
        self._lit = lit_scenes(self.analysis, selection)
        if is_new:
            self.reveal_selected_rows()

    def row_count(self) -> int:
        return len(self.lanes)

    def selected_rows(self) -> list[int]:
        lines, chosen = self.analysis.plot.lines, self.session.selection.line
        return [row for row, line in enumerate(lines) if line.id == chosen]

    def keys(self) -> list[Key]:
        keys = painting.lane_keys(self.lanes, self._stripes, self.theme)
        if self.strip.set_by_hand or any(len(lane.pinned) for lane in self.lanes):
            keys.append(by_hand_key(self.theme))
        return keys

    def header_height(self) -> int:
        return chapters.HEIGHT if self._chapters and self._chapters.levels else 1

    def names_width(self) -> float:
        return max(paint.text_width(lane.line.name, bold=True) for lane in self.lanes) + BESIDE_NAME

    def figure_height(self) -> int:
        return self.height_for(len(self.lanes), FIGURE_LANE)

    def paint_track(self, painter: QPainter) -> None:
        theme, scale = self.theme, self.scale
        self.paint_grounds(painter)
        if self._chapters and self._chapters.levels:
            self._chapters.paint(painter, scale, self.view.area.bottom(), theme)
        self.strip.paint(painter)
        lanes = painting.LanePainter(painter, self.axis, scale, theme, self._stripes, self._lit)
        for row, ground in self.row_grounds().items():
            box = self.row_box(row)
            lanes.paint(self.lanes[row], box, ground)
            if row == len(self.analysis.plot.lines):  # the first of the reference's
                paint.fill_rects(painter, theme.muted, 0, box.top(), box.width(), 1)

    def paint_selected(self, painter: QPainter, spans: Sequence[Span]) -> None:
        self.outline(painter, self.axis.scenes_within(spans), self.theme.text)

    def paint_pointer(self, painter: QPainter, at: QPointF) -> None:
        super().paint_pointer(painter, at)
        if not self.cut_at(at) and (scene := self.block_at(at)) is not None:
            self.outline(painter, [scene], self.theme.muted)

    def outline(
        self, painter: QPainter, scenes: Sequence[int], colour: str, lane: int | None = None
    ) -> None:
        """Frame scenes in their own lanes, or in one."""
        shown = self.scale.among(self.axis.edges, scenes)
        lefts, widths = self.scale.parted(self.axis.edges, shown)
        assignments = self.analysis.plot.assignments
        with paint.clipped(painter, self.rows_area):
            painter.setPen(paint.pen(colour))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for scene, x, width in zip(shown, lefts, widths, strict=True):
                row = assignments[scene].line if lane is None else lane
                if row in self.shown_rows and (width > 1 or len(shown) <= MOST_SLIVERS):
                    box = painting.block_box(self.row_box(row))
                    painter.drawRect(QRectF(x - 0.5, box.top() - 0.5, width + 1, box.height() + 1))

    def block_at(self, at: QPointF) -> int | None:
        """The scene whose block is under the pointer, or else the nearest within reach."""
        row = self.row_at(at)
        if row is None or self.on_names(at) or not self.lanes[row].ours:
            return None
        # By distance rather than by pixel, as a scene may be narrower than one.
        edges = self.axis.edges
        scenes = self.scale.among(edges, self.lanes[row].scenes)
        left, right = self.scale.xs(edges[scenes]), self.scale.xs(edges[scenes + 1])
        away = np.maximum(left - at.x(), at.x() - right)
        return int(scenes[away.argmin()]) if away.min(initial=np.inf) <= REACH else None

    def scene_meant(self, at: QPointF) -> int:
        block = self.block_at(at)
        return self.scene_under(at) if block is None else block

    def tooltip_at(self, at: QPointF) -> Sequence[str]:
        if lines := super().tooltip_at(at):
            return lines
        if divisions := self._divisions_at(at):
            return [" › ".join(division.title for division in divisions)]
        if (row := self.row_at(at)) is None:
            return ()
        lane = self.lanes[row]
        scene = self.scene_meant(at)
        if not self.on_names(at) and lane.ours and (scene in lane.scenes or scene in lane.touching):
            about = wording.scene_lines(self.analysis, scene)
            return [*about, STRAY] if scene in lane.line.strays else about
        about = wording.line_lines(self.analysis, lane.line)
        return about if lane.ours else [*about, "From the reference labels"]

    def menu_at(self, at: QPointF) -> Menu | None:
        if not self.on_names(at):
            return super().menu_at(at)
        row = self.row_at(at)
        line = self.lanes[row].line.id if row is not None and self.lanes[row].ours else ""
        return line_menu(self.session, line, self)

    def keyboard_point(self) -> QPointF:
        rows = self.selected_rows()
        if not rows or self.session.selection.spans:
            return super().keyboard_point()
        return QPointF(self.view.area.left() / 2, self.row_box(rows[0]).center().y())

    def click(self, at: QPointF, modifiers: Modifiers) -> None:
        row = self.row_at(at)
        if divisions := self._divisions_at(at):
            self.session.select(Selection(spans=(Span(*divisions[-1][:2]),)))
        elif row is not None and not self.lanes[row].ours:
            self._select_reference(self.lanes[row], at)
        elif row is not None and self.on_names(at):
            chosen = Selection(line=self.lanes[row].line.id)
            self.session.select(Selection() if chosen == self.session.selection else chosen)
        else:
            super().click(at, modifiers)

    def double_click(self, at: QPointF) -> None:
        if self._divisions_at(at) or self.block_at(at) is not None:
            self.zoom_to(self.session.selection.spans)
        else:
            super().double_click(at)

    def drag_across_rows(self, at: QPointF, row: int) -> Drag | None:
        scene = self.block_at(at)
        return None if scene is None else SceneDrag(self, at, self.scenes_with(scene))

    def key(self, event: QKeyEvent) -> bool:
        if not (by := ROW_STEPS.get(event.key())):
            return super().key(event)
        lines, spans = self.analysis.plot.lines, self.session.selection.spans
        if not event.modifiers() & ALT:
            self.session.select(Selection(line=lines[self.row_after(by, len(lines))].id))
        elif spans:
            scenes = self.scenes_with(first := self.analysis.scene_at(spans[0].start))
            if 0 <= (row := self.analysis.plot.assignments[first].line + by) < len(lines):
                self.move_scenes(scenes, row)
        return True

    def move_scenes(self, scenes: Sequence[int], row: int) -> None:
        analysis = self.analysis
        if any(analysis.plot.assignments[scene].line != row for scene in scenes):
            starts = [analysis.scenes[scene].start for scene in scenes]
            self.session.apply(edits.pin_scenes(starts, analysis.plot.lines[row].id))

    def _divisions_at(self, at: QPointF) -> list[Division]:
        if not self._chapters or at.y() >= self.strip.top or self.on_names(at):
            return []
        return self._chapters.at(self.scale, self.scale.position(at.x()))

    def _select_reference(self, lane: Lane, at: QPointF) -> None:
        """Select the reference's scene under the pointer, or from a lane's name all of its own."""
        assert self.session.reference
        under = lane.edges[1:-1].searchsorted([self.scale.position(at.x())], "right")
        chosen = lane.scenes if self.on_names(at) else under
        scenes = (self.session.reference.scenes[index] for index in chosen)
        self.session.select(Selection(spans=tuple(Span(s.start, s.end) for s in scenes)))
