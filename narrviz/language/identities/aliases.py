"""People who go by two names with no word in common: "Aunt Juley" and "Mrs. Munt"."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

from narrviz.language.identities.kinship import couples
from narrviz.language.identities.mentions import Assignment, Mentions, Referent, genders_agree
from narrviz.language.identities.person import Person, company
from narrviz.model.entities import Form

_ALSO_CALLED = re.compile(
    r"[,\s(—-]+"
    r"(?:now(?= (?:Mrs|Lady|Lord|Sir)\b)|alias|"
    r"a\.k\.a\.|n[ée]e|formerly|that was|otherwise|(?:better )?known as)\s+"
)
_OWNER = re.compile("['’]s")  # "Tarn, formerly Holt's clerk"
_FEWEST_CALLS = 2


def join_stated_aliases(text: str, mentions: Mentions, assignment: Assignment) -> None:
    """Believe the text when it says "Arthur Holmwood, now Lord Godalming"."""
    rows = mentions.actors(Form.NAME)
    spans = mentions.reading.span[rows].tolist()
    for (row, (_, end)), (other, (start, other_end)) in pairwise(zip(rows, spans, strict=True)):
        a, b = assignment.referent[row], assignment.referent[other]
        link = _ALSO_CALLED.match(text, end)
        is_stated = (
            link and link.end() == start and not _OWNER.search(text, other_end - 2, other_end + 2)
        )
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
