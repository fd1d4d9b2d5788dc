"""Follow pronouns and descriptions back to the entities that they mean, in reading order."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from narrviz.language.identities import lexicon
from narrviz.language.identities.descriptions import Description, describe
from narrviz.language.identities.mentions import (
    ACTOR,
    Assignment,
    Mentions,
    Referent,
    genders_agree,
)
from narrviz.language.reading.pairs import PARTICIPANT_PRONOUNS
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import TYPES, Gender

LIKELY = 0.5
POSSIBLE = 0.05
REMEMBERED_SENTENCES = 150  # how long "the man" goes on meaning the last one so called
_BY_WORDING = 0.7  # the confidence of a link that rests on the same words


class _Choice(NamedTuple):
    referent: Referent
    probability: float
    parent: int


class Chains:
    def __init__(self, mentions: Mentions, assignment: Assignment) -> None:
        reading = mentions.reading
        self._mentions, self._assignment = mentions, assignment
        self._antecedents: list[list[int]] = reading.antecedents.tolist()
        self._likelihoods: list[list[float]] = reading.likelihoods.astype(np.float32).tolist()
        self._novelty: list[float] = reading.novelty.tolist()
        self._sentence: list[int] = mentions.sentence.tolist()
        self._start: list[int] = mentions.start.tolist()
        sure = reading.gender.max(axis=1, initial=0) > 0.85
        genders = np.where(sure, reading.gender.argmax(axis=1), Gender.UNKNOWN)
        self._gender = [tuple(Gender)[number] for number in genders.tolist()]
        self._last_called: dict[object, int] = {}  # the latest row with each description
        self._relatives: defaultdict[object, Counter[Referent]] = defaultdict(Counter)
        self._things: dict[object, Referent] = {}
        self.owners: dict[int, Referent] = {}  # of the rows such as "her room"

    def follow(self) -> None:
        reading = self._mentions.reading
        rows = zip(
            self._mentions.wording, reading.type.tolist(), reading.form.tolist(), strict=True
        )
        for row, (wording, kind, form) in enumerate(rows):
            if wording.noun in PARTICIPANT_PRONOUNS:
                continue
            if referent := self._assignment.referent[row]:
                self._introduce(row, referent)
            elif form == Form.PRONOUN:
                self._pronoun(row, TYPES[kind], lexicon.PRONOUNS.get(wording.noun, Gender.UNKNOWN))
            elif kind == ACTOR:
                self._person(row, describe(wording))
            else:
                self._thing(row, TYPES[kind], describe(wording))

    def _best(self, row: int, gender: Gender) -> _Choice | None:
        """The entity whose mentions have the most probability, among those that fit."""
        totals: dict[Referent, float] = {}
        parents: dict[Referent, int] = {}
        for earlier, likelihood in zip(self._antecedents[row], self._likelihoods[row], strict=True):
            if likelihood < 0.004:
                break
            if referent := self._assignment.referent[earlier]:
                referent = referent.resolved()
                if genders_agree(gender, referent.gender):
                    totals[referent] = totals.get(referent, 0) + likelihood
                    parents.setdefault(referent, earlier)
        if not totals:
            return None
        best = max(totals, key=totals.__getitem__)
        return _Choice(
            best, totals[best] / (sum(totals.values()) + self._novelty[row]), parents[best]
        )

    def _introduce(self, row: int, named: Referent) -> None:
        """A stranger who was only described turns out to have this name."""
        if self._novelty[row] < LIKELY and named.type is EntityType.ACTOR:
            choice = self._best(row, named.gender)
            if choice and choice.probability > 0.7 and not choice.referent.name:
                choice.referent.merged_into = named

    def _pronoun(self, row: int, kind: EntityType, gender: Gender) -> None:
        personal = gender in (Gender.MALE, Gender.FEMALE)
        choice = self._best(row, Gender.UNKNOWN if gender is Gender.NEUTER else gender)
        if choice and choice.probability > (POSSIBLE if personal else 0.3):
            if (
                choice.referent.gender is Gender.UNKNOWN
                and not choice.referent.name
                and gender is not Gender.NEUTER
            ):
                choice.referent.gender = gender
            self._assignment.give(row, *choice)
        elif personal:
            self._assignment.give(row, Referent(kind, gender), self._novelty[row] / 2)

    def _person(self, row: int, description: Description) -> None:
        gender, owner = self._gender[row], self._owner(row, description)
        key = (owner, description.noun) if owner else description.words
        choice = self._best(row, gender)
        if not choice or choice.probability < LIKELY:
            choice = self._relative(key) if owner else self._namesake(row, description)
        choice = choice or _Choice(Referent(EntityType.ACTOR, gender), self._novelty[row], -1)
        self._assignment.give(row, *choice)
        if owner:
            self._relatives[key][choice.referent] += 1
        elif not description.owned:
            self._last_called[key] = self._last_called[(description.noun,)] = row

    def _relative(self, key: object) -> _Choice | None:
        """Whom "her mother" has most often meant, with the same "her"."""
        for referent, _ in self._relatives[key].most_common(1):
            return _Choice(referent.resolved(), _BY_WORDING, -1)
        return None

    def _namesake(self, row: int, description: Description) -> _Choice | None:
        earlier = self._last_called.get(description.words) if description.definite else None
        if earlier is None or self._sentence[row] - self._sentence[earlier] > REMEMBERED_SENTENCES:
            return None
        referent = self._assignment.referent[earlier]
        return referent and _Choice(referent.resolved(), _BY_WORDING, earlier)

    def _thing(self, row: int, kind: EntityType, description: Description) -> None:
        """Places and objects go by their noun, unless the linker knows better."""
        choice = self._best(row, Gender.UNKNOWN)
        if choice and choice.probability > LIKELY and choice.referent.name:
            self._assignment.give(row, *choice)
            return
        owner = self._owner(row, description) if kind is EntityType.LOCATION else None
        key = (kind, owner, description.kind)
        if key not in self._things:
            self._things[key] = Referent(kind, Gender.NEUTER)
        self._assignment.give(row, self._things[key], _BY_WORDING)

    def _owner(self, row: int, description: Description) -> Referent | None:
        """The entity of the mention with which "her mother" or "Jane's room" begins."""
        if description.owned and row and self._start[row - 1] >= self._start[row]:
            if owner := self._assignment.referent[row - 1]:
                self.owners[row] = owner.resolved()
                return self.owners[row]
        return None
