"""From a labelled work to what each network should say of it."""

import numpy as np

from narrviz.evaluation.matching import SAME_LAST_WORD, SAME_NAME, likeness, pair_up
from narrviz.language.tokens import tokenise
from narrviz.model.arrays import BoolArray, FloatArray, IntArray
from narrviz.model.entities import Speech
from narrviz.scenes import clues
from narrviz.scenes.changes import text_evidence
from narrviz.scenes.kinds import sort_entities
from narrviz.scenes.neural import columns
from narrviz.scenes.sections import authors_cuts
from narrviz.scenes.sightings import Evidence, gather_evidence, list_voices
from narrviz.scenes.word_vectors import look_up
from training.scenes.corpus import Work
from training.scenes.fit import Example

SAME_NOUN = 0.3  # how right "the room" is for "Orla's room"


def change_example(work: Work) -> Example:
    annotation = work.annotation
    paragraphs, words, known = text_evidence(work.document, work.reading)
    voices, kinds = list_voices(annotation.speeches), sort_entities(annotation.entities)
    company = clues.company_clues(paragraphs, annotation.mentions, voices, kinds)
    cuts = work.document.positions([scene.start for scene in work.labels.scenes])
    return Example(
        items=words,
        clues=columns(known, company),
        neighbours=clues.neighbours(len(paragraphs)),
        target=np.isin(paragraphs.position, cuts),
        weight=paragraphs.open,
    )


def _likeness(work: Work) -> FloatArray:
    """A row for each found entity, a column for each labelled one.

    A passage's label is one name, "Anne" or "I", so it also counts that the entity knows it.
    """
    labelled, found = work.labels.entities, work.annotation.entities
    known = likeness(found, labelled).T
    return likeness(labelled, found) + np.where(known >= SAME_NAME, known, 0)


def identities(work: Work) -> BoolArray:
    """Whether each found entity is each labelled one. Of rivals, the most mentioned is."""
    entities = work.annotation.entities
    alike = _likeness(work)
    counts = np.bincount(work.annotation.mentions.entity, minlength=len(entities))
    fit = (alike > 0) * (alike + 1.5 * np.log1p(counts)[:, None])
    same = np.zeros(alike.shape, bool)
    for pair in pair_up(fit):
        same[pair] = True
    return same


def place_example(work: Work, starts: IntArray) -> Example:
    """Any of a place's names will do, and its bare noun is partly right."""
    entities, labels = work.annotation.entities, work.labels
    evidence = _evidence(work, starts, sort_entities(entities).location, ())
    shares = _shares(work, starts, [[scene.location] for scene in labels.scenes])
    alike = likeness(labels.entities, entities)
    same = np.where(alike == SAME_LAST_WORD, SAME_NOUN, alike > SAME_LAST_WORD)
    example = _example(evidence, (shares @ same.T).clip(max=1), work, starts)
    return example._replace(rivals=evidence.scene)


def presence_example(work: Work, starts: IntArray) -> Example:
    annotation = work.annotation
    evidence = _evidence(
        work, starts, sort_entities(annotation.entities).actor, annotation.speeches
    )
    shares = _shares(work, starts, [list(scene.present) for scene in work.labels.scenes])
    return _example(evidence, shares @ identities(work).T, work, starts)


def _evidence(
    work: Work, starts: IntArray, wanted: BoolArray, speeches: tuple[Speech, ...]
) -> Evidence:
    authors = np.isin(starts, authors_cuts(work.document, ()))
    wording = look_up(tokenise(work.document))
    return gather_evidence(
        wording, work.annotation.mentions, list_voices(speeches), wanted, starts, authors
    )


def _shares(work: Work, starts: IntArray, staged: list[list[int | None]]) -> FloatArray:
    """For each scene and labelled entity, the share of the scene in which it is `staged`."""
    ends = np.append(starts[1:], len(work.document.text))
    shares = np.zeros((len(starts), len(work.labels.entities)))
    for scene, entities in zip(work.labels.scenes, staged, strict=True):
        overlap = (np.minimum(ends, scene.end) - np.maximum(starts, scene.start)).clip(min=0)
        shares[:, [e for e in entities if e is not None]] += (overlap / (ends - starts))[:, None]
    return shares


def _example(evidence: Evidence, truth: FloatArray, work: Work, starts: IntArray) -> Example:
    """A long scene counts for more, as it does for a reader."""
    words = np.diff(work.document.positions(starts), append=len(work.document.words))
    weight = np.sqrt(words / 400)[evidence.scene]
    target = truth[evidence.scene, evidence.entity]
    return Example(evidence.mentions, evidence.clues, evidence.neighbours, target, weight)
