"""Markdown. Its marks stay in the text; those of headings lie outside the blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from markdown_it import MarkdownIt

from narrviz.model.document import Block, Document, Role
from narrviz.readers.blocks import blanked, omitted, overlay, trimmed
from narrviz.readers.plain import recognise
from narrviz.readers.plain.matter import NOTES, STRUCK, TITLE_PAGE

_METADATA = re.compile(r"---\n[\w-]+:.*\n(?:.+\n){0,100}?(?:---|\.\.\.)$", re.MULTILINE)
_HEADING_MARKS = re.compile(
    r"^#{1,6}(?= ++[^\s#])|(?<=[^\s#] )#++$|(?<=[^\n.!?\"”]\n)[=-]++$", re.MULTILINE
)
_STRUCK = re.compile(r"(?<![~\\])~~(?=\S)(?:[^~\n]|\n(?!\n))++(?<=\S)~~(?!~)")
_FOOTNOTE = re.compile(r"^\[\^[^\]\n]{1,40}\]:.*", re.MULTILINE)


def read_markdown(text: str, title: str) -> Document:
    notes = [omitted(*note.span(), NOTES) for note in _FOOTNOTE.finditer(text)]
    notes = overlay(text, (omitted(*cut.span(), STRUCK) for cut in _STRUCK.finditer(text)), notes)
    if metadata := _METADATA.match(text):
        notes = overlay(text, notes, [omitted(*metadata.span(), TITLE_PAGE)])
    marks = overlay(text, _marks(blanked(text, notes)), notes)
    bare = _HEADING_MARKS.sub(lambda found: " " * len(found[0]), text)
    return replace(recognise(title, bare, marks), text=text)


def _marks(text: str) -> Iterator[Block]:
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    for token in MarkdownIt().disable(["inline", "reference"]).parse(text):
        if token.map is None:
            continue
        start, end = (min(starts[line], len(text)) for line in token.map)
        if token.type == "heading_open":
            yield from _heading(text, start, end, int(token.tag[1]))
        elif token.type == "hr":
            yield from trimmed(text, Block(start, end, Role.BREAK), start, end)
        elif token.type == "fence" or token.content.startswith(("<!--", "![")):
            yield from trimmed(text, omitted(start, end, NOTES), start, end)


def _heading(text: str, start: int, end: int, level: int) -> Iterator[Block]:
    """A title less its marks. `#` alone is a break, and so is `---` right under a sentence."""
    source = text[start:end].rstrip()
    words, _, underline = source.rpartition("\n")
    if underline.strip("# ") == "" or words.rstrip().endswith(tuple('.!?"”')):
        yield from trimmed(text, Block(start, end, Role.BREAK), start + len(words), end)
        return
    first = start + len(source) - len(source.lstrip("#> "))
    last = start + len((words or source).rstrip("# "))
    yield from trimmed(text, Block(start, end, Role.DIVISION, level), first, last)
