"""The encoder's input: WordPiece ids (Wu et al. 2016), with case, spacing and quotation marked."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from narrviz.language.reading.words import Gap
from narrviz.model.arrays import IntArray

_CASES = 3
SHAPES = 1 + 2 * len(Gap) * _CASES  # 0 is for the pieces that begin no word
_MOST_PIECES_A_WORD = 6


class Vocabulary:
    """Turns words into the pieces of an uncased BERT model."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self._ids = {piece: index for index, piece in enumerate(pieces)}
        self._spell = lru_cache(maxsize=1 << 16)(self._longest_matches)

    def encode(self, words: Sequence[str], gaps: Sequence[int]) -> dict[str, IntArray]:
        """The pieces of one window, their shapes, and the index of each word's first piece."""
        pieces, firsts = [self._ids["[CLS]"]], []
        for word in words:
            firsts.append(len(pieces))
            pieces += self._spell(word)
        pieces.append(self._ids["[SEP]"])
        return window_inputs(pieces, firsts, word_shapes(words, gaps))

    def _longest_matches(self, word: str) -> list[int]:
        letters = unicodedata.normalize("NFD", word.lower())
        rest = "".join(letter for letter in letters if not unicodedata.combining(letter))
        found: list[int] = []
        while rest and len(found) < _MOST_PIECES_A_WORD:
            prefix = "##" if found else ""
            size = next((n for n in range(len(rest), 0, -1) if prefix + rest[:n] in self._ids), 0)
            if not size:
                break
            found.append(self._ids[prefix + rest[:size]])
            rest = rest[size:]
        return found or [self._ids["[UNK]"]]


def window_inputs(pieces: list[int], firsts: list[int], shapes: list[int]) -> dict[str, IntArray]:
    """The encoder's inputs by name. A word's shape goes with its first piece."""
    piece_shapes = np.zeros(len(pieces), np.int64)
    piece_shapes[firsts] = shapes
    return {
        "pieces": np.array(pieces, np.int64),
        "shapes": piece_shapes,
        "firsts": np.array(firsts, np.int64),
    }


def word_shapes(words: Sequence[str], gaps: Sequence[int]) -> list[int]:
    """For each word, one number for whether it is quoted, the gap before it, and its case."""
    return [
        1 + (quoted * len(Gap) + gap) * _CASES + _case(word)
        for word, gap, quoted in zip(words, gaps, _quoted(words, gaps), strict=True)
    ]


def _case(word: str) -> int:
    """0 for "orla", 1 for "Orla" and "I", 2 for "ORLA"."""
    return word[0].isupper() + (len(word) > 1 and word.isupper())


def _quoted(words: Sequence[str], gaps: Sequence[int]) -> Iterator[bool]:
    """Whether each word seems to be inside quotation marks, from this window alone."""
    opened = previous = ""
    for word, gap in zip(words, gaps, strict=True):
        if gap == Gap.PARAGRAPH:
            opened = ""
        follows_word = gap != Gap.PARAGRAPH and previous.isalnum()
        if word == '"' or (word == "'" and not follows_word):
            if word == opened and gap == Gap.NOTHING:
                opened = ""
            elif not opened and (gap != Gap.NOTHING or previous == "—"):
                opened = word
        previous = word
        yield bool(opened)
