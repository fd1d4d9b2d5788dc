"""The encoder's input: WordPiece ids (Wu et al. 2016), with case, spacing and quotation marked."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from narrviz.language.reading.words import Gap

_CASES = 3
SHAPES = 1 + 2 * len(Gap) * _CASES  # 0 is for the pieces that begin no word
_MOST_PIECES_A_WORD = 6


class Vocabulary:
    """Turns words into the pieces of an uncased BERT model."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self._ids = {piece: index for index, piece in enumerate(pieces)}
        self._spell = lru_cache(maxsize=1 << 16)(self._longest_matches)

    def encode(self, words: Sequence[str], gaps: Sequence[int]) -> dict[str, NDArray[np.int64]]:
        """The pieces of one window, their shapes, and the index of each word's first piece."""
        pieces, firsts, word_shapes = [self._ids["[CLS]"]], [], []
        for word, gap, quoted in zip(words, gaps, _quoted(words, gaps), strict=True):
            firsts.append(len(pieces))
            pieces += self._spell(word)
            case = word[0].isupper() + (len(word) > 1 and word.isupper())
            word_shapes.append(1 + (quoted * len(Gap) + gap) * _CASES + case)
        pieces.append(self._ids["[SEP]"])
        shapes = np.zeros(len(pieces), np.int64)
        shapes[firsts] = word_shapes
        return {
            "pieces": np.array(pieces, np.int64),
            "shapes": shapes,
            "firsts": np.array(firsts, np.int64),
        }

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


def _quoted(words: Sequence[str], gaps: Sequence[int]) -> Iterator[bool]:
    """Whether each word seems to be inside quotation marks, from this window alone."""
    mark = previous = ""
    for word, gap in zip(words, gaps, strict=True):
        mark = "" if gap == Gap.PARAGRAPH else mark
        if word in ('"', "'"):
            is_mark = word == '"' or gap == Gap.PARAGRAPH or not previous.isalnum()
            if is_mark and word == mark and not gap:
                mark = ""
            elif is_mark and not mark and (gap or previous == "—"):
                mark = word
        previous = word
        yield bool(mark)
