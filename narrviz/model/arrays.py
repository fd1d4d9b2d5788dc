"""Array types, and a base for values that are made of arrays."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

IntArray = NDArray[np.integer]
FloatArray = NDArray[np.floating]
BoolArray = NDArray[np.bool_]


def appended(column: ArrayLike, more: ArrayLike) -> NDArray[Any]:
    """A column with more at its end, often the value for the row -1 that stands for none.

    `np.append` does the same, but the type of its result differs between versions of NumPy.
    """
    return np.concatenate([np.ravel(column), np.ravel(more)])


def stretch_at(starts: IntArray, offsets: ArrayLike) -> IntArray:
    """Which of the stretches that begin at `starts` holds each offset; before them, the first."""
    return np.maximum(np.searchsorted(starts, offsets, "right") - 1, 0)


def add_rows(sums: FloatArray, group: IntArray, rows: FloatArray) -> None:
    """Add each row to the sum of its group. The rows come in the order of their groups."""
    firsts = np.flatnonzero(np.diff(group, prepend=-1))
    sums[group[firsts]] += np.add.reduceat(rows, firsts)


def logistic(log_odds: FloatArray) -> FloatArray:
    """The chance that some log odds stand for, without overflow."""
    return (1 + np.tanh(log_odds / 2)) / 2


def same(a: object, b: object) -> bool:
    """Equality that also holds for arrays, and is immediate for one and the same object."""
    if a is b:
        return True
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        return np.array_equal(a, b, equal_nan=a.dtype.kind == "f")
    return type(a) is type(b) and bool(a == b)


@dataclass(frozen=True, eq=False)
class Columns:
    """Compares field by field with `same`. Declare subclasses `frozen=True, eq=False`."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            same(getattr(self, field.name), getattr(other, field.name)) for field in fields(self)
        )
