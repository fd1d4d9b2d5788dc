"""The text as a list of rows, each small enough to lay out when it comes into view."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence, Set
from enum import Enum
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from narrviz.model.analysis import Analysis
from narrviz.model.document import Block, Document, Role, Span
from narrviz.model.wording import counted
from narrviz.readers.plain.furniture import FURNITURE

LONGEST_ROW = 3000  # characters, like the next
LONGEST_UNFOLDED = 240
_START = attrgetter("start")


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
    def is_furniture(self) -> bool:
        return _is_furniture(self)

    @property
    def is_fold(self) -> bool:
        return self.role in (Aside.OTHER_SCENES, Aside.LEFT_OUT)


def left_out_folds(document: Document) -> Iterator[Row]:
    """A fold for each long run of blocks that are no part of the story."""
    for role, blocks in groupby(document.blocks, attrgetter("role")):
        run = list(blocks) if role is Role.OMITTED else []
        long = run and run[-1].end - run[0].start > LONGEST_UNFOLDED
        if long and not all(map(_is_furniture, run)):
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


def text_rows(document: Document) -> list[Row]:
    """A row for each block, or several for one that is very long."""
    rows = []
    for block in _furniture_joined(document.blocks):
        start, end, label = block.start, block.end, FURNITURE if _is_furniture(block) else ""
        while start < end:
            stop = end if end - start <= LONGEST_ROW else _pause(document.text, start)
            rows.append(Row(start, stop, block.role, label, block.doubtful, start > block.start))
            start = stop
    return rows


def _is_furniture(block: Block | Row) -> bool:
    return block.role is Role.OMITTED and block.label == FURNITURE


def _furniture_joined(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, with all that stands at one turn of the page made one."""
    for furniture, group in groupby(blocks, _is_furniture):
        run = list(group)
        yield from [run[0]._replace(end=run[-1].end)] if furniture else run


def arrange(
    text: list[Row], cuts: Sequence[int], folds: Sequence[Row], opened: Set[Row]
) -> list[Row]:
    """The rows in order: a header at each cut, and nothing from inside a closed fold.

    Only the asides are gone through one by one, as the rows of text are many more.
    """
    text = _broken_at(text, cuts)
    asides = [*folds, *(Row(cut, cut, Aside.SCENE) for cut in cuts)]
    rows, shown_from, hidden_until = [], 0, 0
    for aside in sorted(asides, key=lambda row: (row.start, row.role.value)):
        if aside.start >= hidden_until:
            following = bisect_left(text, aside.start, key=_START)
            rows += [*text[shown_from:following], aside]
            shown_from = following
            if aside.is_fold and aside not in opened:
                shown_from, hidden_until = bisect_left(text, aside.end, key=_START), aside.end
    return rows + text[shown_from:]


def _broken_at(text: list[Row], cuts: Sequence[int]) -> list[Row]:
    """The rows, with each that a scene starts within made two."""
    text = text.copy()
    for cut in cuts:
        index = bisect_left(text, cut, key=_START) - 1
        if index >= 0 and cut < (row := text[index]).end:
            text[index : index + 1] = row._replace(end=cut), row._replace(start=cut, continues=True)
    return text


def _pause(text: str, start: int) -> int:
    """Where to end a row of a very long block: after a sentence or, failing that, a word."""
    limit = start + LONGEST_ROW
    for mark in (". ", ".\n", " ", "\n"):
        if (found := text.rfind(mark, start + LONGEST_ROW // 2, limit)) >= 0:
            return found + len(mark)
    return limit
