"""Which scene of a new draft is which scene of the old, and which of them moved."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from narrviz.drafts.alignment import UNMATCHED, Alignment
from narrviz.drafts.words import EDGE, Words
from narrviz.model.document import TELLING, Role
from narrviz.model.scenes import Scene, scenes_at

SHARED = 0.25  # of the shorter scene's words, for aligned words to pair two scenes
PART = 0.9  # of an unpaired scene's words, for it to be a part of another
ALIKE = 0.45  # for two leftover scenes to pair by likeness alone
NEAREST_LEFTOVERS = 40  # on either side


class Change(StrEnum):
    KEPT = "kept"
    MOVED = "moved"
    REWRITTEN = "rewritten"
    CUT = "cut"
    ADDED = "added"


class SceneMatch(NamedTuple):
    old: int | None
    new: int | None
    likeness: float = 0.0  # 1 for the same words
    moved: bool = False
    recast: bool = False  # it has other speakers

    @property
    def change(self) -> Change:
        """A scene that was both moved and rewritten counts as moved."""
        if self.old is None or self.new is None:
            return Change.ADDED if self.old is None else Change.CUT
        if self.moved:
            return Change.MOVED
        return Change.KEPT if self.likeness == 1 and not self.recast else Change.REWRITTEN


def match_scenes(
    alignment: Alignment, old: Sequence[Scene], new: Sequence[Scene]
) -> tuple[SceneMatch, ...]:
    """Every scene of both drafts, in the new one's order, a cut scene after its old neighbour.

    A scene that was split, or joined to another, has a match for each of its parts.
    """
    old_words, new_words = _wording(alignment.old, old), _wording(alignment.new, new)
    pairs, parts = _by_alignment(alignment, old, new)
    _add_by_likeness(pairs, parts, old_words, new_words)
    in_place = _in_order(pairs, [len(words) for words in old_words])

    def matched(o: int, n: int, moved: bool) -> SceneMatch:
        return SceneMatch(o, n, Indel.normalized_similarity(old_words[o], new_words[n]), moved)

    olds = sorted(in_place)
    news = [pairs[o] for o in olds]

    def out_of_order(o: int, n: int) -> bool:
        """Whether a scene that kept its place came after it and is now before, or the reverse."""
        overtaken = bisect_left(news, n) > bisect_right(olds, o)
        return overtaken or bisect_left(olds, o) > bisect_right(news, n)

    places: dict[SceneMatch, float] = {
        matched(o, n, o not in in_place): n for o, n in pairs.items()
    }
    places |= {matched(o, n, out_of_order(o, n)): n for o, n in parts}
    kept_old, kept_new = {match.old for match in places}, {match.new for match in places}
    places |= {SceneMatch(None, n): n for n in range(len(new)) if n not in kept_new}
    last = -1
    for o in range(len(old)):
        last = pairs[o] if o in in_place else last
        if o not in kept_old:
            places[SceneMatch(o, None)] = last + 0.5
    return tuple(sorted(places, key=places.__getitem__))


def _wording(words: Words, scenes: Sequence[Scene]) -> list[list[int]]:
    """Each scene's words, without what changes by reprinting: cues, numbers, page furniture."""
    counted = np.zeros(len(words.code), bool)
    text = words.document.text
    for block in words.document.story:
        first, last = words.start.searchsorted([block.start, block.end])
        if block.role is Role.HEADING:
            spans = zip(words.start[first:last], words.end[first:last], strict=True)
            counted[first:last] = [text[start:end].isalpha() for start, end in spans]
        elif block.role in TELLING:
            counted[first:last] = True
    counted &= words.code != EDGE
    ends = scenes_at(scenes, words.start)[counted].searchsorted(np.arange(1, len(scenes)))
    return [part.tolist() for part in np.split(words.code[counted], ends)]


def _by_alignment(
    alignment: Alignment, old: Sequence[Scene], new: Sequence[Scene]
) -> tuple[dict[int, int], list[tuple[int, int]]]:
    """Old and new scenes paired one to one, and the pairs of which one is a part of the other."""
    old_scene, new_scene = scenes_at(old, alignment.old.start), scenes_at(new, alignment.new.start)
    old_sizes = np.bincount(old_scene[alignment.old.code != EDGE], minlength=len(old))
    new_sizes = np.bincount(new_scene[alignment.new.code != EDGE], minlength=len(new))
    found = alignment.match != UNMATCHED
    shared = Counter(
        zip(old_scene[found].tolist(), new_scene[alignment.match[found]].tolist(), strict=True)
    )
    pairs: dict[int, int] = {}
    taken = set()
    for (o, n), words in shared.most_common():
        if o not in pairs and n not in taken and words >= SHARED * min(old_sizes[o], new_sizes[n]):
            pairs[o] = n
            taken.add(n)
    parts = [
        (o, n)
        for (o, n), words in shared.items()
        if (n not in taken and words >= PART * new_sizes[n])
        or (o not in pairs and words >= PART * old_sizes[o])
    ]
    return pairs, parts


def _add_by_likeness(
    pairs: dict[int, int], parts: list[tuple[int, int]], old: list[list[int]], new: list[list[int]]
) -> None:
    """Pair the leftovers that are alike, the nearest to where it would be first on a tie."""
    leftovers = sorted(set(range(len(new))) - {*pairs.values(), *(n for _, n in parts)})
    joined = {o for o, _ in parts}
    candidates, expected = [], -1
    for o, words in enumerate(old):
        expected = pairs.get(o, expected + 1)
        if o not in pairs and o not in joined:
            middle = bisect_left(leftovers, expected)
            candidates += [
                (-Indel.normalized_similarity(words, new[n]), abs(n - expected), o, n)
                for n in leftovers[max(middle - NEAREST_LEFTOVERS, 0) : middle + NEAREST_LEFTOVERS]
            ]
    free = set(leftovers)
    for unlike, _, o, n in sorted(candidates):
        if -unlike >= ALIKE and o not in pairs and n in free:
            pairs[o] = n
            free.remove(n)


def _in_order(pairs: dict[int, int], sizes: list[int]) -> set[int]:
    """The most old scenes that keep their order; on a tie, the longest. The others moved."""
    olds = sorted(pairs)
    news = np.array([pairs[o] for o in olds])
    best, previous = np.zeros(len(olds) + 1), np.zeros(len(olds) + 1, int)  # 0 is the empty chain
    total = sum(sizes) + 1
    for k, o in enumerate(olds):
        previous[k + 1] = np.argmax(np.r_[0, np.where(news[:k] < news[k], best[1 : k + 1], -1)])
        best[k + 1] = best[previous[k + 1]] + 1 + sizes[o] / total
    chain, k = set(), int(best.argmax())
    while k:
        chain.add(olds[k - 1])
        k = previous[k]
    return chain
