"""From the chance of a change at each paragraph to an order in which to cut.

A cut is worth the changes that it is expected to account for: fully those that it hits, and in
part those that it comes nearer to than any other cut. Taking the worthiest cut each time gives one
list, of which every number of scenes is a beginning, so asking for one more moves none.
"""

from dataclasses import dataclass

import numpy as np

from narrviz.model.arrays import Columns, FloatArray, IntArray, appended

HIT = 50  # words within which a cut stands for a change
REACH = 1000  # words beyond which it says nothing of it
MOST_NEIGHBOURS = 80  # on each side, which bounds the work where paragraphs are very short
NEARNESS = 0.4  # the share of a cut's worth that comes from being near rather than exact


@dataclass(frozen=True, eq=False)
class Ranking(Columns):
    """One row a possible cut, the worthiest first."""

    start: IntArray
    worth: FloatArray
    chance: FloatArray  # that a scene changes within `HIT` words


def credit(distance: IntArray) -> FloatArray:
    """How well a cut accounts for a change so many words away, from 1 down to 0."""
    hit = (distance <= HIT) * (1 - 0.2 * distance / HIT)
    return (1 - NEARNESS) * hit + NEARNESS * np.maximum(1 - distance / REACH, 0)


def rank_cuts(start: IntArray, position: IntArray, chance: FloatArray, fixed: IntArray) -> Ranking:
    """Rank the candidates at `position`, given the cuts and ends of the text at `fixed`."""
    cut, change = _pairs_within(position, REACH)
    distance = np.abs(position[cut] - position[change])
    nearby = np.bincount(cut, chance[change] * (distance <= HIT), len(position))
    offer = credit(distance)
    worth = np.full(len(position), -1.0)
    # Cuts in different scenes do not compete, so each round cuts every scene at its best.
    while len(left := np.flatnonzero(worth < 0)):
        cuts = np.sort(np.concatenate([fixed, position[worth >= 0]]))
        scene = cuts.searchsorted(position, "right")
        covered = credit(np.minimum(cuts[scene] - position, position - cuts[scene - 1]))
        better = np.flatnonzero(offer > covered[change])
        cut, change, offer = cut[better], change[better], offer[better]
        gain = np.bincount(cut, chance[change] * (offer - covered[change]), len(position))
        best = left[_best_in_each(scene[left], gain[left].astype(float))]
        worth[best] = gain[best]
    order = np.argsort(-worth, kind="stable")
    return Ranking(start[order], worth[order], np.minimum(nearby, 1)[order])


def _pairs_within(position: IntArray, reach: int) -> tuple[IntArray, IntArray]:
    own = np.arange(len(position))
    first = np.maximum(position.searchsorted(position - reach), own - MOST_NEIGHBOURS)
    last = np.minimum(position.searchsorted(position + reach), own + MOST_NEIGHBOURS + 1)
    counts = last - first
    one = np.repeat(own, counts)
    return one, np.arange(len(one)) + np.repeat(last - counts.cumsum(), counts)


def _best_in_each(group: IntArray, value: FloatArray) -> IntArray:
    """The row with the highest value in each run of a sorted column; the middle one of a tie."""
    firsts = np.flatnonzero(np.diff(group, prepend=-1))
    highest = np.repeat(np.maximum.reduceat(value, firsts), np.diff(firsts, append=len(group)))
    tied = np.flatnonzero(value == highest)
    edges = appended(tied.searchsorted(firsts), len(tied))
    return tied[(edges[:-1] + edges[1:] - 1) // 2]
