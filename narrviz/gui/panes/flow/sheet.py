"""What the flow pane shows and where: everything that is worked out before painting."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from narrviz.gui.charts.geometry import Box, Scale
from narrviz.gui.charts.paint import SMALL, text_width
from narrviz.gui.panes.flow.graph import Graph
from narrviz.gui.panes.flow.labels import Label, place_labels
from narrviz.gui.panes.flow.picture import Picture
from narrviz.gui.wording import scene_run
from narrviz.model.document import Span
from narrviz.model.flow import Structure
from narrviz.model.pages import page_at
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

TALL = 300  # a pane from this height on has room for longer summaries
DENSITY_SHARE, TALLEST_DENSITY = 0.11, 56
LONGEST_NAME = 130  # pixels
LINE = 13  # of lettering
TITLES_FROM, SUMMARIES_FROM = 70, 140  # a column's width
EVENTS_FROM = 50  # a node's width
REACH = 4  # pixels from an event within which the pointer is on it
STRUCTURE_EVERY = 240  # pixels of the whole graph's width for each one of a shape that is marked


class Thread(NamedTuple):
    graph: Graph
    entity: int

    @property
    def id(self) -> str:
        return self.graph.entities[self.entity].id


@dataclass
class Drawing:
    graph: Graph
    picture: Picture

    @cached_property
    def labels(self) -> list[Label]:
        names = {entity: self.graph.names[entity] for entity in self.picture.threads}
        widths = {entity: text_width(name, size=SMALL) for entity, name in names.items()}
        return place_labels(self.picture, {e: min(w, LONGEST_NAME) + 4 for e, w in widths.items()})


class Event(NamedTuple):
    """A mention on its entity's thread, inside a node that is wide enough to show it."""

    x: float
    y: float
    mention: int


class Sheet:
    """From the top: structures, the graph, the reference's if there is one, captions, density."""

    def __init__(
        self,
        analysis: Analysis,
        graphs: Sequence[Graph],
        scale: Scale,
        height: float,
        structures: bool,
    ) -> None:
        self.analysis, self.graph, self.scale = analysis, graphs[0], scale
        ranks = scale.unit * len(self.graph.flow.vertices) / STRUCTURE_EVERY if structures else 0
        self.structures = [s for s in self.graph.flow.structures if s.rank < ranks]
        self.band = self._box(0, LINE + 1 if structures else 2)
        self.density = self._box(height - min(height * DENSITY_SHARE, TALLEST_DENSITY), height - 1)
        self.summary_lines = 0 if scale.unit < SUMMARIES_FROM else 2 if height < TALL else 4
        lines = 1 + self.summary_lines
        self.captions = self._box(self.density.top - lines * LINE, self.density.top)
        tops = np.linspace(self.band.bottom, self.captions.top, len(graphs) + 1).tolist()
        self.drawings = [
            Drawing(graph, graph.picture(scale, self._box(top, bottom), graph is self.graph))
            for graph, top, bottom in zip(graphs, tops, tops[1:], strict=False)
        ]
        self.picture = self.drawings[0].picture

    def _box(self, top: float, bottom: float) -> Box:
        return Box(self.scale.left, round(top), self.scale.right, round(bottom))

    def drawing_at(self, y: float) -> Drawing | None:
        boxes = ((drawing, drawing.picture.box) for drawing in self.drawings)
        return next((drawing for drawing, box in boxes if box.top <= y <= box.bottom), None)

    def thread_at(self, x: float, y: float) -> Thread | None:
        """The thread under a point, or the one that is named there."""
        if (drawing := self.drawing_at(y)) is None:
            return None
        entity = next((label.entity for label in drawing.labels if label.box.holds(x, y, 1)), None)
        if entity is None and x >= self.scale.left:
            entity = drawing.picture.thread_at(x, y)
        return None if entity is None else Thread(drawing.graph, entity)

    def extent(self, structure: Structure) -> tuple[float, float]:
        """From the middle of its first vertex to the middle of its last, in pixels."""
        start, end = self.scale.xs([structure.first + 0.5, structure.last + 0.5]).tolist()
        return start, end

    def structure_at(self, x: float, y: float) -> Structure | None:
        """The shortest structure that is marked at a point."""
        extents = ((self.extent(structure), structure) for structure in self.structures)
        near = [(end - start, s) for (start, end), s in extents if start - 12 <= x <= end + 6]
        return min(near)[1] if near and self.band.holds(x, y) else None

    @cached_property
    def events(self) -> list[Event]:
        mentions, found = self.analysis.mentions, []
        for slot in self.picture.slots:
            if slot.right - slot.left >= EVENTS_FROM:
                vertex = self.graph.flow.vertices[slot.number]
                rows = mentions.within(vertex.start, vertex.end)
                way = (mentions.start[rows] - vertex.start) / (vertex.end - vertex.start)
                xs = (slot.left + 6 + way * (slot.right - slot.left - 12)).round()
                spots = zip(xs.tolist(), mentions.entity[rows].tolist(), strict=True)
                distinct = {spot: row for row, spot in enumerate(spots, rows.start)}
                found += [
                    Event(x, self.picture.y(slot, entity), row)
                    for (x, entity), row in distinct.items()
                    if entity in slot.column.rows
                ]
        return found

    def event_at(self, x: float, y: float) -> Span | None:
        """The sentence of the event that is marked at a point."""
        near = [event for event in self.events if max(abs(event.x - x), abs(event.y - y)) < REACH]
        if not near:
            return None
        annotation = self.analysis.annotation
        mention = annotation.span(min(near, key=lambda event: abs(event.x - x)).mention)
        sentences = annotation.sentences
        holding = sentences[(sentences[:, 0] <= mention.start) & (mention.start < sentences[:, 1])]
        return Span(*holding[0].tolist()) if len(holding) else mention

    def on_node(self, x: float, y: float) -> bool:
        return x >= self.scale.left and any(d.picture.node_at(x, y) for d in self.drawings)

    def selection_at(self, x: float, y: float) -> Selection:
        """What a click at a point selects."""
        if structure := self.structure_at(x, y):
            return Selection(spans=(self.graph.span(structure.run),))
        if event := self.event_at(x, y):
            return Selection(spans=(event,))
        if self.on_node(x, y) or (y > self.captions.top and x >= self.scale.left):
            drawing = self.drawing_at(y) or self.drawings[0]
            return Selection(spans=(drawing.graph.span(drawing.picture.run_at(x)),))
        thread = self.thread_at(x, y)
        return Selection(entities=frozenset([thread.id] if thread else []))

    def scene_numbers(self, span: Span) -> str:
        at = self.analysis.scene_at
        return scene_run(self.analysis, at(span.start), at(span.end - 1))

    def caption(self, column: int) -> str:
        """A column's title or, from afar, its first scene's number and any printed page."""
        level, document = self.picture.level, self.analysis.document
        if level.titles:
            return level.titles[column]
        start = level.vertices[level.bounds[column]].start
        scene = self.analysis.scene_at(start)
        if level.finest and self.scale.unit >= TITLES_FROM:
            return self.analysis.scenes[scene].title or scene_run(self.analysis, scene, scene)
        page = f", p. {page_at(document, start)}" if document.pages else ""
        return scene_run(self.analysis, scene, scene) + page
