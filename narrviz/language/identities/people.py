"""Group a book's personal names into people.

Names are taken from the most telling to the least, and each joins the person whom it fits. Two
signs choose between people and keep namesakes apart: one person's names turn up in the same
passages, yet seldom in the same sentence.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from narrviz.language.identities import lexicon
from narrviz.language.identities.mentions import Mentions, genders_agree, likely_gender
from narrviz.language.identities.names import Name, could_be_one, is_short_for
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.reading import Gender

NEAR_SENTENCES = 25
MOST_CLASHES = (
    0.12  # the share of nearby mentions in one sentence, above which two names are two people
)
DOMINANT = 0.7  # the share of a title's uses that lets one person go by it alone
_TITLE_VOTES = 4  # a use
_WIVES = ("mrs", "lady")
_HABIT = 8  # uses that make a way of naming someone a habit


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
    def has_given_name(self) -> bool:
        return any(_gives(name, name.parts[0]) for name in self.names if name.parts)

    def absorb(self, other: "Person") -> None:
        self.names += other.names
        self.rows = np.sort(np.append(self.rows, other.rows))
        self.votes = self.votes + other.votes
        self.doubts |= other.doubts
        if (gender := likely_gender(self.votes)) is not Gender.UNKNOWN:
            self.gender = gender


class Company(NamedTuple):
    """How many mentions of a name have one of a person nearby, and how many in their sentence."""

    near: int
    clashes: int

    @property
    def are_two(self) -> bool:
        return self.clashes > 1 + MOST_CLASHES * self.near

    @property
    def merit(self) -> float:
        return (self.near + 0.5) * float(np.exp(-15 * self.clashes / (self.near + 3)))


def company(mentions: Mentions, newcomer: Person, person: Person) -> Company:
    def within(column: IntArray, reach: int) -> int:
        own, others = column[newcomer.rows], np.sort(column[person.rows])
        first, last = others.searchsorted(own - reach), others.searchsorted(own + reach, "right")
        return int(np.count_nonzero(first < last))

    return Company(within(mentions.sentence, NEAR_SENTENCES), within(mentions.voice, 0))


def group_people(
    mentions: Mentions, rows_of: dict[Name, list[int]], votes: FloatArray
) -> list[Person]:
    """`votes` has each mention's evidence of gender."""
    register = _Register(mentions, rows_of)

    def rank(name: Name) -> tuple[int, int, int]:
        if len(name.parts) != 1:
            stage = 0 if name.parts else 5
        elif name.parts[0] not in register.surnames:
            stage = 1
        else:
            stage = 4 if not name.title else 3 if name.title in _WIVES else 2
        return stage, -len(name.parts), -len(rows_of[name])

    for name in sorted(rows_of, key=rank):
        rows = np.array(rows_of[name])
        register.admit(name, Person(Counter({name: len(rows)}), rows, _votes(name, votes[rows])))
    register.join_pet_names()
    register.join_married_names()
    return register.people


def _surnames(rows_of: dict[Name, list[int]]) -> Counter[str]:
    """The words that are used as a surname more than as a given name, and by how much."""
    balance: Counter[str] = Counter()
    for name, rows in rows_of.items():
        if len(name.parts) > 1:
            balance[name.parts[0]] -= len(rows)
            balance[name.surname] += len(rows)
        elif name.parts and name.title and name.title not in lexicon.GIVEN_NAME_TITLES:
            balance[name.parts[0]] += len(rows)
    del balance[""]
    return +balance


def _votes(name: Name, own: FloatArray) -> FloatArray:
    """A title outweighs the other evidence, unless it is a family's: "the Miss Bennets"."""
    votes: FloatArray = own.sum(axis=0)
    told = lexicon.TITLES.get(name.title, Gender.UNKNOWN)
    is_family = "".join(name.parts).endswith("s") and likely_gender(votes) is Gender.PLURAL
    if told is Gender.UNKNOWN or is_family:
        return votes
    return _TITLE_VOTES * len(own) * np.eye(len(votes))[told]


class _Register:
    def __init__(self, mentions: Mentions, rows_of: dict[Name, list[int]]) -> None:
        self.surnames = _surnames(rows_of)
        self._rows_of = rows_of
        self.people: list[Person] = []
        self._bearers: defaultdict[str, dict[Person, None]] = defaultdict(
            dict
        )  # of a part or a title
        self._mentions = mentions

    def admit(self, name: Name, newcomer: Person) -> None:
        person = self._bearer(name, newcomer) if name.parts else self._holder(name, newcomer)
        if person is None:
            person = newcomer
            self.people.append(person)
        else:
            person.absorb(newcomer)
        for word in (name.title, *name.parts):
            self._bearers[word][person] = None

    def _bearer(self, name: Name, newcomer: Person) -> Person | None:
        sharing = dict.fromkeys(person for part in name.parts for person in self._bearers[part])
        kin = [person for person in sharing if genders_agree(newcomer.gender, person.gender)]
        fitting = [person for person in kin if _fits(name, newcomer, person)]
        if len(name.parts) == 1 and name.parts[0] in self.surnames:
            fitting = [p for p in fitting if any(_bears(other, name) for other in p.names)]
        family = [
            p for p in kin if len(p.rows) > 2 and any(n.surname == name.parts[0] for n in p.names)
        ]
        if name.title and len(name.parts) == 1 and len(family) > 1:
            fitting = [person for person in fitting if self._heads(name.title, newcomer, person)]
        return self._choose(name, newcomer, fitting)

    def _heads(self, title: str, newcomer: Person, person: Person) -> bool:
        """Whether, of several Bennets, this one could be plain "Mrs.", "Miss" or "Mr. Bennet"."""
        if title in _WIVES:
            return title in person.titles
        uses = sum(n for name, n in person.names.items() if name.title == title and name.parts)
        is_younger = title == "miss" and uses > 2  # the eldest is never "Miss Lydia"
        return not is_younger and 2 * company(self._mentions, newcomer, person).near >= len(
            newcomer.rows
        )

    def _holder(self, name: Name, newcomer: Person) -> Person | None:
        """ "The Count" is the one who is nearly always meant when that title has a name after it."""
        uses = {
            person: sum(count for each, count in person.names.items() if each.title == name.title)
            for person in self._bearers[name.title]
        }
        return self._choose(
            name, newcomer, [p for p in uses if uses[p] >= DOMINANT * sum(uses.values())]
        )

    def _choose(self, name: Name, newcomer: Person, fitting: list[Person]) -> Person | None:
        kept = {person: company(self._mentions, newcomer, person) for person in fitting}
        merits = {
            person: each.merit * (1 if name.title else self._renown(person) ** 0.5)
            for person, each in kept.items()
            if not each.are_two
        }
        best = max(merits, key=merits.__getitem__, default=None)
        if best and len(merits) > 1:
            newcomer.doubts[name] = merits[best] / sum(merits.values())
        return best

    def _renown(self, person: Person) -> float:
        """How often someone is named, with a little for a surname that is often used."""
        return len(person.rows) + max(self.surnames[name.surname] for name in person.names) / 10

    def join_pet_names(self) -> None:
        """Give "Lizzy" to the Elizabeth in whose company she is found."""
        by_start = defaultdict(list)
        for word in self._bearers:
            by_start[word[:3]].append(word)
        for person in sorted(self.people, key=lambda person: len(person.rows)):
            given = {name.parts[0] for name in person.names if name.parts}
            full = dict.fromkeys(
                word
                for short in sorted(given)
                for word in (*lexicon.FULL_NAMES.get(short, ()), *by_start[short[:3]])
                if is_short_for(short, word)
            )
            fitting = [
                other
                for word in full
                for other in self._bearers.get(word, ())
                if other is not person
                and _may_be_called(other, word, person)
                and self._meet(person, other)
                and self._may_be_familiar(person, other)
            ]
            if other := self._choose(next(iter(person.names)), person, fitting):
                self._merge(other, person)

    def join_married_names(self) -> None:
        """Mina Murray is Mina Harker, if the one name ends as the other begins and "Mina" spans both."""
        for person in [p for p in self.people if p.gender is Gender.FEMALE and p.full_names]:
            given = person.full_names[0].parts[0]
            for other in self._bearers[given]:
                if (
                    len(other.rows) > len(person.rows)
                    and other.gender is Gender.FEMALE
                    and Name("", (given,)) in other.names
                    and self._succeeds(person, other)
                    and self._meet(person, other)
                ):
                    self._merge(other, person)
                    break

    def _succeeds(self, a: Person, b: Person) -> bool:
        """Whether nearly all uses of the one's surname come before nearly all of the other's."""
        uses = [[row for name in p.full_names for row in self._rows_of[name]] for p in (a, b)]
        if not all(uses) or len(a.rows) < 3:
            return False
        (_, end), (start, _) = sorted(np.quantile(rows, [0.15, 0.85]).tolist() for rows in uses)
        return bool(end < start)

    def _merge(self, kept: Person, absorbed: Person) -> None:
        kept.absorb(absorbed)
        self.people.remove(absorbed)
        for name in absorbed.names:
            for word in (name.title, *name.parts):
                self._bearers[word].pop(absorbed, None)
                self._bearers[word][kept] = None

    def _meet(self, a: Person, b: Person) -> bool:
        rarer, commoner = sorted((a, b), key=lambda person: len(person.rows))
        kept = company(self._mentions, rarer, commoner)
        return kept.near >= 0.5 * len(rarer.rows) and not kept.are_two

    def _may_be_familiar(self, pet: Person, person: Person) -> bool:
        """Few call Sir Thomas "Tom": it takes many uses, and none that sets the two apart."""
        if person.names.most_common(1)[0][0].title not in lexicon.NOBILITY:
            return True
        near, clashes = company(self._mentions, pet, person)
        return near >= max(20, 0.75 * len(pet.rows)) and not clashes


def _fits(name: Name, newcomer: Person, person: Person) -> bool:
    if len(name.parts) > 1:
        is_wife = "mrs" in {name.title, *person.titles}  # who may go by her husband's whole name
        if is_wife and newcomer.gender is not person.gender:
            return False
        return all(could_be_one(name, other) for other in person.full_names)
    if not name.title:  # a woman goes by her bare surname only if the evidence says so
        is_given = any(_gives(other, name.parts[0]) for other in person.names)
        return is_given or person.gender is not Gender.FEMALE or newcomer.gender is Gender.FEMALE
    least = 1 + len(person.rows) // 40  # a slip or a joke does not change a station
    stations = {n.title for n, uses in person.names.items() if uses >= least} & lexicon.STATIONS
    if name.title in lexicon.STATIONS and stations and name.title not in stations:
        return False
    # It is the younger brother who is always "Mr. John Knightley".
    in_full = sum(
        person.names[n]
        for n in person.full_names
        if (n.title, n.surname) == (name.title, *name.parts)
    )
    return not max(_HABIT, len(person.rows) / 8) <= in_full < 0.6 * len(person.rows)


def _bears(name: Name, short: Name) -> bool:
    """Whether "Mrs. Lynde", or "Mrs. Rachel", is short for a name."""
    return name.parts[-1:] == short.parts or (name.title, name.parts[:1]) == short


def _gives(name: Name, given_name: str) -> bool:
    """Whether a word stands in a name as its given name."""
    takes_given = len(name.parts) > 1 or not name.title or name.title in lexicon.GIVEN_NAME_TITLES
    return takes_given and name.parts[:1] == (given_name,)


def _may_be_called(person: Person, given_name: str, pet: Person) -> bool:
    surnames, pet_surnames = ({name.surname for name in p.names} - {""} for p in (person, pet))
    return (
        any(_gives(name, given_name) for name in person.names)
        and (not surnames or not pet_surnames or bool(surnames & pet_surnames))
        and genders_agree(person.gender, pet.gender)
    )
