"""A flow graph as the pane knows it, whatever its size and zoom."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from narrviz.flow.levels import Ladder
from narrviz.gui.charts.geometry import Box, Scale
from narrviz.gui.panes.flow.picture import Picture, borders
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.document import Span
from narrviz.model.entities import Entity
from narrviz.model.flow import FlowGraph
from narrviz.model.palette import PALETTE
from narrviz.plot.wording import short_name

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

LONG_NAME = 13  # letters
ROW = 12  # the least height of a thread's row, which its name needs
COLOURED_PLACES = 8
SLATE = PALETTE[-1]  # too like the grey of all other places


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
        # Where its vertices begin and end, counted in the analysis's own.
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
        uses, names = Counter(short.values()), {}
        for entity, part in short.items():
            name = self.entities[entity].name
            names[entity] = part if len(name) > LONG_NAME and uses[part] == 1 else name
        return names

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
        by_colour.pop(SLATE, None)
        return list(by_colour.values())[:COLOURED_PLACES]

    def picture(self, scale: Scale, box: Box, opens: bool) -> Picture:
        legible = 12 + box.height / 50  # a tall pane gains air as well as threads
        rows = max(int(min(box.height / ROW, legible, len(self.followed) + 1)), 2)
        if self._ladder is None or self._ladder.rows != rows:
            self._ladder = Ladder(self.flow.vertices, self.divisions, self.followed, rows)
        width = (self.places[-1] - self.places[0]) * scale.unit
        return Picture(self._ladder.level_for(width), self.places, scale, box, opens)

    def span(self, run: range) -> Span:
        return Span(self.flow.vertices[run[0]].start, self.flow.vertices[run[-1]].end)

    def run(self, span: Span) -> range:
        """The vertices that a span touches, or the nearest."""
        vertices = self.flow.vertices
        first = min(bisect_right(vertices, span.start, key=lambda v: v.end), len(vertices) - 1)
        return range(first, max(bisect_left(vertices, span.end, key=lambda v: v.start), first + 1))
