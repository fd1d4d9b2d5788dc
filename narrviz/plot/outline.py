"""The scenes as columns: where each lies, and who and what is in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from narrviz.model.arrays import Columns, IntArray, stretch_at
from narrviz.model.document import Span
from narrviz.model.scenes import Scene
from narrviz.model.steps import step


class Part(IntEnum):
    """What an entity is to a scene."""

    PRESENT = 0
    SETTING = 1
    MENTIONED = 2


@dataclass(frozen=True, eq=False)
class Outline(Columns):
    starts: IntArray
    ends: IntArray
    words: IntArray  # how many each scene has
    scene: IntArray  # like the next two, a row for each entity of each scene
    entity: IntArray
    part: IntArray

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def middles(self) -> IntArray:
        return (self.starts + self.ends) // 2

    def spans(self, scenes: IntArray) -> list[Span]:
        return list(map(Span, self.starts[scenes].tolist(), self.ends[scenes].tolist()))

    def words_on_stage(self, actor: int) -> int:
        there = (self.entity == actor) & (self.part == Part.PRESENT)
        return int(self.words[self.scene[there]].sum())

    def scenes_at(self, offsets: Sequence[int] | IntArray) -> IntArray:
        """The scene that holds each offset, or the nearest."""
        return stretch_at(self.starts, offsets)


@step("Outlining the scenes")
def outline_scenes(scenes: tuple[Scene, ...], words: IntArray) -> Outline:
    spans = np.array([scene[:2] for scene in scenes], words.dtype)
    rows = [
        (index, entity, part)
        for index, scene in enumerate(scenes)
        for part, entities in enumerate((scene.present, (scene.location,), scene.mentioned))
        for entity in entities
        if entity is not None
    ]
    lengths = np.diff(words.searchsorted(spans)).ravel()
    return Outline(spans[:, 0], spans[:, 1], lengths, *np.array(rows, int).reshape(-1, 3).T.copy())
