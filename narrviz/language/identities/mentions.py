"""A reading's mentions with their wordings, in the shape that the linking works on."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from narrviz.model.arrays import BoolArray, FloatArray, IntArray
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import TYPES, Gender, Reading

ACTOR = TYPES.index(EntityType.ACTOR)
_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_WORD = re.compile(rf"{_LETTER}+(?:[-'’]{_LETTER}+)*(?:\.(?=\s))?")


class Wording(NamedTuple):
    """The words of a mention. A hyphen or an apostrophe joins two into one."""

    written: tuple[str, ...]
    folded: tuple[str, ...]
    head: int  # which of them

    @property
    def noun(self) -> str:
        return self.folded[self.head]


@dataclass(frozen=True)
class Mentions:
    """The rows are those of the reading."""

    reading: Reading
    wording: list[Wording]
    sentence: IntArray
    spoken: BoolArray

    @property
    def start(self) -> IntArray:
        return self.reading.span[:, 0]

    def rows(self, form: Form) -> list[int]:
        return np.flatnonzero(self.reading.form == form).tolist()


@dataclass(eq=False, slots=True)
class Referent:
    """An entity while its mentions are being gathered."""

    type: EntityType
    gender: Gender
    name: str = ""  # empty until the text gives one
    narrator: bool = False
    merged_into: "Referent | None" = None

    def resolved(self) -> "Referent":
        return self.merged_into.resolved() if self.merged_into else self


class Assignment:
    """What has been decided of each mention so far."""

    def __init__(self, mentions: int) -> None:
        self.referent: list[Referent | None] = [None] * mentions
        self.parent = [-1] * mentions
        self.confidence = [0.0] * mentions

    def give(self, row: int, referent: Referent, confidence: float, parent: int = -1) -> None:
        self.referent[row], self.confidence[row], self.parent[row] = referent, confidence, parent


def list_mentions(text: str, reading: Reading, quotes: IntArray) -> Mentions:
    start, end = reading.span.T
    spans = zip(start.tolist(), end.tolist(), (reading.head[:, 0] - start).tolist(), strict=True)
    parse = lru_cache(maxsize=None)(_wording)
    quote = quotes[:, 0].searchsorted(start, "right") - 1
    return Mentions(
        reading,
        [parse(text[first:last], head) for first, last, head in spans],
        reading.sentences[:, 0].searchsorted(start, "right") - 1,
        start < np.append(quotes[:, 1], 0)[quote],
    )


def _wording(text: str, head_offset: int) -> Wording:
    written = tuple(_WORD.findall(text)) or (text,)
    head = len(_WORD.findall(text, 0, head_offset + 1)) - 1
    return Wording(written, tuple(map(_fold, written)), max(head, 0))


@lru_cache(maxsize=1 << 14)
def _fold(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold().replace("’", "'").removesuffix("."))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def likely_gender(votes: FloatArray | list[float], least: float = 0.8) -> Gender:
    """The gender that has most of the votes for male, female and plural, if one has."""
    best = max(range(len(votes)), key=votes.__getitem__)
    return Gender(best) if votes[best] > least * sum(votes) else Gender.UNKNOWN


def genders_agree(a: Gender, b: Gender) -> bool:
    return a == b or Gender.UNKNOWN in (a, b)
