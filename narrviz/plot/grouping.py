"""From the affinity of scenes to groups of them, and how many."""

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.steps import step
from narrviz.plot.affinity import Affinity
from narrviz.plot.evidence import Evidence
from narrviz.plot.vectors import TINY, members, shares

MOST_LINES = 10
SMALLEST = 0.04  # of the words; less is an episode, not a line
WORTH_DIVIDING = 0.1  # with less expected agreement than this, a work is one line
SAME_CAST = 0.75  # groups that share more of their cast are stages of one line
ROUNDS = 3


@step("Finding story lines")
def group_scenes(affinity: Affinity, evidence: Evidence, count: int) -> IntArray:
    """Each scene's group, out of `count` or, with 0, as many as fit best. The weightiest is 0."""
    centres = medoids(affinity.matrix, count or MOST_LINES)
    labels = gather(affinity.matrix, centres) if count else best_fit(affinity, evidence, centres)
    groups = labels[affinity.unit]
    return np.argsort(-evidence.line_weights(groups), kind="stable").argsort()[groups]


def best_fit(affinity: Affinity, evidence: Evidence, centres: list[int]) -> IntArray:
    """The units gathered round as many of the first centres as promise most agreement."""
    matrix = affinity.matrix
    best, best_score = np.zeros(len(matrix), int), WORTH_DIVIDING
    for lines in range(2, min(len(centres), len(matrix) // 2) + 1):
        labels = gather(matrix, centres[:lines])
        score = expected_agreement(matrix, labels)
        if score > best_score and are_lines(labels[affinity.unit], evidence):
            best, best_score = labels, score
    return best


def are_lines(groups: IntArray, evidence: Evidence) -> bool:
    """Whether every group is large enough, and different enough from the others, to be a line."""
    smallest = shares(np.bincount(groups, evidence.words)).min()
    return bool(
        smallest >= SMALLEST and np.triu(evidence.shared_cast(groups), 1).max() <= SAME_CAST
    )


def medoids(matrix: FloatArray, count: int) -> list[int]:
    """Scenes to stand for lines: each next one is closest to what the others leave uncovered."""
    covered, centres = np.zeros_like(matrix[0]), list[int]()
    for _ in range(min(count, len(matrix))):
        gain = np.maximum(matrix, covered).sum(axis=1)
        gain[centres] = -1
        centres.append(int(gain.argmax()))
        covered = np.maximum(covered, matrix[centres[-1]])
    return centres


def gather(matrix: FloatArray, centres: list[int]) -> IntArray:
    """Start each scene at its nearest centre, then move it to where it adds most agreement."""
    count = len(centres)
    labels = matrix[centres].argmax(axis=0)
    labels[centres] = range(count)
    # A pair in one line raises the expected index exactly if its affinity is above this.
    agreement = expected_agreement(matrix, labels)
    threshold = (1 - agreement) * matrix.mean() + agreement / 2
    for _ in range(ROUNDS):
        member = members(labels, count)
        labels = (matrix @ member - threshold * member.sum(axis=0)).argmax(axis=1)
        labels[centres] = range(count)
    return labels


def expected_agreement(matrix: FloatArray, labels: IntArray) -> float:
    """The adjusted Rand index to expect, if affinities are the chances of sharing a line."""
    count, member = len(labels), members(labels, int(labels.max()) + 1)
    truly = matrix.sum() - matrix.trace()
    found = np.square(member.sum(axis=0)).sum() - count
    both = (matrix @ member * member).sum() - matrix.trace()
    chance = truly * found / max(count * (count - 1), 1)
    return float((both - chance) / ((truly + found) / 2 - chance + TINY))
