"""The small networks behind the default method.

Training runs these same functions on PyTorch tensors, with dropout for `noise`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from narrviz.model.resources import RESOURCES

FOLDER = RESOURCES / "scenes"
BATCH = 16_384  # items at a time, which bounds memory

Array = Any  # of NumPy or PyTorch
Weights = Mapping[str, Array]
Noise = Callable[[Array], Array]


class Bags(NamedTuple):
    """Words or mentions, gathered into the paragraphs or pairs that they speak for."""

    vectors: Array  # of the words that occur
    context: Array  # a row for each place around an item: which of `vectors` stands there
    facts: Array  # a row an item
    weight: Array  # how much each item counts
    bag: Array  # of each item, in order
    bags: int


@dataclass(frozen=True, eq=False)
class Models:
    """The fitted weights. Each is stored in a file of its name."""

    changes: Weights
    places: Weights
    presence: Weights
    glossary: Weights


@cache
def shipped(name: str) -> Weights:
    with np.load(FOLDER / f"{name}.npz") as stored:
        return dict(stored)


@cache
def shipped_models() -> Models:
    return Models(*(shipped(field.name) for field in fields(Models)))


def _quiet(values: Array) -> Array:
    return values


def _relu(values: Array) -> Array:
    return values.clip(min=0)


def add_up(rows: Array, bag: Array, bags: int) -> Array:
    """The sum of each bag's rows, which come in the order of their bags."""
    firsts = np.flatnonzero(np.diff(bag, prepend=-1))
    sums = np.zeros((bags, rows.shape[1]), rows.dtype)
    sums[bag[firsts]] = np.add.reduceat(rows, firsts)
    return sums


def digest(weights: Weights, bags: Bags, add_up: Callable[..., Array] = add_up) -> Array:
    """A vector for each bag: what its items say, each read among the words around it."""
    tables = bags.vectors @ weights["context"]
    sums = 0
    for first in range(0, len(bags.bag) or 1, BATCH):
        batch = slice(first, first + BATCH)
        total = bags.facts[batch] @ weights["facts"] + weights["item_bias"]
        for table, words in zip(tables, bags.context, strict=True):
            total += table[words[batch]]
        sums += add_up(_relu(total) * bags.weight[batch, None], bags.bag[batch], bags.bags)
    return sums


def log_odds(
    weights: Weights,
    digests: Array,
    clues: Array,
    neighbours: Array,
    xp: ModuleType = np,
    noise: Noise = _quiet,
) -> Array:
    """Judge each bag by its digest and clues, and by those of its neighbours.

    `neighbours` has a row for each kind of neighbour, with -1 where a bag has none.
    """
    clues = (clues - weights["clue_mean"]) / weights["clue_spread"]
    own = noise(xp.log1p(digests)) @ weights["digest"] + clues @ weights["clues"]
    own = noise(_relu(own + weights["own_bias"]))
    padded = xp.concatenate([own, own[:1] * 0])
    around = own @ weights["own"] + weights["around_bias"]
    for matrix, rows in zip(weights["around"], neighbours, strict=True):
        around += padded[rows] @ matrix
    verdict = own @ weights["own_verdict"] + noise(_relu(around)) @ weights["around_verdict"]
    return verdict + clues @ weights["clue_verdict"] + weights["bias"]


def chance(odds: Array) -> Array:
    return (1 + np.tanh(odds / 2)) / 2


def columns(*parts: Array) -> Array:
    """Vectors and matrices side by side, as a network takes them."""
    return np.concatenate([np.atleast_2d(part.T) for part in parts], dtype=np.float32).T
