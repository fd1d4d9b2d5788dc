"""A work as read: its text, and what each stretch of that text is."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from narrviz.model.arrays import BoolArray, IntArray
from narrviz.model.italics import without_marks

WITHIN_WORD = re.compile(r"(?<=\w-) *\n *(?=\w)(?!(?:and|or)\s)")  # a line's end in "27-year-old"
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])


class Span(NamedTuple):
    """A range of Python string indices into the text, end exclusive."""

    start: int
    end: int


class Kind(StrEnum):
    SCREENPLAY = "screenplay"
    PLAY = "play"
    PROSE = "prose"


class Role(StrEnum):
    DIVISION = "division"  # the title of a part, act or chapter
    HEADING = "heading"  # opens a scene of a script
    BREAK = "break"  # the author's scene break in prose
    ACTION = "action"  # action, a stage direction, or a paragraph of prose
    CUE = "cue"
    PARENTHETICAL = "parenthetical"
    DIALOGUE = "dialogue"
    TRANSITION = "transition"
    CAST = "cast"  # an entry of a cast list
    OMITTED = "omitted"  # no part of the story: licence, contents, page furniture, notes


TELLING = (Role.ACTION, Role.DIALOGUE, Role.PARENTHETICAL)  # the roles whose words tell the story


class Block(NamedTuple):
    """A paragraph or a script element. Blocks come in order and never overlap."""

    start: int
    end: int
    role: Role
    level: int = 0  # of a division: 1 is the outermost
    label: str = ""  # of a cue: whom the file says it means; of an omitted block: what it is
    doubtful: bool = False


class Page(NamedTuple):
    start: int
    number: str  # as printed


class Division(NamedTuple):
    """A part, act or chapter, up to the next of its level or above."""

    start: int
    end: int
    title: str
    level: int


@dataclass(frozen=True, repr=False)
class Document:
    title: str
    kind: Kind
    text: str
    blocks: tuple[Block, ...]
    pages: tuple[Page, ...] = ()  # only where the file has real ones

    def __repr__(self) -> str:
        return f"<Document {self.title!r}: {self.kind}, {len(self.words):,} words>"

    @property
    def as_read(self) -> "Document":
        """The document for slow steps that depend on the words alone. See `Corrected`."""
        return self

    def covers(self, offsets: IntArray, roles: tuple[Role, ...] = TELLING) -> BoolArray:
        """Which offsets lie in a block that has one of these roles."""
        edges = np.array([edge for b in self.blocks if b.role in roles for edge in b[:2]], np.int64)
        return edges.searchsorted(offsets, "right") % 2 == 1

    def quote(self, start: int, end: int) -> str:
        """The text of a range, on one line."""
        return " ".join(self.text[start:end].split())

    def excerpt(self, start: int, end: int) -> str:
        """Like `quote`, but for reading: with no marks of italics, and no word broken in two."""
        return without_marks(" ".join(WITHIN_WORD.sub("", self.text[start:end]).split()))

    def block_at(self, offset: int) -> Block | None:
        index = bisect_right(self.blocks, offset, key=lambda block: block.start) - 1
        return self.blocks[index] if index >= 0 and offset < self.blocks[index].end else None

    def opening(self, offset: int) -> Block:
        """The story's block at or before an offset or, within a script's speech, its cue."""
        index = max(bisect_right(self.story, offset, key=lambda block: block.start) - 1, 0)
        while index and self.story[index].role in (Role.DIALOGUE, Role.PARENTHETICAL):
            index -= 1
        return self.story[index]

    @cached_property
    def story(self) -> tuple[Block, ...]:
        """The blocks that are analysed."""
        return tuple(b for b in self.blocks if b.role not in (Role.OMITTED, Role.CAST))

    @cached_property
    def words(self) -> IntArray:
        """Where each word of the story starts. A position on a plot's axis is an index into it."""
        codes = np.frombuffer(self.text.encode("utf-32-le", "surrogatepass"), np.uint32)
        inside = np.zeros(len(codes) + 1, bool)
        for block in self.story:
            inside[block.start + 1 : block.end + 1] = True
        inside[1:] &= ~_IS_SPACE.take(codes, mode="clip")
        return np.flatnonzero(inside[1:] & ~inside[:-1]).astype(np.int32)

    def position(self, offset: int) -> int:
        """How many words of the story come before an offset."""
        return int(self.words.searchsorted(np.int32(offset)))

    def positions(self, offsets: IntArray | list[int]) -> IntArray:
        return self.words.searchsorted(np.asarray(offsets, np.int32))

    def length(self, start: int, end: int) -> int:
        """How many words of the story start in a range."""
        return self.position(end) - self.position(start)

    def offset(self, position: float) -> int:
        """Where the word at a position starts; the nearest word if the position is outside."""
        if not len(self.words):
            return 0
        return int(self.words[int(min(max(position, 0), len(self.words) - 1))])

    @cached_property
    def divisions(self) -> tuple[Division, ...]:
        found: list[Division] = []
        ends: dict[int, int] = {}  # where the next division of each level starts
        for block in reversed(self.blocks):
            if block.role is Role.DIVISION:
                after = [start for level, start in ends.items() if level <= block.level]
                end = min(after, default=self.story[-1].end)
                title = without_marks(self.quote(block.start, block.end))
                found.append(Division(block.start, end, title, block.level))
                ends[block.level] = block.start
        return tuple(reversed(found))


@dataclass(frozen=True, repr=False, kw_only=True)
class Corrected(Document):
    """A document in which the user has left passages out, or changed the roles of lines.

    Neither brings new words, so what slow steps found in `as_read` still holds, less what lies
    outside this document's story.
    """

    before: Document

    @property
    def as_read(self) -> Document:
        return self.before
