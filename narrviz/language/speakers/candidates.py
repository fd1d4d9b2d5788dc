"""The entities that may speak each turn, and what the whole work says of each."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from narrviz.language.references import NOBODY, Pronoun
from narrviz.language.speakers.clues import CALLED, NARRATED, TALKED_OF, gender_sign
from narrviz.language.speakers.habits import likeness
from narrviz.language.speakers.layout import Layout, Meanings, People, nearest, neighbours
from narrviz.model.arrays import BoolArray, Columns, FloatArray, IntArray, appended
from narrviz.model.entities import Form, Origin
from narrviz.model.reading import Gender

CANDIDATES = 8
_TAGGED = (8, 5)  # how many stated speakers before and after a turn are considered for it
_NEAR = 6  # neighbours whose named tags are facts, beside what those turns come to believe
_SEEN_REACH = (-6000, -1200, -250, 0, 600)  # tokens
_TALK_REACH = (-8, -1, 0, 1, 2, 9)  # turns, like the next two
_CALL_REACH = (-25, 0, 1, 26)
_TAG_REACH = (-60, -12, 0, 1, 13, 61)


@dataclass(frozen=True, eq=False)
class Candidates(Columns):
    entity: IntArray  # turn x candidate, or NOBODY
    leaning: FloatArray  # turn x candidate, as in `Traits`
    facts: FloatArray  # turn x candidate x column
    meant: FloatArray  # turn x candidate x slot: how surely the slot's mention means it
    elsewhere: IntArray  # turn x candidate x neighbour: its place in `entity.flat` there, or -1
    unbroken: FloatArray  # turn x neighbour
    answers: BoolArray  # as in `Layout`
    answered: BoolArray  # the same, of the next turn
    known: FloatArray  # turn x candidate: 1 for a speaker who is beyond doubt


def _fading(counts: tuple[int, int], weight: float) -> FloatArray:
    """Weights for slots before and after a turn, which fall with the distance, faster after it."""
    before, after = counts
    return weight / np.r_[np.arange(before, 0, -1), np.arange(1, after + 1) * 1.3] ** 0.7


_TITLE_PRONOUNS = 3  # how many pronouns a gender known from the name is worth
# For the shortlist: of each slot, each tagged turn nearby, and the turn's own tag.
_WEIGHTS = np.r_[
    _fading(NARRATED, 1), _fading(CALLED, 1.5), _fading(TALKED_OF, 0.3), _fading(_TAGGED, 2), 999
]


def _shortlist(entities: IntArray, prior: FloatArray) -> IntArray:
    """For each row of entities, those with the most weight, times their `prior`."""
    turns, slots = entities.shape
    order = entities.argsort(axis=1, kind="stable")
    ranked = np.take_along_axis(entities, order, 1)
    runs = np.flatnonzero(np.diff(ranked, axis=1, prepend=-2) != 0)
    weight = np.zeros(turns * slots)
    weight[runs] = np.add.reduceat(_WEIGHTS[order].ravel(), runs)
    weight = weight.reshape(turns, slots) * prior[ranked]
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
    """`Candidates.elsewhere`, given each turn's neighbours. The fillers match nothing."""
    there = np.append(entity, np.full((1, CANDIDATES), NOBODY - 1), axis=0).astype(np.int32)
    own = np.where(entity == NOBODY, NOBODY - 2, entity).astype(np.int32).T.copy()
    rank = np.zeros((turns.shape[1], *own.shape), np.int8)
    for place, column in enumerate(there.T, 1):
        rank += (column[turns.T][:, None] == own) * np.int8(place)
    return np.where(rank.T > 0, turns[:, None] * CANDIDATES + rank.T - 1, -1)


class Traits(NamedTuple):
    """One row an entity, and one for nobody. Each is a fact for the network, of the order of 1."""

    leaning: FloatArray  # from -1, male, to 1, female
    narrates: FloatArray
    mentioned: FloatArray
    quoted: FloatArray
    prominence: FloatArray
    named: FloatArray
    seen: FloatArray  # rather than talked of
    plural: BoolArray
    neuter: BoolArray


def _traits(people: People, meant: IntArray, genders: IntArray, quoted: IntArray) -> Traits:
    def tally(entities: IntArray) -> IntArray:
        return np.roll(np.bincount(entities + 1, minlength=len(genders) + 1), -1)

    mentions, gender = tally(meant), appended(genders, Gender.UNKNOWN)
    he = tally(meant[people.pronoun == Pronoun.HE]) + _TITLE_PRONOUNS * (gender == Gender.MALE)
    she = tally(meant[people.pronoun == Pronoun.SHE]) + _TITLE_PRONOUNS * (gender == Gender.FEMALE)
    return Traits(
        leaning=(she - he) / (he + she + 1),
        narrates=tally(meant[people.pronoun == Pronoun.FIRST]) / (mentions + 1),
        mentioned=np.log1p(mentions) / 4,
        quoted=np.log1p(tally(quoted)) / 2,
        prominence=np.sqrt(mentions / mentions[:-1].max(initial=1)),
        named=np.minimum(tally(meant[people.form == Form.NAME]), 3) / 3,
        seen=tally(meant[people.turn < 0]) / (mentions + 1),
        plural=gender == Gender.PLURAL,
        neuter=gender == Gender.NEUTER,
    )


class Tags(NamedTuple):
    """What each turn's tag says. A speaker whom the user has told counts as a named one."""

    entity: IntArray
    pronoun: IntArray
    confidence: FloatArray
    named: BoolArray
    certain: BoolArray  # the user decided the speaker, or what the tag means


def _tags(people: People, meanings: Meanings, layout: Layout, told: dict[int, int]) -> Tags:
    entity = meanings.entity[layout.tag]
    pronoun = appended(people.pronoun, Pronoun.NONE)[layout.tag]
    certain = meanings.origin[layout.tag] > Origin.GUESSED
    decided = list(told)
    entity[decided], certain[decided], pronoun[decided] = list(told.values()), True, Pronoun.NONE
    certain &= entity != NOBODY
    by_name = (appended(people.form, -1)[layout.tag] == Form.NAME) | (pronoun == Pronoun.FIRST)
    confidence = np.where(certain, 1, meanings.confidence[layout.tag])
    return Tags(entity, pronoun, confidence, certain | by_name & (entity != NOBODY), certain)


def _fit_to_tag(entity: IntArray, traits: Traits, tags: Tags) -> list[FloatArray | BoolArray]:
    """Whether each candidate is whom the tag means, and suits its pronoun's gender and person."""
    pronoun, confidence, named = (
        tags.pronoun[:, None],
        tags.confidence[:, None],
        tags.named[:, None],
    )
    is_tag = entity == tags.entity[:, None]
    she = gender_sign(pronoun)
    agreement = traits.leaning[entity] * she
    third_person = np.where(pronoun == Pronoun.FIRST, -1, np.abs(she))
    clash, narrator = (-agreement).clip(0), traits.narrates[entity] * third_person
    return [is_tag, is_tag & named, is_tag * confidence, agreement, clash, narrator]


def _lately(
    entity: IntArray, people: People, meant: IntArray, layout: Layout, tags: Tags
) -> list[FloatArray]:
    """How often each candidate is in narration, tags, talk and vocatives, near and far."""
    own, narrated, called = np.arange(len(entity)), people.turn < 0, people.called
    talked_of = ~narrated & ~called
    return [
        _counts(meant[narrated], people.first[narrated], entity, layout.first, _SEEN_REACH) / 2,
        _counts(tags.entity, own, entity, own, _TAG_REACH) / 2,
        _counts(meant[talked_of], people.turn[talked_of], entity, own, _TALK_REACH),
        _counts(meant[called], people.turn[called], entity, own, _CALL_REACH),
    ]


def choose_candidates(
    people: People,
    meanings: Meanings,
    layout: Layout,
    seen: IntArray,
    genders: IntArray,
    told: dict[int, int],
) -> Candidates:
    meant, in_slots = meanings.entity[:-1], meanings.entity[seen]
    tags = _tags(people, meanings, layout, told)
    traits = _traits(people, meant, genders, tags.entity[tags.named])

    tagged = np.flatnonzero(tags.entity != NOBODY)
    nearby = appended(tags.entity[tagged], NOBODY)[nearest(tagged, np.arange(len(seen)), *_TAGGED)]
    prior = appended(0.25 + traits.quoted[:-1].clip(max=1), 0)
    entity = _shortlist(np.column_stack([in_slots, nearby, tags.entity]), prior)

    turns, unbroken = neighbours(layout, tags.named)
    named = np.where(tags.named, tags.entity, NOBODY - 1)[turns[:, :_NEAR]]
    facts = [
        np.column_stack(traits).astype(np.float32)[entity],
        likeness(layout.usage, tags.entity, entity),
        3 * (entity[..., None] == named[:, None]) * unbroken[:, None, :_NEAR],
        *_fit_to_tag(entity, traits, tags),
        *_lately(entity, people, meant, layout, tags),
    ]
    sureness = 0.5 + 0.5 * meanings.confidence[seen]
    return Candidates(
        entity=entity,
        leaning=traits.leaning[entity].astype(np.float32),
        facts=np.concatenate([np.atleast_3d(fact) for fact in facts], -1, dtype=np.float32),
        meant=(in_slots[:, None] == entity[..., None]) * sureness[:, None],
        elsewhere=_find_elsewhere(entity, turns),
        unbroken=unbroken,
        answers=layout.answers,
        answered=np.roll(layout.answers, -1),
        known=((entity == tags.entity[:, None]) & tags.certain[:, None]).astype(np.float32),
    )
