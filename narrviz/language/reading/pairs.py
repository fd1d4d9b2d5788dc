"""Which earlier mentions a mention is compared with, and what the linker is told of each pair."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from narrviz.language.reading.words import Gap
from narrviz.model.arrays import IntArray

CANDIDATES = 60

# Whom these mean depends on who is speaking, which the linker does not know.
PARTICIPANT_PRONOUNS = frozenset(
    {"i", "me", "my", "mine", "myself", "we", "us", "our", "ours", "ourselves"}
    | {"you", "your", "yours", "yourself", "yourselves"}
    | {"thou", "thee", "thy", "thine", "thyself", "ye"}
)

_STEPS = np.array([1, 2, 3, 4, 5, 7, 10, 14, 20, 28, 40, 64, 100, 160, 300])
_BUCKETS = len(_STEPS) + 1
FEATURES_A_PAIR = 5  # four distances in buckets, and one set of four flags
FEATURES = FEATURES_A_PAIR * _BUCKETS


class Places(NamedTuple):
    """Where a run of mentions stands: for each, the number of its head word, sentence and so on."""

    word: IntArray
    first_word: IntArray
    sentence: IntArray
    paragraph: IntArray
    window: IntArray
    head_spelling: IntArray
    whole_spelling: IntArray


def locate(
    words: Sequence[str],
    gaps: bytes,
    sentences: Sequence[int],
    windows: Sequence[int],
    spans: IntArray,
) -> Places:
    """The places of the mentions whose first, head and last words are the rows of `spans`."""
    spellings: dict[str, int] = {}

    def number(phrase: Sequence[str]) -> int:
        return spellings.setdefault(" ".join(phrase).lower(), len(spellings))

    first, head, last = spans.T
    paragraphs = np.flatnonzero(np.frombuffer(gaps, np.uint8) == Gap.PARAGRAPH)
    wholes = (words[a : b + 1] for a, b in zip(first.tolist(), last.tolist(), strict=True))
    return Places(
        head,
        first,
        np.searchsorted(sentences, head, "right"),
        np.searchsorted(paragraphs, head, "right"),
        np.searchsorted(windows, head, "right"),
        np.array([number([words[index]]) for index in head.tolist()], np.int64),
        np.array([number(whole) for whole in wholes], np.int64),
    )


def candidates(mentions: IntArray) -> IntArray:
    """For each mention, those just before it, nearest first; negative before the first mention."""
    return mentions[:, None] - np.arange(1, CANDIDATES + 1)


def pair_features(places: Places, mentions: IntArray) -> IntArray:
    """The feature numbers of each of `mentions` with each of its candidates."""
    earlier = np.maximum(candidates(mentions), 0)

    def apart(column: IntArray) -> IntArray:
        return column[mentions, None] - column[earlier]

    distances = (
        mentions[:, None] - earlier,
        apart(places.word),
        apart(places.sentence),
        apart(places.paragraph),
    )
    flags = (
        apart(places.window) == 0,
        apart(places.head_spelling) == 0,
        apart(places.whole_spelling) == 0,
        places.first_word[mentions, None] <= places.word[earlier],  # nested, as in "her aunt"
    )
    buckets = [np.searchsorted(_STEPS, distance, "right") for distance in distances]
    bits = sum(flag << bit for bit, flag in enumerate(flags))
    return np.stack([*buckets, bits], axis=-1) + _BUCKETS * np.arange(FEATURES_A_PAIR)
