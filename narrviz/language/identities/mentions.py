"""A reading's mentions with their wordings, in the shape that the linking works on."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

from narrviz.language.lexicon import POSSESSIVES
from narrviz.language.tokens import Tokens, holder, vocatives
from narrviz.model.arrays import BoolArray, FloatArray, IntArray
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import TYPES, Gender, Reading

ACTOR = TYPES.index(EntityType.ACTOR)
_UNKNOWN = Gender.UNKNOWN  # quicker to look up
_LEAST_LEAD = 0.3  # votes, over twice the runner-up's
_LETTER = r"(?:[^\W_]|[\u00ad\u0300-\u036f])"
_WORD = re.compile(rf"{_LETTER}+(?:[-'’]{_LETTER}+)*(?:\.(?=\s))?")


@dataclass(eq=False, slots=True)
class Wording:
    """The words of a mention. A hyphen or an apostrophe joins two into one.

    Mentions that read alike share one, so what is worked out from it is cached by identity.
    """

    written: tuple[str, ...]
    folded: tuple[str, ...]
    head: int  # which of them
    noun: str  # that one, folded


@dataclass(frozen=True)
class Mentions:
    """The rows are those of the reading."""

    reading: Reading
    wording: list[Wording]
    sentence: IntArray
    spoken: BoolArray
    called: BoolArray  # a vocative in speech
    owned: list[bool]  # whether the row before is its possessive
    set_aside: BoolArray  # by `screening`; `actors` and `rows` pass these over

    def __len__(self) -> int:
        return len(self.wording)

    @property
    def start(self) -> IntArray:
        return self.reading.span[:, 0]

    @cached_property
    def voice(self) -> IntArray:
        """A number for each sentence's narration, and another for its speech."""
        return 2 * self.sentence + self.spoken

    def rows(self, *forms: Form) -> list[int]:
        return np.flatnonzero(self._having(forms)).tolist()

    def actors(self, *forms: Form) -> list[int]:
        return np.flatnonzero(self._having(forms) & (self.reading.type == ACTOR)).tolist()

    def _having(self, forms: tuple[Form, ...]) -> BoolArray:
        return np.isin(self.reading.form, forms) & ~self.set_aside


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

    @property
    def is_stranger(self) -> bool:
        """Known neither by a name nor by a recurring description."""
        return not (self.name or self.recurs)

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

    def move(self, absorbed: Referent, kept: Referent) -> None:
        self.referent = [kept if who is absorbed else who for who in self.referent]

    def give(self, row: int, referent: Referent, confidence: float, parent: int = -1) -> None:
        self.referent[row], self.confidence[row], self.parent[row] = referent, confidence, parent


def gather_mentions(text: str, tokens: Tokens, reading: Reading, quotes: IntArray) -> Mentions:
    start, end = reading.span.T
    spans = zip(start.tolist(), end.tolist(), (reading.head[:, 0] - start).tolist(), strict=True)
    parse = cache(_wording)
    spoken = holder(quotes, start) >= 0
    return Mentions(
        reading=reading,
        wording=[parse(text[first:last], head) for first, last, head in spans],
        sentence=reading.sentences[:, 0].searchsorted(start, "right") - 1,
        spoken=spoken,
        called=spoken & vocatives(tokens, tokens.at(start), tokens.at(end) - 1),
        owned=_owned(text, start, end),
        set_aside=np.zeros(len(start), bool),
    )


def _owned(text: str, start: IntArray, end: IntArray) -> list[bool]:
    """Whether each mention holds the one before it as a possessive: "her mother", "Jane's room"."""
    owned = [False] * len(start)
    inner = np.flatnonzero((start[:-1] >= start[1:]) & (end[:-1] < end[1:]))
    for row, first, last in zip(inner.tolist(), start[inner], end[inner], strict=True):
        owned[row + 1] = text[last] in "'’" or text[first:last].lower() in POSSESSIVES
    return owned


def _wording(text: str, head_offset: int) -> Wording:
    written = tuple(_WORD.findall(text)) or (text,)
    folded = tuple(map(_fold, written))
    head = max(len(_WORD.findall(text, 0, head_offset + 1)) - 1, 0)
    return Wording(written, folded, head, folded[head])


@lru_cache(maxsize=1 << 14)
def _fold(word: str) -> str:
    """Without its case, its accents or the stop of an abbreviation."""
    plain = word.casefold().replace("’", "'").replace("\u00ad", "").removesuffix(".")
    if plain.isascii():
        return plain
    letters = unicodedata.normalize("NFKD", plain)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def likely_gender(votes: FloatArray) -> Gender:
    """Male, female or plural, if that clearly has more votes than the runner-up."""
    tally: list[float] = votes.tolist()
    _, second, first = sorted(tally)
    return Gender(tally.index(first)) if first > 2 * second + _LEAST_LEAD else Gender.UNKNOWN


def genders_agree(a: Gender, b: Gender) -> bool:
    return a is b or a is _UNKNOWN or b is _UNKNOWN
