"""The user's corrections to how a text was read."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from narrviz.model.corrections import RoleFix
from narrviz.model.document import Block, Corrected, Document, Kind, Role
from narrviz.model.steps import step
from narrviz.readers.blocks import omitted, overlay, speech, trimmed
from narrviz.readers.plain import count_cues, recognise
from narrviz.readers.plain.prose.paragraphs import find_paragraphs

BY_THE_USER = "passages that you left out"
_LEFT_OUT = (Role.OMITTED, Role.CAST)
_SPOKEN = (Role.DIALOGUE, Role.PARENTHETICAL)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


@step("Applying corrections to the structure")
def restructure(document: Document, kind: str, fixes: tuple[RoleFix, ...]) -> Document:
    """The same text as another `kind` of work (unless that is "detect"), with the fixes applied."""
    if kind not in ("detect", document.kind):
        document = _as_kind(document, Kind(kind))
    if not fixes:
        return document
    before = _with_restored(document, tuple(fix for fix in fixes if _restores(document, fix)))
    blocks = _fixed(document, fixes)
    return Corrected(before.title, before.kind, before.text, blocks, before.pages, before=before)


@step("Putting passages back")
def _with_restored(document: Document, fixes: tuple[RoleFix, ...]) -> Document:
    return replace(document, blocks=_fixed(document, fixes)) if fixes else document


def _restores(document: Document, fix: RoleFix) -> bool:
    """Whether a fix brings words into the story that were left out when the file was read."""
    touched = document.blocks[_overlapping(document.blocks, *fix.span)]
    return fix.role not in _LEFT_OUT and any(block.role in _LEFT_OUT for block in touched)


def _overlapping(blocks: Sequence[Block], start: int, end: int) -> slice:
    first = bisect_right(blocks, start, key=lambda block: block.end)
    return slice(first, bisect_left(blocks, end, key=lambda block: block.start))


def _fixed(document: Document, fixes: tuple[RoleFix, ...]) -> tuple[Block, ...]:
    blocks = list(document.blocks)
    for fix in fixes:
        _apply(document.text, blocks, fix)
    return tuple(blocks)


@step("Reading the text again")
def _as_kind(document: Document, kind: Kind) -> Document:
    marks = [block for block in document.blocks if block.role in (Role.OMITTED, Role.DIVISION)]
    reread = recognise(document.title, document.text, marks, document.pages, kind)
    # Plays and screenplays are made of the same blocks, so those that found more speeches stay.
    if kind is not Kind.PROSE and count_cues(document.blocks) >= max(count_cues(reread.blocks), 1):
        return replace(document, kind=kind)
    return reread


def _apply(text: str, blocks: list[Block], fix: RoleFix) -> None:
    """Give a range its role, and let the lines under it follow."""
    marks = list(_marks(text, fix, blocks))
    if not marks:
        return
    touched = _overlapping(blocks, marks[0].start, marks[-1].end)
    held_cue = any(block.role is Role.CUE for block in blocks[touched])
    blocks[touched] = changed = overlay(text, blocks[touched], marks)
    below = touched.start + changed.index(marks[-1]) + 1
    if fix.role is Role.CUE:
        _give_speech(text, blocks, below)
    elif held_cue and fix.role not in _SPOKEN:
        _take_speech(blocks, below)


def _marks(text: str, fix: RoleFix, blocks: Sequence[Block]) -> Iterator[Block]:
    start, end = fix.span
    if fix.role is Role.OMITTED:
        yield from trimmed(text, omitted(start, end, BY_THE_USER), start, end)
    elif fix.role in (Role.ACTION, Role.DIALOGUE, Role.CAST):
        for first, last in find_paragraphs(text[start:end]):
            yield Block(start + first, start + last, fix.role)
    else:
        level = 0
        if fix.role is Role.DIVISION:  # a new title is a chapter's, rather than a part's
            level = max((block.level for block in blocks), default=1) or 1
        yield from trimmed(text, Block(start, end, fix.role, level), start, end)


def _give_speech(text: str, blocks: list[Block], index: int) -> None:
    """Make the paragraph of action under a new cue its dialogue."""
    if index < len(blocks) and blocks[index].role is Role.ACTION:
        block = blocks[index]
        gap = _BLANK_LINE.search(text, block.start, block.end)
        end = gap.start() if gap else block.end
        rest = trimmed(text, block, end, block.end)
        blocks[index : index + 1] = [*speech(text, block.start, end), *rest]


def _take_speech(blocks: list[Block], index: int) -> None:
    """Make action of the dialogue under what is no longer a cue."""
    while index < len(blocks) and blocks[index].role in (*_SPOKEN, Role.OMITTED):
        if blocks[index].role in _SPOKEN:
            blocks[index] = blocks[index]._replace(role=Role.ACTION)
        index += 1
