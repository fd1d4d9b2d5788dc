"""A coarse map of what is drawn, so that names can be put where they hide the least."""

from math import ceil, inf

import numpy as np

from narrviz.gui.charts.geometry import Box
from narrviz.model.arrays import FloatArray

CELL = 2  # pixels a side
SOLID = 10_000  # the weight of what no name may cover; lines under one never add up to it


class Ink:
    def __init__(self, frame: Box) -> None:
        self.frame = frame
        shape = ceil(frame.height / CELL) + 1, ceil(frame.width / CELL) + 1
        self._cells = np.zeros(shape, np.int32)

    def fill(self, box: Box, weight: int = SOLID) -> None:
        self._window(box)[...] += weight

    def trace(self, xs: FloatArray, ys: FloatArray, weight: int = 1) -> None:
        """Mark the points along some lines."""
        left, top, right, bottom = self.frame
        inside = (left <= xs) & (xs <= right) & (top <= ys) & (ys <= bottom)
        rows, columns = (ys[inside] - top) / CELL, (xs[inside] - left) / CELL
        self._cells[rows.astype(int), columns.astype(int)] += weight

    def under(self, box: Box) -> float:
        """How much a box would hide. One that leaves the frame hides too much."""
        inside = self.frame.holds(box.left, box.top) and self.frame.holds(box.right, box.bottom)
        return int(self._window(box).sum()) if inside else inf

    def _window(self, box: Box) -> np.typing.NDArray[np.int32]:
        """The cells whose middles a box covers, so two boxes that only touch share none."""
        x, y = self.frame.left - CELL / 2, self.frame.top - CELL / 2
        left, right = max(int((box.left - x) // CELL), 0), max(int((box.right - x) // CELL), 0)
        top, bottom = max(int((box.top - y) // CELL), 0), max(int((box.bottom - y) // CELL), 0)
        return self._cells[top:bottom, left:right]
