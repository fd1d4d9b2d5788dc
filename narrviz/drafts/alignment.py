"""Which word of a new draft is which word of the old, through insertions, rewording and moves.

After Heckel (1978): what occurs once in each draft anchors a match, which then spreads to its
neighbours. What is left is paired piece by piece and compared closely. A word that could be
either of two is left unmatched.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from narrviz.drafts.renaming import find_renames, recoded
from narrviz.drafts.words import EDGE, Words, words_of
from narrviz.model.arrays import BoolArray, IntArray
from narrviz.model.document import Document

UNMATCHED = -1
PHRASE = 4  # words in an anchor
SURE_RUN = 8  # a shorter run of equal words may be chance, unless it is a whole block
SURE_BLOCK = 3
CONTEXT = 6  # words either side that a leftover piece is compared with
NEARBY_PIECES = 12
LONGEST_PIECE = 2000
ALIKE = 0.55


@dataclass(frozen=True, eq=False)
class Alignment:
    old: Words
    new: Words
    match: IntArray  # for each old word, the new one or UNMATCHED

    @cached_property
    def origin(self) -> IntArray:
        """For each new word, the old one or UNMATCHED."""
        origin, found = np.full(len(self.new.code), UNMATCHED), self.match != UNMATCHED
        origin[self.match[found]] = np.flatnonzero(found)
        return origin


class _Run(NamedTuple):
    """Old words `first` to `last` equal the new ones `shift` further on."""

    first: int
    last: int
    shift: int
    anchored: tuple[int, int]  # the part from its first anchor to its last


def align(old_document: Document, new_document: Document) -> Alignment:
    old, new = words_of(old_document, new_document)
    match = _match(old.code, new.code)
    if renames := find_renames(old, new, match):
        old, new = recoded(old, renames), recoded(new, renames)
        match = _match(old.code, new.code)
    return Alignment(old, new, match)


def _match(a: IntArray, b: IntArray) -> IntArray:
    if np.array_equal(a, b):
        return np.where(a == EDGE, UNMATCHED, np.arange(len(a)))
    runs = list(_runs(a, b))
    sure = [run for run in runs if _is_sure(a, run)]
    match, free_a, free_b = _settle(a, b, sure)
    _match_leftovers(a, b, match, free_a, free_b, runs)
    return match


def _unique_phrases(code: IntArray) -> tuple[IntArray, IntArray]:
    """The hash and place of each phrase that occurs once. None reaches from block to block."""
    if len(code) < PHRASE:
        return np.zeros(0, np.uint64), np.zeros(0, int)
    phrases = np.lib.stride_tricks.sliding_window_view(code.astype(np.uint64), PHRASE)
    hashes = phrases @ np.uint64(0x9E3779B97F4A7C15) ** np.arange(1, PHRASE + 1, dtype=np.uint64)
    places = np.flatnonzero((phrases[:, 1:-1] != EDGE).all(axis=1))
    found, first, counts = np.unique(hashes[places], return_index=True, return_counts=True)
    return found[counts == 1], places[first[counts == 1]]


def _common_prefix(a: IntArray, b: IntArray) -> int:
    size, longest = 32, min(len(a), len(b))
    while True:
        size = min(size * 4, longest)
        if len(differences := np.flatnonzero(a[:size] != b[:size])):
            return int(differences[0])
        if size == longest:
            return size


def _runs(a: IntArray, b: IntArray) -> Iterator[_Run]:
    """The longest run of equal words around each anchor. The drafts' two ends are anchors too."""
    (hashes_a, places_a), (hashes_b, places_b) = _unique_phrases(a), _unique_phrases(b)
    _, in_a, in_b = np.intersect1d(hashes_a, hashes_b, assume_unique=True, return_indices=True)
    anchors: dict[int, list[int]] = defaultdict(list)
    for place, other in zip(places_a[in_a].tolist(), places_b[in_b].tolist(), strict=True):
        anchors[other - place].append(place)
    yield _Run(0, _common_prefix(a, b), 0, (0, 0))
    yield _Run(len(a) - _common_prefix(a[::-1], b[::-1]), len(a), len(b) - len(a), (len(a),) * 2)
    for shift, found in anchors.items():
        places, next_place = np.sort(found), 0
        while next_place < len(places):
            place = int(places[next_place])
            first = place - _common_prefix(a[:place][::-1], b[: place + shift][::-1])
            last = place + _common_prefix(a[place:], b[place + shift :])
            next_place = max(int(places.searchsorted(last - PHRASE, "right")), next_place + 1)
            yield _Run(first, last, shift, (place, min(int(places[next_place - 1]) + PHRASE, last)))


def _is_sure(a: IntArray, run: _Run) -> bool:
    is_edge = a[run.first : run.last] == EDGE
    longest_block = np.diff(np.flatnonzero(is_edge)).max(initial=1) - 1
    at_an_end = run.anchored[0] == run.anchored[1]
    return bool((~is_edge).sum() >= SURE_RUN or longest_block >= (1 if at_an_end else SURE_BLOCK))


def _claims(a: IntArray, run: _Run) -> IntArray:
    """Rows of old word, new word and strength: 2 between the run's anchors, 1 on its fringes."""
    edges = run.first + np.flatnonzero(a[run.first : run.last] == EDGE)
    low, high = run.anchored
    # Past its anchors' blocks a run keeps only whole ones: a few equal words there prove nothing.
    first = edges[0] if len(edges) and edges[0] <= low else run.first
    last = edges[-1] if len(edges) and edges[-1] >= high - 1 else run.last
    old = np.arange(first, last)
    old = old[a[old] != EDGE]
    # Where a run stops inside a block, its last words may as well belong to the next run.
    low = max(low, first + PHRASE - 1) if first == run.first and a[first] != EDGE else low
    high = min(high, last - PHRASE + 1) if last == run.last else high
    return np.c_[old, old + run.shift, 1 + ((low <= old) & (old < high))]


def _settle(a: IntArray, b: IntArray, runs: list[_Run]) -> tuple[IntArray, BoolArray, BoolArray]:
    """Grant each claim that is stronger than its rivals. Also says which words nobody claims."""
    claims = np.concatenate([np.zeros((0, 3), int), *(_claims(a, run) for run in runs)])
    claims = claims[np.argsort(-claims[:, 2], kind="stable")]
    claims = claims[np.unique(claims[:, 0] * len(b) + claims[:, 1], return_index=True)[1]]
    old, new, strength = claims.T
    granted = np.ones(len(claims), bool)
    for side, size in ((old, len(a)), (new, len(b))):
        strong = np.bincount(side[strength == 2], minlength=size)[side]
        granted &= np.where(strength == 2, strong, np.bincount(side, minlength=size)[side]) == 1
    match = np.full(len(a), UNMATCHED)
    match[old[granted]] = new[granted]
    free_a, free_b = a != EDGE, b != EDGE
    free_a[old] = free_b[new] = False
    return match, free_a, free_b


class _Pieces:
    """The stretches of unclaimed words in one draft."""

    def __init__(self, code: IntArray, free: BoolArray) -> None:
        self.code = code
        self.first, self.last = np.flatnonzero(np.diff(free, prepend=False)).reshape(-1, 2).T
        self._edges = np.flatnonzero(code == EDGE)

    def holding(self, word: int) -> int | None:
        piece = int(self.first.searchsorted(word, "right")) - 1
        return piece if piece >= 0 and word < self.last[piece] else None

    def in_context(self, piece: int) -> range:
        block = self._edges.searchsorted(self.first[piece])
        first = max(self.first[piece] - CONTEXT, self._edges[block - 1] + 1)
        last = min(self.last[piece] + CONTEXT, self._edges[block], first + LONGEST_PIECE)
        return range(first, last)

    def words(self, piece: int) -> list[int]:
        stretch = self.in_context(piece)
        words: list[int] = self.code[stretch.start : stretch.stop].tolist()
        return words


def _candidates(
    old: _Pieces, new: _Pieces, match: IntArray, runs: list[_Run]
) -> set[tuple[int, int]]:
    """Pairs of pieces that share an anchor, or lie beside the same matched word."""
    pairs = set()
    for run in runs:
        middle = sum(run.anchored) // 2
        ours, theirs = old.holding(middle), new.holding(middle + run.shift)
        if ours is not None and theirs is not None:
            pairs.add((ours, theirs))
    matched = np.flatnonzero(match != UNMATCHED)
    images = np.r_[0, match[matched], len(new.code)]  # the drafts' ends match too
    fences = np.sort(images)
    first_in_gap = new.first.searchsorted(np.concatenate([[0], fences, [len(new.code)]]))
    for piece, gap in enumerate(matched.searchsorted(old.first).tolist()):
        left, right = fences.searchsorted(images[gap : gap + 2])
        after = range(*first_in_gap[left + 1 : left + 3])[:NEARBY_PIECES]
        before = range(*first_in_gap[right : right + 2])[-NEARBY_PIECES:]
        pairs.update((piece, other) for other in (*after, *before))
    return pairs


def _match_leftovers(
    a: IntArray,
    b: IntArray,
    match: IntArray,
    free_a: BoolArray,
    free_b: BoolArray,
    runs: list[_Run],
) -> None:
    """Add to `match` the words shared by pieces that are each other's one best likeness."""
    old, new = _Pieces(a, free_a), _Pieces(b, free_b)
    likeness = {
        (ours, theirs): Indel.normalized_similarity(old.words(ours), new.words(theirs))
        for ours, theirs in _candidates(old, new, match, runs)
    }
    rivals: dict[tuple[int, int], list[float]] = defaultdict(list)
    for pair, score in likeness.items():
        for side in enumerate(pair):
            rivals[side].append(score)
    for (ours, theirs), score in likeness.items():
        if score >= ALIKE and all(
            sum(rival >= score for rival in rivals[side]) == 1 for side in enumerate((ours, theirs))
        ):
            old_words, new_words = old.in_context(ours), new.in_context(theirs)
            for i, j in _shared(old.words(ours), new.words(theirs)):
                if old.holding(old_words[i]) == ours and new.holding(new_words[j]) == theirs:
                    match[old_words[i]] = new_words[j]


def _shared(a: list[int], b: list[int]) -> set[tuple[int, int]]:
    """The pairs of a longest common subsequence that reading backwards finds too."""

    def pairs(a: list[int], b: list[int]) -> set[tuple[int, int]]:
        blocks = Indel.opcodes(a, b).as_matching_blocks()
        return {(block.a + n, block.b + n) for block in blocks for n in range(block.size)}

    return pairs(a, b) & {(len(a) - 1 - i, len(b) - 1 - j) for i, j in pairs(a[::-1], b[::-1])}
