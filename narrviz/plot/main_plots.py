"""Which story lines are main plots (Eq. 14 to 16)."""

import numpy as np

from narrviz.model.arrays import BoolArray, FloatArray, IntArray
from narrviz.model.plot import Feature, Features, Networks
from narrviz.plot.networks import main_characters
from narrviz.plot.personality import curves
from narrviz.plot.ranking import above_largest_gap


def fluctuation(table: FloatArray, labels: IntArray, lines: int) -> FloatArray:
    """The range of each column within each line's scenes; 0 if it has no values (Eq. 15)."""
    high, low = np.full((2, lines, table.shape[1]), np.nan)
    np.fmax.at(high, labels, table)
    np.fmin.at(low, labels, table)
    return np.nan_to_num(high - low)


def shares(amounts: FloatArray | IntArray) -> FloatArray:
    return np.divide(amounts, amounts.sum() or 1)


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


def main_plots(significance: FloatArray) -> BoolArray:
    return above_largest_gap(significance)
