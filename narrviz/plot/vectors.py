"""Small operations on tables whose last axis is a vector or a distribution."""

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray

TINY = 1e-9


def shares(amounts: FloatArray | IntArray) -> FloatArray:
    """Rows that sum to 1; an empty row stays empty."""
    return amounts / (amounts.sum(axis=-1, keepdims=True) + TINY)


def directions(vectors: FloatArray) -> FloatArray:
    """Rows of length 1; an empty row stays empty."""
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-5)


def cosines(vectors: FloatArray) -> FloatArray:
    unit = directions(vectors)
    return unit @ unit.T


def softmax(scores: FloatArray, axis: int = -1) -> FloatArray:
    # The floor keeps clear of denormal numbers, on which arithmetic is many times slower.
    odds = np.exp(np.maximum(scores - scores.max(axis=axis, keepdims=True), -20))
    return odds / odds.sum(axis=axis, keepdims=True)


def members(labels: IntArray, count: int) -> FloatArray:
    """A row an item, with a 1 in its label's column."""
    return np.eye(count, dtype=np.float32)[labels]
