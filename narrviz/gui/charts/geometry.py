"""Boxes, and the scale that lays a stretch of something long across one. Nothing here needs Qt."""

from math import floor, log10
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from narrviz.model.arrays import FloatArray, IntArray

PARTED = 6  # the width from which a block can spare a pixel to part it from the next
BLEED = 4  # pixels beyond the view at which blocks are cut off


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is no less than a number."""
    power = 10.0 ** floor(log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, x: float, y: float, slack: float = 0) -> bool:
        return (
            self.left - slack <= x <= self.right + slack
            and self.top - slack <= y <= self.bottom + slack
        )


class Stretch(NamedTuple):
    """The part of something long that is in view."""

    low: float
    high: float

    @property
    def length(self) -> float:
        return self.high - self.low

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @staticmethod
    def around(middle: float, length: float) -> "Stretch":
        return Stretch(middle - length / 2, middle + length / 2)

    def shifted(self, by: float) -> "Stretch":
        return Stretch(self.low + by, self.high + by)

    def zoomed(self, factor: float, about: float, shortest: float) -> "Stretch":
        """Magnified, but to no less than some length, with one position held where it is."""
        factor = min(factor, self.length / shortest)
        still = min(max(about, self.low), self.high)
        return Stretch(still - (still - self.low) / factor, still + (self.high - still) / factor)

    def fitted(self, whole: float, shortest: float) -> "Stretch":
        """Made no longer than the whole and not too short, and moved inside the whole."""
        length = float(min(max(self.length, shortest), whole))
        low = float(min(max(self.middle - length / 2, 0), whole - length))
        return Stretch(low, low + length)


class Scale(NamedTuple):
    """Which positions are in view, and on which pixels."""

    low: float
    high: float
    left: float
    width: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def a_pixel(self) -> float:
        """How far the position moves from one pixel to the next."""
        return (self.high - self.low) / self.width

    @property
    def unit(self) -> float:
        """How many pixels one word or vertex takes."""
        return self.width / (self.high - self.low)

    def xs(self, positions: ArrayLike) -> FloatArray:
        return np.asarray((np.asarray(positions, float) - self.low) / self.a_pixel + self.left)

    def x(self, position: float) -> float:
        return float((position - self.low) / self.a_pixel + self.left)

    def position(self, x: float) -> float:
        return self.low + (x - self.left) * self.a_pixel

    def blocks(self, low: ArrayLike, high: ArrayLike) -> tuple[FloatArray, FloatArray]:
        """The left sides and widths of stretches, on whole pixels and cut just outside the view."""
        bounds = self.left - BLEED, self.right + BLEED
        left, right = (self.xs(positions).round().clip(*bounds) for positions in (low, high))
        return left, np.maximum(right - left, 1)

    def parted(self, edges: IntArray, scenes: IntArray) -> tuple[FloatArray, FloatArray]:
        """The blocks of some scenes, less a pixel between those wide enough to spare it."""
        left, width = self.blocks(edges[scenes], edges[scenes + 1])
        return left, np.where(width >= PARTED, width - 1, width)

    def among(self, edges: IntArray, only: ArrayLike | None = None) -> IntArray:
        """Which of the stretches between consecutive edges are in view: of all, or of some."""
        some = np.arange(len(edges) - 1) if only is None else np.asarray(only, int)
        return some[(edges[some + 1] > self.low) & (edges[some] < self.high)]
