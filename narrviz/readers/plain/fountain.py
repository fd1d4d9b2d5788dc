"""Fountain, by the syntax at fountain.io. Its marks stay in the text, outside the blocks."""

import re
from collections.abc import Iterator

from narrviz.model.document import Block, Document, Kind, Role
from narrviz.readers.blocks import (
    Line,
    blanked,
    omitted,
    overlay,
    simplified,
    speech,
    split_lines,
    trimmed,
)
from narrviz.readers.conventions import ACT, bare_cue, in_capitals, is_slugline, is_transition
from narrviz.readers.plain.furniture import FURNITURE
from narrviz.readers.plain.matter import NOTES, OUTLINE, TITLE_PAGE
from narrviz.readers.plain.screenplay.layout import is_camera_direction

_TITLE_PAGE = re.compile(
    r"\s*+((?i:title|credit|authors?|source|draft date|date|contact|copyright|notes|revision):"
    r".*+(?:\n(?:[ \t]++\S|[\w ]{1,30}:).*+)*+)"
)
_HIDDEN = re.compile(r"/\*(?:.*?\*/|.*+)|\[\[(?:[^\[\]\n]|\n(?!\n))*+\]\]", re.DOTALL)
_OWN_MARKS = re.compile(r"^(?:@\w|\.[A-Z]{2}|/\*|\[\[|>.{1,80}<$)| \^$", re.MULTILINE)
_LONGEST_CUE = 49  # characters


def has_fountain_marks(text: str) -> bool:
    return "\n     " not in text and bool(_TITLE_PAGE.match(text) or _OWN_MARKS.search(text))


def read_fountain(text: str, title: str) -> Document:
    return Document(title, Kind.SCREENPLAY, text, tuple(fountain_blocks(simplified(text))))


def fountain_blocks(text: str) -> list[Block]:
    closed = (note for note in _HIDDEN.finditer(text) if note[0].endswith(("*/", "]]")))
    marks = [omitted(*note.span(), NOTES) for note in closed]
    if page := _TITLE_PAGE.match(text):
        marks = overlay(text, marks, [omitted(*page.span(1), TITLE_PAGE)])
    bare = blanked(text, marks)
    blocks = [block for lines in _paragraphs(bare) for block in _paragraph_blocks(bare, lines)]
    return overlay(text, blocks, marks)


def _paragraphs(text: str) -> list[list[Line]]:
    """A line of two spaces, as a note leaves behind too, does not end a speech."""
    paragraphs: list[list[Line]] = []
    for line in split_lines(text):
        if line.spaced and not (paragraphs and _holds_open(text, paragraphs[-1], line)):
            paragraphs.append([])
        paragraphs[-1].append(line)
    return paragraphs


def _holds_open(text: str, paragraph: list[Line], line: Line) -> bool:
    gap = text[paragraph[-1].end : line.start].split("\n")[1:-1]
    return (
        all(len(row) >= 2 for row in gap)
        and _is_cue(paragraph[0])
        and not (_is_cue(line) or _line_block(line))
    )


def _paragraph_blocks(text: str, lines: list[Line]) -> Iterator[Block]:
    for index, line in enumerate(lines):
        rest = Block(line.start, lines[-1].end, Role.ACTION)
        if index + 1 < len(lines) and _is_cue(line):
            start = line.end - len(line.text.removeprefix("@"))
            yield from trimmed(text, rest._replace(role=Role.CUE), start, line.end)
            yield from speech(text, line.end, rest.end)
            return
        if not (block := _line_block(line)):
            start = rest.start + 1 if line.text[0] in "!~" else rest.start  # forced action, lyrics
            yield from trimmed(text, rest, start, rest.end)
            return
        yield from trimmed(text, block, block.start, block.end)


def _is_cue(line: Line) -> bool:
    if line.text[0] == "@":
        return len(line.text) > 1
    name = bare_cue(line.text)
    if line.text[0] == "(" or not in_capitals(name) or len(name) > _LONGEST_CUE:
        return False
    shaped = name[0].isalnum() and name[-1] not in ":!?"
    return shaped and not _line_block(line) and not is_camera_direction(name)


def _line_block(line: Line) -> Block | None:
    """The element that a line is by itself, if any."""
    start, end, words = line.start, line.end, line.text
    if words[0] == "#":
        title = words.lstrip("# ")
        if ACT.match(title):
            return Block(end - len(title), end, Role.DIVISION, level=1)
        return omitted(start, end, OUTLINE)
    if words[0] == "=":
        return omitted(start, end, OUTLINE if words.strip("=") else FURNITURE)
    if words[0] == "." and words[1:].lstrip("*_")[:1].isalnum():
        return Block(start + 1, end, Role.HEADING)
    if words[0] == ">" and words[-1] == "<":  # centred
        return Block(start + 1, end - 1, Role.ACTION)
    if words[0] == ">":
        return Block(start + 1, end, Role.TRANSITION)
    if is_slugline(words) or re.match(r"(?i)(?:int|ext|est|i/e)[. ]", words):
        return Block(start, end, Role.HEADING)
    return Block(start, end, Role.TRANSITION) if is_transition(words) else None
