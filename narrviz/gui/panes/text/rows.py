"""The text as a list of rows, each small enough to lay out when it comes into view."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence, Set
from enum import Enum
from itertools import groupby
from typing import NamedTuple

from narrviz.model.analysis import Analysis
from narrviz.model.document import Block, Document, Role, Span
from narrviz.model.wording import counted

LONGEST_ROW = 3000  # characters, like the next
LONGEST_UNFOLDED = 240


class Aside(Enum):
    """A row that is not the work's own text. At one offset they come in this order."""

    OTHER_SCENES = 0
    SCENE = 1
    LEFT_OUT = 2


class Row(NamedTuple):
    start: int
    end: int  # of a fold: the end of what it holds; of a scene's header: the same as `start`
    role: Role | Aside
    label: str = ""
    doubtful: bool = False
    continues: bool = False  # the block of the row before

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def is_text(self) -> bool:
        return isinstance(self.role, Role)

    @property
    def is_fold(self) -> bool:
        return self.role in (Aside.OTHER_SCENES, Aside.LEFT_OUT)


def left_out_folds(document: Document) -> Iterator[Row]:
    """A fold for each long run of blocks that are no part of the story."""
    for omitted, blocks in groupby(document.blocks, lambda block: block.role is Role.OMITTED):
        run = list(blocks) if omitted else []
        if run and run[-1].end - run[0].start > LONGEST_UNFOLDED:
            what = ", ".join(dict.fromkeys(block.label for block in run if block.label))
            label = f"Left out: {what}" if what else "Left out"
            yield Row(run[0].start, run[-1].end, Aside.LEFT_OUT, label)


def other_scene_folds(analysis: Analysis, line: str) -> Iterator[Row]:
    """A fold for each run of scenes that are not in a story line."""
    scenes = range(len(analysis.scenes))
    for ours, group in groupby(scenes, lambda scene: analysis.plot.line_of(scene).id == line):
        if not ours:
            run = [analysis.scenes[scene] for scene in group]
            label = counted(len(run), "other scene")
            yield Row(run[0].start, run[-1].end, Aside.OTHER_SCENES, label)


def arrange(
    document: Document, cuts: Sequence[int], folds: Sequence[Row], opened: Set[Row]
) -> list[Row]:
    """The rows in order: a header at each cut, and nothing from inside a closed fold."""
    asides = sorted(
        (*folds, *(Row(cut, cut, Aside.SCENE) for cut in cuts)),
        key=lambda row: (row.start, row.role.value),
    )
    text = [row for block in document.blocks for row in _split(document.text, block, cuts)]
    rows, hidden_until = [], 0
    for row in sorted((*asides, *text), key=lambda row: row.start):
        if row.start >= hidden_until:
            rows.append(row)
            if row.is_fold and row not in opened:
                hidden_until = row.end
    return rows


def _split(text: str, block: Block, cuts: Sequence[int]) -> Iterator[Row]:
    start = block.start
    for stop in (*cuts[bisect_right(cuts, start) : bisect_left(cuts, block.end)], block.end):
        while start < stop:
            end = stop if stop - start <= LONGEST_ROW else _pause(text, start)
            yield Row(start, end, block.role, "", block.doubtful, start > block.start)
            start = end


def _pause(text: str, start: int) -> int:
    """Where to end a row of a very long block: after a sentence or, failing that, a word."""
    limit = start + LONGEST_ROW
    for mark in (". ", ".\n", " ", "\n"):
        if (found := text.rfind(mark, start + LONGEST_ROW // 2, limit)) >= 0:
            return found + len(mark)
    return limit
