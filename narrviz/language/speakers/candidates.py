"""The entities that may speak each turn, and what the whole work says of each."""

from dataclasses import dataclass

import numpy as np

from narrviz.language.references import NOBODY, Pronoun
from narrviz.language.speakers.clues import CALLED, NARRATED, TALKED_OF
from narrviz.language.speakers.layout import Layout, Meanings, People, nearest, neighbours
from narrviz.model.arrays import Columns, FloatArray, IntArray
from narrviz.model.entities import Form, Origin
from narrviz.model.reading import Gender

CANDIDATES = 8
_TAGGED = (8, 5)  # how many stated speakers before and after a turn are considered for it
_NARRATION_REACH = (-6000, -1200, -250, 0, 600)  # tokens
_TURN_REACH = (-60, -12, 0, 1, 13, 61)


@dataclass(frozen=True, eq=False)
class Candidates(Columns):
    entity: IntArray  # turn x candidate, or NOBODY
    facts: FloatArray  # turn x candidate x column
    meant: FloatArray  # turn x candidate x slot: how surely the slot's mention means it
    elsewhere: IntArray  # turn x candidate x neighbour: its place in `entity.flat` there, or -1
    unbroken: FloatArray  # turn x neighbour
    known: FloatArray  # turn x candidate: 1 for a speaker who is beyond doubt


def _fading(counts: tuple[int, int], weight: float) -> FloatArray:
    before, after = counts
    return weight / np.r_[np.arange(before, 0, -1), np.arange(1, after + 1) * 1.3] ** 0.7


_WEIGHTS = np.r_[
    _fading(NARRATED, 1), _fading(CALLED, 1.5), _fading(TALKED_OF, 0.3), _fading(_TAGGED, 2), 99
]


def _shortlist(entities: IntArray) -> IntArray:
    """For each row of entities, those with the most weight."""
    turns, slots = entities.shape
    order = entities.argsort(axis=1, kind="stable")
    ranked = np.take_along_axis(entities, order, 1)
    runs = np.flatnonzero(np.diff(ranked, axis=1, prepend=-2) != 0)
    weight = np.zeros(turns * slots)
    weight[runs] = np.add.reduceat(_WEIGHTS[order].ravel(), runs)
    weight = weight.reshape(turns, slots) * (ranked != NOBODY)
    best = (-weight).argsort(axis=1, kind="stable")[:, :CANDIDATES]
    return np.where(
        np.take_along_axis(weight, best, 1) > 0, np.take_along_axis(ranked, best, 1), NOBODY
    )


def _counts(
    owners: IntArray, places: IntArray, entity: IntArray, here: IntArray, reach: tuple[int, ...]
) -> FloatArray:
    """How often each candidate occurs between successive distances from its turn."""
    keys = np.sort((owners.astype(np.int64) << 32) + places)
    asked = ((entity.astype(np.int64) << 32) + here[:, None]).ravel()
    order = asked.argsort()  # in order, the searches are several times faster
    counts = np.empty((len(asked), len(reach) - 1), np.float32)
    counts[order] = np.diff(keys.searchsorted(np.add.outer(reach, asked[order])), axis=0).T
    return np.log1p(counts).reshape(*entity.shape, -1)


def _find_elsewhere(entity: IntArray, turns: IntArray) -> IntArray:
    there = np.append(entity, np.full((1, CANDIDATES), NOBODY - 1), axis=0).astype(np.int32)
    own = np.where(entity == NOBODY, NOBODY - 2, entity).astype(np.int32).T.copy()
    rank = np.zeros((turns.shape[1], *own.shape), np.int8)
    for place, column in enumerate(there.T, 1):
        rank += (column[turns.T][:, None] == own) * np.int8(place)
    return np.where(rank.T > 0, turns[:, None] * CANDIDATES + rank.T - 1, -1)


def _traits(people: People, meant: IntArray, genders: IntArray, stated: IntArray) -> FloatArray:
    """A row an entity, and one for nobody."""

    def tally(entities: IntArray) -> IntArray:
        return np.roll(np.bincount(entities + 1, minlength=len(genders) + 1), -1)

    mentions, gender = tally(meant), np.append(genders, Gender.UNKNOWN)
    he, she, first = (
        tally(meant[people.pronoun == p]) for p in (Pronoun.HE, Pronoun.SHE, Pronoun.FIRST)
    )
    leaning = (she - he + 3.0 * (gender == Gender.FEMALE) - 3 * (gender == Gender.MALE)) / (
        he + she + 4
    )
    return np.column_stack(
        [
            leaning,
            first / (mentions + 1),
            np.log1p(mentions) / 4,
            np.log1p(tally(stated)) / 2,
            np.sqrt(mentions / mentions[:-1].max(initial=1)),
            np.minimum(tally(meant[people.form == Form.NAME]), 3) / 3,
            tally(meant[people.turn < 0]) / (mentions + 1),
            gender == Gender.PLURAL,
            gender == Gender.NEUTER,
        ]
    ).astype(np.float32)


def choose_candidates(
    people: People,
    meanings: Meanings,
    layout: Layout,
    seen: IntArray,
    genders: IntArray,
    told: dict[int, int],
) -> Candidates:
    """A speaker whom the user `told`, or a tag that they corrected, is beyond doubt."""
    own = np.arange(len(layout.tag))
    meant, tagged = meanings.entity[:-1], meanings.entity[layout.tag]
    pronoun = np.append(people.pronoun, Pronoun.NONE)[layout.tag]
    certain = meanings.origin[layout.tag] > Origin.GUESSED
    decided = list(told)
    tagged[decided], certain[decided], pronoun[decided] = list(told.values()), True, Pronoun.NONE
    by_name = np.append(people.form, -1)[layout.tag] == Form.NAME
    named = (certain | by_name | (pronoun == Pronoun.FIRST)) & (tagged != NOBODY)
    stating = np.flatnonzero(tagged != NOBODY)

    in_slots = meanings.entity[seen]
    nearby = np.append(tagged[stating], NOBODY)[nearest(stating, own, *_TAGGED)]
    entity = _shortlist(np.column_stack([in_slots, nearby, tagged]))
    turns, unbroken = neighbours(layout, named)

    traits = _traits(people, meant, genders, tagged[named])[entity]
    is_tag = entity == tagged[:, None]
    she = (pronoun == Pronoun.SHE).astype(np.float32) - (pronoun == Pronoun.HE)
    narrated = people.turn < 0
    facts = [
        traits,
        is_tag,
        is_tag & named[:, None],
        is_tag * np.where(certain, 1, meanings.confidence[layout.tag])[:, None],
        traits[..., 0] * she[:, None],
        traits[..., 1] * (np.abs(she) - (pronoun == Pronoun.FIRST))[:, None],
        _counts(meant[narrated], people.first[narrated], entity, layout.first, _NARRATION_REACH)
        / 2,
        _counts(tagged[stating], stating, entity, own, _TURN_REACH) / 2,
    ]
    weight = 0.5 + 0.5 * meanings.confidence[seen]
    return Candidates(
        entity=entity,
        facts=np.concatenate([np.atleast_3d(fact) for fact in facts], -1, dtype=np.float32),
        meant=(in_slots[:, None] == entity[..., None]) * weight[:, None],
        elsewhere=_find_elsewhere(entity, turns),
        unbroken=unbroken,
        known=(is_tag & (certain & named)[:, None]).astype(np.float32),
    )
