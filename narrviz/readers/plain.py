"""From any text to its blocks: which kind of work it is, and so which parser reads it."""

import re
from collections.abc import Sequence

from narrviz.model.document import Block, Document, Kind, Page, Role
from narrviz.readers.blocks import blanked, overlay, simplified, split_lines
from narrviz.readers.conventions import is_slugline
from narrviz.readers.cues import find_cues
from narrviz.readers.fountain import fountain_blocks, has_fountain_marks
from narrviz.readers.layout import cue_name, measure_layout
from narrviz.readers.matter import licence
from narrviz.readers.play import play_blocks
from narrviz.readers.prose import prose_blocks
from narrviz.readers.screenplay import screenplay_blocks

_SAMPLE = 40_000  # characters, from the middle
_WORDS_PER_CUE = 120  # a script has fewer
_WORDS_PER_SLUGLINE = 1500
_THEATRE = re.compile(r"(?m)^[ \t\[(_]*+(?:ACT\b|Act [IV\d]|Enter [A-Z]|Exeunt|Exit\b|CURTAIN)")


def recognise(
    title: str,
    text: str,
    marks: Sequence[Block] = (),
    pages: tuple[Page, ...] = (),
    kind: Kind | None = None,
) -> Document:
    """Read a text, as `kind` if that is given. `marks` are what its file says of parts of it."""
    marks = overlay(text, marks, licence(text))
    left_out = [mark for mark in marks if mark.role is Role.OMITTED]
    bare = blanked(simplified(text), left_out)
    detected, cues_run_in = detect(bare)
    kind = kind or detected
    if kind is Kind.PROSE:
        blocks = prose_blocks(bare, [mark for mark in marks if mark.role is not Role.OMITTED])
    elif cues_run_in or (kind is Kind.PLAY and detected is Kind.PROSE):
        blocks = play_blocks(bare)
    else:
        blocks = fountain_blocks(bare) if has_fountain_marks(bare) else screenplay_blocks(bare)
    return Document(title, kind, text, tuple(overlay(text, blocks, left_out)), pages)


def detect(text: str) -> tuple[Kind, bool]:
    """The kind of work, and whether its cues are those of a printed play or a transcript."""
    text = text.strip()
    middle = max(0, (len(text) - _SAMPLE) // 2)
    sample = text[middle : middle + _SAMPLE]
    lines = split_lines(sample)
    words = len(sample.split())
    sluglines = sum(is_slugline(line.text) or line.text == "FADE IN:" for line in lines)
    layout = measure_layout(lines, [cue_name(line) for line in lines])
    cues = find_cues(lines)
    filmed = sluglines > 0 and sluglines * _WORDS_PER_SLUGLINE >= words
    staged = not filmed and bool(_THEATRE.search(text))

    def is_cast(counts: list[int], distinctive: bool) -> bool:
        """Whether names come often enough, and come again, as only cues do."""
        again = sum(count for count in counts if count > 1)
        few = distinctive and sum(counts) >= 2 - staged and words < 25 * sum(counts) < 200
        return few or (again >= 3 and again * _WORDS_PER_CUE >= words)

    distinctive = staged or cues.colons or all(cue.capitals for cue in cues.at.values())
    printed = is_cast(list(cues.speakers.values()), distinctive)
    typed = is_cast(list(layout.speakers.values()), distinctive=True)
    stopped = 2 * sum(cue.stopped for cue in cues.at.values()) > len(cues.at)
    outnumber = cues.speakers.total() > layout.speakers.total()
    if printed and not (typed and layout.indents_cues and not outnumber):
        if cues.run_in and outnumber:
            return Kind.SCREENPLAY if filmed or (cues.colons and not staged) else Kind.PLAY, True
        if not filmed and (stopped or staged):
            return Kind.PLAY, True
    if typed or filmed:
        return Kind.PLAY if staged else Kind.SCREENPLAY, False
    return Kind.PROSE, False
