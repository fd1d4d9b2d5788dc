"""Who says "I" outside speech, in each part of a work."""

import re
from collections import Counter, defaultdict
from itertools import pairwise, product, takewhile
from typing import NamedTuple

import numpy as np

from narrviz.language import lexicon
from narrviz.language.identities.mentions import Assignment, Mentions, Referent, Wording
from narrviz.model.arrays import IntArray
from narrviz.model.document import Block, Document, Role
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import Gender

_PAPERS = "|".join(sorted(lexicon.PAPERS))
_NUMBER = re.compile(
    r"\W*(?:(?:chapter|part|letter) (?:\d+|[ivxlc]+)|chapter \w+|\d+|[IVXL]+)\b\W*", re.I
)
_OWNED = re.compile(rf"(?P<author>.{{2,40}}?)['’]s (?:\w+ )?(?:{_PAPERS})\b", re.I)
_FROM = re.compile(rf"(?:the )?(?:{_PAPERS})(?:,| from| of| by| left by)+ (?P<rest>.+)", re.I)
_TO = re.compile(r",? to ", re.I)
_INTRODUCTION = re.compile(
    r"(?:call me|my name is|my name was|I am called|I called myself)\s+$", re.I
)
_LONGEST_BYLINE = 120  # characters
_LONGEST_INTRODUCTION = 18  # characters
_INTRODUCTION_WEIGHT = 10  # addresses
_LONGEST_ADDRESS = 2  # words: "my employer, Mrs. Orla Tarn," only looks like one
_FEWEST_ADDRESSES = 2
_PRONOUNS_AN_ADDRESS = 500  # a longer stretch needs more of them
_FEWEST_NARRATED = 3  # names in narration that make someone a character rather than the narrator
_PRONOUNS_A_NAME = 20  # a narrator may name themselves once in so many "I"s
_MOST_NARRATED = 0.25  # a narrator's names outside speech, for each time that they are addressed
_FIRST_PERSON_WORK = 0.08  # the fewest "I"s a sentence; letters and asides alone give fewer
_SURE_NARRATOR, _SURE_READER = 0.9, 0.8


class _Byline(NamedTuple):
    author: Referent
    reader: Referent | None


def assign_narrators(document: Document, mentions: Mentions, assignment: Assignment) -> None:
    """The narrator is named by a heading ("Orla's Journal"), or by how others address them."""
    own = _narrated(mentions, lexicon.FIRST_PERSON)
    readers = _narrated(mentions, lexicon.SECOND_PERSON)
    if not len(own):
        return
    people = _Named(document, mentions, assignment)
    bylines = people.bylines()
    is_first_person = len(own) >= _FIRST_PERSON_WORK * len(mentions.reading.sentences)
    general = people.addressed(0, len(document.text), len(own)) if is_first_person else None
    unnamed = Referent(EntityType.ACTOR, Gender.UNKNOWN, "Narrator")

    def give(rows: IntArray, referent: Referent, confidence: float) -> None:
        for parent, row in pairwise([-1, *rows.tolist()]):
            assignment.give(row, referent, confidence, parent)

    def within(rows: IntArray, start: int, end: int) -> IntArray:
        first, last = mentions.start[rows].searchsorted([start, end])
        return rows[first:last]

    byline = None
    chapters = (division.start for division in document.divisions)
    for start, end in pairwise(sorted({0, *bylines, *chapters, len(document.text)})):
        byline = bylines.get(start, byline)
        rows, addressed = within(own, start, end), within(readers, start, end)
        if byline and not people.is_narrated(byline.author, start, end, len(rows)):
            narrator = byline.author
            if byline.reader:
                give(addressed, byline.reader, _SURE_READER)
        elif general and not people.is_narrated(general, start, end, len(rows)):
            narrator = general
        else:
            narrator = (is_first_person and people.guest_narrator(start, end, len(rows))) or unnamed
        narrator.narrator |= bool(len(rows))
        give(rows, narrator, _SURE_NARRATOR)


def _narrated(mentions: Mentions, pronouns: frozenset[str]) -> IntArray:
    rows = np.array(
        [r for r in mentions.rows(Form.PRONOUN) if mentions.wording[r].noun in pronouns], int
    )
    return rows[~mentions.spoken[rows]]


def _is_title(word: str) -> bool:
    return lexicon.title(word) in lexicon.TITLES or word in lexicon.EPITHETS


def _is_short(name: Wording) -> bool:
    return sum(word not in lexicon.EPITHETS for word in name.folded) <= _LONGEST_ADDRESS


class _Named:
    """The mentions of people by name."""

    def __init__(self, document: Document, mentions: Mentions, assignment: Assignment) -> None:
        named = {
            row: referent
            for row, referent in enumerate(assignment.referent)
            if referent
            and referent.type is EntityType.ACTOR
            and referent.gender is not Gender.PLURAL
        }
        rows = list(named)
        self._document = document
        self._starts = mentions.start[rows]
        self._addressed = [
            mentions.called[row] and _is_short(mentions.wording[row]) for row in rows
        ]
        self._spoken: list[bool] = mentions.spoken[rows].tolist()
        self._who = list(named.values())
        self._narrated = Counter(
            who for who, spoken in zip(self._who, self._spoken, strict=True) if not spoken
        )
        self._uses: defaultdict[tuple[str, ...], Counter[Referent]] = defaultdict(Counter)
        for row, who in named.items():
            self._uses[mentions.wording[row].folded][who] += 1

    def bylines(self) -> dict[int, _Byline]:
        """Where a heading says who tells what follows."""
        short = (b for b in self._document.story if b.end - b.start < _LONGEST_BYLINE)
        return {block.start: byline for block in short if (byline := self._byline(block))}

    def _byline(self, block: Block) -> _Byline | None:
        """Read "Orla's Journal", "Letter from Orla to Bram", "ORLA TO BRAM", or a title "Orla"."""
        line = self._document.quote(block.start, block.end).strip("_*")
        if line.startswith(tuple("\"“‘'—")):
            return None
        if number := _NUMBER.match(line):
            line = line[number.end() :]
        if match := _OWNED.match(line):
            names = match["author"]
        elif match := _FROM.match(line):
            names = match["rest"]
        elif " TO " in line or (block.role is Role.DIVISION and len(line.split()) <= 2):
            names = line
        else:
            return None
        author, *readers = map(self._called, _TO.split(names))
        return _Byline(author, readers[0] if readers else None) if author else None

    def _called(self, name: str) -> Referent | None:
        """Whom the name at the start of some words means, with or without its titles."""
        words = tuple(re.findall(r"[\w'-]+", name.casefold()))
        titles = len(list(takewhile(_is_title, words)))
        cuts = product(range(titles + 1), range(titles + 1, len(words) + 1))
        bearers: Counter[Referent] = Counter()
        for first, last in cuts:
            bearers.update(self._uses.get(words[first:last]))
        return max(bearers, key=bearers.__getitem__, default=None)

    def _within(self, start: int, end: int) -> range:
        return range(*self._starts.searchsorted([start, end]))

    def is_narrated(self, person: Referent, start: int, end: int, pronouns: int) -> bool:
        """Whether a stretch speaks of someone by name too often to be told by them."""
        told = sum(self._who[i] is person and not self._spoken[i] for i in self._within(start, end))
        return told >= _FEWEST_NARRATED and told > pronouns / _PRONOUNS_A_NAME

    def guest_narrator(self, start: int, end: int, pronouns: int) -> Referent | None:
        """Who tells one chapter, being a character in the others."""
        who = self.addressed(start, end, pronouns)
        return who if who and self._narrated[who] >= _FEWEST_NARRATED else None

    def addressed(self, start: int, end: int, pronouns: int) -> Referent | None:
        """Who gives their name, or is often spoken to and hardly ever narrated."""
        text = self._document.text
        addresses: Counter[Referent] = Counter()
        narrated: Counter[Referent] = Counter()
        for index in self._within(start, end):
            at, who = int(self._starts[index]), self._who[index]
            if self._spoken[index]:
                addresses[who] += int(self._addressed[index])
            elif _INTRODUCTION.search(text, max(at - _LONGEST_INTRODUCTION, 0), at):
                addresses[who] += _INTRODUCTION_WEIGHT
            else:
                narrated[who] += 1
        least = _FEWEST_ADDRESSES + pronouns // _PRONOUNS_AN_ADDRESS
        fitting = (
            who
            for who, count in addresses.most_common()
            if count >= least and narrated[who] <= _MOST_NARRATED * count
        )
        return next(fitting, None)
