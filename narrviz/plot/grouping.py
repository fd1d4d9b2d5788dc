"""From the affinity of scenes to groups of them, and how many."""

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.steps import step
from narrviz.plot.affinity import Affinity
from narrviz.plot.evidence import Evidence
from narrviz.plot.vectors import TINY, directions, members, shares

MOST_LINES = 10
WEAKEST = 0.16  # of the strongest axis; a weaker one is no line
LONE_SCENE = 0.5  # about the strength that a scene has from being like itself
SMALLEST = 0.04  # of the words; less is an episode, not a line
WORTH_DIVIDING = 0.1  # with less expected agreement than this, a work is one line
SAME_CAST = 0.75  # groups that share more of their cast are stages of one line
AXES = 20  # sought at once: well over the number of lines, so that those converge in few rounds
ROUNDS = 3


@step("Finding story lines")
def group_scenes(affinity: Affinity, evidence: Evidence, count: int) -> IntArray:
    """Each scene's group, out of `count` or, with 0, as many as stand out. The weightiest is 0."""
    strengths, axes = principal_axes(affinity.matrix)
    if count:
        labels = gather(affinity.matrix, axes[:, :count])
    else:
        labels = most_lines(affinity, evidence, axes[:, : count_lines(strengths)])
    groups = labels[affinity.unit]
    return np.argsort(-evidence.line_weights(groups), kind="stable").argsort()[groups]


def principal_axes(matrix: FloatArray) -> tuple[FloatArray, FloatArray]:
    """The largest eigenvalues, falling, and their vectors as columns, by subspace iteration.

    A full decomposition would take twenty times as long for a long work.
    """
    basis = np.random.default_rng(0).standard_normal((len(matrix), AXES), np.float32)
    for _ in range(ROUNDS):
        basis = np.linalg.qr(matrix @ basis).Q
    strengths, turn = np.linalg.eigh(basis.T @ matrix @ basis)
    return strengths[::-1], basis @ turn[:, ::-1]


def count_lines(strengths: FloatArray) -> int:
    """How many axes are strong enough to be lines. One of n scenes has a strength of up to n.

    A small change of the affinities moves each strength only a little (Weyl's inequality), while
    the scores of rival groupings can jump.
    """
    return min(int((strengths > WEAKEST * strengths[0] + LONE_SCENE).sum()), MOST_LINES)


def most_lines(affinity: Affinity, evidence: Evidence, axes: FloatArray) -> IntArray:
    """The units gathered along as many of the first axes as make proper lines."""
    matrix = affinity.matrix
    for count in range(min(axes.shape[1], len(matrix) // 2), 1, -1):
        labels = gather(matrix, axes[:, :count])
        worth_it = expected_agreement(matrix, labels) > WORTH_DIVIDING
        if worth_it and are_lines(labels[affinity.unit], evidence):
            return labels
    return np.zeros(len(matrix), int)


def are_lines(groups: IntArray, evidence: Evidence) -> bool:
    """Whether every group is large enough, and different enough from the others, to be a line."""
    smallest = shares(np.bincount(groups, evidence.words)).min()
    return bool(
        smallest >= SMALLEST and np.triu(evidence.shared_cast(groups), 1).max() <= SAME_CAST
    )


def pivots(axes: FloatArray) -> list[int]:
    """A scene for each axis: each next one lies farthest from the span of those before it."""
    rest, chosen = axes, list[int]()
    for _ in axes.T:
        chosen.append(int(np.square(rest).sum(axis=1).argmax()))
        direction = directions(rest[chosen[-1]])
        rest = rest - np.outer(rest @ direction, direction)
    return chosen


def gather(matrix: FloatArray, axes: FloatArray) -> IntArray:
    """A group for each axis, none of them empty.

    The axes are turned to point at their pivots, and each scene starts on the nearest (after
    Damle, Minden and Ying). Then it moves to where it adds most agreement.
    """
    centres, count = pivots(axes), axes.shape[1]
    left, _, right = np.linalg.svd(axes[centres].T)
    labels = np.abs(axes @ left @ right).argmax(axis=1)
    # A pair in one line raises the expected index exactly if its affinity is above this.
    agreement = expected_agreement(matrix, labels)
    threshold = (1 - agreement) * matrix.mean() + agreement / 2
    gain = matrix - threshold
    np.fill_diagonal(gain, 0)  # or in a small work, being like itself would hold a scene in place
    labels = (gain @ members(labels, count)).argmax(axis=1)
    labels[centres] = range(count)
    return np.asarray(labels)


def expected_agreement(matrix: FloatArray, labels: IntArray) -> float:
    """The adjusted Rand index to expect, if affinities are the chances of sharing a line."""
    count, member = len(labels), members(labels, int(labels.max()) + 1)
    truly = matrix.sum() - matrix.trace()
    found = np.square(member.sum(axis=0)).sum() - count
    both = (matrix @ member * member).sum() - matrix.trace()
    chance = truly * found / max(count * (count - 1), 1)
    return float((both - chance) / ((truly + found) / 2 - chance + TINY))
