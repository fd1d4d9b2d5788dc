"""A draft as a sequence of words, blind to case, punctuation and layout."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import count

import numpy as np

from narrviz.model.arrays import IntArray
from narrviz.model.document import Document, Span

EDGE = 0  # the code that stands between blocks, and at both ends
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True, eq=False)
class Words:
    document: Document
    code: IntArray  # equal words have equal codes
    start: IntArray
    end: IntArray

    def within(self, span: Span) -> IntArray:
        """The indices of the words that a span touches."""
        first, last = self.end.searchsorted(span.start, "right"), self.start.searchsorted(span.end)
        indices = np.arange(first, last)
        return indices[self.code[indices] != EDGE]


def words_of(*documents: Document) -> list[Words]:
    """The words of some drafts, in one code."""
    codes: dict[str, int] = defaultdict(count(EDGE + 1).__next__)
    found = []
    for document in documents:
        text, rows = document.text, [EDGE, 0, 0]
        for start, end, *_ in document.blocks:
            before = len(rows)
            for word in _WORD.finditer(text, start, end):
                rows += (codes[word[0].casefold()], *word.span())
            if len(rows) == before:  # such as "* * *"
                rows += (codes[text[start:end]], start, end)
            rows += (EDGE, end, end)
        found.append(Words(document, *np.array(rows, np.int64).reshape(-1, 3).T.copy()))
    return found
