"""Prose: paragraphs, chapters and breaks, less the matter around them."""

import re
from collections.abc import Sequence

from narrviz.model.document import Block, Role
from narrviz.readers.blocks import omitted, overlay
from narrviz.readers.plain.matter import (
    BACK_MATTER,
    NOTES,
    closing_matter,
    named_matter,
)
from narrviz.readers.plain.prose.chapters import (
    ranked,
    title_key,
    with_divisions,
    with_levels,
    with_subtitles,
    with_unnumbered_titles,
)
from narrviz.readers.plain.prose.front import before_first_chapter, find_contents, find_title_page
from narrviz.readers.plain.prose.paragraphs import find_paragraphs

_BREAK = re.compile(r"[*#⁂~=_•·◆◇❦❧§※✦✧★☙+⁎∗—–\s-]{1,300}|(?:\. +){4,}\.?|[oO0-]*o[O0]o[oO0-]*")
_NOTE = re.compile(
    r"\[(?:(?i:illustration|footnote|sidenote|picture|transcriber|note:)|\d{1,3}\] )"
    r"|(?i:transcriber'?s'? notes?)"
)


def prose_blocks(text: str, marks: Sequence[Block] = ()) -> list[Block]:
    """`marks` are the titles and breaks that the file itself declares."""
    marks = [ranked(text, mark) if mark.role is Role.DIVISION else mark for mark in marks]
    blocks = overlay(text, (_paragraph(text, *span) for span in find_paragraphs(text)), marks)
    blocks = list(with_divisions(text, blocks))
    contents = find_contents(text, blocks)
    matter = [*find_title_page(text, blocks, contents), *contents]
    body = [block for block in blocks if block.start >= matter[-1].end] if matter else blocks
    matter += closing_matter(text, body, longest=len(text) // 50 + 200)
    listed = {title_key(line) for c in contents for line in text[c.start : c.end].split("\n")}
    blocks = with_unnumbered_titles(text, overlay(text, blocks, matter), listed - {""})
    blocks = overlay(text, blocks, before_first_chapter(text, blocks))
    blocks = overlay(text, blocks, list(named_matter(text, blocks)))
    return with_levels(with_subtitles(text, _without_idle_breaks(blocks)))


def _without_idle_breaks(blocks: list[Block]) -> list[Block]:
    """Rules by a title or the end part nothing, and several rows of stars are one."""
    kept: list[Block] = []
    for block in blocks:
        last = kept[-1].role if kept else Role.DIVISION
        if block.role is Role.BREAK and last is Role.BREAK:
            kept[-1] = kept[-1]._replace(end=block.end)
        elif last is Role.BREAK and (block.role is Role.DIVISION or block.label == BACK_MATTER):
            kept[-1] = block
        elif block.role is not Role.BREAK or last is not Role.DIVISION:
            kept.append(block)
    closes = len(kept) > 1 and kept[-1].role is Role.BREAK
    return kept[:-1] if closes else kept


def _paragraph(text: str, start: int, end: int) -> Block:
    if _BREAK.fullmatch(text, start, end):
        return Block(start, end, Role.BREAK)
    if _NOTE.match(text, start, end):
        return omitted(start, end, NOTES)
    return Block(start, end, Role.ACTION)
