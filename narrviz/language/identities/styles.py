"""How a person is usually styled, and what two people's styles say of their being one."""

from itertools import product
from typing import NamedTuple

from narrviz.language import lexicon
from narrviz.language.identities.names import is_patronymic, is_short_for
from narrviz.language.identities.person import Person

_USUAL = 0.1  # the share of a person's uses that makes a name theirs, and no slip
_STEM = 4  # the letters that "Nancy" and "Nance" have in common


class Style(NamedTuple):
    titles: frozenset[str] = frozenset()
    given: frozenset[str] = frozenset()
    surnames: frozenset[str] = frozenset()
    patronymics: frozenset[str] = frozenset()

    @property
    def is_married(self) -> bool:
        return not self.titles.isdisjoint(lexicon.WIVES_TITLES)

    def shares_surname(self, other: "Style") -> bool:
        return not self.surnames.isdisjoint(other.surnames)

    def shares_given_name(self, other: "Style") -> bool:
        """Or has another form of it."""
        return any(
            a[:_STEM].startswith(b[:_STEM]) or is_short_for(b, a)
            for pair in product(self.given, other.given)
            for a, b in (pair, pair[::-1])
        )

    def has_other_surname(self, other: "Style") -> bool:
        return bool(self.surnames and other.surnames) and not self.shares_surname(other)

    def rules_out(self, other: "Style") -> bool:
        """Two given names or patronymics, two surnames but by marriage, or Miss and Mrs. Tarn."""
        if self.given and other.given and not self.shares_given_name(other):
            return True
        if self.patronymics and other.patronymics:
            return self.patronymics.isdisjoint(other.patronymics)
        if self.has_other_surname(other):
            return not (self.is_married or other.is_married)
        is_daughter = "miss" in self.titles | other.titles and self.is_married != other.is_married
        return is_daughter and self.shares_surname(other)


def style_of(person: Person) -> Style:
    """A wife's "Mrs. Bram Tarn" gives her no given name, and "Mr. Bram" gives him no surname."""
    usual = [n for n, uses in person.names.items() if n.parts and uses >= _USUAL * len(person.rows)]
    formal = [name for name in usual if name.title and name.title not in lexicon.FAMILY_TITLES]
    given = {name.parts[0] for name in person.full_names if name.title not in lexicon.WIVES_TITLES}
    words = {part for name in usual for part in name.parts}
    surnames = {name.surname for name in person.full_names} & words
    surnames |= {name.parts[-1] for name in formal if name.title != "sir"} - given
    first = {name.parts[0] for name in usual if name.title not in lexicon.WIVES_TITLES}
    titles = frozenset(name.title for name in formal)
    return Style(
        titles,
        frozenset(first - surnames),
        frozenset(surnames),
        frozenset(filter(is_patronymic, words)),
    )
