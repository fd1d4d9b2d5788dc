"""Speeches: a cue and the dialogue under it, put together again where a page cut it."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from narrviz.model.document import Block, Document, Kind, Role, Span
from narrviz.model.script import Turn
from narrviz.readers.plain.furniture import FURNITURE
from narrviz.script.cues import parse_cue


class Speech(NamedTuple):
    cue: Block
    dialogue: list[Block]
    after_page_break: bool  # nothing but a page break parts its cue from the last speech


def find_speeches(document: Document) -> list[Speech]:
    """Dialogue belongs to the last cue. In a play, a direction does not end a speech."""
    speeches: list[Speech] = []
    pages = [page.start for page in document.pages]
    cue = None
    last = Block(0, 0, Role.ACTION)
    furniture = False  # since `last`
    for block in document.blocks:
        if block.role is Role.OMITTED:
            furniture |= block.label == FURNITURE
            continue
        in_speech = last.role in (Role.CUE, Role.DIALOGUE, Role.PARENTHETICAL)
        if block.role is Role.CUE:
            cue = block
            turned = furniture or bisect_right(pages, last.start) < bisect_right(pages, cue.start)
            speeches.append(Speech(cue, [], in_speech and turned))
        elif block.role is Role.DIALOGUE and cue:
            if not in_speech and document.kind is not Kind.PLAY:
                speeches.append(Speech(cue, [], False))
            speeches[-1].dialogue.append(block)
        elif block.role in (Role.HEADING, Role.DIVISION):
            cue = None
        last, furniture = block, False
    return [speech for speech in speeches if speech.dialogue]


def make_turns(
    document: Document, speeches: Sequence[Speech], speakers: Sequence[tuple[int, ...]]
) -> tuple[Turn, ...]:
    text = document.text
    turns: list[Turn] = []
    for (cue, dialogue, after_page_break), who in zip(speeches, speakers, strict=True):
        said = parse_cue(text[cue.start : cue.end])
        words = sum(len(text[block.start : block.end].split()) for block in dialogue)
        start, end = dialogue[0].start, dialogue[-1].end
        turn = Turn(start, end, Span(cue.start, cue.end), who, words, said.voice_over)
        if after_page_break and turns and _resumes(turns[-1], turn):
            turns[-1] = turns[-1]._replace(end=end, words=turns[-1].words + words)
        else:
            turns.append(turn)
    return tuple(turns)


def _resumes(first: Turn, second: Turn) -> bool:
    return first.speakers == second.speakers and (first.voice_over or not second.voice_over)
