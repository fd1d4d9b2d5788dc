"""The network that ranks each turn's candidates.

It weighs the clues once, then several times lets each turn look at what its neighbours believe,
which is how turn-taking spreads from tagged turns to bare ones. Training runs these same functions
on PyTorch tensors, by passing `torch` as `xp`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from narrviz.language.speakers.candidates import Candidates
from narrviz.language.speakers.clues import Clues
from narrviz.model.arrays import Columns
from narrviz.model.resources import RESOURCES

WEIGHTS = RESOURCES / "speakers" / "ranker.npz"
HEARD_FROM = 6  # of the neighbours, how many also pass on whom they address

Array = Any  # of NumPy or PyTorch
Weights = Mapping[str, Array]


@dataclass(frozen=True, eq=False)
class Weighed(Columns):
    seen: Array  # turn x slot, as in `Clues`
    slots: Array  # a vector for each of those
    turns: Array
    gender: Array  # a vector a turn, for what its "she"s say less what its "he"s do


class Belief(NamedTuple):
    speaks: Array  # turn x candidate; what a row lacks of 1 is the chance that it is none of them
    hears: Array


@cache
def shipped() -> Weights:
    with np.load(WEIGHTS) as stored:
        return dict(stored)


def _embed(tables: Array, categories: Array) -> Array:
    total = tables[0][categories[..., 0]]
    for column in range(1, len(tables)):
        total += tables[column][categories[..., column]]
    return total


def _layer(inputs: Array, matrix: Array) -> Array:
    """As `inputs @ matrix`, but as one large product rather than one for each turn."""
    return (inputs.reshape(-1, len(matrix)) @ matrix).reshape(*inputs.shape[:-1], -1)


def weigh_clues(weights: Weights, clues: Clues) -> Weighed:
    people = _embed(weights["people"], clues.of_people)
    slots = (_embed(weights["pairs"], clues.of_pairs) + people[clues.seen]).clip(min=0)
    turns = _embed(weights["turns"], clues.of_turns).clip(min=0)
    slots = _layer(slots, weights["slots"]).clip(min=0)
    genders: Array = clues.genders
    return Weighed(
        clues.seen,
        slots,
        turns @ weights["context"],
        _layer(genders[:, None] @ slots, weights["gender"]),
    )


def beliefs(
    weights: Weights, weighed: Weighed, candidates: Candidates, xp: ModuleType = np
) -> Iterator[Belief]:
    """The belief after each round."""
    known: Array = candidates.known
    unbroken: Array = candidates.unbroken
    real = candidates.entity >= 0
    doubted = 1 - known.sum(axis=1, keepdims=True)
    evidence = _layer(xp.log1p(candidates.meant @ weighed.slots), weights["evidence"])
    context = weighed.turns + unbroken @ weights["unbroken"]
    fixed = evidence + _layer(candidates.facts, weights["facts"]) + context[:, None]

    fixed += candidates.leaning[..., None] * weighed.gender
    hidden = fixed
    for index in range(len(weights["verdict"])):
        verdict = _layer(hidden.clip(min=0), weights["mix"][index]).clip(min=0)
        odds = xp.exp(_layer(verdict, weights["verdict"][index]).clip(-20, 20))
        speaking, hearing = odds[..., 0] * real, odds[..., 1] * real
        speaks = known + doubted * speaking / (speaking.sum(axis=1, keepdims=True) + 1)
        hears = hearing / (hearing + 1)
        yield Belief(speaks, hears)
        if index == len(weights["heard"]):
            return
        zero = xp.zeros(1, dtype=xp.float32)
        spoke = xp.concatenate([speaks.reshape(-1), zero])[candidates.elsewhere]
        heard = xp.concatenate([hears.reshape(-1), zero])[candidates.elsewhere[..., :HEARD_FROM]]
        news = [spoke, spoke * unbroken[:, None], heard, speaks[..., None], hears[..., None]]
        hidden = fixed + _layer(xp.concatenate(news, axis=-1), weights["heard"][index])
