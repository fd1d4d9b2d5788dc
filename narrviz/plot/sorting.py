"""Scenes sorted into lines: the automatic groups, steered by the user's pins.

Lines are numbered as the automatic groups are. Any that stand for no group come after: they
are the user's own.
"""

from dataclasses import dataclass

import numpy as np

from narrviz.model.arrays import BoolArray, Columns, FloatArray, IntArray
from narrviz.model.steps import step
from narrviz.plot.affinity import Affinity
from narrviz.plot.vectors import members, softmax

RELATED = 0.4  # below this affinity, a pin has no say over a scene of another group
PULL_MARGIN = 0.2  # how much closer a scene must be to a pin than to its own line, to follow it
DECISIVENESS = 6  # turns differences in affinity into confidence


@dataclass(frozen=True, eq=False)
class Sorting(Columns):
    lines: int  # some may be empty
    labels: IntArray  # a line a scene
    confidence: FloatArray
    runner_up: IntArray  # -1 for none


@step("Sorting scenes into story lines")
def steer(
    groups: IntArray, affinity: Affinity, pins: tuple[tuple[int, int], ...], kept: tuple[bool, ...]
) -> Sorting:
    """`pins` pairs scenes with lines. A line that is `kept` is never taken over by a new one."""
    labels, count = groups, len(kept)
    if pins:
        scenes, lines = np.array(pins).T
        labels = take_over(groups, affinity, scenes, lines, np.array(kept))
        labels = pull(labels, groups, affinity, scenes, lines)
        labels[scenes] = lines
    member = members(labels, count) > 0
    closeness = affinity.to_lines(np.arange(len(labels)), labels, count)
    closeness[:, ~member.any(axis=0)] = -np.inf
    rivals = np.where(member, -np.inf, closeness)
    runner_up = np.where(np.isfinite(rivals).any(axis=1), rivals.argmax(axis=1), -1)
    confidence = softmax(DECISIVENESS * closeness)[member]
    confidence[[scene for scene, _ in pins]] = 1
    return Sorting(count, labels, confidence, runner_up)


def take_over(
    groups: IntArray, affinity: Affinity, scenes: IntArray, lines: IntArray, kept: BoolArray
) -> IntArray:
    """Hand groups that the user has not kept to the new lines that are pinned in them.

    A new line takes only the group with most of its pins, until the user's lines outnumber those
    that would be left. Where several have a claim, a scene goes to the nearest centroid.
    """
    automatic, count = int(groups.max()) + 1, len(kept)
    scenes, lines = scenes[lines >= automatic], lines[lines >= automatic]
    claims = members(groups[scenes], automatic).T @ members(lines, count)
    new = np.unique(lines)
    taken = np.isin(range(automatic), claims[:, new].argmax(axis=0))
    if len(new) > max(automatic - taken.sum(), 1):
        taken = claims.sum(axis=1) > 0
    taken &= ~kept[:automatic]

    closeness = affinity.to_lines(scenes, lines, count)
    sizes = np.maximum(np.bincount(lines, minlength=count), 1)
    cohesion = np.bincount(lines, closeness[scenes, lines], count) / sizes
    may_join = (claims[groups] > 0) | (closeness >= RELATED)
    nearest = np.where(may_join, 2 * closeness - cohesion, -np.inf).argmax(axis=1)
    return np.where(taken[groups], nearest, groups)


def pull(
    labels: IntArray, groups: IntArray, affinity: Affinity, scenes: IntArray, lines: IntArray
) -> IntArray:
    """A scene follows a pin that moved a scene very like it, unless a pin holds it more closely.

    Pins that fill most of a group merge or delete it: they say nothing of other groups.
    """
    count, every = int(max(labels.max(), lines.max())) + 1, np.arange(len(labels))
    sizes = np.bincount(groups)
    wholesale = np.bincount(groups[scenes], minlength=len(sizes)) > sizes / 2
    moving = (lines != groups[scenes]) & ~wholesale[groups[scenes]]

    def closest_pins(chosen: BoolArray) -> FloatArray:
        closest = np.zeros((count, len(affinity.matrix)), np.float32)
        for line in np.unique(lines[chosen]):
            units = np.unique(affinity.unit[scenes[chosen & (lines == line)]])
            closest[line] = affinity.matrix[units].max(axis=0)
        return closest.T[affinity.unit]

    pulled, held = closest_pins(moving), closest_pins(np.ones_like(moving))[every, labels]
    at_home = affinity.to_lines(every, labels, count)[every, labels]
    resistance = np.maximum(np.maximum(at_home + PULL_MARGIN, held), RELATED)
    return np.where(pulled.max(axis=1) > resistance, pulled.argmax(axis=1), labels)
