"""Scenes sorted into lines: the automatic groups, steered by the user's pins.

Lines are numbered as the automatic groups are. Any that stand for no group come after: they
are the user's own.
"""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from narrviz.model.arrays import Columns, FloatArray, IntArray
from narrviz.model.steps import step
from narrviz.plot.affinity import Affinity
from narrviz.plot.vectors import members, softmax

PULL_MARGIN = 0.25  # how much closer a scene must be to a pin than to its group, to follow it
SCHEME_LINES = 4  # fewer new lines are subplots...
SCHEME_PINS = 1 / 3  # ...unless this share of the scenes is pinned to them, as in a short play
SCHEME_REACH = 0.8  # the share of the scenes whose groups a scheme has pins in
RELATED = 0.4  # below this affinity, a scheme's line has no say over a group that it is not in
DECISIVENESS = 6  # turns differences in affinity into confidence


class Standing(Enum):
    """How firmly a group holds its scenes against pins."""

    UNSEEN = auto()  # it has not been shown as a line, or that line was merged or deleted
    SHOWN = auto()
    KEPT = auto()  # the user has edited its line, or put scenes in it


@dataclass(frozen=True, eq=False)
class Sorting(Columns):
    lines: int  # some may be empty
    labels: IntArray  # a line a scene
    confidence: FloatArray
    runner_up: IntArray  # -1 for none


@step("Sorting scenes into story lines")
def steer(
    groups: IntArray,
    affinity: Affinity,
    pins: tuple[tuple[int, int], ...],
    standings: tuple[Standing, ...],
) -> Sorting:
    """`pins` pairs scenes with lines, and each line has a standing."""
    labels, count = groups, len(standings)
    if pins:
        scenes, lines = np.array(sorted(pins)).T
        labels = pull(groups, affinity, scenes, lines, standings)
        new = lines > groups.max()
        if is_scheme(groups, scenes[new], lines[new]):
            taken = [g for g in np.unique(groups[scenes[new]]) if standings[g] is not Standing.KEPT]
            nearest = nearest_lines(groups, affinity, scenes[new], lines[new])
            labels = np.where(np.isin(groups, taken), nearest, labels)
        labels[scenes] = lines
    member = members(labels, count) > 0
    closeness = affinity.to_lines(np.arange(len(labels)), labels, count)
    closeness[:, ~member.any(axis=0)] = -np.inf
    rivals = np.where(member, -np.inf, closeness)
    runner_up = np.where(np.isfinite(rivals).any(axis=1), rivals.argmax(axis=1), -1)
    confidence = softmax(DECISIVENESS * closeness)[member]
    confidence[[scene for scene, _ in pins]] = 1
    return Sorting(count, labels, confidence, runner_up)


def pull(
    groups: IntArray,
    affinity: Affinity,
    scenes: IntArray,
    lines: IntArray,
    standings: tuple[Standing, ...],
) -> IntArray:
    """A scene follows the likest pin in its group, if that is far more like it than the group is.

    Pins have no say over other groups, so merging or deleting a line leaves the others alone.
    What is left of an unseen group that is mostly pinned makes no line: all of it follows.
    """
    labels, every = groups.copy(), np.arange(len(groups))
    at_home = affinity.to_lines(every, groups, int(groups.max()) + 1)[every, groups]
    for group in np.unique(groups[scenes]):
        own, here = np.flatnonzero(groups == group), groups[scenes] == group
        likeness, units = affinity.matrix[:, affinity.unit[scenes[here]]], affinity.unit[own]
        is_remnant = standings[group] is Standing.UNSEEN and here.sum() > len(own) / 2
        follows = is_remnant | (likeness.max(axis=1)[units] > at_home[own] + PULL_MARGIN)
        labels[own] = np.where(follows, lines[here][likeness.argmax(axis=1)[units]], group)
    return labels


def is_scheme(groups: IntArray, scenes: IntArray, lines: IntArray) -> bool:
    """Whether pins to new lines divide the whole work anew, rather than add subplots to it.

    They do if they reach nearly all of it, and are either in many lines or on many of its scenes.
    """
    count = len(np.unique(lines))
    many = count >= SCHEME_LINES or (count > 1 and len(scenes) >= SCHEME_PINS * len(groups))
    return many and bool(np.isin(groups, groups[scenes]).mean() >= SCHEME_REACH)


def nearest_lines(
    groups: IntArray, affinity: Affinity, scenes: IntArray, lines: IntArray
) -> IntArray:
    """For each scene, the pins' nearest centroid, of those in its group or related to it."""
    count = int(lines.max()) + 1
    claims = members(groups[scenes], int(groups.max()) + 1).T @ members(lines, count)
    closeness = affinity.to_lines(scenes, lines, count)
    sizes = np.maximum(np.bincount(lines, minlength=count), 1)
    cohesion = np.bincount(lines, closeness[scenes, lines], count) / sizes
    may_join = (claims[groups] > 0) | (closeness >= RELATED)
    return np.asarray(np.where(may_join, 2 * closeness - cohesion, -np.inf).argmax(axis=1))
