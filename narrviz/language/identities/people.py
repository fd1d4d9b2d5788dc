"""Group a book's personal names into people.

Names are taken from the most telling to the least, and each joins the person whom it fits best.
"""

from collections import Counter, defaultdict
from enum import IntEnum, auto

import numpy as np

from narrviz.language import lexicon
from narrviz.language.identities.mentions import Mentions, genders_agree, likely_gender
from narrviz.language.identities.names import Name, is_short_for
from narrviz.language.identities.person import (
    LEAST_NEAR,
    Person,
    company,
    fits,
    may_be_called,
    meet,
)
from narrviz.model.arrays import FloatArray
from narrviz.model.reading import Gender

DOMINANT = 0.7  # the share of a title's uses that lets one person go by it alone
_TITLE_VOTES = 4  # for each use
_FEW_USES, _MUCH_USED = 5, 8
_SELDOM, _OFTEN, _MOSTLY = 0.25, 0.6, 0.75  # shares of a name's uses that are near another
_WIVES = ("mrs", "lady")


def group_people(
    mentions: Mentions, rows_of: dict[Name, list[int]], votes: FloatArray
) -> list[Person]:
    """`votes` has each mention's evidence of gender."""
    register = _Register(mentions, rows_of)

    def rank(name: Name) -> tuple[int, int, int]:
        return _kind(name, register.surnames), -len(name.parts), -len(rows_of[name])

    for name in sorted(rows_of, key=rank):
        rows = np.array(rows_of[name])
        register.admit(name, Person(Counter({name: len(rows)}), rows, _votes(name, votes[rows])))
    register.join_pet_names()
    register.join_married_names()
    return register.people


class _Kind(IntEnum):
    """Of name, from the most telling to the least."""

    FULL = auto()
    GIVEN = auto()
    TITLED_SURNAME = auto()
    WIFES_SURNAME = auto()
    BARE_SURNAME = auto()
    BARE_TITLE = auto()


def _kind(name: Name, surnames: Counter[str]) -> _Kind:
    if len(name.parts) != 1:
        return _Kind.FULL if name.parts else _Kind.BARE_TITLE
    if name.parts[0] not in surnames:
        return _Kind.GIVEN
    if not name.title:
        return _Kind.BARE_SURNAME
    return _Kind.WIFES_SURNAME if name.title in _WIVES else _Kind.TITLED_SURNAME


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


def _has_rank(person: Person, title: str) -> bool:
    return title in person.titles and title not in ("mr", "miss")  # which all of a family have


def _genders_allow(name: Name, newcomer: Person, person: Person) -> bool:
    """The gender of a name without a title is little more than a guess, if it is seldom used."""
    is_guess = any(not each.titles and len(each.rows) < _FEW_USES for each in (newcomer, person))
    is_bare = not name.title and len(name.parts) == 1
    return (is_bare and is_guess) or genders_agree(newcomer.gender, person.gender)


class _Register:
    def __init__(self, mentions: Mentions, rows_of: dict[Name, list[int]]) -> None:
        self.surnames = _surnames(rows_of)
        self._rows_of = rows_of
        self._rows_by_last: defaultdict[str, list[int]] = defaultdict(list)  # by a name's last part
        for name, rows in rows_of.items():
            if name.parts:
                self._rows_by_last[name.parts[-1]] += rows
        self.people: list[Person] = []
        self._bearers: defaultdict[str, dict[Person, None]] = defaultdict(dict)  # by word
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
        """Whose a name is, of those who share a word with it."""
        sharing = dict.fromkeys(person for part in name.parts for person in self._bearers[part])
        kin = [person for person in sharing if _genders_allow(name, newcomer, person)]
        fitting = [person for person in kin if fits(name, newcomer, person)]
        if len(name.parts) == 1 and name.parts[0] in self.surnames:
            fitting = [p for p in fitting if any(other.shortens_to(name) for other in p.names)]
        family = [
            p
            for p in kin
            if len(p.rows) >= min(3, len(newcomer.rows) / 4)
            and any(n.surname == name.parts[0] for n in p.names)
        ]
        if name.title and len(name.parts) == 1 and len(family) > 1:
            fitting = [person for person in fitting if self._heads(name.title, newcomer, person)]
        if name.title in ("mr", "lady"):
            fitting = [person for person in fitting if not self._is_child(newcomer, person)]
        if not name.title and _kind(name, self.surnames) is _Kind.GIVEN:
            fitting = [person for person in fitting if not self._is_namesake(newcomer, person)]
        return self._choose(name, newcomer, fitting)

    def _is_namesake(self, given: Person, person: Person) -> bool:
        """Whether a much-used "Orla" is not the "Orla Holt" who is named in passing.

        She is not if that name is never near hers, and any other Holt seldom; nor if she is no
        given name at all, but "the Frenchman".
        """
        if len(given.rows) < max(_MUCH_USED, 3 * len(person.rows)):
            return False
        openings = (self._mentions.wording[row].folded[0] for row in given.rows.tolist())
        if 2 * sum(word in lexicon.ARTICLES for word in openings) > len(given.rows):
            return True
        family = [row for own in person.full_names for row in self._rows_by_last[own.parts[-1]]]
        rarer, commoner = sorted((family, given.rows.tolist()), key=len)
        return not company(self._mentions, person.rows, given.rows).near and company(
            self._mentions, rarer, commoner
        ).near < _SELDOM * len(rarer)

    def _is_child(self, elder: Person, person: Person) -> bool:
        """A narrator who says "Mr. Tarn" and "Bram" in the same passages means two people.

        Not so one who also says "Mr. Bram Tarn", and never has both in a sentence.
        """
        given = [
            row for name in person.names if len(name.parts) == 1 for row in self._rows_of[name]
        ]
        narrated = (np.count_nonzero(~self._mentions.spoken[rows]) for rows in (elder.rows, given))
        if min(narrated) < max(_FEW_USES, len(elder.rows) / 4):
            return False
        near, clashes = company(self._mentions, elder.rows, person.rows)
        has_title = any(name.title in elder.titles for name in person.full_names)
        return clashes > 0 or (near >= _OFTEN * len(elder.rows) and not has_title)

    def _heads(self, title: str, newcomer: Person, person: Person) -> bool:
        """Whether, of several Bennets, this one could be plain "Mrs.", "Miss" or "Mr. Bennet"."""
        if title not in ("mr", "miss"):
            return title in person.titles
        uses = sum(n for name, n in person.names.items() if name.title == title and name.parts)
        is_younger = title == "miss" and uses > 2  # the eldest is never "Miss Lydia"
        near, _ = company(self._mentions, newcomer.rows, person.rows)
        return not is_younger and near >= LEAST_NEAR * len(newcomer.rows)

    def _holder(self, name: Name, newcomer: Person) -> Person | None:
        """Who "the Count" is: whoever is nearly always meant when a name follows that title."""
        uses = {
            person: sum(count for each, count in person.names.items() if each.title == name.title)
            for person in self._bearers[name.title]
        }
        return self._choose(
            name, newcomer, [p for p in uses if uses[p] >= DOMINANT * sum(uses.values())]
        )

    def _choose(self, name: Name, newcomer: Person, fitting: list[Person]) -> Person | None:
        """The likeliest, by company and standing. The newcomer notes how close the choice was."""
        kept = {person: company(self._mentions, newcomer.rows, person.rows) for person in fitting}
        merits = {
            person: each.merit * self._standing(name, person) ** 0.5
            for person, each in kept.items()
            if not each.are_two(name.title)
        }
        best = max(merits, key=merits.__getitem__, default=None)
        if best and len(merits) > 1:
            newcomer.doubts[name] = merits[best] / sum(merits.values())
        return best

    def _standing(self, name: Name, person: Person) -> float:
        """A bare name goes to the well known, and a titled one to whoever has that title."""
        if name.title:
            return min(len(person.rows), 10) * (100 if _has_rank(person, name.title) else 1)
        return len(person.rows) + max(self.surnames[own.surname] for own in person.names) / 10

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
                and may_be_called(other, word, person)
                and meet(self._mentions, person, other)
                and self._may_be_familiar(person, other)
            ]
            if other := self._choose(next(iter(person.names)), person, fitting):
                self._merge(other, person)

    def join_married_names(self) -> None:
        """Two women are one if a surname takes over from another, and one given name spans both."""
        for person in [p for p in self.people if p.gender is Gender.FEMALE and p.full_names]:
            given = person.full_names[0].parts[0]
            for other in self._bearers[given]:
                if (
                    len(other.rows) > len(person.rows)
                    and other.gender is Gender.FEMALE
                    and Name("", (given,)) in other.names
                    and self._succeeds(person, other)
                    and meet(self._mentions, person, other)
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

    def _may_be_familiar(self, pet: Person, person: Person) -> bool:
        """Few call Sir Thomas "Tom": it takes many uses, and none that sets the two apart."""
        if person.names.most_common(1)[0][0].title not in lexicon.NOBILITY:
            return True
        near, clashes = company(self._mentions, pet.rows, person.rows)
        return near >= max(20, _MOSTLY * len(pet.rows)) and not clashes
