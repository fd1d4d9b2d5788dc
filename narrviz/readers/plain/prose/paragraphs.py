"""Paragraphs of plain prose: parted by blank lines, by indents, or one to a line."""

import re
from collections.abc import Iterator
from itertools import pairwise

from narrviz.model.document import Span
from narrviz.readers.blocks import Line, ends_sentence, middle, split_lines

_CHUNK = re.compile(r"\S.*+(?:\n[^\S\n]*+\S.*+)*+")
_LINES_IN_A_LONG_PARAGRAPH = 25


def find_paragraphs(text: str) -> Iterator[Span]:
    sample = split_lines(middle(text))
    width = _wrap_width(sample)
    spaced = sum(line.spaced for line in sample[1:]) * _LINES_IN_A_LONG_PARAGRAPH > len(sample)
    for match in _CHUNK.finditer(text):
        chunk, start = match[0].rstrip(), match.start()
        if "\n" not in chunk or (width and spaced and "\n " not in chunk and "\n\t" not in chunk):
            yield Span(start, start + len(chunk))
        else:
            start = text.rfind("\n", 0, start) + 1
            lines = split_lines(text[start : match.end()])
            for first, last in _split_chunk(lines, width, spaced):
                yield Span(start + first.start, start + last.end)


def _wrap_width(lines: list[Line]) -> int:
    """The width to which lines are hard-wrapped; 0 if they are not."""
    joints = [(above, below) for above, below in pairwise(lines) if not below.spaced]
    broken = sorted(len(above.text) for above, below in joints if _runs_on(above, below))
    return broken[len(broken) // 2] if 4 * len(broken) > len(joints) else 0


def _runs_on(above: Line, below: Line) -> bool:
    unfinished = above.text[-1] in ",;" or (len(above.text) > 40 and not ends_sentence(above.text))
    return unfinished or below.text[0].islower()


def _split_chunk(lines: list[Line], width: int, spaced: bool) -> Iterator[tuple[Line, Line]]:
    """The first and last line of each paragraph in a run of lines with no blank one."""
    margin = min(line.indent for line in lines)
    hanging = lines[0].indent == margin and all(line.indent > margin for line in lines[1:])
    indented = not hanging and any(line.indent > margin for line in lines)
    first = lines[0]
    for above, line in pairwise(lines):
        if not width:
            opens = True
        elif indented:
            opens = line.indent > margin or len(above.text) < width // 2
        else:
            opens = not spaced and len(above.text) + len(line.text.split()[0]) < width - 5
        if opens and not _runs_on(above, line):
            yield first, above
            first = line
    yield first, lines[-1]
