"""The decomposition by personality trends (Eq. 10 to 13, Algorithm 1)."""

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.plot import Feature, Features, Iteration, Networks
from narrviz.model.steps import report, step
from narrviz.plot.networks import main_characters
from narrviz.plot.support_vectors import two_groups
from narrviz.plot.trends import fit_trend

DOING = "Following personality trends"


def curves(features: Features, feature: Feature, actors: IntArray) -> FloatArray:
    """One feature on a scale from 0 to 1: a row a scene, a column an actor (Eq. 4, 6 and 8)."""
    values = features.of(feature) / scale(features, feature)
    table = np.full((len(features.scene_length), len(actors)), np.nan)
    rows, columns = np.nonzero(features.actor[:, None] == actors)
    table[features.scene[rows], columns] = values[rows]
    return table


def scale(features: Features, feature: Feature) -> float:
    """What brings a feature into [0, 1]: only speech length ever exceeds 1."""
    return float(np.nanmax(features.of(feature), initial=1))


def feature_vectors(features: Features, used: tuple[Feature, ...], actors: IntArray) -> FloatArray:
    """Each scene's features in a row (Eq. 10)."""
    whole = {Feature.LENGTH: features.scene_length, Feature.ACTIVENESS: features.scene_activeness}
    parts: list[FloatArray] = [np.empty((len(features.scene_length), 0))]
    for feature in used:
        parts.append(curves(features, feature, actors))
        if feature in whole:
            parts.append(whole[feature][:, None] / scale(features, feature))
    return np.hstack(parts)


def error_vectors(vectors: FloatArray) -> FloatArray:
    """How far each value lies from its column's trend over these rows; 0 if missing (Eq. 13)."""
    time = np.arange(1, len(vectors) + 1)
    errors = np.zeros_like(vectors)
    for column, values in enumerate(vectors.T):
        errors[:, column] = np.abs(fit_trend(time, values)(time) - values)
    return np.nan_to_num(errors)


def loss(errors: FloatArray) -> float:
    """The mean length of some scenes' error vectors."""
    return float(np.linalg.norm(errors, axis=1).mean())


@step(DOING)
def decompose(
    networks: Networks, features: Features, used: tuple[Feature, ...], smallest: int, most: int
) -> tuple[Iteration, ...]:
    """Algorithm 1 over the scenes with dialogue. The last round takes all that remain.

    It stops at `most` lines, unless that is 0.
    """
    space = np.unique(features.scene)
    rounds: list[Iteration] = []
    total = len(space)
    while len(space):
        report(DOING, 1 - len(space) / total)
        actors, _ = main_characters(networks, space)
        chosen = space
        if len(rounds) + 1 != most and len(space) >= 2 * smallest:
            chosen = space[following(feature_vectors(features, used, actors)[space], smallest)]
        rounds.append(Iteration(*(tuple(part.tolist()) for part in (space, chosen, actors))))
        space = np.setdiff1d(space, chosen)
    return tuple(rounds)


def following(vectors: FloatArray, smallest: int) -> IntArray:
    """The rows that follow the dominant trends (lines 5 to 15); all, if none stand out."""
    errors, rows = error_vectors(vectors), np.arange(len(vectors))
    if (side := two_groups(errors, smallest)) is None:
        return rows
    line = min(rows[side], rows[~side], key=lambda group: loss(errors[group]))
    return line if loss(error_vectors(vectors[line])) <= loss(errors) else rows
