"""Group a book's personal names into people.

Names are taken from the most telling to the least, and each joins the person whom it fits. Two
signs choose between people and keep namesakes apart: one person's names turn up in the same
passages, yet seldom in the same sentence.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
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
_TITLE_VOTES = 1000


@dataclass(eq=False)
class Person:
    names: Counter[Name]
    rows: IntArray  # in order
    votes: FloatArray  # for male, female and plural
    doubts: dict[Name, float] = field(default_factory=dict)  # names that others could have had too

    @property
    def gender(self) -> Gender:
        return likely_gender(self.votes.tolist())

    @property
    def titles(self) -> set[str]:
        return {name.title for name in self.names} - {""}

    @property
    def full_names(self) -> list[Name]:
        return [name for name in self.names if len(name.parts) > 1]

    def absorb(self, other: "Person") -> None:
        self.names += other.names
        self.rows = np.sort(np.append(self.rows, other.rows))
        self.votes = self.votes + other.votes
        self.doubts |= other.doubts


class _Company(NamedTuple):
    """How many mentions of a name have one of a person nearby, and how many in their sentence."""

    near: int
    clashes: int

    @property
    def are_two(self) -> bool:
        return self.clashes > 1 + MOST_CLASHES * self.near

    @property
    def merit(self) -> float:
        return (self.near + 0.5) * float(np.exp(-8 * self.clashes / (self.near + 3)))


def group_people(
    mentions: Mentions, rows_of: dict[Name, list[int]], votes: FloatArray
) -> list[Person]:
    """`votes` has each mention's evidence of gender."""
    register = _Register(mentions)
    surnames = _surnames(rows_of)

    def rank(name: Name) -> tuple[int, int, int]:
        if len(name.parts) != 1:
            stage = 0 if name.parts else 5
        elif name.parts[0] not in surnames:
            stage = 1
        else:
            stage = {"": 4, "mrs": 3}.get(name.title, 2)
        return stage, -len(name.parts), -len(rows_of[name])

    for name in sorted(rows_of, key=rank):
        rows = np.array(rows_of[name])
        newcomer = Person(Counter({name: len(rows)}), rows, votes[rows].sum(axis=0) + 0.1)
        if (gender := lexicon.TITLES.get(name.title, Gender.UNKNOWN)) is not Gender.UNKNOWN:
            newcomer.votes[Gender.PLURAL if _is_family(name, newcomer) else gender] += _TITLE_VOTES
        register.admit(name, newcomer)
    register.join_pet_names()
    return register.people


def _surnames(rows_of: dict[Name, list[int]]) -> set[str]:
    """The words that are used as a surname more than as a given name."""
    balance: Counter[str] = Counter()
    for name, rows in rows_of.items():
        if len(name.parts) > 1:
            balance[name.parts[0]] -= len(rows)
            balance[name.surname] += len(rows)
        elif name.parts and name.title and name.title not in lexicon.GIVEN_NAME_TITLES:
            balance[name.parts[0]] += len(rows)
    return set(+balance)


def _is_family(name: Name, person: Person) -> bool:
    """ "The Miss Bennets"."""
    return bool(name.parts) and name.parts[-1].endswith("s") and person.gender is Gender.PLURAL


class _Register:
    def __init__(self, mentions: Mentions) -> None:
        self.people: list[Person] = []
        self._bearers: defaultdict[str, dict[Person, None]] = defaultdict(
            dict
        )  # of a part or a title
        self._sentence = mentions.sentence
        self._voice = (
            2 * mentions.sentence + mentions.spoken
        )  # a sentence's speech, or its narration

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
        fitting = [person for person in sharing if _fits(name, newcomer, person)]
        if name.title == "mrs" and len(name.parts) == 1 and self._daughters(name, sharing) > 1:
            fitting = [person for person in fitting if "mrs" in person.titles]
        return self._choose(name, newcomer, fitting)

    @staticmethod
    def _daughters(name: Name, people: Iterable[Person]) -> int:
        women = (person for person in people if person.gender is Gender.FEMALE)
        return sum(any(n.surname == name.parts[0] for n in woman.names) for woman in women)

    def _holder(self, name: Name, newcomer: Person) -> Person | None:
        """ "The Count" is the one who is nearly always meant when that title has a name after it."""
        uses = {
            person: sum(count for each, count in person.names.items() if each.title == name.title)
            for person in self._bearers[name.title]
        }
        return self._choose(
            name, newcomer, [p for p in uses if uses[p] >= 0.7 * sum(uses.values())]
        )

    def _choose(self, name: Name, newcomer: Person, fitting: list[Person]) -> Person | None:
        company = {person: self._company(newcomer, person) for person in fitting}
        merits = {
            person: each.merit * len(person.rows) ** 0.25
            for person, each in company.items()
            if not each.are_two
        }
        best = max(merits, key=merits.__getitem__, default=None)
        if best and len(merits) > 1:
            newcomer.doubts[name] = merits[best] / sum(merits.values())
        return best

    def _company(self, newcomer: Person, person: Person) -> _Company:
        def within(column: IntArray, reach: int) -> int:
            own, others = column[newcomer.rows], np.sort(column[person.rows])
            return int(
                np.count_nonzero(
                    others.searchsorted(own - reach) < others.searchsorted(own + reach, "right")
                )
            )

        return _Company(within(self._sentence, NEAR_SENTENCES), within(self._voice, 0))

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
            ]
            if other := self._choose(next(iter(person.names)), person, fitting):
                other.absorb(person)
                self.people.remove(person)
                for name in person.names:
                    for word in (name.title, *name.parts):
                        self._bearers[word].pop(person, None)
                        self._bearers[word][other] = None

    def _meet(self, a: Person, b: Person) -> bool:
        rarer, commoner = sorted((a, b), key=lambda person: len(person.rows))
        company = self._company(rarer, commoner)
        return company.near >= 0.5 * len(rarer.rows) and not company.are_two


def _fits(name: Name, newcomer: Person, person: Person) -> bool:
    if not genders_agree(newcomer.gender, person.gender):
        return False
    if len(name.parts) > 1:
        return all(could_be_one(name, other) for other in person.full_names)
    if name.title:
        stations = person.titles & lexicon.STATIONS
        if name.title in lexicon.STATIONS and stations and name.title not in stations:
            return False
        # "Mrs. John Dashwood" is never "Mrs. John", and "Mrs. Bennet" is never "Bennet".
        return True
    return any(other.title != "mrs" or len(other.parts) > 1 for other in person.names) or (
        newcomer.gender is Gender.FEMALE
    )


def _may_be_called(person: Person, given_name: str, pet: Person) -> bool:
    surnames, pet_surnames = ({name.surname for name in p.names} - {""} for p in (person, pet))
    is_given = any(
        name.parts[0] == given_name
        and (name.title in lexicon.GIVEN_NAME_TITLES or not name.title or name.parts[1:])
        for name in person.names
        if name.parts
    )
    same_family = not surnames or not pet_surnames or bool(surnames & pet_surnames)
    return is_given and same_family and genders_agree(person.gender, pet.gender)
