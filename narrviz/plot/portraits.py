"""What each story line is about, and why each scene belongs to it."""

from typing import NamedTuple

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.document import Span
from narrviz.model.plot import Networks
from narrviz.model.steps import step
from narrviz.plot.networks import central_actors
from narrviz.plot.outline import Outline, Part
from narrviz.plot.sorting import Sorting

KEY_SCENES = 3
TYPICAL = 0.2  # how well an entity must fit a line to stand in its name


class Portrait(NamedTuple):
    scenes: tuple[int, ...] = ()
    protagonist: int | None = None
    cast: tuple[int, ...] = ()  # the actors who speak in it and set it apart, best first
    places: tuple[int, ...] = ()  # those that set it apart
    share: float = 0.0
    absence: Span | None = None
    key_scenes: tuple[int, ...] = ()


@step("Describing the story lines")
def portray(sorting: Sorting, outline: Outline, networks: Networks) -> tuple[Portrait, ...]:
    portraits = []
    for line in range(sorting.lines):
        scenes = np.flatnonzero(sorting.labels == line)
        if not len(scenes):
            portraits.append(Portrait())
            continue
        actors, centrality = central_actors(networks, scenes)
        cast = typical(outline, scenes, Part.PRESENT)
        voice = dict(zip(actors.tolist(), centrality.tolist(), strict=True))
        telling = sorted(cast, key=lambda actor: -cast[actor] * (voice.get(actor, 0) + 0.01))
        portraits.append(
            Portrait(
                scenes=tuple(scenes.tolist()),
                protagonist=next(iter([*voice, *cast]), None),
                cast=tuple(telling),
                places=tuple(typical(outline, scenes, Part.SETTING)),
                share=float(outline.words[scenes].sum() / max(outline.words.sum(), 1)),
                absence=longest_absence(outline, scenes),
                key_scenes=key_scenes(scenes, sorting.confidence * np.sqrt(outline.words)),
            )
        )
    return tuple(portraits)


def typical(outline: Outline, scenes: IntArray, part: Part) -> dict[int, float]:
    """The few entities that fill these scenes and no others, best first, by Dice overlap."""
    weight, rows = np.sqrt(outline.words + 1), outline.part == part
    scene, entity = outline.scene[rows], outline.entity[rows]
    inside = np.bincount(entity, weight[scene] * np.isin(scene, scenes))
    fit = 2 * inside / (np.bincount(entity, weight[scene]) + weight[scenes].sum())
    best = np.argsort(-fit, kind="stable")[:6]
    return {int(entity): float(fit[entity]) for entity in best if fit[entity] >= TYPICAL}


def longest_absence(outline: Outline, scenes: IntArray) -> Span | None:
    """The stretch with the most words between two of a line's scenes."""
    before = np.r_[0, outline.words.cumsum()]
    gaps = before[scenes[1:]] - before[scenes[:-1] + 1]
    if not gaps.any():
        return None
    last, following = scenes[gaps.argmax() :][:2]
    return Span(int(outline.ends[last]), int(outline.starts[following]))


def key_scenes(scenes: IntArray, weight: FloatArray) -> tuple[int, ...]:
    """The weightiest scene of a line's beginning, middle and end."""
    parts = np.array_split(scenes, min(KEY_SCENES, len(scenes)))
    return tuple(int(part[weight[part].argmax()]) for part in parts)


class Clue(NamedTuple):
    """An entity of a scene that mostly comes up in that scene's line."""

    entity: int
    part: Part


@step("Describing the story lines")
def find_clues(labels: IntArray, outline: Outline) -> tuple[Clue | None, ...]:
    """For each scene, the entity whose other scenes lie most surely in the same line."""
    key = outline.entity * len(Part) + outline.part
    cell = key * (labels.max() + 1) + labels[outline.scene]
    others, alike = np.bincount(key)[key] - 1, np.bincount(cell)[cell] - 1
    sureness = alike / (others + np.where(outline.part == Part.MENTIONED, 4, 1))
    rows = np.lexsort((-sureness, outline.scene))
    rows = rows[np.unique(outline.scene[rows], return_index=True)[1]]
    clues: list[Clue | None] = [None] * len(labels)
    for row in rows[sureness[rows] >= 0.5].tolist():
        clues[outline.scene[row]] = Clue(int(outline.entity[row]), Part(outline.part[row]))
    return tuple(clues)
