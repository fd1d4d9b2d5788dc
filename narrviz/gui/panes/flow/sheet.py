"""What the flow pane shows and where: everything that is worked out before painting."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from narrviz.flow.levels import Ladder
from narrviz.flow.picture import Axis, Box, Picture, Slot, borders
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.document import Span
from narrviz.model.entities import Entity
from narrviz.model.flow import FlowGraph, Structure
from narrviz.model.selection import Selection
from narrviz.plot.wording import short_name

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

LEFT, WIDE_LEFT, RIGHT = 78, 110, 8  # margins
WIDE, TALL = 1100, 300  # a pane from this size on has room to spare
LONG_NAME = 13  # letters
LINE = 13  # of lettering
ROW = 10  # the least height of a thread's row, which its name needs
TITLES_FROM, SUMMARIES_FROM = 70, 140  # a column's width
EVENTS_FROM = 50  # a node's width
STRUCTURE_EVERY = 240  # pixels of the whole graph's width for each one of a shape that is marked
COLOURED_PLACES = 8


def matched(entities: Sequence[Entity], analysis: Analysis) -> list[Entity]:
    """A reference's entities, with the id and colour of the tracked one that shares a name."""
    tracked = sorted(analysis.tracked, key=lambda index: analysis.mention_counts[index])
    ours = [analysis.entities[index] for index in tracked]
    known = {(e.type, name.casefold()): e for e in ours for name in (*e.aliases, e.name)}

    def match(entity: Entity) -> Entity:
        keys = ((entity.type, name.casefold()) for name in (entity.name, *entity.aliases))
        same = next((known[key] for key in keys if key in known), entity)
        return entity._replace(id=same.id, colour=same.colour)

    return [match(entity) for entity in entities]


class Graph:
    """A flow graph with the entities that it indexes: the analysis's, or a reference's."""

    def __init__(
        self, analysis: Analysis, flow: FlowGraph, entities: Sequence[Entity], kinds: Sequence[str]
    ) -> None:
        self.flow, self.entities, self.divisions = flow, entities, analysis.document.divisions
        self.followed = frozenset(e for e in self.visits if entities[e].type in kinds)
        own = borders(analysis.flow.vertices)
        self.places: FloatArray = np.interp(borders(flow.vertices), own, np.arange(len(own)))
        self._ladder: Ladder | None = None

    @cached_property
    def visits(self) -> dict[int, list[int]]:
        """The vertices that involve each entity."""
        visits: dict[int, list[int]] = {}
        for index, vertex in enumerate(self.flow.vertices):
            for entity in vertex.entities:
                visits.setdefault(entity, []).append(index)
        return visits

    @cached_property
    def names(self) -> dict[int, str]:
        """What each thread is called. A long name is cut to its usual part, if that is unique."""
        short = {entity: short_name(self.entities[entity]) for entity in self.followed}
        uses = Counter(short.values())
        names = {entity: self.entities[entity].name for entity in short}
        return names | {
            e: s for e, s in short.items() if len(names[e]) > LONG_NAME and uses[s] == 1
        }

    @cached_property
    def density(self) -> IntArray:
        return np.array(self.flow.density)

    @cached_property
    def coloured_places(self) -> list[int]:
        """The places where most is set, no two of one colour. The others are drawn grey."""
        stays: Counter[int] = Counter()
        for vertex in self.flow.vertices:
            if vertex.location is not None:
                stays[vertex.location] += vertex.end - vertex.start
        by_colour: dict[str, int] = {}
        for place, _ in stays.most_common(2 * COLOURED_PLACES):
            by_colour.setdefault(self.entities[place].colour, place)
        return list(by_colour.values())[:COLOURED_PLACES]

    def picture(self, axis: Axis, box: Box, opens: bool) -> Picture:
        height = box.bottom - box.top
        rows = max(int(min(height / ROW, 12 + height / 50, len(self.followed) + 1)), 2)
        if self._ladder is None or self._ladder.rows != rows:
            self._ladder = Ladder(self.flow.vertices, self.divisions, self.followed, rows)
        width = (self.places[-1] - self.places[0]) * axis.scale
        return Picture(self._ladder.level_for(width), self.places, axis, box, opens)

    def span(self, run: range) -> Span:
        return Span(self.flow.vertices[run[0]].start, self.flow.vertices[run[-1]].end)

    def run(self, span: Span) -> range:
        """The vertices that a span touches, or the nearest."""
        vertices = self.flow.vertices
        first = min(bisect_right(vertices, span.start, key=lambda v: v.end), len(vertices) - 1)
        return range(first, max(bisect_left(vertices, span.end, key=lambda v: v.start), first + 1))


class Thread(NamedTuple):
    graph: Graph
    entity: int

    @property
    def id(self) -> str:
        return self.graph.entities[self.entity].id


class Drawing(NamedTuple):
    graph: Graph
    picture: Picture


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
        window: tuple[float, float],
        size: tuple[float, float],
        structures: bool,
    ) -> None:
        self.analysis, self.graph = analysis, graphs[0]
        width, height = size
        left = LEFT if width < WIDE else WIDE_LEFT
        self.axis = axis = Axis(*window, left, max(width - RIGHT, left + 1))
        ranks = structures * axis.scale * len(self.graph.flow.vertices) / STRUCTURE_EVERY
        self.structures = [s for s in self.graph.flow.structures if s.rank < ranks]
        self.band = self._box(0, LINE + 1 if structures else 2)
        self.density = self._box(height - min(height * 0.11, 56), height - 1)
        lines = 1 + (axis.scale >= SUMMARIES_FROM) * (2 if height < TALL else 4)
        self.captions = self._box(self.density.top - lines * LINE, self.density.top)
        tops = np.linspace(self.band.bottom, self.captions.top, len(graphs) + 1).tolist()
        self.drawings = [
            Drawing(graph, graph.picture(axis, self._box(top, bottom), graph is self.graph))
            for graph, top, bottom in zip(graphs, tops, tops[1:], strict=False)
        ]
        self.picture = self.drawings[0].picture

    def _box(self, top: float, bottom: float) -> Box:
        return Box(self.axis.left, round(top), self.axis.right, round(bottom))

    def drawing_at(self, y: float) -> Drawing | None:
        return next(
            (d for d in self.drawings if d.picture.box.top <= y <= d.picture.box.bottom), None
        )

    def thread_at(self, x: float, y: float) -> Thread | None:
        """The thread under a point, or the one that is named there in the margin."""
        if drawing := self.drawing_at(y):
            picture = drawing.picture
            named = (e for e, at in picture.entering.items() if abs(at - y) <= ROW / 2)
            entity = next(named, None) if x < self.axis.left else picture.thread_at(x, y)
            return None if entity is None else Thread(drawing.graph, entity)
        return None

    def extent(self, structure: Structure) -> tuple[float, float]:
        """From the middle of its first vertex to the middle of its last, in pixels."""
        start, end = self.axis.pixels([structure.first + 0.5, structure.last + 0.5]).tolist()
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
                    Event(x, self.picture.ys[slot.column.rows[entity]], row)
                    for (x, entity), row in distinct.items()
                    if entity in slot.column.rows
                ]
        return found

    def event_at(self, x: float, y: float) -> Span | None:
        """The sentence of the event that is marked at a point."""
        near = [
            (abs(e.x - x), e.mention) for e in self.events if max(abs(e.x - x), abs(e.y - y)) < 4
        ]
        if not near:
            return None
        mention, sentences = (
            self.analysis.annotation.span(min(near)[1]),
            self.analysis.annotation.sentences,
        )
        holding = sentences[(sentences[:, 0] <= mention.start) & (mention.start < sentences[:, 1])]
        return Span(*holding[0].tolist()) if len(holding) else mention

    def on_node(self, x: float, y: float) -> bool:
        return x >= self.axis.left and any(d.picture.node_at(x, y) for d in self.drawings)

    def selection_at(self, x: float, y: float) -> Selection:
        """What a click at a point selects."""
        if structure := self.structure_at(x, y):
            return Selection(spans=(self.graph.span(structure.run),))
        if event := self.event_at(x, y):
            return Selection(spans=(event,))
        if self.on_node(x, y) or (y > self.captions.top and x >= self.axis.left):
            graph, picture = self.drawing_at(y) or self.drawings[0]
            return Selection(spans=(graph.span(picture.level.run(picture.slot_at(x).number)),))
        thread = self.thread_at(x, y)
        return Selection(entities=frozenset([thread.id] if thread else []))

    def scene_numbers(self, span: Span) -> str:
        first, last = (self.analysis.scene_at(at) + 1 for at in (span.start, span.end - 1))
        return f"Scene {first:,}" if first == last else f"Scenes {first:,} to {last:,}"

    def caption(self, slot: Slot) -> str:
        level = self.picture.level
        scene = self.analysis.scene_at(level.vertices[level.bounds[slot.number]].start)
        if level.titles:
            return level.titles[slot.number]
        if level.finest and self.axis.scale >= TITLES_FROM:
            return self.analysis.scenes[scene].title
        return f"Scene {scene + 1:,}"
