"""Cut a work into scenes: the author's word, then ours, with the user's above both."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray, appended
from narrviz.model.corrections import BoundaryFix, Correction, SceneFix
from narrviz.model.document import Document
from narrviz.model.entities import Origin
from narrviz.model.scenes import Activity
from narrviz.model.steps import step
from narrviz.scenes.meanshift import activity_cuts
from narrviz.scenes.ranking import Ranking

LEAST_WORTH = 0.24  # of a cut that is made unasked
USUAL_LENGTH = 500  # words of a scene, by which the activity method estimates their number
DETAIL_STEP = 1.6  # what one step of `scene_detail` divides those two by
NEXT_TO = 25  # words around a removed cut in which no other is guessed
UNSURE = 0.3  # the confidence of a cut that no model has weighed


class Cut(NamedTuple):
    start: int
    origin: Origin
    confidence: float = 1.0


class Cutting(NamedTuple):
    cuts: tuple[Cut, ...]
    notices: tuple[str, ...] = ()


class Settled(NamedTuple):
    """What the author and the user have decided. Positions are in words."""

    cuts: dict[int, Cut]  # by position, so that two in one gap between words are one
    removed: tuple[int, ...]

    def in_order(self) -> tuple[Cut, ...]:
        return tuple(sorted(self.cuts.values()))


@step("Applying your scene boundaries")
def settle(document: Document, authors: tuple[int, ...], fixes: tuple[BoundaryFix, ...]) -> Settled:
    cuts = _by_position(document, (Cut(start, Origin.AUTHOR) for start in authors))
    told = {document.position(fix.span.start): fix.cut for fix in fixes}
    removed = []
    for at, is_cut in told.items():
        if not 0 < at < len(document.words):
            continue
        old = cuts.pop(at, None)
        if is_cut:
            cuts[at] = Cut(old.start if old else document.offset(at), Origin.USER)
        else:
            removed.append(at)
    return Settled(cuts, tuple(removed))


@step("Cutting at the changes")
def cut_at_changes(
    document: Document,
    sentences: IntArray,
    settled: Settled,
    ranking: Ranking,
    count: int,
    detail: float,
) -> Cutting:
    """Take the ranked cuts until there are `count` scenes or, with 0, while they are worth it."""
    rows = _allowed(document.positions(ranking.start), settled)
    if count:
        rows = rows[: max(count - len(settled.cuts), 0)]
    else:
        rows = rows[ranking.worth[rows] > LEAST_WORTH / DETAIL_STEP**detail]
    found = _with_guesses(document, settled, ranking.start[rows], ranking.chance[rows].round(2))
    if count > len(found.cuts):  # more scenes than paragraphs
        spare = sentences[_allowed(document.positions(sentences[:, 0]), found), 0]
        wanted = min(count - len(found.cuts), len(spare))
        evenly = np.linspace(0, len(spare), wanted, endpoint=False, dtype=int)
        found = _with_guesses(document, found, spare[evenly], np.full(wanted, UNSURE))
    return _finished(found, count, "the text has no more sentences to cut at")


@step("Cutting by activity")
def cut_by_activity(
    document: Document,
    authors: tuple[int, ...],
    settled: Settled,
    points: IntArray,
    activity: Activity,
    count: int,
    detail: float,
    high: bool,
) -> Cutting:
    """The second paper's method. Each of the author's cuts replaces the nearest of its own.

    The user's corrections come last, so that they move no other cut.
    """
    stated = document.positions(list(authors[1:]))
    usual = max(round(len(document.words) * DETAIL_STEP**detail / USUAL_LENGTH), len(authors))
    # Each cut that the user added is one fewer to find, and each that was removed is one more.
    wanted = count - (len(settled.cuts) - len(authors)) + len(set(settled.removed) - set(stated))
    guesses = activity_cuts(points, activity, max(wanted, 1) if count else usual, high)
    for at in stated[: len(guesses)]:
        guesses = np.delete(guesses, np.abs(guesses - at).argmin())
    positions = np.ceil(guesses).astype(int)
    starts = document.words[positions[_allowed(positions, settled)]]
    found = _with_guesses(document, settled, starts, np.full(len(starts), UNSURE))
    return _finished(found, count, "no clustering of the mentions comes nearer")


@step("Applying your scene boundaries")
def cut_at_conflicts(document: Document, found: Cutting, fixes: tuple[Correction, ...]) -> Cutting:
    """Cut between scene fixes that disagree, unless the user has since joined their scenes.

    `fixes` holds those of one kind and the boundaries, in the order in which they were made.
    Their scenes were two then. If those ran together, one fix would be lost.
    """
    places = document.positions([fix.span.start for fix in fixes]).tolist()
    told = {places[n]: n for n, fix in enumerate(fixes) if isinstance(fix, SceneFix)}
    joins = [n for n, fix in enumerate(fixes) if isinstance(fix, BoundaryFix) and not fix.cut]
    cuts = _by_position(document, found.cuts)
    edges = sorted([*cuts, len(document.words)])
    for (before, one), (at, other) in pairwise(sorted(told.items())):
        in_one_scene = bisect_right(edges, before) == bisect_right(edges, at) < len(edges)
        if in_one_scene and replace(fixes[one], span=fixes[other].span) != fixes[other]:
            joined_since = (before < places[n] <= at and n > max(one, other) for n in joins)
            if not any(joined_since) and all(places[n] != at for n in joins):
                cuts[at] = Cut(document.offset(at), Origin.GUESSED)
    return found._replace(cuts=tuple(sorted(cuts.values())))


def _by_position(document: Document, cuts: Iterable[Cut]) -> dict[int, Cut]:
    """The cuts that have a word after them. Of two with none between them the first is kept."""
    ordered = sorted(cuts, reverse=True)
    positions = document.positions([cut.start for cut in ordered]).tolist()
    end = max(len(document.words), 1)
    return {at: cut for at, cut in zip(positions, ordered, strict=True) if at < end}


def _allowed(positions: IntArray, settled: Settled) -> IntArray:
    """The rows of the guesses that are neither cuts already nor next to a removed one."""
    banned = np.array(settled.removed, int)[:, None] + np.arange(-NEXT_TO, NEXT_TO + 1)
    return np.flatnonzero(~np.isin(positions, appended(banned, list(settled.cuts))))


def _with_guesses(
    document: Document, settled: Settled, starts: IntArray, chances: FloatArray
) -> Settled:
    pairs = zip(starts.tolist(), chances.tolist(), strict=True)
    guesses = _by_position(
        document, (Cut(start, Origin.GUESSED, chance) for start, chance in pairs)
    )
    return settled._replace(cuts=guesses | settled.cuts)


def _finished(found: Settled, count: int, shortfall: str) -> Cutting:
    """The cuts in order, with a notice if they do not make the number that was asked for."""
    cuts = found.in_order()
    if count in (0, len(cuts)):
        return Cutting(cuts)
    guessed = any(cut.origin is Origin.GUESSED for cut in cuts)
    kept = "the author’s chapters and breaks, and your own boundaries, always stay"
    why = shortfall if guessed or count > len(cuts) else kept
    return Cutting(cuts, (f"The number of scenes is {len(cuts):,}, not {count:,}: {why}.",))
