"""The texts that the networks learn from, as words and mentions."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from narrviz.language.reading.words import Words, split_words

TYPES = ("actor", "location", "object")
FORMS = ("name", "description", "pronoun")
GENDERS = ("male", "female", "plural")
UNSURE = "unsure"  # the type of a word that may or may not be a mention, and teaches nothing
MOST_WORDS_A_SIDE = 9

_GENDER_OF = (
    dict.fromkeys(("he", "him", "his", "himself"), "male")
    | dict.fromkeys(("she", "her", "hers", "herself"), "female")
    | dict.fromkeys(("they", "them", "their", "themselves", "we", "us", "our"), "plural")
)


@dataclass(frozen=True)
class Mention:
    """Word numbers and labels. A span ends at its head, or with a short "of" phrase."""

    first: int
    head: int
    last: int
    type: str
    form: str
    entity: str  # empty if it is not known
    gender: str | None = None


@dataclass(frozen=True)
class Passage:
    words: list[str]
    gaps: bytes
    mentions: list[Mention]
    complete: bool = True  # whether people labelled every mention, or the model did


@dataclass(frozen=True)
class Stretch:
    """A part of a novel, with what PDNC knows of it."""

    words: list[str]
    gaps: bytes
    characters: dict[str, str]  # by the letters of a name
    speakers: dict[int, str]  # by the first word of a tag without a name


def letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower()))


def words_of(text: str) -> Words:
    return split_words(text, (m.span() for m in re.finditer(r"\S(?:.|\n(?!\s*\n))*", text)))


def excerpt(passage: Passage, start: int, end: int) -> Passage:
    mentions = [
        replace(m, first=m.first - start, head=m.head - start, last=m.last - start)
        for m in passage.mentions
        if start <= m.first and m.last < end
    ]
    return Passage(passage.words[start:end], passage.gaps[start:end], mentions, passage.complete)


def with_genders(mentions: list[Mention], words: list[str]) -> list[Mention]:
    """Each mention with the gender of its entity's pronouns."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for mention in mentions:
        if mention.entity and (gender := _GENDER_OF.get(words[mention.head].lower())):
            votes[mention.entity][gender] += 1
    genders = {entity: count.most_common(1)[0][0] for entity, count in votes.items()}
    return [replace(m, gender=genders.get(m.entity, m.gender)) for m in mentions]
