"""Where the visible part of a laid-out flow graph falls, in pixels."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

from narrviz.flow.layout import Column, Node
from narrviz.flow.levels import Level
from narrviz.gui.charts.geometry import Box, Scale
from narrviz.model.arrays import FloatArray
from narrviz.model.flow import Vertex

WIDEST_PITCH = 32.0  # between rows
NODE = 8.0  # a node's width, until there is room for it to show its events
OPENS_AT = 80.0  # the width of a column from which its node widens
DOT = 2.6  # the radius of a dot or a ring on a thread

Way = TypeVar("Way", float, FloatArray)


def eased(way: Way) -> Way:
    """How far a thread has risen or fallen, some share of the way from one column to the next."""
    return way * way * (3 - 2 * way)


def borders(vertices: Sequence[Vertex]) -> list[int]:
    """The offsets at which vertices begin, and the last one ends."""
    return [*(vertex.start for vertex in vertices), vertices[-1].end]


class Slot(NamedTuple):
    """A column in view."""

    number: int  # in its level
    column: Column
    start: float
    end: float
    left: float  # of its nodes
    right: float

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2


class Stop(NamedTuple):
    """Where a thread crosses a column."""

    slot: Slot
    y: float
    present: bool


class Picture:
    """One level in a box. `places` gives the `borders` of the graph's vertices on the scale.

    If it `opens`, nodes widen close up, to make room for their events.
    """

    def __init__(
        self, level: Level, places: FloatArray, scale: Scale, box: Box, opens: bool = True
    ) -> None:
        self.level, self.box = level, box
        self.pitch = min(box.height / level.rows, WIDEST_PITCH)
        first, last = (level.column_at(int(places.searchsorted(at)) - 1) for at in scale[:2])
        numbers = range(max(first - 1, 0), min(last + 2, len(level)))
        edges = scale.xs(places[level.bounds[numbers.start : numbers.stop + 1]]).tolist()
        self.slots = []
        for number, (start, end) in zip(numbers, pairwise(edges), strict=True):
            middle, room = (start + end) / 2, end - start
            opened = 0.8 * (room - OPENS_AT) if opens and level.finest else 0
            half = (min(NODE, room * 0.7) + max(opened, 0)) / 2
            self.slots.append(Slot(number, level[number], start, end, middle - half, middle + half))
        middle = (box.top + box.bottom) / 2
        self.ys = [
            round(middle + (row - (level.rows - 1) / 2) * self.pitch) for row in range(level.rows)
        ]

    def y(self, slot: Slot, entity: int) -> float:
        return self.ys[slot.column.rows[entity]]

    @cached_property
    def nodes(self) -> list[tuple[Slot, Node, Box]]:
        """Each node that has someone present, with the box around their threads."""
        found, pad = [], min(self.pitch * 0.42, 6)
        for slot in self.slots:
            for node in slot.column.nodes:
                if ys := [self.y(slot, entity) for entity in node.present]:
                    box = Box(slot.left, min(ys) - pad, slot.right, max(ys) + pad)
                    found.append((slot, node, box))
        return found

    @cached_property
    def threads(self) -> dict[int, list[list[Stop]]]:
        """Each entity's unbroken runs of stops."""
        threads: dict[int, list[list[Stop]]] = defaultdict(list)
        for slot in self.slots:
            present = {entity for node in slot.column.nodes for entity in node.present}
            for entity, row in slot.column.rows.items():
                runs = threads[entity]
                if not runs or runs[-1][-1].slot.number != slot.number - 1:
                    runs.append([])
                runs[-1].append(Stop(slot, self.ys[row], entity in present))
        return dict(threads)

    def slot_at(self, x: float) -> Slot:
        return next((slot for slot in self.slots if x < slot.end), self.slots[-1])

    def run_at(self, x: float) -> range:
        """The vertices of the column at a pixel."""
        return self.level.run(self.slot_at(x).number)

    def node_at(self, x: float, y: float) -> Node | None:
        return next((node for _, node, box in self.nodes if box.holds(x, y, 1)), None)

    def thread_at(self, x: float, y: float) -> int | None:
        """The entity whose thread passes nearest to a point, within half a row."""
        before = next((s for s in reversed(self.slots) if s.left <= x), self.slots[0])
        after = next((s for s in self.slots if x <= s.right), self.slots[-1])
        way = 0.0 if before is after else (x - before.right) / (after.left - before.right)
        distances = [
            (abs(y - self.ys[row] - eased(way) * (self.ys[to] - self.ys[row])), entity)
            for entity, row in before.column.rows.items()
            if (to := after.column.rows.get(entity)) is not None
        ]
        distance, entity = min(distances, default=(self.pitch, None))
        return entity if distance <= min(self.pitch / 2, 6) else None

    @cached_property
    def entering(self) -> dict[int, float]:
        """The threads of the first column in view and their heights, for naming in the margin."""
        first = next((s for s in self.slots if s.right >= self.box.left), self.slots[-1])
        return {entity: self.ys[row] for entity, row in first.column.rows.items()}
