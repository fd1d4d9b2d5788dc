"""How likely each two scenes are to belong to one story line."""

from dataclasses import dataclass

import numpy as np

from narrviz.model.arrays import Columns, FloatArray, IntArray, stretch_at
from narrviz.model.steps import step
from narrviz.plot.continuity import cut_features, run_weights, unit_starts
from narrviz.plot.evidence import Evidence
from narrviz.plot.mixtures import cast_likelihood, consensus, involvement, profiles
from narrviz.plot.vectors import cosines, shares, softmax
from narrviz.plot.weights import Model, Weights, predict

MOST_UNITS = 400
FEW, MANY = 30, 90  # scenes; between the two, the weights for each kind of work are blended
NEAR, SAME_PART = 0.1, 0.4  # shares of the work over which being close in the text fades
# What makes one scene another's kin: each likeness, being near, and being long enough to tell.
KIN_BY_VIEW = {"cast": 2, "setting": 1.1, "things": 0.9}
KIN_BY_NEARNESS, KIN_BY_LENGTH = 1.8, 0.75


@dataclass(frozen=True, eq=False)
class Affinity(Columns):
    """In a very long work, runs of scenes that surely belong together share a row and column."""

    unit: IntArray  # each scene's row and column
    matrix: FloatArray

    def to_lines(self, scenes: IntArray, labels: IntArray, count: int) -> FloatArray:
        """Every scene's mean affinity to those of `scenes` that have each label."""
        weights = np.zeros((count, len(self.matrix)), np.float32)
        np.add.at(weights, (labels, self.unit[scenes]), 1)
        return (self.matrix @ shares(weights).T)[self.unit]


@step("Comparing scenes")
def measure_affinity(evidence: Evidence, weights: Weights) -> Affinity:
    unit, features = compare(evidence, weights.cuts)
    many = float(np.interp(len(unit), (FEW, MANY), (0, 1)))
    blend = {
        name: (1 - many) * few + many * weights.many[name] for name, few in weights.few.items()
    }
    return Affinity(unit, predict(blend, features))


def compare(evidence: Evidence, cuts: Model) -> tuple[IntArray, dict[str, FloatArray]]:
    """Each scene's unit, and the signs that each two units are in one line."""
    continuity = predict(cuts, cut_features(evidence))
    firsts = unit_starts(continuity, MOST_UNITS)
    unit = stretch_at(firsts, np.arange(len(evidence.words)))
    if len(firsts) < len(unit):
        evidence = evidence.pooled(firsts)
    return unit, pair_features(evidence, run_weights(continuity[firsts[1:] - 1], evidence.words))


def pair_features(evidence: Evidence, runs: FloatArray) -> dict[str, FloatArray]:
    """One scene says little, so each is seen through its run and through the scenes like it."""
    views, words = evidence.views(), evidence.words
    time = (np.cumsum(words) - words / 2) / words.sum()
    apart = np.abs(time - time[:, None])
    near = np.exp(-apart / NEAR)
    alike = np.hstack([weight * views[name] for name, weight in KIN_BY_VIEW.items()])
    kin = softmax(alike @ alike.T + KIN_BY_NEARNESS * near + KIN_BY_LENGTH * np.log(words))
    involved = involvement(evidence)
    fit = cast_likelihood(profiles(involved), kin @ involved, involved.sum(axis=0))
    features = {
        "near": near,
        "same part": np.exp(-apart / SAME_PART),
        "consensus": consensus(evidence, runs),
        "cast fits kin": fit + fit.T,
    }
    for through, weights in (("run", runs), ("kin", kin)):
        for name in ("setting", "things", "meaning"):
            seen = weights @ views[name]
            features[f"{name} of {through}"] = cosines(seen - seen.mean(axis=0))
    return features
