"""Which entities to track: what the second paper leaves to a curator's eye (section 4.2.1)."""

import numpy as np

from narrviz.model.arrays import BoolArray, FloatArray
from narrviz.model.document import Document
from narrviz.model.entities import Annotation, Entity, Entry, Form, Mentions
from narrviz.model.scenes import Scene
from narrviz.model.steps import step
from narrviz.scenes.kinds import Kinds, sort_entities
from narrviz.scenes.networks import Models, chance, columns, shipped_models

LIKELY = 0.3
NEARBY = 300  # words in which mentions count towards local density
STORY = 6000  # words of a work for which the next three are the most that are proposed
MOST = (14, 10, 8)  # actors, places, objects
GROWTH = 0.3  # of those, as a power of the work's length


def tracked_entities(
    document: Document,
    annotation: Annotation,
    scenes: tuple[Scene, ...],
    glossary: tuple[Entry, ...] = (),
    models: Models | None = None,
) -> frozenset[int]:
    """The proposal, overruled by the user for each entity apart."""
    kinds = sort_entities(annotation.entities)
    proposed = _propose(models or shipped_models(), document, annotation.mentions, kinds, scenes)
    return _overrule(proposed, annotation.entities, glossary)


@step("Applying your glossary")
def _overrule(
    proposed: frozenset[int], entities: tuple[Entity, ...], glossary: tuple[Entry, ...]
) -> frozenset[int]:
    told = {entry.id: entry.tracked for entry in glossary if entry.tracked is not None}
    return frozenset(i for i, entity in enumerate(entities) if told.get(entity.id, i in proposed))


@step("Proposing the glossary")
def _propose(
    models: Models, document: Document, mentions: Mentions, kinds: Kinds, scenes: tuple[Scene, ...]
) -> frozenset[int]:
    clues = importance_clues(document, mentions, kinds, scenes)
    scale = max(len(document.words) / STORY, 1) ** GROWTH
    proposed: set[int] = set()
    for kind, weights, most in zip(kinds.masks, models.glossary["weights"], MOST, strict=True):
        own = np.flatnonzero(kind)
        odds = clues[own] @ weights
        best = np.argsort(-odds, kind="stable")[: round(most * scale)]
        proposed.update(own[best[chance(odds[best]) > LIKELY]].tolist())
    return frozenset(proposed)


def importance_clues(
    document: Document, mentions: Mentions, kinds: Kinds, scenes: tuple[Scene, ...]
) -> FloatArray:
    """A row an entity: its frequency, local density and time on stage."""
    count, entity = len(kinds.actor), mentions.entity

    def total(rows: BoolArray) -> FloatArray:
        return np.bincount(entity[rows], minlength=count)

    worded = mentions.form != Form.PRONOUN
    stretches = len(document.words) // NEARBY + 1
    keys = entity.astype(int) * stretches + document.positions(mentions.start) // NEARBY
    pairs, crowd = np.unique(keys[worded], return_counts=True)
    densest = np.zeros(count, int)
    np.maximum.at(densest, pairs // stretches, crowd)
    spread = np.bincount(pairs // stretches, minlength=count)

    edges = document.positions([*(scene.start for scene in scenes), scenes[-1].end])
    staged = [
        (*scene.present, scene.location)[: -1 if scene.location is None else None]
        for scene in scenes
    ]
    lengths = np.repeat(np.diff(edges), list(map(len, staged)))
    on_stage = np.bincount([e for own in staged for e in own], lengths, count)

    tallies = [
        total(worded & ~mentions.spoken),
        total(worded & mentions.spoken),
        total(~worded),
        densest,
        spread,
        on_stage / 300,
    ]
    named = total(mentions.form == Form.NAME) > 0
    return columns(*np.log1p(tallies), on_stage > 0, named, np.ones(count))
