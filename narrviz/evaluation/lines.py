"""How well found story lines agree with a reference. Both give a label for each scene."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

Labels = Sequence[Hashable]


class Accuracy(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


def adjusted_rand_index(reference: Labels, found: Labels) -> float:
    """Agreement on which pairs of scenes share a line: 1 is perfect, 0 is chance."""
    from sklearn.metrics import adjusted_rand_score

    return float(adjusted_rand_score(list(reference), list(found)))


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
    import networkx as nx

    sizes, overlaps = Counter(found), _overlaps(reference, found)
    fits = [
        (("reference", wanted), ("found", line))
        for wanted in reference_main
        for line, shared in overlaps.get(wanted, Counter()).items()
        if line in found_main and 2 * shared >= sizes[line]
    ]
    right = len(nx.max_weight_matching(nx.Graph(fits)))
    return Accuracy(right / max(len(found_main), 1), right / max(len(reference_main), 1))


def _overlaps(reference: Labels, found: Labels) -> dict[Hashable, Counter[Hashable]]:
    """For each reference line, how many of its scenes each found line has."""
    overlaps: dict[Hashable, Counter[Hashable]] = {line: Counter() for line in reference}
    for wanted, line in zip(reference, found, strict=True):
        overlaps[wanted][line] += 1
    return overlaps
