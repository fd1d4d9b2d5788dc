"""A name that was changed throughout is one change, and its sentences are the same sentences."""

from collections import Counter
from dataclasses import replace

import numpy as np

from narrviz.drafts.words import EDGE, Words
from narrviz.model.arrays import IntArray

FEWEST_SWAPS = 3
STRAYS = 0.1  # of a name's uses: so many may be left in the draft that no longer has it


def find_renames(old: Words, new: Words, match: IntArray) -> dict[int, int]:
    """For the code of each new name, that of the old one whose place it takes."""
    lone = 1 + np.flatnonzero((match[:-2] >= 0) & (match[1:-1] < 0) & (match[2:] == match[:-2] + 2))
    swaps = Counter(
        (int(old.code[word]), int(new.code[other]))
        for word, other in zip(lone.tolist(), (match[lone - 1] + 1).tolist(), strict=True)
        if _is_capitalised(old, word) and _is_capitalised(new, other)
    )
    codes = max(old.code.max(), new.code.max()) + 1
    before, after = (np.bincount(words.code, minlength=codes) for words in (old, new))
    return {
        now: was
        for (was, now), times in swaps.items()
        if times >= FEWEST_SWAPS
        and after[was] <= STRAYS * before[was]
        and before[now] <= STRAYS * after[now]
    }


def recoded(words: Words, renames: dict[int, int]) -> Words:
    code = np.arange(max(words.code.max(), *renames) + 1)
    code[list(renames)] = list(renames.values())
    return replace(words, code=code[words.code])


def _is_capitalised(words: Words, word: int) -> bool:
    return bool(words.code[word] != EDGE and words.document.text[words.start[word]].isupper())
