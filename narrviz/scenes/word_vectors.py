"""A vector for each word of a work, from the shipped table."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from narrviz.language.tokens import Tokens
from narrviz.model.arrays import BoolArray, Columns, FloatArray, IntArray, appended
from narrviz.model.steps import step
from narrviz.scenes.neural import shipped

UNKNOWN, NAME = 0, 1  # the table's first rows
NO_NAMES = ("i", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
QUALIFIERS = ("of", "in", "at", "on", "with", "who", "whom", "which", "that", "where", ",")
VECTOR_SCALE = 16  # the table holds whole numbers


@dataclass(frozen=True, eq=False)
class Wording(Columns):
    tokens: Tokens
    word: IntArray  # for each token, a row of `vectors`
    vectors: FloatArray

    def heads(self, first: IntArray, beyond: IntArray) -> IntArray:
        """The last token of each phrase before any qualifier: "door" in "the door of the mill"."""
        qualifier = self._qualifiers[self._qualifiers.searchsorted(first, "right")]
        return np.minimum(qualifier, beyond) - 1

    @cached_property
    def _qualifiers(self) -> IntArray:
        return appended(np.flatnonzero(self.tokens.among(QUALIFIERS)), len(self.word))


@cache
def _table_rows() -> dict[str, int]:
    words = shipped("words")["words"].tobytes().decode().split("\n")
    return {word: row for row, word in enumerate(words)}


@step("Looking up the words")
def look_up(tokens: Tokens) -> Wording:
    """All names get one vector, so that a Mr. Hall or a Miss Day says nothing of place or time."""
    table = _table_rows()
    rows = np.array([table.get(word, UNKNOWN) for word in tokens.vocabulary])
    is_name = tokens.capital & (_named(tokens) | (rows == UNKNOWN))[tokens.word]
    row = np.where(is_name & ~tokens.among(NO_NAMES), NAME, rows[tokens.word])
    used = np.bincount(row) > 0
    vectors = shipped("words")["vectors"][np.flatnonzero(used)].astype(np.float32) / VECTOR_SCALE
    return Wording(tokens, (used.cumsum(dtype=np.int32) - 1)[row], vectors)


def _named(tokens: Tokens) -> BoolArray:
    """For each word of the vocabulary, whether it mostly has a capital within a sentence."""
    within = np.roll(tokens.lower | tokens.among(","), 1)
    votes = within * (tokens.capital.astype(float) - tokens.lower)
    return np.bincount(tokens.word, votes, len(tokens.vocabulary)) > 0
