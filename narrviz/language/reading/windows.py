"""Cut a text into the windows that the encoder reads, at places that depend on the words alone.

An insertion moves the cuts near it, after which they fall where they fell before.
"""

import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from narrviz.language.reading.words import Gap

FEWEST_WORDS = 180
MOST_WORDS = 400


def window_starts(words: Sequence[str], gaps: Sequence[int], sentences: Sequence[int]) -> list[int]:
    """The index of each window's first word."""

    def merit(index: int) -> tuple[bool, int]:
        """A paragraph's start is best. Among equals, a hash of the next words decides."""
        return gaps[index] == Gap.PARAGRAPH, zlib.crc32(" ".join(words[index : index + 8]).encode())

    starts = [0] if words else []
    while starts and len(words) - starts[-1] > MOST_WORDS:
        low, high = starts[-1] + FEWEST_WORDS, starts[-1] + MOST_WORDS
        choices = sentences[bisect_left(sentences, low) : bisect_right(sentences, high)]
        starts.append(max(choices or range(low, high), key=merit))
    return starts
