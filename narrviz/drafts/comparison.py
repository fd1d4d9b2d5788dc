"""Two drafts side by side. The new one inherits the old one's reading wherever they agree."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from narrviz.drafts.alignment import UNMATCHED, Alignment, align
from narrviz.drafts.carrying import carry, place
from narrviz.drafts.matching import Change, SceneMatch, match_scenes
from narrviz.drafts.parts import Casting
from narrviz.drafts.remarks import Remark, character_remarks, line_remarks
from narrviz.drafts.revisions import Revision, find_revisions
from narrviz.edits.base import anchor, correct
from narrviz.edits.lines import pinned, remember
from narrviz.edits.scenes import sentence_start
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import BoundaryFix, Pin, Touch
from narrviz.model.document import Kind
from narrviz.model.entities import Origin
from narrviz.model.pages import page_at
from narrviz.model.reading import Reading
from narrviz.model.state import State
from narrviz.model.steps import Progress
from narrviz.model.wording import shortened
from narrviz.pipeline import Pipeline

MOST_REVISIONS = 300
SETTLING_ROUNDS = 4
PASSAGE_WORDS = 50  # fewer that moved to another scene make no scene of their own
UNTOUCHED_WORDS = 20  # either side of a cut

Analyse = Callable[[State], Analysis]


class Redline(NamedTuple):
    """A revision in words, which bring their own spaces."""

    page: str  # of the new draft
    before: str
    cut: str
    added: str
    after: str


@dataclass(frozen=True, repr=False)
class Comparison:
    old: Analysis
    new: Analysis
    matches: tuple[SceneMatch, ...]
    lines: tuple[Remark, ...]  # what changed for each story line, in plain words
    characters: tuple[Remark, ...]
    revisions: tuple[Revision, ...]

    def __str__(self) -> str:
        return "\n".join((self.headline, *map(str, (*self.lines, *self.characters))))

    __repr__ = __str__

    @property
    def counts(self) -> dict[Change, int]:
        changes = Counter(match.change for match in self.matches)
        return {change: changes[change] for change in Change}

    @property
    def summary(self) -> str:
        if self.counts[Change.KEPT] == len(self.matches):
            return "No scene has changed."
        return "Scenes: " + ", ".join(f"{n} {c}" for c, n in self.counts.items() if n) + "."

    @property
    def headline(self) -> str:
        """The summary, and how many words went and came."""
        cut = sum(revision.words_cut for revision in self.revisions)
        added = sum(revision.words_added for revision in self.revisions)
        return self.summary + (f" Words: {cut:,} cut, {added:,} added." if self.revisions else "")

    def redline(self, revision: Revision) -> Redline:
        old, new = self.old.document, self.new.document
        (start, end), context = revision.added, revision.context
        cut, added = shortened(old.quote(*revision.cut)), shortened(new.quote(start, end))
        before, after = (
            re.sub(r"\s+", " ", new.text[a:b])
            for a, b in ((context.start, start), (end, context.end))
        )
        if cut:
            cut = f"{cut} " if added else f" {cut}"
        return Redline(page_at(new, start), before, cut, added, after)

    @property
    def largest_revisions(self) -> list[Revision]:
        """As many as anyone would read through, in order."""
        largest = nlargest(MOST_REVISIONS, self.revisions, lambda r: r.words_cut + r.words_added)
        return sorted(largest, key=lambda revision: revision.added)


def compare(
    old: Analysis, draft: State, reading: Reading | None, progress: Progress | None = None
) -> Comparison:
    """Compare an analysis with a later draft, whose own corrections count too if it has any.

    `reading` is that of either draft; the passages that it covers are not read again.
    """
    analyse = partial(Pipeline(reading).run, progress=progress)
    alignment = align(old.state.document, draft.document)
    state = _with_own(carry(remember(old.state, old), alignment, draft.source), draft)
    new = _with_old_cuts(state, old, alignment, analyse)
    matches = match_scenes(alignment, old.scenes, new.scenes)
    new = analyse(_with_old_lines(new, old, matches))
    casting = Casting(old, new, alignment)
    matches = tuple(_with_new_speakers(match, old, new, casting.successor) for match in matches)
    remarks = line_remarks(old, new, matches), character_remarks(casting, matches)
    return Comparison(old, new, matches, *remarks, find_revisions(alignment))


def with_hindsight(old: State, draft: State) -> State:
    """The old draft with the later one's corrections too, lest they pass for the author's work."""
    if draft.is_bare:
        return old
    back = carry(replace(draft, waiting=()), align(draft.document, old.document), old.source)
    return replace(back, waiting=()) if old.is_bare else _with_own(old, back)


def _with_own(state: State, draft: State) -> State:
    """The draft's story lines are not the old one's, so its pins alone are left aside."""
    own = dict.fromkeys(c for c in draft.corrections if not isinstance(c, Pin | Touch))
    glossary = {entry.id: entry for entry in (*state.glossary, *draft.glossary)}
    return correct(
        replace(state, glossary=tuple(glossary.values())), *own, replacing=own.__contains__
    )


def _with_old_cuts(state: State, old: Analysis, alignment: Alignment, analyse: Analyse) -> Analysis:
    """Where the words are as they were, the guessed scene boundaries are too."""
    guessed = (scene for scene in old.scenes[1:] if scene.cut_origin is Origin.GUESSED)
    cuts = (BoundaryFix(anchor(old, scene.start), True) for scene in guessed)
    carried = [replace(cut, span=span) for cut in cuts if (span := place(cut, alignment))]
    parameters = state.parameters.changed(scenes=0)
    new = analyse(replace(state, corrections=(*carried, *state.corrections), parameters=parameters))
    for _ in range(SETTLING_ROUNDS):
        seams = _seams(old, new, alignment) if new.document.kind is Kind.PROSE else []
        fixes = [BoundaryFix(anchor(new, at), True) for at in seams] + [
            BoundaryFix(anchor(new, scene.start), False)
            for scene in new.scenes[1:]
            if scene.cut_origin is Origin.GUESSED and _untouched(alignment, scene.start)
        ]
        if not fixes:
            break
        new = analyse(correct(new.state, *fixes))
    return new


def _seams(old: Analysis, new: Analysis, alignment: Alignment) -> list[int]:
    """Where, inside a new scene, one old scene's words give way to another's.

    That happens when a scene's opening, and so its cut, was moved or removed.
    """
    words = np.flatnonzero(alignment.origin != UNMATCHED)
    starts = alignment.new.start[words]
    homes = old.scenes_at(alignment.old.start[alignment.origin[words]])
    edges = np.flatnonzero(np.diff(homes, prepend=-1, append=-1)).tolist()
    runs = [(first, end - 1) for first, end in pairwise(edges) if end - first >= PASSAGE_WORDS]
    return [
        sentence_start(new, int(starts[first]))
        for (_, last), (first, _) in pairwise(runs)
        if homes[last] != homes[first] and new.scene_at(starts[last]) == new.scene_at(starts[first])
    ]


def _untouched(alignment: Alignment, offset: int) -> bool:
    """Whether the words around an offset of the new draft stood together in the old."""
    at = int(alignment.new.start.searchsorted(offset))
    around = alignment.origin[max(at - UNTOUCHED_WORDS, 0) : at + UNTOUCHED_WORDS]
    around = around[around != UNMATCHED]
    return len(around) >= UNTOUCHED_WORDS and bool(np.ptp(around) <= 4 * UNTOUCHED_WORDS)


def _with_new_speakers(
    match: SceneMatch, old: Analysis, new: Analysis, successor: dict[int, int]
) -> SceneMatch:
    """A script's scene is rewritten too if its words are now in other mouths."""

    def speakers(analysis: Analysis, scene: int) -> list[int]:
        first, last = (
            bisect_left(analysis.speeches, edge, key=lambda speech: speech.start)
            for edge in analysis.scenes[scene][:2]
        )
        return [speaker for speech in analysis.speeches[first:last] for speaker in speech.speakers]

    if match.old is None or match.new is None or new.document.kind is Kind.PROSE:
        return match
    before = [successor.get(speaker) for speaker in speakers(old, match.old)]
    return match._replace(recast=before != speakers(new, match.new))


def _with_old_lines(new: Analysis, old: Analysis, matches: tuple[SceneMatch, ...]) -> State:
    homes = {
        new.scenes[match.new].start: old.plot.line_of(match.old).id
        for match in sorted(matches, key=lambda match: match.likeness)  # the likest has the say
        if match.old is not None and match.new is not None
    }
    state = pinned(new.state, new, homes.items())
    shown = {line.id: line for line in old.plot.lines}
    lines = tuple(
        replace(entry, named=True, main=shown[entry.id].main) if entry.id in shown else entry
        for entry in state.lines
    )
    return replace(state, lines=lines)
