"""The words and sentences of a text, whatever its line breaks and indentation.

The encoder was trained on exactly these words: to change them is to train it again.
"""

import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

# Underscores and asterisks mark emphasis in plain text, and are no words.
_WORD = re.compile(
    r"[^\W_](?:[^\W_]|[\u00ad\u0300-\u036f]){0,39}|--+|\.\.\.+|[^\s_*\u00ad\u200b\ufeff]"
)
_PLAIN_MARKS = dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’‚‹›`", "'") | {"…": "...", "―": "—"}
_STOPS = frozenset({".", "!", "?", "..."})
_CLOSERS = frozenset("\"')]")
_ABBREVIATIONS = frozenset(
    {"mr", "mrs", "ms", "dr", "st", "mme", "mlle", "messrs", "prof", "rev", "hon", "mt", "vs"}
    | {"capt", "col", "gen", "lt", "lieut", "maj", "sgt", "det", "gov", "sen", "int", "ext"}
)


class Gap(IntEnum):
    """What stands between a word and the one before it."""

    NOTHING = 0
    SPACE = 1
    PARAGRAPH = 2


@dataclass(frozen=True)
class Words:
    """Words and punctuation marks, with quotation marks and dashes in one spelling."""

    text: list[str]
    gap: bytes
    start: NDArray[np.int32]
    end: NDArray[np.int32]


def split_words(text: str, paragraphs: Iterable[tuple[int, int]]) -> Words:
    """The words within the given ranges of `text`."""
    words: list[str] = []
    gaps, starts, ends = bytearray(), array("i"), array("i")
    spellings = dict(_PLAIN_MARKS)
    for first, last in paragraphs:
        previous = -1
        for match in _WORD.finditer(text, first, last):
            word = match[0]
            start, end = match.span()
            words.append(spellings.get(word) or spellings.setdefault(word, _plain(word)))
            gaps.append(Gap.PARAGRAPH if previous < 0 else start > previous)
            starts.append(start)
            ends.append(end)
            previous = end
    return Words(words, bytes(gaps), np.array(starts, np.int32), np.array(ends, np.int32))


def _plain(word: str) -> str:
    if word.startswith("--"):
        return "—"
    if word.startswith("..."):
        return "..."
    return word.replace("\u00ad", "")


def sentence_starts(words: Sequence[str], gaps: Sequence[int]) -> list[int]:
    """The index of each sentence's first word."""
    starts = []
    stopped = False
    for index, (word, gap) in enumerate(zip(words, gaps, strict=True)):
        if gap == Gap.PARAGRAPH or not index or (stopped and gap and not word[0].islower()):
            starts.append(index)
        if word in _STOPS:
            stopped = word != "." or not _is_abbreviation(words[index - 1])
        elif stopped:
            stopped = word in _CLOSERS and not gap
    return starts


def _is_abbreviation(word: str) -> bool:
    is_initial = len(word) == 1 and word.isupper() and word != "I"
    return is_initial or word.lower() in _ABBREVIATIONS
