"""Which story lines are main plots (Eq. 14 to 16), and the default method's rule."""

from collections.abc import Sequence

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.plot import Feature, Features, Networks, PlotParameters
from narrviz.plot.evidence import Evidence
from narrviz.plot.networks import main_characters
from narrviz.plot.personality import curves
from narrviz.plot.ranking import above_largest_gap
from narrviz.plot.vectors import shares

LARGE = 0.5  # of the words of the longest line
LEADING = 0.4  # of what the most prominent actor does in the whole work
OWN_CAST = 0.3  # less than this share of what is done in it falls to another main plot's cast


def fluctuation(table: FloatArray, labels: IntArray, lines: int) -> FloatArray:
    """The range of each column within each line's scenes; 0 if it has no values (Eq. 15)."""
    high, low = np.full((2, lines, table.shape[1]), np.nan)
    np.fmax.at(high, labels, table)
    np.fmin.at(low, labels, table)
    return np.nan_to_num(high - low)


def significance(
    networks: Networks,
    features: Features,
    labels: IntArray,
    used: tuple[Feature, ...],
    by_centrality: bool,
) -> FloatArray:
    """The mean of each line's shares of fluctuation, scenes and main characters' words."""
    lines = int(labels.max()) + 1
    actors, centrality = main_characters(networks, np.arange(len(labels)))
    weights = centrality if by_centrality else np.ones(len(actors))
    change = np.zeros(lines)
    for feature in used:
        if feature is not Feature.IMPORTANCE:
            change += fluctuation(curves(features, feature, actors), labels, lines) @ weights
    own = (networks.source == networks.target) & np.isin(networks.source, actors)
    words = np.bincount(labels[networks.scene[own]], networks.words[own], lines)
    return (shares(change) + shares(np.bincount(labels)) + shares(words)) / 3  # Eq. 16


def by_personality(
    networks: Networks, features: Features, labels: IntArray, parameters: PlotParameters
) -> frozenset[int]:
    """The paper's main plots: the lines above the largest gap in significance."""
    lines, labels = np.unique(labels, return_inverse=True)
    weight = significance(
        networks, features, labels, parameters.features, parameters.weigh_by_centrality
    )
    return frozenset(lines[above_largest_gap(weight)].tolist())


def by_weight(
    evidence: Evidence, labels: IntArray, protagonists: Sequence[int | None]
) -> frozenset[int]:
    """The weightiest line, and each that stands out and has a protagonist and cast of its own.

    Of three lines or more, the shortest is a subplot.
    """
    words, shared = np.bincount(labels, evidence.words), evidence.shared_cast(labels)
    leading = evidence.prominence >= LEADING

    def stands_out(line: int) -> bool:
        """It is the longest, or large and led by one of the work's leading characters."""
        acting = evidence.acting[labels == line].sum(axis=0)
        if not acting.any():
            return False
        return bool(words[line] >= words.max() * (LARGE if leading[acting.argmax()] else 1))

    def apart(line: int, other: int) -> bool:
        return protagonists[line] != protagonists[other] and shared[line, other] < OWN_CAST

    ranked = np.argsort(-evidence.line_weights(labels), kind="stable")
    first, *others = ranked[words[ranked] > 0].tolist()
    if len(others) > 1:
        others.remove(min(reversed(others), key=lambda line: words[line]))
    main = [first]
    for line in filter(stands_out, others):
        if all(apart(line, other) for other in main):
            main.append(line)
    return frozenset(main)
