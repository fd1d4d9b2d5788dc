"""People who go by two names with no word in common: "Aunt Juley" and "Mrs. Munt"."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

from narrviz.language.identities.kinship import couples
from narrviz.language.identities.mentions import Assignment, Mentions, Referent, genders_agree
from narrviz.language.identities.person import Person, company
from narrviz.language.identities.roles import Affinities
from narrviz.model.entities import Form

_ALSO_CALLED = re.compile(
    r"[,\s(—-]+"
    r"(?:now(?= (?:Mrs|Lady|Lord|Sir)\b)|alias|"
    r"a\.k\.a\.|n[ée]e|formerly|that was|otherwise|(?:better )?known as)\s+"
)
_FEWEST_CALLS = 2
_FEWEST_USES = 15
_LEAST_AFFINITY = 0.05  # for each use of the rarer name
_MOST_CLASHES = 0.02


def join_stated_aliases(text: str, mentions: Mentions, assignment: Assignment) -> None:
    """Believe the text when it says "Arthur Holmwood, now Lord Godalming"."""
    rows = mentions.actors(Form.NAME)
    spans = mentions.reading.span[rows].tolist()
    for (row, (_, end)), (other, (start, _)) in pairwise(zip(rows, spans, strict=True)):
        a, b = assignment.referent[row], assignment.referent[other]
        link = _ALSO_CALLED.match(text, end)
        is_stated = link and link.end() == start
        if is_stated and a and b and a is not b and genders_agree(a.gender, b.gender):
            rarer, commoner = sorted((a, b), key=assignment.referent.count)
            assignment.move(rarer, commoner)


def join_spouses_names(
    mentions: Mentions, assignment: Assignment, people: dict[Referent, Person]
) -> None:
    """Give "Bram" to Mr. Tarn, if it is only ever called beside Mrs. Tarn, and with him there.

    Whoever is spoken to is present, and the narrator names those who are. So a given name that is
    called and never narrated is that of someone whom the narrator knows by another.
    """
    narrated = [row for row in mentions.actors(Form.NAME) if not mentions.spoken[row]]
    pairs = [(one, spouse) for one, spouse in couples(people) if not people[one].full_names]

    def is_beside(who: Referent, call: int) -> bool:
        at = bisect(narrated, call)
        return any(assignment.referent[row] is who for row in narrated[max(at - 1, 0) : at + 1])

    for called, calls in _only_called(mentions, people):
        for one, spouse in pairs:
            rows = people[one].rows
            if (
                one.gender is called.gender
                and all(is_beside(spouse, call) for call in calls)
                and company(mentions, calls, rows[~mentions.spoken[rows]]).near == len(calls)
                and not company(mentions, people[called].rows, rows).clashes
            ):
                assignment.move(called, one)


def _only_called(
    mentions: Mentions, people: dict[Referent, Person]
) -> Iterator[tuple[Referent, list[int]]]:
    """The bare given names that are called and never narrated, each with the rows of its calls."""
    names = [name for person in people.values() for name in person.names]
    titled = {name.parts[-1:] for name in names if name.title}
    for who, person in people.items():
        calls = person.rows[mentions.called[person.rows]].tolist()
        is_narrated = who.narrator or not mentions.spoken[person.rows].all()
        is_given = all(len(name.parts) == 1 and name.parts not in titled for name in person.names)
        if len(calls) >= _FEWEST_CALLS and is_given and not is_narrated:
            yield who, calls


def likely_aliases(
    mentions: Mentions, people: dict[Referent, Person], links: Affinities
) -> list[tuple[Referent, Referent]]:
    """Pairs that the linker confuses and no sentence tells apart: not to merge, but to ask."""
    found = []
    for pair, affinity in links.items():
        if all(who in people and len(people[who].rows) >= _FEWEST_USES for who in pair):
            rarer, commoner = sorted(pair, key=lambda who: len(people[who].rows))
            strength = affinity / len(people[rarer].rows)
            if strength >= _LEAST_AFFINITY and _complement(people[rarer], people[commoner]):
                near, clashes = company(mentions, people[rarer].rows, people[commoner].rows)
                if clashes <= _MOST_CLASHES * near:
                    found.append((strength, commoner, rarer))
    return [(kept, absorbed) for _, kept, absorbed in sorted(found, key=lambda each: -each[0])]


def _complement(a: Person, b: Person) -> bool:
    """Whether one goes by a formal name and the other by a given name."""
    return a.gender is b.gender and a.goes_by_given_name != b.goes_by_given_name
