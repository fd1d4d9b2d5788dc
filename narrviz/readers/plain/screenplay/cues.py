"""Whether a line that could be a name is a cue: is it placed, and followed, as cues are here?"""

import re

from narrviz.readers.blocks import Line
from narrviz.readers.conventions import bare_cue, in_capitals, is_slugline, is_transition
from narrviz.readers.plain.screenplay.layout import STEP, Layout, is_camera_direction, steps_out

_EXTENSION = re.compile(r"(?i)\((?:V\.?[O0]|O\.?[SC]\b|CONT)")
_TOLD = re.compile(r"(?:He|She|They|We) |\w+(?:s|ing)\b(?<!Yes)(?<!This)(?<!thing) ")
_MOST_WORDS = 4


def is_cue(name: str, line: Line, below: Line, layout: Layout, recurs: bool) -> bool:
    """`recurs` is whether the name stands alone on another line too, wherever that is placed."""
    if is_slugline(below.text) or (below.spaced and is_transition(below.text)):
        return False
    if is_camera_direction(name):
        if not (layout.knows(name) and layout.indents_speech):
            return False
    elif _EXTENSION.search(line.text):
        return True
    if not in_capitals(bare_cue(line.text)):
        if not layout.indents_cues:
            return layout.knows(name) and line.spaced and not below.spaced
        placed = layout.knows(name) or (line.spaced and abs(line.indent - layout.cue) <= STEP)
        return placed and steps_out(line, below) and (layout.double_spaced or not below.spaced)
    if layout.knows(name):
        return _is_speakers_cue(line, below, layout)
    return _is_strangers_cue(name, line, below, layout, recurs)


def is_doubtful(name: str, line: Line, below: Line, layout: Layout) -> bool:
    """Whether a cue has neither a known name nor its place to speak for it."""
    placed = (layout.indents_speech or steps_out(line, below)) and not below.spaced
    return layout.is_measured and not (layout.knows(name) or placed)


def _is_speakers_cue(line: Line, below: Line, layout: Layout) -> bool:
    """A speaker's name is a cue even out of place, unless it opens a shot of them."""
    if layout.indents_cues and layout.is_centred(line):
        return not (below.spaced and layout.is_too_wide(below))
    if not below.spaced and (steps_out(line, below) or not layout.indents_cues):
        return True
    if layout.double_spaced and not layout.indents_cues:
        return True
    sentence = not below.text[0].islower() and not below.text.isupper()
    if not line.spaced or not sentence or layout.is_too_wide(below):
        return False
    if not below.spaced:
        return True
    return layout.is_in_from_action(below) if layout.indents_speech else not _TOLD.match(below.text)


def _is_strangers_cue(name: str, line: Line, below: Line, layout: Layout, recurs: bool) -> bool:
    """Any other line in capitals is more likely a shout, a sound or a shot."""
    aside = line.text[-1] == ")" or below.text[0] == "("
    stepped, runs_on = steps_out(line, below), below.text[0].islower()
    if below.spaced and not (layout.double_spaced or (aside and stepped)):
        return False
    sentence = name[-1] == "." and not re.search(r"\b\w{1,3}\.$", name)
    if layout.indents_speech:
        placed = stepped or layout.cue - layout.speech < STEP or (aside and layout.is_centred(line))
        return placed and layout.is_in_from_action(below) and not sentence
    if layout.is_too_wide(below) or not (layout.indents_cues or line.spaced):
        return False
    if layout.indents_cues and not stepped and not (aside and layout.is_centred(line)):
        # Where dialogue has lost its indent, a long cue often has too.
        return line.spaced and (below.text[0] == "(" or recurs) and not runs_on
    shouted = below.text.isupper() and len(name) > 20
    wordy = len(name.split()) > _MOST_WORDS or line.text[-1] == ":"
    return aside or not (sentence or runs_on or shouted or wordy)
