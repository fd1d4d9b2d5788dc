"""Whether a scene carries on the story line of the one before it."""

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray, appended
from narrviz.plot.evidence import Evidence
from narrviz.plot.vectors import directions, softmax

REACH = 4  # scenes on each side of a cut whose cast is compared
STICKINESS = 6  # how much an unlikely cut keeps two scenes from lending each other their cast
SAY_BY_LENGTH = 0.8  # a scene's say in its run grows as this power of its words


def cut_features(evidence: Evidence) -> dict[str, FloatArray]:
    """Signs, at each cut between two scenes, that the line goes on."""
    views = evidence.views()
    cast = views["cast"]
    views["company"] = directions(cast @ (cast.T @ cast))  # whom this cast is seen with elsewhere
    before, after = _fading(cast)[:-1], _fading(cast[::-1])[::-1][1:]
    length, empty = np.log(evidence.words), 1 - np.sign(cast.sum(axis=1))
    continuous, outside, inside = evidence.slugs.T
    return {name: (view[:-1] * view[1:]).sum(axis=1) for name, view in views.items()} | {
        "nearby cast": (directions(before) * directions(after)).sum(axis=1),
        "length before": length[:-1],
        "length after": length[1:],
        "nobody before": empty[:-1],
        "nobody after": empty[1:],
        "continuous": continuous[1:],
        "going inside": outside[:-1] * inside[1:],
    }


def _fading(cast: FloatArray) -> FloatArray:
    """Each scene's cast with that of the few before it, which count for half as much each time."""
    total = cast.copy()
    for back in range(1, REACH):
        total[back:] += cast[:-back] / 2**back
    return total


def unit_starts(continuity: FloatArray, most: int) -> IntArray:
    """The first scenes of at most `most` units, cut where the line is least likely to go on."""
    return appended(0, np.sort(np.argsort(continuity, kind="stable")[: most - 1]) + 1)


def run_weights(continuity: FloatArray, words: FloatArray) -> FloatArray:
    """For each scene, how much each scene of its run speaks for it. Long ones say more."""
    depth = np.r_[0, np.cumsum(-np.log(continuity + 1e-3))].astype(np.float32)
    return softmax(SAY_BY_LENGTH * np.log(words) - STICKINESS * np.abs(depth - depth[:, None]))
