"""How likely two scenes are to belong to one story line."""

from dataclasses import dataclass

import numpy as np

from narrviz.model.arrays import BoolArray, Columns, FloatArray, IntArray
from narrviz.model.steps import step
from narrviz.plot.outline import Outline


@dataclass(frozen=True, eq=False)
class Affinity(Columns):
    unit: IntArray  # each scene's row and column
    matrix: FloatArray

    def to_groups(self, member: BoolArray) -> FloatArray:
        counts = np.zeros((len(self.matrix), member.shape[1]))
        np.add.at(counts, self.unit, member)
        return np.asarray(self.matrix @ counts)[self.unit]


@step("Comparing scenes")
def measure_affinity(outline: Outline) -> Affinity:
    count = min(len(outline), 400)
    unit = np.arange(len(outline)) * count // len(outline)
    table = np.zeros((count, outline.entity.max(initial=0) + 1), np.float32)
    table[unit[outline.scene], outline.entity] = np.where(outline.part == 0, 1, 0.3)
    table *= np.log((count + 1) / (1 + (table > 0).sum(axis=0)))
    table /= np.linalg.norm(table, axis=1, keepdims=True) + 1e-9
    near = np.exp(-np.abs(np.subtract.outer(np.arange(count), np.arange(count))) / 3)
    return Affinity(unit, table @ table.T + 0.3 * near)


@step("Finding story lines")
def group_scenes(affinity: Affinity, count: int) -> IntArray:
    total = affinity.matrix.astype(float)
    labels, size = np.arange(len(total)), np.ones(len(total))
    count = count or int(np.clip(np.log2(len(total)) - 2, 1, 8))
    for _ in range(len(total) - count):
        alive = np.flatnonzero(size)
        own = total.diagonal()[alive]
        gain = (own[:, None] + own + 2 * total[np.ix_(alive, alive)]) / np.add.outer(
            size[alive], size[alive]
        )
        gain -= np.add.outer(own / size[alive], own / size[alive])
        np.fill_diagonal(gain, -np.inf)
        a, b = alive[list(divmod(gain.argmax(), len(alive)))]
        total[a] += total[b]
        total[:, a] += total[:, b]
        size[a], size[b], labels[labels == b] = size[a] + size[b], 0, a
    return np.unique(labels, return_inverse=True)[1][affinity.unit]
