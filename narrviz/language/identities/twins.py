"""People who are left as two and may be one: not to merge, but to ask the user about.

A logistic model weighs the clues about each pair. `python -m training.twins` fits it.
"""

from collections import Counter
from itertools import combinations
from math import exp, log
from typing import NamedTuple

import numpy as np

from narrviz.language.identities.mentions import Assignment, Mentions, Referent, genders_agree
from narrviz.language.identities.person import NEAR_SENTENCES, Person
from narrviz.language.identities.roles import Affinities
from narrviz.language.identities.styles import Style, style_of
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.reading import Gender

LEAST_CHANCE = 0.1
_COMPARED = 80  # the most mentioned people
_FEWEST_MENTIONS = 5
_SMALL_CAST = 5
_BESIDE = 3  # sentences
_UNSEEN = 2  # uses added below each share, so that one of one is not "always"
_LEAST_AFFINITY = 0.01  # for each use


class Clues(NamedTuple):
    """About a name and a rarer one."""

    affinity: float  # the log of how often the linker takes one for the other
    rarity: float  # the log of how much rarer it is
    clashes: float  # the log of how many sentences have both
    same_company: float  # how alike the people around them are
    answers: float  # the share of calls of the rarer with the other narrated beside them
    same_given_name: float
    other_surname: float
    courted: float  # the share of one's uses that are beside the other's husband
    wedded: float  # the share that are near him, if they end where the wife's begin


WEIGHTS = Clues(
    affinity=1.79,
    rarity=-0.61,
    clashes=-0.96,
    same_company=3.16,
    answers=4.15,
    same_given_name=2.43,
    other_surname=-1.89,
    courted=1.6,
    wedded=4.58,
)
BIAS = 2.28


class Candidate(NamedTuple):
    kept: Referent
    absorbed: Referent
    stake: int  # the mentions of whichever has fewer
    clues: Clues


def chance(clues: Clues, weights: Clues = WEIGHTS, bias: float = BIAS) -> float:
    return 1 / (1 + exp(-bias - sum(w * clue for w, clue in zip(weights, clues, strict=True))))


def worth_asking(
    candidates: list[Candidate], weights: Clues = WEIGHTS, bias: float = BIAS
) -> list[Candidate]:
    """The likely ones, by the mentions that asking can be expected to put right."""
    chances = {each: chance(each.clues, weights, bias) for each in candidates}
    likely = [each for each in candidates if chances[each] >= LEAST_CHANCE]
    return sorted(likely, key=lambda each: -chances[each] * each.stake)


def find_candidates(
    mentions: Mentions, assignment: Assignment, people: dict[Referent, Person], links: Affinities
) -> list[Candidate]:
    """The pairs of named people that neither gender nor their names set apart."""
    counts = Counter(who.resolved() for who in assignment.referent if who)
    cast = [
        who
        for who, count in counts.most_common()
        if who in people and count >= _FEWEST_MENTIONS and who.gender is not Gender.PLURAL
    ][:_COMPARED]
    if not cast:
        return []
    cast.sort(key=lambda who: -len(people[who].rows))
    evidence = _Evidence(mentions, assignment, {who: people[who] for who in cast}, links)
    return [
        Candidate(kept, absorbed, min(counts[kept], counts[absorbed]), evidence.clues(a, b))
        for (a, kept), (b, absorbed) in combinations(enumerate(cast), 2)
        if genders_agree(kept.gender, absorbed.gender)
        and not evidence.styles[a].rules_out(evidence.styles[b])
    ]


class _Evidence:
    """People go by their numbers here. A matrix's row is about the uses of one person's names."""

    def __init__(
        self,
        mentions: Mentions,
        assignment: Assignment,
        people: dict[Referent, Person],
        links: Affinities,
    ) -> None:
        self._cast, self._links = list(people), links
        self.styles = [  # "The Collector" may have any name
            Style() if who.name.startswith("The ") else style_of(person)
            for who, person in people.items()
        ]
        self._rows = rows = [person.rows for person in people.values()]
        self._husbands = _husbands(list(people.values()), self.styles)
        calls = [own[mentions.called[own]] for own in rows]
        narrated = [own[~mentions.spoken[own]] for own in rows]
        beside = _within(mentions.sentence, rows, rows, _BESIDE)
        self._beside = _shares(beside, rows)
        self._near = _shares(_within(mentions.sentence, rows, rows, NEAR_SENTENCES), rows)
        self._answers = _shares(_within(mentions.sentence, calls, narrated, _BESIDE), calls)
        sure = [  # a narrator is "I" as surely as others are their names
            np.flatnonzero([each is who for each in assignment.referent])
            if who.narrator
            else person.rows
            for who, person in people.items()
        ]
        self._clashes = _within(mentions.voice, sure, sure, 0)
        self._company = beside / np.sqrt([len(own) for own in rows])  # leads are beside everyone

    def clues(self, a: int, b: int) -> Clues:
        one, other = self._cast[a], self._cast[b]
        affinity = self._links.get((one, other), 0) + self._links.get((other, one), 0)
        brides = [
            (wife, bride)
            for wife, bride in ((a, b), (b, a))
            if wife in self._husbands and not self.styles[a].shares_surname(self.styles[b])
        ]
        return Clues(
            affinity=log(_LEAST_AFFINITY + affinity / (len(self._rows[b]) + _UNSEEN)),
            rarity=log(len(self._rows[a]) / len(self._rows[b])),
            clashes=log(1 + self._clashes[b, a]),
            same_company=self._same_company(a, b),
            answers=self._answers[b, a],
            same_given_name=self.styles[a].shares_given_name(self.styles[b]),
            other_surname=self.styles[a].has_other_surname(self.styles[b]),
            courted=max((self._beside[bride, self._husbands[w]] for w, bride in brides), default=0),
            wedded=max((self._wedded(*pair) for pair in brides), default=0),
        )

    def _same_company(self, a: int, b: int) -> float:
        """The cosine of how often each third person is beside the one and beside the other.

        It counts for less in a small cast, where everyone keeps the same company.
        """
        both = self._company[[a, b]]
        both[:, [a, b]] = 0
        (own, shared), (_, theirs) = (both @ both.T).tolist()
        thirds = len(self._cast) - 2
        return float(shared and shared / (own * theirs) ** 0.5 * thirds / (thirds + _SMALL_CAST))

    def _wedded(self, wife: int, bride: int) -> float:
        earlier = self._rows[bride].searchsorted(self._rows[wife]).mean() / len(self._rows[bride])
        return float(max(2 * earlier - 1, 0) * self._near[bride, self._husbands[wife]])


def _husbands(people: list[Person], styles: list[Style]) -> dict[int, int]:
    """For each woman known only as "Mrs. Tarn", the most named man who is a Tarn."""
    men: dict[tuple[str, ...], int] = {}
    for number, person in enumerate(people):
        for name in person.names if person.gender is Gender.MALE else ():
            men.setdefault(name.parts, number)
    return {
        number: men[parts]
        for number, (person, style) in enumerate(zip(people, styles, strict=True))
        if style.is_married and not style.given
        if (parts := person.names.most_common(1)[0][0].parts) in men
    }


def _within(
    column: IntArray, own: list[IntArray], others: list[IntArray], reach: int
) -> FloatArray:
    """How many of each one's rows have one of each other's within reach in a column."""
    values = column[np.concatenate(own)]
    owner = np.repeat(np.arange(len(own)), [len(rows) for rows in own])
    last, steps = column.max(), np.arange(-reach, reach + 1)
    counts = np.zeros((len(own), len(others)))
    for other, rows in enumerate(others):
        reached = np.zeros(last + 1, bool)
        reached[(column[rows, None] + steps).clip(0, last)] = True
        counts[:, other] = np.bincount(owner[reached[values]], minlength=len(own))
    return counts


def _shares(counts: FloatArray, own: list[IntArray]) -> FloatArray:
    return counts / np.array([[len(rows) + _UNSEEN] for rows in own])
