"""The entities that the user most likely means, for menus and for a doubt's answers."""

import numpy as np

from narrviz.model.analysis import Analysis
from narrviz.model.document import Span
from narrviz.model.entities import EntityType, Form, Speech
from narrviz.review.search import plain

NEARBY_MENTIONS = 80
NEARBY_SPEECHES = 6
ALIAS_WEIGHT = 0.1  # of a match in an alias, against one in a name
LATER_WEIGHT, PRONOUN_WEIGHT = 0.4, 1 / 3  # of a mention, against an earlier one and a name


def matching_entities(analysis: Analysis, query: str, kind: EntityType | None) -> list[int]:
    """Entities with the query in a name or an alias: the one so called, then the most mentioned."""
    wanted, entities = plain(query), analysis.entities
    ranked: list[int] = np.argsort(-analysis.mention_counts, kind="stable").tolist()
    if kind:
        ranked = [index for index in ranked if entities[index].type is kind]
    if not wanted:
        return ranked
    weights = {}
    for index in ranked:
        if wanted in plain(entities[index].name):
            weights[index] = analysis.mention_counts[index]
        elif wanted in plain("|".join(entities[index].aliases)):
            weights[index] = analysis.mention_counts[index] * ALIAS_WEIGHT
    ranked = sorted(weights, key=lambda index: -weights[index])
    found = dict.fromkeys((analysis.find_entity(query, kind), *ranked))
    return [index for index in found if index is not None]


def nearby_entities(analysis: Analysis, offset: int, kind: EntityType | None = None) -> list[int]:
    """The entities around an offset. Near mentions count most; so do earlier ones, and names."""
    mentions = analysis.mentions
    here = mentions.within(offset, offset).start
    rows = np.arange(max(here - NEARBY_MENTIONS, 0), min(here + NEARBY_MENTIONS, len(mentions)))
    weight = np.where(rows < here, 1.0, LATER_WEIGHT) / (2 + np.abs(rows - here))
    weight[mentions.form[rows] == Form.PRONOUN] *= PRONOUN_WEIGHT
    entities, inverse = np.unique(mentions.entity[rows], return_inverse=True)
    ranked = entities[np.argsort(-np.bincount(inverse, weight), kind="stable")].tolist()
    return [index for index in ranked if kind in (None, analysis.entities[index].type)]


def likely_meanings(analysis: Analysis, words: Span, guess: int | None) -> list[int]:
    """What some words may mean: the guess, entities so called, then nearby ones of its type."""
    wording = analysis.document.quote(*words)
    kind = None if guess is None else analysis.entities[guess].type
    namesake = analysis.find_entity(wording) if wording[:1].isupper() else None
    nearby = nearby_entities(analysis, words.start)
    nearby.sort(key=lambda index: kind not in (None, analysis.entities[index].type))
    return [index for index in dict.fromkeys((guess, namesake, *nearby)) if index is not None]


def likely_speakers(analysis: Analysis, speech: Speech) -> list[int]:
    """Who may speak a speech, or be spoken to in it, the likeliest first."""
    index = analysis.speech_at(speech.start) or 0
    around = analysis.speeches[max(index - NEARBY_SPEECHES, 0) : index + NEARBY_SPEECHES + 1]
    talking = sorted(around, key=lambda other: abs(other.start - speech.start))
    likely = (
        *speech.speakers,
        *speech.candidates,
        *speech.addressees,
        *(speaker for other in talking for speaker in other.speakers),
        *analysis.scenes[analysis.scene_at(speech.start)].present,
        *nearby_entities(analysis, speech.start, EntityType.ACTOR),
    )
    return list(dict.fromkeys(likely))
