"""Mentions while they are worked on: with what each hangs on, and some not yet resolved."""

from dataclasses import dataclass, fields, replace
from enum import IntEnum
from typing import Self

import numpy as np

from narrviz.language import lexicon
from narrviz.language.tokens import Tokens
from narrviz.model.arrays import BoolArray, Columns, FloatArray, IntArray, appended
from narrviz.model.entities import Form, Origin
from narrviz.model.reading import Gender

NOBODY = -1


class Pronoun(IntEnum):
    NONE = 0
    FIRST = 1
    SECOND = 2  # also a form of address: "sir"
    HE = 3
    SHE = 4
    OTHER = 5


_THIRD_PERSON = {Gender.MALE: Pronoun.HE, Gender.FEMALE: Pronoun.SHE}
PRONOUN_OF = (
    dict.fromkeys(lexicon.FIRST_PERSON, Pronoun.FIRST)
    | dict.fromkeys(lexicon.SECOND_PERSON, Pronoun.SECOND)
    | dict.fromkeys(lexicon.FIRST_PERSON_PLURAL, Pronoun.OTHER)
    | {word: _THIRD_PERSON.get(gender, Pronoun.OTHER) for word, gender in lexicon.PRONOUNS.items()}
)


@dataclass(frozen=True, eq=False)
class References(Columns):
    """One row a mention, sorted by start; of two that start together, the longer comes first."""

    start: IntArray
    end: IntArray
    entity: IntArray  # or NOBODY
    form: IntArray  # Form
    pronoun: IntArray  # Pronoun
    parent: IntArray  # the row that it hangs on, or -1
    confidence: FloatArray
    origin: IntArray  # Origin

    def __len__(self) -> int:
        return len(self.start)

    @property
    def keys(self) -> IntArray:
        return span_keys(self.start, self.end)

    def rows_at(self, keys: IntArray) -> IntArray:
        """The row of each span; -1 where there is none."""
        own = self.keys
        rows = own.searchsorted(keys)
        return np.where(appended(own, -1)[rows] == keys, rows, -1)

    def take(self, rows: IntArray) -> Self:
        """Some rows, in the order given. What hung on a row left behind hangs on nothing."""
        moved = np.full(len(self) + 1, -1, np.int32)
        moved[rows] = np.arange(len(rows))
        taken = type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))
        return replace(taken, parent=moved[taken.parent])

    def without(self, dropped: BoolArray) -> Self:
        return self.take(np.flatnonzero(~dropped)) if dropped.any() else self

    def joined(self, others: Self) -> Self:
        """With more rows, which hang on nothing."""
        if not len(others):
            return self
        both = type(self)(
            *(appended(getattr(self, f.name), getattr(others, f.name)) for f in fields(self))
        )
        return both.take(both.keys.argsort(kind="stable"))

    def renumbered(self, new_number: IntArray) -> Self:
        return replace(self, entity=appended(new_number, NOBODY).astype(np.int32)[self.entity])

    def decided(
        self, rows: IntArray, entities: IntArray | int, origin: Origin, alone: bool = False
    ) -> Self:
        """With some rows given to entities for sure and, unless `alone`, the pronouns on them."""
        if not len(rows):
            return self
        entity, confidence, origins = self.entity.copy(), self.confidence.copy(), self.origin.copy()
        entity[rows], confidence[rows], origins[rows] = entities, 1, origin
        changed = np.zeros(len(self), bool)
        changed[rows] = True
        settled = replace(self, entity=entity, confidence=confidence, origin=origins)
        return settled if alone else settled.followed(changed)

    def followed(self, changed: BoolArray) -> Self:
        """With each guessed pronoun given to the nearest changed row that it hangs on."""
        hangs = (self.form == Form.PRONOUN) & (self.origin == Origin.GUESSED) & (self.parent >= 0)
        root = np.where(hangs & ~changed, self.parent, np.arange(len(self)))
        for _ in range(len(self).bit_length()):  # each round jumps twice as far up the chains
            root, before = root[root], root
            if np.array_equal(root, before):
                break
        return replace(self, entity=np.where(changed[root], self.entity[root], self.entity))


def span_keys(start: IntArray, end: IntArray) -> IntArray:
    """A number for each span, which sorts as `References` do."""
    return (start.astype(np.int64) << 32) + (2**31 - end.astype(np.int64))


def pronouns_at(tokens: Tokens, start: IntArray, end: IntArray) -> IntArray:
    """Which kind of pronoun each span is, if any."""
    kinds = np.zeros(len(tokens.vocabulary), np.int8)
    for word in PRONOUN_OF.keys() & tokens.vocabulary.keys():
        kinds[tokens.vocabulary[word]] = PRONOUN_OF[word]
    first = tokens.at(start)
    is_one_word = tokens.at(end) == first + 1
    return np.where(is_one_word, kinds[tokens.word[first]], np.int8(Pronoun.NONE))


def stated(
    tokens: Tokens,
    start: IntArray,
    end: IntArray,
    entity: IntArray,
    origin: Origin,
    form: Form | None = None,
) -> References:
    """Rows for mentions that are known rather than detected. The words tell their form."""
    pronoun = pronouns_at(tokens, start, end)
    told = np.where(tokens.lower[tokens.at(end) - 1], Form.DESCRIPTION, Form.NAME)
    told[pronoun != Pronoun.NONE] = Form.PRONOUN
    count = len(start)
    rows = References(
        start=start.astype(np.int32),
        end=end.astype(np.int32),
        entity=entity.astype(np.int32),
        form=(told if form is None else np.full(count, form)).astype(np.int8),
        pronoun=pronoun,
        parent=np.full(count, -1, np.int32),
        confidence=np.ones(count, np.float32),
        origin=np.full(count, origin, np.int8),
    )
    return rows.take(rows.keys.argsort(kind="stable"))


def outermost(rows: References) -> References:
    """Without the rows that lie inside another."""
    reach = np.maximum.accumulate(np.r_[-1, rows.end])[:-1]
    return rows.without(rows.end <= reach)


def enclosing(rows: References, among: BoolArray, start: IntArray, end: IntArray) -> IntArray:
    """For each span, the shortest of some rows that holds it; -1 where there is none."""
    chosen = np.flatnonzero(among)
    last = rows.start[chosen].searchsorted(start, "right") - 1
    chosen, ends = appended(chosen, -1), appended(rows.end[chosen], -1)
    found = np.full(len(start), -1)
    for back in (2, 1, 0):  # mentions are short, so one that holds a span starts just before it
        near = np.maximum(last - back, -1)
        found = np.where(ends[near] >= end, chosen[near], found)
    return found


def overlay(rows: References, matches: References, origin: Origin) -> References:
    """Lay literal matches of wordings over detected mentions, counting nothing twice.

    A match takes over the mention with its own span, or the description that it heads ("dog" in
    "the old dog"). It yields to a longer name ("Tarn" in "Mrs. Tarn") and replaces shorter ones.
    """
    matches = outermost(matches)
    if not len(matches):
        return rows
    around = enclosing(rows, np.ones(len(rows), bool), matches.start, matches.end)
    start, end, form = (appended(c, -1)[around] for c in (rows.start, rows.end, rows.form))
    takes = (end == matches.end) & ((start == matches.start) | (form == Form.DESCRIPTION))
    rows = rows.decided(around[takes], matches.entity[takes], origin)

    same = appended(rows.entity, NOBODY)[around] == matches.entity
    new = matches.without(takes | same | (form == Form.NAME) | (form == Form.CUE))
    inside = enclosing(new, np.ones(len(new), bool), rows.start, rows.end)
    replaced = (inside >= 0) & (rows.form != Form.PRONOUN)
    rows = rows.decided(np.flatnonzero(replaced), new.entity[inside[replaced]], origin)
    return rows.without(replaced).joined(new)
