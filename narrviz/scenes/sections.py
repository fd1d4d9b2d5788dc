"""The scenes that the author marks: by headings, chapters and breaks."""

import re
from itertools import takewhile

from narrviz.model.document import Block, Document, Kind, Role
from narrviz.model.script import Heading
from narrviz.model.steps import step
from narrviz.scenes.paragraphs import MARKERS

LONGEST_LEAD_IN = 12  # words
_PAGE_NUMBER = re.compile(r"\s*\d+\.?\s*")
_SENTENCE_END = re.compile(r"[a-z]{3}[.!?…]")


@step("Finding the author's scenes")
def authors_cuts(document: Document, headings: tuple[Heading, ...]) -> tuple[int, ...]:
    """The story's start, and each heading, chapter and break that has text on both sides.

    An act's or chapter's title belongs to the scene that follows it.
    """
    story, headed = document.story, {heading.start for heading in headings}
    markers_cut = not headings or document.kind is not Kind.SCREENPLAY
    starts: list[int] = []
    waiting: int | None = story[0].start  # the start of what awaits its scene
    for block in story[_lead_in(document, headed) :]:
        if block.role in MARKERS and block.start not in headed:
            waiting = block.start if waiting is None else waiting
        elif waiting is not None:
            if markers_cut or block.start in headed or not starts:
                starts.append(waiting)
                headed.discard(block.start)
            waiting = None
    cuts = sorted({story[0].start, *starts, *headed})
    unheaded = bool(headings) and cuts[0] < headings[0].start
    if unheaded and _PAGE_NUMBER.fullmatch(document.text, 0, cuts[0]):
        cuts[0] = 0  # an excerpt opens in mid-scene, and that scene has its page's number too
    return tuple(cuts)


def _lead_in(document: Document, headed: set[int]) -> int:
    """How many blocks before the first heading or chapter are only a title or a "FADE IN:"."""

    def leads_in(block: Block) -> bool:
        return (
            block.role in (Role.ACTION, Role.TRANSITION)
            and block.start not in headed
            and document.position(block.end) <= LONGEST_LEAD_IN
            and not _SENTENCE_END.search(document.text[block.start : block.end])
        )

    count = len(list(takewhile(leads_in, document.story)))
    following = document.story[count : count + 1]
    opens = any(block.role is Role.DIVISION or block.start in headed for block in following)
    return count if opens else 0
