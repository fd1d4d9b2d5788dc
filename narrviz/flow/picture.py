"""Where the visible part of a laid-out flow graph falls, in pixels."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from narrviz.flow.layout import Column, Node
from narrviz.flow.levels import Level
from narrviz.model.arrays import FloatArray
from narrviz.model.flow import Vertex

WIDEST_PITCH = 32.0  # between rows
NODE = 8.0  # a node's width, until there is room for it to show its events
OPENS_AT = 80.0  # the width of a column from which its node widens
LABEL_EVERY = 420.0


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float, slack: float = 0) -> bool:
        return (
            self.left - slack <= x <= self.right + slack
            and self.top - slack <= y <= self.bottom + slack
        )


class Axis(NamedTuple):
    """The stretch in view, in vertices (vertex `i` is from `i` to `i + 1`), and its pixels."""

    first: float
    last: float
    left: float
    right: float

    @property
    def scale(self) -> float:
        return (self.right - self.left) / (self.last - self.first)

    def pixels(self, at: ArrayLike) -> FloatArray:
        return self.left + (np.asarray(at, float) - self.first) * self.scale

    def at(self, x: float) -> float:
        return self.first + (x - self.left) / self.scale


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


class Stop(NamedTuple):
    """Where a thread crosses a column."""

    slot: Slot
    y: float
    present: bool


class Label(NamedTuple):
    entity: int
    left: float
    y: float


class Picture:
    """One level in a box. `places` gives the `borders` of the graph's vertices along the axis.

    If it `opens`, nodes widen close up, to make room for their events.
    """

    def __init__(
        self, level: Level, places: FloatArray, axis: Axis, box: Box, opens: bool = True
    ) -> None:
        self.level, self.box = level, box
        self.pitch = min((box.bottom - box.top) / level.rows, WIDEST_PITCH)
        first, last = (level.column_at(int(places.searchsorted(at)) - 1) for at in axis[:2])
        numbers = range(max(first - 1, 0), min(last + 2, len(level)))
        edges = axis.pixels(places[level.bounds[numbers.start : numbers.stop + 1]]).tolist()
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

    @cached_property
    def nodes(self) -> list[tuple[Slot, Node, Box]]:
        """Each node that has someone present, with the box around their threads."""
        found, pad = [], min(self.pitch * 0.42, 6)
        for slot in self.slots:
            for node in slot.column.nodes:
                if ys := [self.ys[slot.column.rows[entity]] for entity in node.present]:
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

    def node_at(self, x: float, y: float) -> Node | None:
        return next((node for _, node, box in self.nodes if box.holds(x, y, 1)), None)

    def thread_at(self, x: float, y: float) -> int | None:
        """The entity whose thread passes nearest to a point, within half a row."""
        before = next((s for s in reversed(self.slots) if s.left <= x), self.slots[0])
        after = next((s for s in self.slots if x <= s.right), self.slots[-1])
        way = 0.0 if before is after else (x - before.right) / (after.left - before.right)
        eased = way * way * (3 - 2 * way)
        distances = [
            (abs(y - self.ys[row] - eased * (self.ys[to] - self.ys[row])), entity)
            for entity, row in before.column.rows.items()
            if (to := after.column.rows.get(entity)) is not None
        ]
        distance, entity = min(distances, default=(self.pitch, None))
        return entity if distance <= min(self.pitch / 2, 6) else None

    @property
    def entering(self) -> dict[int, float]:
        """The threads of the first column in view and their heights, for naming in the margin."""
        first = next((s for s in self.slots if s.right >= self.box.left), self.slots[-1])
        return {entity: self.ys[row] for entity, row in first.column.rows.items()}

    def labels(self, width_of: Callable[[int], float]) -> list[Label]:
        """Names on or beside the threads, clear of nodes, of other threads and of each other.

        A thread that has no such spot, and is not named in the margin, is named over its nodes.
        """
        stops: dict[float, list[tuple[float, float, int | None]]] = defaultdict(list)
        for entity, runs in self.threads.items():
            for slot, y, present in chain.from_iterable(runs):
                stops[y].append((slot.left, slot.right, None if present else entity))
        written: dict[float, list[tuple[float, float]]] = defaultdict(list)
        labels: list[Label] = []

        def write(entity: int, left: float, y: float, over_nodes: bool = False) -> bool:
            right = left + width_of(entity)
            others = [stop[:2] for stop in stops[y] if stop[2] != entity and not over_nodes]
            if not self.box.left <= left <= right <= self.box.right or any(
                start < right and left < end for start, end in others + written[y]
            ):
                return False
            labels.append(Label(entity, left, y))
            written[y].append((left - 4, right + 4))
            return True

        in_margin = self.entering
        for entity, runs in sorted(self.threads.items(), key=lambda t: -sum(map(len, t[1]))):
            for run in runs:
                last = self.box.left if entity in in_margin and run is runs[0] else -inf
                for left, y in _spots(run, width_of(entity)):
                    if left >= last + LABEL_EVERY and write(entity, left, y):
                        last = left
        for entity in sorted(self.threads.keys() - in_margin - {label.entity for label in labels}):
            for slot, y, _ in chain.from_iterable(self.threads[entity]):
                if write(entity, slot.right + 1, y, over_nodes=True):
                    break
        return labels


def _spots(run: Sequence[Stop], width: float) -> Iterator[tuple[float, float]]:
    """Where a run's name could stand: before it, on its level stretches, after it."""
    yield run[0].slot.left - width - 2, run[0].y
    since = run[0].slot.right
    for before, stop in pairwise(run):
        if stop.y != before.y:
            since = stop.slot.left
        elif (stop.slot.left if stop.present else stop.slot.right) - since >= width + 4:
            yield since + 2, stop.y
            since = stop.slot.right
        if stop.present:
            since = stop.slot.right
    yield run[-1].slot.right + 2, run[-1].y
