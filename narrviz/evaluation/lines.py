"""How well found story lines agree with a reference. Both give a label for each scene."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from narrviz.evaluation.matching import pair_up

Labels = Sequence[Hashable]


class Accuracy(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


def adjusted_rand_index(reference: Labels, found: Labels) -> float:
    """Agreement on which pairs of scenes share a line: 1 is perfect, 0 is chance.

    The same as scikit-learn's, which takes far longer to import than any work takes to score.
    """

    def pairs(labels: Iterable[Hashable]) -> int:
        return sum(comb(size, 2) for size in Counter(labels).values())

    wanted, given, both = pairs(reference), pairs(found), pairs(zip(reference, found, strict=True))
    if both == wanted == given:
        return 1.0
    chance = wanted * given / comb(len(reference), 2)
    return (both - chance) / ((wanted + given) / 2 - chance)


def line_accuracy(reference: Labels, found: Labels) -> Accuracy:
    """The first paper's precision and recall (section 4).

    A reference line is answered by the found line that shares most scenes with it, provided that
    those are at least half of the found line.
    """
    sizes = Counter(found)
    shared = answers = 0
    for overlaps in _overlaps(reference, found).values():
        answer = max(sizes, key=overlaps.__getitem__)
        if 2 * overlaps[answer] >= sizes[answer]:
            shared += overlaps[answer]
            answers += sizes[answer]
    return Accuracy(shared / max(answers, 1), shared / max(len(reference), 1))


def main_plot_accuracy(
    reference: Labels,
    found: Labels,
    reference_main: Collection[Hashable],
    found_main: Collection[Hashable],
) -> Accuracy:
    """The first paper's measure of the lines that are called main.

    A found main plot is right if at least half of it lies in a reference one; each counts once.
    """
    sizes, overlaps = Counter(found), _overlaps(reference, found)
    fits = np.zeros((len(reference_main), len(found_main)))
    for (row, wanted), (column, line) in product(enumerate(reference_main), enumerate(found_main)):
        fits[row, column] = 2 * overlaps[wanted][line] >= max(sizes[line], 1)
    right = len(pair_up(fits))
    return Accuracy(right / max(len(found_main), 1), right / max(len(reference_main), 1))


def _overlaps(reference: Labels, found: Labels) -> dict[Hashable, Counter[Hashable]]:
    """For each reference line, how many of its scenes each found line has."""
    overlaps: dict[Hashable, Counter[Hashable]] = defaultdict(Counter)
    for wanted, line in zip(reference, found, strict=True):
        overlaps[wanted][line] += 1
    return overlaps
