"""The small networks behind the default method.

Training runs `read_items` and `log_odds` on PyTorch tensors, with dropout for `noise`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from narrviz.model.arrays import FloatArray, add_rows
from narrviz.model.resources import RESOURCES

FOLDER = RESOURCES / "scenes"
BATCH = 2048  # items at a time: few enough to stay in the processor's cache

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


def read_items(weights: Weights, tables: Array, bags: Bags, rows: slice = slice(None)) -> Array:
    """What some items say, each read among the words around it. `tables` is `word_tables`."""
    total = bags.facts[rows] @ weights["facts"] + weights["item_bias"]
    for table, words in zip(tables, bags.context, strict=True):
        total += table[words[rows]]
    return _relu(total) * bags.weight[rows, None]


def word_tables(weights: Weights, bags: Bags) -> Array:
    """For each place around an item, what each word says there."""
    return bags.vectors @ weights["context"]


def digest(weights: Weights, bags: Bags) -> FloatArray:
    """A vector for each bag: the sum of what its items say."""
    tables = word_tables(weights, bags)
    sums = np.zeros((bags.bags, tables.shape[-1]), np.float32)
    for first in range(0, len(bags.bag), BATCH):
        batch = slice(first, first + BATCH)
        add_rows(sums, bags.bag[batch], read_items(weights, tables, bags, batch))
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


def columns(*parts: Array) -> Array:
    """Vectors and matrices side by side, as a network takes them."""
    return np.concatenate([np.atleast_2d(part.T) for part in parts], dtype=np.float32).T
