"""Whether a text is a screenplay, a play or prose."""

import re
from collections import Counter
from typing import NamedTuple

from narrviz.model.document import Kind
from narrviz.readers.blocks import Line, middle, split_lines
from narrviz.readers.conventions import ACT, NUMBERED_SCENE, is_slugline
from narrviz.readers.plain.play.cues import Cues, find_cues
from narrviz.readers.plain.screenplay.layout import cue_name, measure_layout

_WORDS_PER_CUE = 120  # a script has fewer
_WORDS_PER_SLUGLINE = 1500
_SNIPPET = 400  # words, in which no name need come twice
_THEATRE = re.compile(r"[\[(_]*(?:Enter [A-Z]|Exeunt|Exit\b|CURTAIN)")


class Form(NamedTuple):
    kind: Kind
    printed: bool  # its cues are those of a printed play or a transcript, not a typed script's


def detect(text: str) -> Form:
    """Weigh two readings of a sample: with cues as a printer sets them, and as a typist does."""
    sample = middle(text)
    lines, words = split_lines(sample), len(sample.split())
    shots = sum(is_slugline(line.text) or line.text in ("FADE IN:", "CUT TO:") for line in lines)
    filmed = shots * _WORDS_PER_SLUGLINE > words
    staged = not filmed and any(
        pattern.match(line.text) for line in lines for pattern in (ACT, NUMBERED_SCENE, _THEATRE)
    )
    layout = measure_layout(lines, [cue_name(line) for line in lines])
    typed = _are_cues(layout.speakers, words, fewest=1 if layout.indents_cues else 2)
    cues = find_cues(lines)
    printed = _are_cues(cues.speakers, words, fewest=1) and (staged or _sure(cues, lines) >= 2)

    mostly_run_in = cues.run_in and cues.speakers.total() > layout.speakers.total()
    if printed and mostly_run_in and (cues.colons or not (filmed and typed)):
        transcript = filmed or (cues.colons and not staged)
        return Form(Kind.SCREENPLAY if transcript else Kind.PLAY, printed=True)
    stopped = sum(cue.stopped for cue in cues.at.values()) > len(cues.at) / 2
    in_columns = typed and layout.indents_cues and (layout.indents_speech or not staged)
    if printed and (stopped or staged) and not (filmed or in_columns):
        return Form(Kind.PLAY, printed=True)
    if typed or filmed:
        return Form(Kind.PLAY if staged else Kind.SCREENPLAY, printed=False)
    return Form(Kind.PROSE, printed=False)


def _sure(cues: Cues, lines: list[Line]) -> int:
    """How many cues could not be titles or one-word sentences, which seldom come again."""
    return sum(
        cues.speakers[cue.name] > 1
        or (_hangs_over_text(lines, index) if cue.alone else cue.capitals or cue.colon)
        for index, cue in cues.at.items()
    )


def _hangs_over_text(lines: list[Line], index: int) -> bool:
    return index + 1 < len(lines) and not lines[index + 1].spaced


def _are_cues(names: Counter[str], words: int, fewest: int) -> bool:
    """Whether names come as often, and come again, as only cues do."""
    if words < _SNIPPET:
        return names.total() >= fewest and names.total() * _WORDS_PER_CUE / 2 >= words
    return sum(count for count in names.values() if count > 1) * _WORDS_PER_CUE >= words
