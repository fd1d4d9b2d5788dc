"""A reading's mentions with their wordings, in the shape that the linking works on."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from narrviz.language.lexicon import POSSESSIVES
from narrviz.model.arrays import BoolArray, FloatArray, IntArray, appended
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import TYPES, Gender, Reading

ACTOR = TYPES.index(EntityType.ACTOR)
_UNKNOWN = Gender.UNKNOWN
_LETTER = r"(?:[^\W_]|[\u00ad\u0300-\u036f])"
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
    owned: list[bool]  # whether the row before is its possessive

    @property
    def start(self) -> IntArray:
        return self.reading.span[:, 0]

    @cached_property
    def voice(self) -> IntArray:
        """A number for each sentence's narration, and another for its speech."""
        return 2 * self.sentence + self.spoken

    def actors(self, *forms: Form) -> list[int]:
        wanted = (self.reading.type == ACTOR) & np.isin(self.reading.form, forms)
        return list(np.flatnonzero(wanted).tolist())

    def rows(self, form: Form) -> list[int]:
        return np.flatnonzero(self.reading.form == form).tolist()


@dataclass(eq=False, slots=True)
class Referent:
    """An entity while its mentions are being gathered."""

    type: EntityType
    gender: Gender
    name: str = ""  # empty until the text gives one
    recurs: bool = False  # whether it is known by a recurring description
    unmarried: bool = False
    narrator: bool = False
    merged_into: "Referent | None" = None

    def resolved(self) -> "Referent":
        referent = self
        while referent.merged_into:
            referent = referent.merged_into
        return referent


class Assignment:
    """What has been decided of each mention so far."""

    def __init__(self, mentions: int) -> None:
        self.referent: list[Referent | None] = [None] * mentions
        self.parent = [-1] * mentions
        self.confidence = [0.0] * mentions

    def owner(self, mentions: Mentions, row: int) -> Referent | None:
        """The entity of the mention with which "her mother" or "Jane's room" begins."""
        if row and (owner := self.referent[row - 1]) and mentions.owned[row]:
            return owner.resolved()
        return None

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
        start < appended(quotes[:, 1], 0)[quote],
        [
            _is_owner(text, own, before)
            for before, own in pairwise([[-1, -1], *reading.span.tolist()])
        ],
    )


def _is_owner(text: str, span: list[int], before: list[int]) -> bool:
    if before[0] < span[0] or before[1] >= span[1]:
        return False
    return text[before[1]] in "'’" or text[before[0] : before[1]].lower() in POSSESSIVES


def _wording(text: str, head_offset: int) -> Wording:
    written = tuple(_WORD.findall(text)) or (text,)
    head = len(_WORD.findall(text, 0, head_offset + 1)) - 1
    return Wording(written, tuple(map(_fold, written)), max(head, 0))


@lru_cache(maxsize=1 << 14)
def _fold(word: str) -> str:
    letters = unicodedata.normalize(
        "NFKD", word.casefold().replace("’", "'").replace("\u00ad", "").removesuffix(".")
    )
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def likely_gender(votes: FloatArray) -> Gender:
    """Male, female or plural, if that clearly has more votes than the runner-up."""
    tally: list[float] = votes.tolist()
    _, second, first = sorted(tally)
    return Gender(tally.index(first)) if first > 2 * second + 0.3 else Gender.UNKNOWN


def genders_agree(a: Gender, b: Gender) -> bool:
    return a is b or a is _UNKNOWN or b is _UNKNOWN
