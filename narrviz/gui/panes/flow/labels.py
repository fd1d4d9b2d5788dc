"""Where the threads' names go: on or over their own threads, and clear of all else."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from narrviz.gui.charts.geometry import Box
from narrviz.gui.charts.ink import SOLID, Ink
from narrviz.gui.panes.flow.picture import DOT, Picture, Stop, eased

HEIGHT = 10  # of a name
GAP = 2  # between a name and a node
APART = 24  # between two names side by side, which would else read as one
RAISED = 12  # how far over its thread a name stands that has no room on it
HEADROOM = 6  # that such a name needs, so as not to be taken for the next thread's
EVERY = 420  # pixels between a thread's names, at least


class Label(NamedTuple):
    entity: int
    box: Box


class Spot(NamedTuple):
    box: Box
    clear: Box  # what must be free for a name to stand in the box


def place_labels(picture: Picture, widths: Mapping[int, float]) -> list[Label]:
    """Name the threads in the margin, and again at intervals wherever that hides nothing.

    One that is still nameless may cross other threads, but never covers a node or a name.
    """
    ink, labels = _inked(picture), []

    def write(entity: int, box: Box) -> None:
        labels.append(Label(entity, box))
        ink.fill(box._replace(left=box.left - APART, right=box.right + APART))

    edge = picture.box.left - GAP
    for entity, y in picture.entering.items():
        write(entity, _box(max(edge - widths[entity], 0), y)._replace(right=edge))
    leads = sorted(picture.threads, key=lambda entity: -_presences(picture.threads[entity]))
    for entity in leads:
        runs, spots = picture.threads[entity], []
        lines = [line for run in runs for line in _level_lines(run)]
        for line in lines:  # a name may interrupt its own thread
            ink.fill(line, -1)
        named = entity in picture.entering
        for run in runs:
            last = picture.box.left if named and run is runs[0] else -inf
            for spot in _spots(run, widths[entity]):
                if spot.box.left >= last + EVERY:
                    spots.append((hidden := ink.under(spot.clear), spot.box))
                    if not hidden:
                        write(entity, spot.box)
                        last, named = spot.box.left, True
        if not named and min(spots)[0] < SOLID:
            write(entity, min(spots)[1])
        for line in lines:
            ink.fill(line, 1)
    return labels


def _presences(runs: Sequence[Sequence[Stop]]) -> int:
    return sum(stop.present for run in runs for stop in run)


def _box(left: float, y: float, width: float = 0) -> Box:
    return Box(left, y - HEIGHT / 2, left + width, y + HEIGHT / 2)


def _level_lines(run: Sequence[Stop]) -> Iterator[Box]:
    for stops in _level_parts(run):
        yield Box(stops[0].slot.left, stops[0].y - 1, stops[-1].slot.right, stops[0].y + 1)


def _level_parts(run: Sequence[Stop]) -> Iterator[list[Stop]]:
    return (list(stops) for _, stops in groupby(run, key=lambda stop: stop.y))


def _spots(run: Sequence[Stop], width: float) -> Iterator[Spot]:
    """From left to right: before a run, on its level parts, over its nodes, and after it."""
    before = _box(run[0].slot.left - GAP - width, run[0].y, width)
    yield Spot(before, before)
    for stops in _level_parts(run):
        end = inf if stops[-1] is run[-1] else stops[-1].slot.right
        for slot, y, present in stops:
            if (on := _box(slot.right + GAP, y, width)).right <= end:
                yield Spot(on, on)
            if present:
                over = _box(slot.middle - width / 2, y - RAISED, width)
                yield Spot(over, over._replace(top=over.top - HEADROOM))


def _inked(picture: Picture) -> Ink:
    """All that is drawn. The map takes in the margin, where names may stand too."""
    ink = Ink(picture.box._replace(left=0))
    for _, _, box in picture.nodes:
        ink.fill(box)
    for slot in picture.slots:
        for entity in (entity for node in slot.column.nodes for entity in node.mentioned):
            y = picture.y(slot, entity)
            ink.fill(Box(slot.middle - DOT, y - DOT, slot.middle + DOT, y + DOT))
    runs = [run for runs in picture.threads.values() for run in runs]
    for line in (line for run in runs for line in _level_lines(run)):
        ink.fill(line, 1)
    steps = (step for run in runs for step in pairwise(run))
    if bends := [(a.slot.right, a.y, b.slot.left, b.y) for a, b in steps if a.y != b.y]:
        x1, y1, x2, y2 = np.array(bends).T[..., None]
        way = np.linspace(0, 1, 32 + int(np.abs(y2 - y1).max()) // 6)  # no name fits between two
        ink.trace(x1 + way * (x2 - x1), y1 + eased(way) * (y2 - y1))
    return ink
