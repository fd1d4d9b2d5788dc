"""Which entities to track: what the second paper leaves to a curator's eye (section 4.2.1)."""

import numpy as np

from narrviz.language.tokens import tokenise
from narrviz.model.arrays import FloatArray, IntArray, logistic
from narrviz.model.document import Document
from narrviz.model.entities import Annotation, Entity, Entry, Form, Mentions, Origin
from narrviz.model.scenes import Scene
from narrviz.model.steps import step
from narrviz.scenes.kinds import Kinds, sort_entities
from narrviz.scenes.neural import Models, columns, shipped_models
from narrviz.scenes.word_vectors import look_up

LIKELY = 0.25
LEADING = 0.2  # the share of a work on stage that is enough, however few the mentions
NOUN_WEIGHT = 0.2  # keeps the many numbers of a word's vector from outweighing the counts
NEARBY = 300  # words in which mentions count towards local density
STORY = 6000  # words
MOST = (14, 10, 7)  # actors, places and objects that are proposed for a story
GROWTH = 0.3  # of those, as a power of the work's length
SCENERY = ("door", "doors", "window", "windows", "floor", "wall", "table", "chair", "water")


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
    """Of each kind, up to a limit: whoever leads or speaks under a cue, then the likely ones."""
    on_stage = words_on_stage(document, scenes, len(kinds.actor))
    clues = importance_clues(document, mentions, on_stage)
    leading = on_stage > LEADING * len(document.words)
    scale = max(len(document.words) / STORY, 1) ** GROWTH
    cued = np.bincount(mentions.entity[mentions.form == Form.CUE], minlength=len(leading)) > 0
    eligible = _eligible(document, mentions, kinds, scenes).masks
    proposed: set[int] = set()
    for kind, weights, most in zip(eligible, models.glossary["weights"], MOST, strict=True):
        own = np.flatnonzero(kind)
        odds, certain = clues[own] @ weights, (leading | cued)[own]
        best = np.lexsort((-odds, ~certain))[: round(most * scale)]
        proposed.update(own[best][(logistic(odds[best]) > LIKELY) | certain[best]].tolist())
    return frozenset(proposed)


def _eligible(
    document: Document, mentions: Mentions, kinds: Kinds, scenes: tuple[Scene, ...]
) -> Kinds:
    """All but mere scenery and, where headings name the sets, places that are none."""
    tokens, count = tokenise(document.as_read), len(kinds.actor)
    rows = kinds.thing[mentions.entity] & (mentions.form != Form.PRONOUN)
    scenery = tokens.among(SCENERY)[tokens.at(mentions.end[rows]) - 1]
    named = np.bincount(mentions.entity[rows], minlength=count)
    things = kinds.thing & (np.bincount(mentions.entity[rows], scenery, count) <= named / 2)
    if all(scene.location_origin is not Origin.AUTHOR for scene in scenes):
        return Kinds(kinds.actor, kinds.location, things)
    sets = [scene.location for scene in scenes if scene.location is not None]
    return Kinds(kinds.actor, kinds.location & np.isin(np.arange(count), sets), things)


def importance_clues(document: Document, mentions: Mentions, on_stage: FloatArray) -> FloatArray:
    """A row an entity: its frequency, local density, time on stage, and its noun."""
    count = len(on_stage)
    worded = mentions.form != Form.PRONOUN
    ways = (
        worded & ~mentions.spoken,
        worded & mentions.spoken,
        ~worded,
        mentions.form == Form.NAME,
    )
    told, spoken, pronouns, names = (np.bincount(mentions.entity[w], minlength=count) for w in ways)
    entity, start, end = mentions.entity[worded], mentions.start[worded], mentions.end[worded]
    spread, densest, _ = _commonest(entity, document.positions(start) // NEARBY, count)
    wording = look_up(tokenise(document.as_read))
    heads = wording.heads(wording.tokens.at(start), wording.tokens.at(end))
    *_, noun = _commonest(entity, wording.word[heads], count)
    return columns(
        *np.log1p([told, spoken, pronouns, densest, spread, on_stage / NEARBY]),
        on_stage > 0,
        names > 0,
        np.full(count, np.log(np.clip(len(document.words) / STORY, 0.5, 2))),
        np.ones(count),
        wording.vectors[noun] * NOUN_WEIGHT,
    )


def _commonest(
    entity: IntArray, value: IntArray, count: int
) -> tuple[IntArray, IntArray, IntArray]:
    """For each entity: how many values it has, how often the commonest, and which that is."""
    size = int(value.max(initial=0)) + 1
    pairs, times = np.unique(entity.astype(int) * size + value, return_counts=True)
    entity, value = np.divmod(pairs, size)
    best = np.zeros(count, int)  # frequency and value in one number, so that one maximum finds both
    np.maximum.at(best, entity, times * size + value)
    return np.bincount(entity, minlength=count), best // size, best % size


def words_on_stage(document: Document, scenes: tuple[Scene, ...], count: int) -> FloatArray:
    """For how long each entity is present, or is the place."""
    lengths = np.diff(document.positions([*(scene.start for scene in scenes), scenes[-1].end]))
    words = np.zeros(count)
    for scene, length in zip(scenes, lengths.tolist(), strict=True):
        for entity in scene.present if scene.location is None else (*scene.present, scene.location):
            words[entity] += length
    return words
