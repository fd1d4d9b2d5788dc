"""Lines of a text, and the few ways in which every reader cuts and combines blocks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from narrviz.model.document import Block, Role

SQUARE = re.compile(r"_?\[[^\[\]]*+(?:\][_.]{0,2}|\Z)|\(_[^()]*+\)\.?")
ROUND_OR_SQUARE = re.compile(rf"[_*]{{0,3}}\([^()]*+\)[_*.]{{0,3}}|{SQUARE.pattern}")
_SENTENCE_END = re.compile(r"""[.!?…:—–-]["'”’»)\]_*]*\Z""")
_SAMPLE = 40_000  # characters
# Each has the length of what it replaces, so that offsets hold.
_LOOKALIKES = {"\xa0": " ", "\u202f": " ", "\u2003": " ", "\f": " ", "’": "'", "‘": "'"}


class Line(NamedTuple):
    """A line that is not blank, without the space around it."""

    start: int
    end: int
    text: str
    indent: int
    spaced: bool  # whether a blank line, or nothing, comes before it


def split_lines(text: str) -> list[Line]:
    lines = []
    offset, spaced = 0, True
    for row in text.split("\n"):
        if content := row.strip():
            margin = len(row) - len(row.lstrip())
            start, indent = offset + margin, len(row[:margin].expandtabs())
            lines.append(Line(start, start + len(content), content, indent, spaced))
        offset, spaced = offset + len(row) + 1, not content
    return lines


def middle(text: str) -> str:
    """Enough of a text to show what it is like, from where no title page or contents can be."""
    first, last = len(text) - len(text.lstrip()), len(text.rstrip())
    first_line = text.rfind("\n", 0, first) + 1
    start = (first + last - _SAMPLE) // 2 if last - first > _SAMPLE else first_line
    return text[start : start + _SAMPLE]


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-6:]))


def runs_on(above: str, below: str) -> bool:
    """Whether a line carries on the sentence of the line above."""
    return below[0].islower() and not ends_sentence(above)


def simplified(text: str) -> str:
    """The text with one kind of space and of apostrophe, for rules to look at."""
    for fancy, plain in _LOOKALIKES.items():
        text = text.replace(fancy, plain)
    return text


def omitted(start: int, end: int, what: str) -> Block:
    return Block(start, end, Role.OMITTED, label=what)


def trimmed(text: str, block: Block, start: int, end: int) -> Iterator[Block]:
    """The block moved to a range, less the space around it; nothing if the range is blank."""
    piece = text[start:end]
    if content := piece.strip():
        start += len(piece) - len(piece.lstrip())
        yield block._replace(start=start, end=start + len(content))


def speech(
    text: str, start: int, end: int, brackets: re.Pattern[str] = ROUND_OR_SQUARE
) -> Iterator[Block]:
    """Spoken words, and the bracketed directions among them."""
    spoken = Block(start, end, Role.DIALOGUE)
    for aside in brackets.finditer(text, start, end):
        yield from trimmed(text, spoken, start, aside.start())
        yield from trimmed(text, Block(start, end, Role.PARENTHETICAL), *aside.span())
        start = aside.end()
    yield from trimmed(text, spoken, start, end)


def blanked(text: str, blocks: Iterable[Block]) -> str:
    """The text with spaces in place of the blocks, so that a parser does not see them."""
    pieces, offset = [], 0
    for block in blocks:
        rows = text[block.start : block.end].split("\n")
        pieces += [text[offset : block.start], "\n".join(" " * len(row) for row in rows)]
        offset = block.end
    return "".join([*pieces, text[offset:]])


def overlay(text: str, blocks: Iterable[Block], marks: Sequence[Block]) -> list[Block]:
    """The marks, and what they leave uncovered of the blocks. Both come in order."""
    result = list(marks)
    index = 0
    for block in blocks:
        start = block.start
        while index < len(marks) and marks[index].start < block.end:
            mark = marks[index]
            if mark.end > start:
                result += trimmed(text, block, start, mark.start)
                start = mark.end
            if mark.end > block.end:
                break
            index += 1
        result += [block] if start == block.start else trimmed(text, block, start, block.end)
    return sorted(result)
