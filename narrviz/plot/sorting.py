"""Scenes sorted into lines: the automatic groups, steered by the user's pins."""

from dataclasses import dataclass

import numpy as np

from narrviz.model.arrays import Columns, FloatArray, IntArray
from narrviz.model.steps import step
from narrviz.plot.affinity import Affinity


@dataclass(frozen=True, eq=False)
class Sorting(Columns):
    """Lines are numbered as the automatic groups, then the user's own. Some may be empty."""

    lines: int
    labels: IntArray  # a line a scene
    confidence: FloatArray
    runner_up: IntArray  # -1 for none


@step("Sorting scenes into story lines")
def steer(
    groups: IntArray, affinity: Affinity, pins: tuple[tuple[int, int], ...], kept: tuple[bool, ...]
) -> Sorting:
    labels = groups.copy()
    for scene, line in pins:
        labels[scene] = line
    member = labels[:, None] == np.arange(len(kept))
    closeness = affinity.to_groups(member) / np.maximum(member.sum(axis=0), 1)
    rivals = np.where(member | ~member.any(axis=0), -1, closeness)
    own, rival = closeness[member], rivals.max(axis=1)
    runner_up = np.where(rival >= 0, rivals.argmax(axis=1), -1)
    return Sorting(len(kept), labels, own / (own + np.maximum(rival, 0) + 1e-9), runner_up)
