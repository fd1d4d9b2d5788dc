"""The words that were cut from a draft and added to it, place by place."""

from typing import NamedTuple

import numpy as np

from narrviz.drafts.alignment import UNMATCHED, Alignment
from narrviz.drafts.words import EDGE, Words
from narrviz.model.arrays import IntArray
from narrviz.model.document import Span

CONTEXT_WORDS = 6
_NO_WORDS = np.zeros(0, int)


class Revision(NamedTuple):
    """In each draft, the words that differ. One of the two spans may be empty."""

    cut: Span
    added: Span
    words_cut: int
    words_added: int
    context: Span  # of the new draft, around `added`


def find_revisions(alignment: Alignment) -> tuple[Revision, ...]:
    """In the new draft's order. Words that only moved are no revision."""
    old, new = alignment.old, alignment.new
    added = _unmatched(new, alignment.origin)
    cut = {
        int(alignment.match[after]) if after else 0: words
        for after, words in _unmatched(old, alignment.match).items()
    }
    revisions = []
    for after in sorted(cut.keys() | added.keys()):
        went, came = cut.get(after, _NO_WORDS), added.get(after, _NO_WORDS)
        if not np.array_equal(old.code[went], new.code[came]):  # equal words can be ambiguous
            first = max(after - CONTEXT_WORDS + 1, 0)
            last = min(came.max(initial=after) + CONTEXT_WORDS, len(new.code) - 1)
            context = Span(int(new.start[first]), int(new.end[last]))
            spans = _span(old, went, max(alignment.origin[after], 0)), _span(new, came, after)
            revisions.append(Revision(*spans, len(went), len(came), context))
    return tuple(revisions)


def _unmatched(words: Words, partner: IntArray) -> dict[int, IntArray]:
    """The story's words that have no partner, by the last word before them that has one, or 0."""
    matched = partner != UNMATCHED
    loose = np.flatnonzero(~matched & (words.code != EDGE) & words.document.covers(words.start))
    after = np.maximum.accumulate(np.where(matched, np.arange(len(matched)), 0))[loose]
    anchors, firsts = np.unique(after, return_index=True)
    return dict(zip(anchors.tolist(), np.split(loose, firsts)[1:], strict=True))


def _span(words: Words, run: IntArray, after: int) -> Span:
    if len(run):
        return Span(int(words.start[run[0]]), int(words.end[run[-1]]))
    return Span(int(words.end[after]), int(words.end[after]))
