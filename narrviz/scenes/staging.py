"""Where each scene is set and who is there, as against what is only talked about."""

from itertools import pairwise

import numpy as np

from narrviz.language.tokens import Tokens, holder, spans_of
from narrviz.model.arrays import BoolArray, FloatArray, IntArray, appended, logistic, stretch_at
from narrviz.model.document import Document, Role
from narrviz.model.entities import Form, Mentions, Move
from narrviz.model.steps import step
from narrviz.scenes.kinds import Kinds
from narrviz.scenes.neural import Models, Weights, digest, log_odds
from narrviz.scenes.sightings import Evidence, Voices, gather_evidence, list_voices
from narrviz.scenes.word_vectors import Wording

LIKELY_PLACE = 0.02  # odds against "nowhere in particular"
STAYING = 4  # how much a place gains from being that of the scene before, or after
LIKELY_PRESENT = 0.25
LIKELY_UNSEEN = 0.5  # the same for someone who is neither narrated in a scene nor speaks in it
FEWEST_SIGHTINGS = 3  # in a script, of someone who has no name and never speaks
_LIKENESSES = ("photo", "photos", "photograph", "picture", "pictures", "portrait", "memory")

Lists = tuple[tuple[int, ...], ...]  # of entities, one for each scene


def judge(weights: Weights, evidence: Evidence) -> FloatArray:
    """The log odds of each pair of a scene and an entity."""
    digests = digest(weights, evidence.mentions)
    return np.asarray(log_odds(weights, digests, evidence.clues, evidence.neighbours))


@step("Finding where scenes are set")
def guess_places(
    models: Models,
    wording: Wording,
    mentions: Mentions,
    kinds: Kinds,
    starts: IntArray,
    authors: BoolArray,
) -> tuple[int | None, ...]:
    evidence = gather_evidence(wording, mentions, list_voices(()), kinds.location, starts, authors)
    odds = np.exp(judge(models.places, evidence), dtype=float)
    support = with_neighbours(odds, evidence, authors)
    kept = odds > LIKELY_PLACE
    likely = _ranked(evidence.scene[kept], evidence.entity[kept], support[kept], len(starts))
    return tuple(places[0] if places else None for places in likely)


def with_neighbours(odds: FloatArray, evidence: Evidence, authors: BoolArray) -> FloatArray:
    """Favour the place of the scenes before and after, unless the author has cut in between.

    Many scenes change only the company, and one room should not go by a new name in each.
    """
    scene, (before, after) = evidence.scene, evidence.neighbours
    chance = appended(odds / (np.bincount(scene, odds)[scene] + 1), 0)
    goes_on = ~appended(authors, True)
    nearby = chance[before] * goes_on[scene] + chance[after] * goes_on[scene + 1]
    return odds * (1 + STAYING * nearby)


@step("Finding who is there")
def guess_presence(
    models: Models,
    wording: Wording,
    mentions: Mentions,
    voices: Voices,
    kinds: Kinds,
    starts: IntArray,
    authors: BoolArray,
) -> Lists:
    evidence = gather_evidence(wording, mentions, voices, kinds.actor, starts, authors)
    chance = logistic(judge(models.presence, evidence))
    kept = chance > np.where(evidence.prominence > 0, LIKELY_PRESENT, LIKELY_UNSEEN)
    return _ranked(
        evidence.scene[kept], evidence.entity[kept], evidence.prominence[kept], len(starts)
    )


@step("Finding who is there")
def stated_presence(
    document: Document,
    tokens: Tokens,
    mentions: Mentions,
    voices: Voices,
    movements: tuple[Move, ...],
    kinds: Kinds,
    starts: IntArray,
) -> Lists:
    """In a script: who speaks (not in voice-over), comes or goes, or is shown in the action."""
    someone = np.bincount(mentions.entity, minlength=len(kinds.actor)) >= FEWEST_SIGHTINGS
    someone[mentions.entity[np.isin(mentions.form, (Form.NAME, Form.CUE))]] = True
    shown = someone[mentions.entity] & _shown_in_action(document, tokens, mentions, kinds)
    moves = spans_of((move.offset, actor) for move in movements for actor in move.actors)
    offsets = np.concatenate([voices.start[voices.speaks], mentions.start[shown], moves[:, 0]])
    actors = np.concatenate([voices.entity[voices.speaks], mentions.entity[shown], moves[:, 1]])
    kept = kinds.actor[actors]
    return by_frequency(starts, offsets[kept], actors[kept])


def _shown_in_action(
    document: Document, tokens: Tokens, mentions: Mentions, kinds: Kinds
) -> BoolArray:
    """Not as a place's owner ("Orla's room"), in a picture, or as what is thought about."""
    first = tokens.at(mentions.start)
    in_action = document.covers(mentions.start, (Role.ACTION,))
    places = np.c_[mentions.start, mentions.end][kinds.location[mentions.entity]]
    pictured = np.roll(tokens.among(_LIKENESSES), 1) & tokens.among(["of"])
    elsewhere = (pictured | tokens.among(["about"]))[first - 1]
    owner = holder(places, mentions.start) >= 0
    return in_action & ~mentions.spoken & (mentions.form != Form.PRONOUN) & ~elsewhere & ~owner


@step("Listing what comes up")
def by_frequency(starts: IntArray, offsets: IntArray, entity: IntArray) -> Lists:
    """The entities that each scene holds, the most frequent first."""
    keys = entity.astype(int) * len(starts) + stretch_at(starts, offsets)
    pairs, counts = np.unique(keys, return_counts=True)
    return _ranked(pairs % len(starts), pairs // len(starts), counts, len(starts))


def _ranked(scene: IntArray, entity: IntArray, rank: FloatArray | IntArray, count: int) -> Lists:
    order = np.lexsort((-rank, scene))
    entities = entity[order].tolist()
    edges = scene[order].searchsorted(np.arange(count + 1)).tolist()
    return tuple(tuple(entities[first:last]) for first, last in pairwise(edges))
