"""A person as a set of names, and the evidence for or against one more.

One person's names turn up in the same passages, yet seldom in the same sentence.
"""

from collections import Counter
from dataclasses import dataclass, field
from math import exp
from typing import NamedTuple

import numpy as np

from narrviz.language import lexicon
from narrviz.language.identities.mentions import Mentions, genders_agree, likely_gender
from narrviz.language.identities.names import Name, could_be_one
from narrviz.model.arrays import FloatArray, IntArray, appended
from narrviz.model.reading import Gender

NEAR_SENTENCES = 25
LEAST_NEAR = 0.4  # the share of a name's uses near a person that counts as evidence
# The share of nearby uses in one sentence, above which two names are two people's. A daughter is
# often "Miss Tarn" and "Orla" in one breath, but a man seldom "Mr. Tarn" and "Bram".
MOST_CLASHES = 0.12
MOST_CLASHES_OF_ELDERS = 0.04
_HABIT = 12  # uses that make a way of naming someone a habit

Rows = IntArray | list[int]


@dataclass(eq=False)
class Person:
    names: Counter[Name]
    rows: IntArray  # in order
    votes: FloatArray  # for male, female and plural
    doubts: dict[Name, float] = field(default_factory=dict)  # names that others could have had too

    def __post_init__(self) -> None:
        self.gender = likely_gender(self.votes)

    @property
    def titles(self) -> set[str]:
        return {name.title for name in self.names} - {""}

    @property
    def full_names(self) -> list[Name]:
        return [name for name in self.names if len(name.parts) > 1]

    @property
    def is_surely_a_woman(self) -> bool:
        """By a title or by many uses. The model's guess from a rare name is not enough."""
        titled = any(lexicon.TITLES[title] is Gender.FEMALE for title in self.titles)
        return self.gender is Gender.FEMALE and (titled or len(self.rows) >= _HABIT)

    @property
    def is_unmarried(self) -> bool:
        return "miss" in self.titles and "mrs" not in self.titles

    def absorb(self, other: "Person") -> None:
        self.names += other.names
        self.rows = np.sort(appended(self.rows, other.rows))
        self.votes = self.votes + other.votes
        self.doubts |= other.doubts
        if (gender := likely_gender(self.votes)) is not Gender.UNKNOWN:
            self.gender = gender


class Company(NamedTuple):
    near: int
    clashes: int

    def are_two(self, title: str = "") -> bool:
        most = MOST_CLASHES_OF_ELDERS if title in ("mr", "mrs") else MOST_CLASHES
        return self.clashes > 1 + most * self.near

    @property
    def merit(self) -> float:
        return (self.near + 0.5) * exp(-15 * self.clashes / (self.near + 3))


def company(mentions: Mentions, rows: Rows, others: Rows) -> Company:
    """How many of some mentions have one of the others nearby, and how many in their sentence."""

    def within(column: IntArray, reach: int) -> int:
        own, theirs = column[rows], np.sort(column[others])
        first, last = theirs.searchsorted(own - reach), theirs.searchsorted(own + reach, "right")
        return int(np.count_nonzero(first < last))

    return Company(within(mentions.sentence, NEAR_SENTENCES), within(mentions.voice, 0))


def meet(mentions: Mentions, a: Person, b: Person) -> bool:
    """Whether the rarer of two is often found near the other, and nothing sets them apart."""
    rarer, commoner = sorted((a, b), key=lambda person: len(person.rows))
    kept = company(mentions, rarer.rows, commoner.rows)
    return kept.near >= LEAST_NEAR * len(rarer.rows) and not kept.are_two()


def fits(name: Name, newcomer: Person, person: Person) -> bool:
    """Whether a name that shares a word with a person's could be theirs, by its words alone."""
    if len(name.parts) > 1:
        is_wife = "mrs" in {name.title, *person.titles}  # who may go by her husband's whole name
        if is_wife and newcomer.gender is not person.gender:
            return False
        return all(could_be_one(name, other) for other in person.full_names)
    if not name.title:  # a woman goes by her bare surname only if the evidence says so
        is_given = any(other.gives(name.parts[0]) for other in person.names)
        return is_given or not person.is_surely_a_woman or newcomer.gender is Gender.FEMALE
    if name.title == "mrs" and (person.is_unmarried or not person.is_surely_a_woman):
        return False
    least = 1 + len(person.rows) // 40  # a slip or a joke does not change a station
    stations = {n.title for n, uses in person.names.items() if uses >= least} & lexicon.STATIONS
    if name.title in lexicon.STATIONS and stations and name.title not in stations:
        return False
    # It is the younger brother who is "Mr. John Knightley", and his wife "Mrs. John Knightley".
    in_full = sum(
        person.names[n]
        for n in person.full_names
        if (n.title, n.surname) == (name.title, *name.parts)
    )
    is_only_formality = name.title != "mrs" and in_full >= 0.6 * len(person.rows)
    return in_full < max(_HABIT, len(person.rows) / 8) or is_only_formality


def may_be_called(person: Person, given_name: str, pet: Person) -> bool:
    """Whether someone could also go by `pet`, whose name is short for a given name."""
    surnames, pet_surnames = ({name.surname for name in p.names} - {""} for p in (person, pet))
    return (
        any(name.gives(given_name) for name in person.names)
        and (not surnames or not pet_surnames or bool(surnames & pet_surnames))
        and genders_agree(person.gender, pet.gender)
    )
