"""What each story line is about, and why each scene belongs to it."""

from typing import NamedTuple

import numpy as np

from narrviz.model.arrays import BoolArray, FloatArray, IntArray
from narrviz.model.document import Document, Span
from narrviz.model.plot import DOUBTFUL, Networks
from narrviz.model.scenes import longest_absence
from narrviz.model.steps import step
from narrviz.plot.networks import central_actors
from narrviz.plot.outline import Outline, Part
from narrviz.plot.sorting import Sorting

KEY_SCENES = 3
TYPICAL = 0.2  # how well an entity must fit a line to stand in its name
MOST_TYPICAL = 6
SILENT = 0.01  # the voice of someone who says nothing, so that they still rank by their fit
BY_RENOWN = 0.75  # a claim to be in a name grows as this power of being named in speech
NEAR_EQUAL = 0.75
TALKATIVE = 0.1  # the share of a line's talk that earns a place in its name, typical or not
SLIVER = 0.004  # of the work's words: two or three pixels of the timeline
DOUBTS = {Part.PRESENT: 1, Part.SETTING: 1, Part.MENTIONED: 4}  # scenes, against a rare clue
TELLING = 0.5  # how sure a clue must be to serve as a reason


class Portrait(NamedTuple):
    scenes: tuple[int, ...] = ()
    cast: tuple[int, ...] = ()  # the protagonist, then those who best set the line apart
    places: tuple[int, ...] = ()  # those that set it apart
    share: float = 0.0
    absence: Span | None = None
    key_scenes: tuple[int, ...] = ()
    strays: tuple[int, ...] = ()

    @property
    def protagonist(self) -> int | None:
        return self.cast[0] if self.cast else None


@step("Describing the story lines")
def portray(
    document: Document,
    sorting: Sorting,
    outline: Outline,
    networks: Networks,
    tracked: frozenset[int],
    renown: IntArray,
) -> tuple[Portrait, ...]:
    def portrait(scenes: IntArray) -> Portrait:
        if not len(scenes):
            return Portrait()
        stray = are_strays(scenes, outline.words, sorting.confidence)
        cast = leading_cast(outline, networks, scenes, renown)
        return Portrait(
            scenes=tuple(scenes.tolist()),
            cast=tuple(actor for actor in cast if actor in tracked) or cast,
            places=tuple(typical(fits(outline, scenes, Part.SETTING))),
            share=float(outline.words[scenes].sum() / max(outline.words.sum(), 1)),
            absence=longest_absence(document, outline.spans(scenes[~stray])),
            key_scenes=key_scenes(scenes, sorting.confidence * np.sqrt(outline.words)),
            strays=tuple(scenes[stray].tolist()),
        )

    return tuple(portrait(np.flatnonzero(sorting.labels == line)) for line in range(sorting.lines))


def leading_cast(
    outline: Outline, networks: Networks, scenes: IntArray, renown: IntArray
) -> tuple[int, ...]:
    """The protagonist of some scenes, then those who are typical of them or speak much there.

    Of near equals in centrality, the protagonist is the one who is on stage longest in the work.
    The others go by their renown too, lest a servant who never leaves the hero's side come first.
    """
    actors, centrality = central_actors(networks, scenes)
    voice = dict(zip(actors.tolist(), centrality.tolist(), strict=True))
    rivals = actors[centrality >= NEAR_EQUAL * centrality.max(initial=0)].tolist()
    protagonist = sorted(rivals, key=outline.words_on_stage, reverse=True)[:1]
    fit = fits(outline, scenes, Part.PRESENT)

    def claim(actor: int) -> float:
        known = float(renown[actor] + 1) ** BY_RENOWN
        return float(fit.get(actor, 0) * (voice.get(actor, 0) + SILENT) * known)

    talkative = [actor for actor in voice if voice[actor] >= TALKATIVE]
    telling = sorted([*typical(fit), *talkative], key=claim, reverse=True)
    return tuple(dict.fromkeys([*protagonist, *telling]))


def fits(outline: Outline, scenes: IntArray, part: Part) -> dict[int, float]:
    """How nearly each entity of these scenes fills them and no others, by Dice overlap."""
    weight, rows = np.sqrt(outline.words + 1), outline.part == part
    scene, entity = outline.scene[rows], outline.entity[rows]
    inside = np.bincount(entity, weight[scene] * np.isin(scene, scenes))
    fit = 2 * inside / (np.bincount(entity, weight[scene]) + weight[scenes].sum())
    return dict(zip(np.flatnonzero(fit).tolist(), fit[fit > 0].tolist(), strict=True))


def typical(fit: dict[int, float]) -> list[int]:
    """The few entities that fit best, best first."""
    good = (entity for entity in fit if fit[entity] >= TYPICAL)
    return sorted(good, key=fit.__getitem__, reverse=True)[:MOST_TYPICAL]


def are_strays(scenes: IntArray, words: IntArray, confidence: FloatArray) -> BoolArray:
    """Which of a line's scenes are doubtful slivers before it begins or after it ends.

    One such would pass all the text between it and the line for an absence. Scenes that follow
    each other are weighed together, as they are seen together.
    """
    run = np.unique(scenes - np.arange(len(scenes)), return_inverse=True)[1]
    large = np.bincount(run, words[scenes]) >= SLIVER * words.sum()
    sure = np.bincount(run, confidence[scenes] >= DOUBTFUL) > 0
    firm = np.flatnonzero(large | sure)
    return (run < firm[0]) | (run > firm[-1]) if len(firm) else np.zeros(len(scenes), bool)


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
    sureness = alike / (others + np.take([DOUBTS[part] for part in Part], outline.part))
    rows = np.lexsort((-sureness, outline.scene))
    rows = rows[np.unique(outline.scene[rows], return_index=True)[1]]
    clues: list[Clue | None] = [None] * len(labels)
    for row in rows[sureness[rows] >= TELLING].tolist():
        clues[outline.scene[row]] = Clue(int(outline.entity[row]), Part(outline.part[row]))
    return tuple(clues)
