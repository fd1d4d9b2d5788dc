"""The stretches of a text between which a scene may change."""

from dataclasses import dataclass

import numpy as np

from narrviz.model.arrays import BoolArray, Columns, IntArray, appended, stretch_at
from narrviz.model.document import Document, Role
from narrviz.model.steps import step

MARKERS = (Role.DIVISION, Role.BREAK)
LONGEST = 1000  # words; a longer paragraph is taken in pieces
PIECE = 120  # words


@dataclass(frozen=True, eq=False)
class Paragraphs(Columns):
    """One row a paragraph. In a script a speech and its cue are one."""

    start: IntArray
    position: IntArray  # in words
    length: IntArray  # in words
    marker: BoolArray  # a title or a break

    def __len__(self) -> int:
        return len(self.start)

    @property
    def open(self) -> BoolArray:
        """Where it is left to us whether a scene begins: within the author's sections."""
        return ~self.marker & ~appended(True, self.marker[:-1]) & (self.length > 0)

    def holding(self, offsets: IntArray) -> IntArray:
        return stretch_at(self.start, offsets)


@step("Listing the paragraphs")
def list_paragraphs(document: Document, sentences: IntArray) -> Paragraphs:
    blocks = document.story
    openers = (Role.ACTION, Role.CUE, Role.HEADING, *MARKERS)
    start = np.array([b.start for b in blocks if b.role in openers or b is blocks[0]], np.int32)
    start = np.union1d(start, _piece_starts(document, start, sentences[:, 0])).astype(np.int32)
    position = document.positions(start)
    marker = np.isin(start, [block.start for block in blocks if block.role in MARKERS])
    return Paragraphs(start, position, np.diff(position, append=len(document.words)), marker)


def _piece_starts(document: Document, starts: IntArray, sentences: IntArray) -> IntArray:
    """The sentences at which the overlong paragraphs are divided."""
    lengths = np.diff(document.positions(starts), append=len(document.words))
    inside = sentences[lengths[stretch_at(starts, sentences)] > LONGEST]
    return inside[np.diff(document.positions(inside) // PIECE, prepend=-1) > 0]
