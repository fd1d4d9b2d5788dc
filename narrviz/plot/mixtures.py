"""Many quick guesses at the story lines, each built round a few of the leading characters."""

from itertools import combinations

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray
from narrviz.plot.evidence import Evidence
from narrviz.plot.vectors import TINY, shares, softmax

LEADS = 9
ANCHORS = 5  # characters, and so lines, in each guess
ROUNDS = 2
HEARSAY = 0.6  # what being talked about counts for, against acting
STRAYS = 0.35  # how freely anyone turns up in any line
REGULAR = 0.1  # an actor in a smaller share of the scenes counts for less
SHARPNESS = 8  # of the cast as evidence
SIZE_PRIOR = 0.6  # how much a large line draws doubtful scenes


def involvement(evidence: Evidence) -> FloatArray:
    """How much each scene is about each actor."""
    return np.log1p(evidence.acting + HEARSAY * evidence.discussed)


def cast_likelihood(casts: FloatArray, lines: FloatArray, overall: FloatArray) -> FloatArray:
    """How much likelier each line (rows) makes each cast (columns) than the whole work does."""
    surprise = np.log(shares(lines) / (shares(overall) + TINY) + STRAYS)
    return surprise @ casts.T


def profiles(involved: FloatArray) -> FloatArray:
    """Each scene's cast as shares, which sum to less where there is little to go on."""
    return involved / (involved.sum(axis=1, keepdims=True) + 1)


def choose_anchors(prominence: FloatArray) -> tuple[IntArray, FloatArray]:
    """Every choice of a few of the leading actors, weighted by their prominence."""
    leads = np.argsort(-prominence, kind="stable")[:LEADS]
    anchors = np.array(list(combinations(leads, min(ANCHORS, len(leads) // 2 + 1))))
    return anchors, shares((prominence[anchors] + 0.01).prod(axis=1))


def consensus(evidence: Evidence, runs: FloatArray) -> FloatArray:
    """How often each two scenes share a line, over all the guesses.

    A guess is a mixture of multinomials over the cast, started from its anchors' scenes and
    improved by a few rounds of EM.
    """
    involved = involvement(evidence)
    count, actors = involved.shape
    if not actors:
        return np.ones((count, count), np.float32)
    # Someone who is seldom there tells little, and so does someone who always is.
    seen = np.sign(involved).mean(axis=0)
    involved *= np.minimum(seen / REGULAR, 1) * np.sqrt(1.02 - seen)
    anchors, weight = choose_anchors(np.log1p(evidence.acting).sum(axis=0))

    casts, overall = runs @ profiles(involved), involved.sum(axis=0)
    # By guess, line and scene. At first a scene goes by the square of each anchor's part in it.
    belonging = softmax(2 * np.log(runs @ involved + 1e-4).T[anchors], axis=1)
    for _ in range(ROUNDS):
        lines = belonging.reshape(-1, count)
        scores = SHARPNESS * cast_likelihood(casts, lines @ involved, overall)
        scores += SIZE_PRIOR * np.log(lines.sum(axis=1, keepdims=True))
        belonging = softmax(scores.reshape(belonging.shape), axis=1)
    lines = (belonging * np.sqrt(weight)[:, None, None]).reshape(-1, count)
    return lines.T @ lines
