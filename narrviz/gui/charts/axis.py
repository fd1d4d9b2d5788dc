"""The axis that the timeline, the curves and the scatter plot share: position in words."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import ceil, floor, log10
from typing import TYPE_CHECKING

import numpy as np

from narrviz.gui.charts.geometry import Scale, round_step
from narrviz.gui.session import Unit
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.document import Span
from narrviz.model.pages import pages

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis
    from narrviz.model.scenes import Scene

FEWEST_WORDS = 20  # in view
TICK_PIXELS = 56  # between ticks, at least


def _multiples(low: float, high: float, step: float) -> list[float]:
    return [n * step for n in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


class Axis:
    """An analysis measured in words. Word k reaches from position k to k + 1."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.document = analysis, analysis.document
        self.length = max(len(self.document.words), 1)
        self.edges = self.edges_of(analysis.scenes)

    def edges_of(self, scenes: Sequence[Scene]) -> IntArray:
        """Where each scene starts, and where the last one ends."""
        return self.document.positions([*(s.start for s in scenes), *(s.end for s in scenes[-1:])])

    def extents(self, spans: Sequence[Span]) -> tuple[IntArray, IntArray]:
        """The positions between which spans lie; each takes at least a word."""
        high = np.maximum(self.document.positions([span.end for span in spans]), 1)
        return np.minimum(self.document.positions([span.start for span in spans]), high - 1), high

    def middles(self, offsets: IntArray) -> FloatArray:
        """The middle of the word in which each offset lies."""
        return np.maximum(self.document.positions(offsets + 1) - 0.5, 0.5)

    def span(self, low: float, high: float) -> Span:
        """The text between two positions."""
        last = self.analysis.scenes[-1].end
        end = self.document.offset(high + 1) if high + 1 < self.length else last
        return Span(self.document.offset(low), end)

    def scene_at(self, words: float) -> int:
        return int(self.edges[1:-1].searchsorted(words, "right"))

    def scenes_within(self, spans: Sequence[Span]) -> list[int]:
        """The scenes that lie wholly inside one of some spans."""
        low, high = self.extents(spans)
        firsts, stops = self.edges.searchsorted(low), self.edges.searchsorted(high, "right") - 1
        return sorted({s for a, b in zip(firsts, stops, strict=True) for s in range(a, b)})

    def ticks(self, unit: Unit, scale: Scale) -> list[tuple[float, str]]:
        """The positions and labels of round values of a unit."""
        least = TICK_PIXELS * scale.a_pixel
        if unit is Unit.WORDS:
            step = round_step(max(least, 1))
            return [(at, f"{at:,.0f}") for at in _multiples(scale.low, scale.high, step)]
        if unit is Unit.PERCENT:
            one = self.length / 100
            step = round_step(least / one)
            digits = max(-floor(log10(step)), 0)
            percents = _multiples(scale.low / one, scale.high / one, step)
            return [(percent * one, f"{percent:.{digits}f}%") for percent in percents]
        starts, labels = self._pages if unit is Unit.PAGES else self._scenes
        inside = np.flatnonzero((starts >= scale.low) & (starts <= scale.high)).tolist()
        step = round_step(max(len(inside) * TICK_PIXELS / scale.width, 1))
        numbers = {i: int(labels[i]) for i in inside if labels[i].isdecimal()}
        if step == 1 or len(numbers) <= len(inside) / 2:  # else the odd "A45" would crowd the rest
            numbers = {i: i + 1 for i in inside}
        return [(float(starts[i]), labels[i]) for i, n in numbers.items() if not (i and n % step)]

    @cached_property
    def _pages(self) -> tuple[IntArray, list[str]]:
        found = pages(self.document)
        return self.document.positions([p.start for p in found]), [p.number for p in found]

    @cached_property
    def _scenes(self) -> tuple[IntArray, list[str]]:
        return self.edges[:-1], list(self.analysis.scene_numbers)
