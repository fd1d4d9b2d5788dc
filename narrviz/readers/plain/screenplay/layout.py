"""How one screenplay is laid out, learnt from its own plainest speeches."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from narrviz.readers.blocks import Line
from narrviz.readers.conventions import (
    ACT,
    LONGEST_LABEL,
    NUMBERED_SCENE,
    bare_cue,
    in_capitals,
    is_slugline,
    is_transition,
)

STEP = 3  # columns: a smaller change of indent means nothing
_LONGEST_NAME = 40
_WIDEST_SPEECH = 55
_FEWEST_SPEECHES = 8  # to measure from
_NAME = re.compile(r"(?!.*(?:--|\.\.|[!?…)]))[^\W_].*[^,;–—-]|[^\W\d_]|[\"'].{1,20}[\"']")
_NUMERAL = re.compile(r"[IVX]+\.|[IVX]{2,}|I")
_SHOT = re.compile(
    r"\b(?:ANGLES?|CLOSE(?:R|-?UP| ON)|TIGHT ON|POV|P\.O\.V|SHOTS?|INSERT|INTERCUT|MONTAGE|REVERSE"
    r"|ESTABLISHING|TRACKING|[MCL]\.(?:[CL]\.)?[SU]\b)\b|^(?:ON|WIDER?|CLOSE|TIGHT|PAN|TRACK)\b"
)
_CAPTION = re.compile(
    r"\b(?:FLASHBACK|LATER|TITLES?|SUPER(?:IMPOSE)?|CREDITS|CONTINUOUS|SEQUENCE|CHAPTER|CUT|FADE"
    r"|BLACK$)\b|^(?:BACK|IN|AT|WITH|INSIDE|OUTSIDE|OVER|END|WE|SAME|SILENCE|BEAT)\b| [-–] "
)


class Layout(NamedTuple):
    action: int  # the usual indents
    speech: int
    cue: int
    width: int  # that nearly all lines of dialogue stay within
    double_spaced: bool  # a blank line parts a cue from its speech
    speakers: Counter[str]

    @property
    def indents_cues(self) -> bool:
        return self.cue - self.speech >= STEP or self.cue - self.action >= 2 * STEP

    @property
    def indents_speech(self) -> bool:
        return self.speech - self.action >= STEP

    @property
    def is_measured(self) -> bool:
        return self.speakers.total() >= _FEWEST_SPEECHES

    def knows(self, name: str) -> bool:
        return self.speakers[name] > 1

    def is_centred(self, line: Line) -> bool:
        """Whether a line stands nearer to where cues do than to where dialogue does."""
        return 2 * line.indent > self.cue + self.speech

    def is_in_from_action(self, line: Line) -> bool:
        return line.indent - self.action >= STEP

    def is_too_wide(self, line: Line) -> bool:
        """For dialogue, in a script that keeps its dialogue narrow."""
        return self.is_measured and self.width < _WIDEST_SPEECH and len(line.text) > self.width + 5


class _Pair(NamedTuple):
    name: str
    cue: Line
    below: Line


def cue_name(line: Line) -> str:
    """Whom a line would name if it were a cue, in capitals; nothing if it cannot be one."""
    if len(line.text) > LONGEST_LABEL or line.text[0] in "([" or line.text[0].islower():
        return ""
    numbered = line.text.split()[0] == line.text.split()[-1] and line.text[0].isdigit()
    name = "" if numbered or len(line.text) >= 80 else bare_cue(line.text).removesuffix(":")
    shaped = in_capitals(name) or (name[-1:].isalnum() and _could_be_name(name))
    if not shaped or len(name) > _LONGEST_NAME or not _NAME.fullmatch(name):
        return ""
    marks_structure = (
        is_slugline(line.text)
        or ACT.match(name)
        or NUMBERED_SCENE.match(name)
        or _NUMERAL.fullmatch(name)
    )
    return "" if marks_structure or is_transition(line.text) else name.upper()


def _could_be_name(words: str) -> bool:
    """In title case, or short and in a script that has no capitals."""
    return words.istitle() or (
        words.lower() == words.upper() and len(words) < 15 and words[0].isalpha()
    )


def steps_out(line: Line, below: Line) -> bool:
    return line.indent - below.indent >= STEP


def is_shot(words: str) -> bool:
    return bool(_SHOT.search(words))


def is_camera_direction(name: str) -> bool:
    return is_shot(name) or bool(_CAPTION.search(name))


def _flush_cues(pairs: list[_Pair]) -> list[_Pair]:
    """With no indent to show them, cues are in capitals, or else names that keep coming back."""
    capitals = [pair for pair in pairs if in_capitals(bare_cue(pair.cue.text))]
    hanging = [pair for pair in pairs if pair.cue.spaced and not pair.below.spaced]
    counts = Counter(pair.name for pair in hanging)
    recurring = [pair for pair in hanging if counts[pair.name] > 1]
    return capitals if 2 * len(capitals) >= len(recurring) else recurring


def measure_layout(lines: list[Line], names: list[str]) -> Layout:
    """`names` holds each line's `cue_name`."""
    pairs = [
        _Pair(name, cue, below)
        for name, (cue, below) in zip(names, pairwise(lines), strict=False)
        if name and not below.text.isupper() and not is_camera_direction(name)
    ]
    stepped = [pair for pair in pairs if steps_out(pair.cue, pair.below)]
    indented = 3 * len(stepped) > len(pairs)
    pairs = stepped if indented else _flush_cues(pairs)
    tight = [pair for pair in pairs if not pair.below.spaced]
    recurring = 3 * len({name for name, _, _ in pairs}) <= 2 * len(pairs)
    under_cue = indented and all(below.indent for _, _, below in pairs[:3])
    double_spaced = 4 * len(tight) < len(pairs) and (recurring or (under_cue and len(pairs) > 1))
    if not double_spaced:
        pairs = tight
    spoken = [below for _, _, below in pairs if below.text[0] != "("]
    action = [b.indent for a, b in pairwise(lines) if is_slugline(a.text) and not b.text.isupper()]
    widths = sorted(len(line.text) for line in spoken) or [0]
    width = widths[len(widths) * 19 // 20]
    action += [line.indent for line in lines if len(line.text) > width + 10]
    return Layout(
        action=median_low(action or [min((line.indent for line in lines), default=0)]),
        speech=median_low([line.indent for line in spoken] or [0]),
        cue=median_low([cue.indent for _, cue, _ in pairs] or [0]),
        width=width,
        double_spaced=double_spaced,
        speakers=Counter(name for name, _, _ in pairs),
    )
