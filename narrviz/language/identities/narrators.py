"""Who says "I" outside speech, in each part of a work."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np

from narrviz.language.identities import lexicon
from narrviz.language.identities.mentions import Assignment, Mentions, Referent
from narrviz.model.arrays import IntArray
from narrviz.model.document import Block, Document, Role
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import Gender

_PAPERS = "journal|diary|narrative|account|statement|story|memorandum|notes?|letter|telegram|report"
_BYLINE = re.compile(
    rf"^\W*(?:chapter \w+\W+)?(?:(?P<owner>.{{2,40}}?)['’]s (?:\w+ )?(?:{_PAPERS})\b"
    rf"|(?:the )?(?:{_PAPERS})(?:,| from| of| by| left by)+ (?P<author>.{{2,40}}?)(?: to |,|\W*$))",
    re.IGNORECASE,
)
_CHAPTER_NUMBER = re.compile(r"^\W*(?:chapter \w+|\d+|[IVXL]+\b)\W*", re.IGNORECASE)
_INTRODUCTION = re.compile(
    r"(?:call me|my name is|my name was|I am called|I called myself)\s+$", re.IGNORECASE
)
_BEFORE_ADDRESS = re.compile(r"(?:[,.!?\"“‘']|\bdear)\s*$")
_LONGEST_BYLINE = 120
_FEWEST_ADDRESSES = 2
_MOST_NARRATED = 0.25  # of a narrator's names, the share that may stand outside speech


def assign_narrators(document: Document, mentions: Mentions, assignment: Assignment) -> None:
    """A heading such as "Orla's Journal" names the narrator; failing that, whom the others address."""
    pronouns = (
        row
        for row in mentions.rows(Form.PRONOUN)
        if mentions.wording[row].noun in lexicon.FIRST_PERSON
    )
    own = np.array([row for row in pronouns if not mentions.spoken[row]], int)
    if not len(own):
        return
    named = np.array(
        [row for row, referent in enumerate(assignment.referent) if _is_person(referent)], int
    )
    people = _People(document, mentions, assignment, named)
    bylines = people.bylines()
    edges = sorted(
        {0, *bylines, *(division.start for division in document.divisions), len(document.text)}
    )
    general = people.addressed(0, len(document.text), len(own))
    unnamed = Referent(EntityType.ACTOR, Gender.UNKNOWN, "Narrator")
    signed = None
    for start, end in pairwise(edges):
        signed = bylines.get(start, signed)
        rows = own[slice(*mentions.start[own].searchsorted([start, end]))].tolist()
        narrator, confidence = signed, 0.9
        if narrator is None or people.is_narrated(narrator, start, end, len(rows)):
            narrator, confidence = general, 0.8
        if narrator is None or people.is_narrated(narrator, start, end, len(rows)):
            narrator = people.addressed(start, end, len(rows), again=True) or unnamed
        for parent, row in pairwise([-1, *rows]):
            narrator.narrator = True
            assignment.give(row, narrator, confidence, parent)


def _is_person(referent: Referent | None) -> bool:
    return (
        referent is not None
        and referent.type is EntityType.ACTOR
        and referent.gender is not Gender.PLURAL
    )


class _People:
    """The mentions of people by name."""

    def __init__(
        self, document: Document, mentions: Mentions, assignment: Assignment, rows: IntArray
    ) -> None:
        self._document, self._mentions = document, mentions
        self._starts = mentions.start[rows]
        self._spans: list[list[int]] = mentions.reading.span[rows].tolist()
        self._spoken: list[bool] = mentions.spoken[rows].tolist()
        self._who = [referent for row in rows if (referent := assignment.referent[row])]
        uses = Counter(zip((mentions.wording[row].folded for row in rows), self._who, strict=True))
        self._by_name = {" ".join(words): who for (words, who), _ in reversed(uses.most_common())}

    def bylines(self) -> dict[int, Referent]:
        """Where a heading says who tells what follows."""
        short = (
            block for block in self._document.story if block.end - block.start < _LONGEST_BYLINE
        )
        return {block.start: author for block in short if (author := self._author(block))}

    def _author(self, block: Block) -> Referent | None:
        line = self._document.quote(block.start, block.end).replace("_", "")
        if match := _BYLINE.match(line):
            name = match["owner"] or match["author"]
        elif block.role is Role.DIVISION:
            name = _CHAPTER_NUMBER.sub("", line)
        else:
            return None
        words = name.casefold().replace(".", "").split()
        tails = (" ".join(words[skip:]) for skip in range(len(words)))
        return (
            None if line[0] in "\"“‘'" else next(filter(None, map(self._by_name.get, tails)), None)
        )

    def _within(self, start: int, end: int) -> range:
        return range(*self._starts.searchsorted([start, end]))

    def is_narrated(self, person: Referent, start: int, end: int, pronouns: int) -> bool:
        """Whether a stretch speaks of someone by name too often to be told by them."""
        told = sum(self._who[i] is person and not self._spoken[i] for i in self._within(start, end))
        return told >= 3 and told > pronouns / 20

    def addressed(
        self, start: int, end: int, pronouns: int, again: bool = False
    ) -> Referent | None:
        """Who gives their name, or is often spoken to and hardly ever narrated."""
        text = self._document.text
        addresses: Counter[Referent] = Counter()
        narrated: Counter[Referent] = Counter()
        for index in self._within(start, end):
            (first, last), who = self._spans[index], self._who[index]
            before = text[max(first - 18, 0) : first]
            if self._spoken[index]:
                addresses[who] += text[last : last + 1] in ",.!?" and bool(
                    _BEFORE_ADDRESS.search(before)
                )
            elif _INTRODUCTION.search(before):
                addresses[who] += 10
            else:
                narrated[who] += 1
        least = _FEWEST_ADDRESSES + again + pronouns / 500
        fitting = (
            who
            for who, count in addresses.most_common()
            if count >= least and narrated[who] <= _MOST_NARRATED * count and pronouns >= count / 10
        )
        return next(fitting, None)
