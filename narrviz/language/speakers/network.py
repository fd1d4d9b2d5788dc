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
from narrviz.language.speakers.layout import AFTER, BEFORE
from narrviz.model.arrays import Columns
from narrviz.model.resources import RESOURCES

WEIGHTS = RESOURCES / "speakers" / "ranker.npz"
HEARD_FROM = 6  # of the neighbours, how many also pass on whom they address
_SELF_ANSWER = 0.002  # how much less likely it is that a turn's speaker also answers it
_ALTERNATION_REACH = 8  # turns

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


def _normalised(odds: Array, known: Array) -> Array:
    """Probabilities from odds against "none of them"; a `known` speaker has all of it."""
    doubted = 1 - known.sum(axis=1, keepdims=True)
    return known + doubted * odds / (odds.sum(axis=1, keepdims=True) + 1)


def _fetch(values: Array, places: Array, xp: ModuleType) -> Array:
    """The values at some of `Candidates.elsewhere`; 0 where there is none."""
    return xp.concatenate([values.reshape(-1), xp.zeros(1, dtype=xp.float32)])[places]


def _alternate(odds: Array, candidates: Candidates, xp: ModuleType) -> Array:
    """The odds, given that hardly anyone answers themselves: belief propagation along the turns."""
    result = odds
    for side, linked in ((BEFORE, candidates.answers), (AFTER, candidates.answered)):
        message: Array = 1
        for _ in range(_ALTERNATION_REACH):
            there = _fetch(
                _normalised(odds * message, candidates.known), candidates.elsewhere[..., side], xp
            )
            message = 1 - (1 - _SELF_ANSWER) * (there * linked[:, None])
        result = result * message
    return result


def beliefs(
    weights: Weights, weighed: Weighed, candidates: Candidates, xp: ModuleType = np
) -> Iterator[Belief]:
    """The belief after each round."""
    unbroken: Array = candidates.unbroken
    real = candidates.entity >= 0
    fixed = _layer(xp.log1p(candidates.meant @ weighed.slots), weights["evidence"])
    fixed += _layer(candidates.facts, weights["facts"])
    fixed += (weighed.turns + unbroken @ weights["unbroken"])[:, None]
    fixed += candidates.leaning[..., None] * weighed.gender

    hidden = fixed
    for index, (mix, verdict) in enumerate(zip(weights["mix"], weights["verdict"], strict=True)):
        logits = _layer(_layer(hidden.clip(min=0), mix).clip(min=0), verdict)
        odds = xp.exp(logits.clip(-20, 20)) * real[..., None]
        last = index == len(weights["heard"])
        speaking = _alternate(odds[..., 0], candidates, xp) if last else odds[..., 0]
        speaks, hears = _normalised(speaking, candidates.known), odds[..., 1] / (odds[..., 1] + 1)
        yield Belief(speaks, hears)
        if not last:
            spoke = _fetch(speaks, candidates.elsewhere, xp)
            heard = _fetch(hears, candidates.elsewhere[..., :HEARD_FROM], xp)
            news = [spoke, spoke * unbroken[:, None], heard, speaks[..., None], hears[..., None]]
            hidden = fixed + _layer(xp.concatenate(news, axis=-1), weights["heard"][index])
