"""Cues in plays and transcripts: `Ber.` over its speech, `Algernon.  Did you`, `Rachel: Hi`."""

import re
from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from narrviz.readers.blocks import Line, ends_sentence
from narrviz.readers.conventions import (
    ACT,
    CAST_TITLE,
    HONORIFICS,
    LONGEST_CAST,
    in_capitals,
    is_slugline,
)

_HONORIFIC = rf"(?i:{'|'.join(sorted(HONORIFICS))}|[A-Z]|\d)\. ?(?=[^\W\d_])"
_WORD = rf"(?:{_HONORIFIC})?(?:[^\W_]|#)[\w'\u0300-\u036f-]{{0,24}}+"
_JOINT = r"\.?(?: and | AND | ?[&/] ?)|, "
_CUE = re.compile(
    rf"[_*]{{0,2}}(?P<name>{_WORD}(?:(?:{_JOINT}| ){_WORD}){{0,6}})"
    r"(?P<stop>[_*]{0,2} ?[.:][_*]{0,2}(?: ?(?:--|[–—])|(?=[\s\[(]|$))"
    r"|[_*]{0,2}(?=$|,? ? ?_?[\[(]|(?P<tabbed>\t|  )))"
)
_ASIDE = re.compile(r",? ? ?_?[\[(][^\])]{0,200}[\])]_?(?P<stop>[.:]?)")
_WITH_MANNER = re.compile(r"(?P<name>[^\W\d_][^a-z,.]{2,30}),(?= _?[a-zà-ÿ].{0,80}\._?$)")
_LINKS = frozenset({"and", "of", "the", "de", "von", "van", "la", "le", "du", "in", "on", "with"})
_NEARLY_ALL = 0.9
_NOT_NAMES = re.compile(
    r"(?i)(?:act|scene|(?:re-)?enter|exit|exeunt|chapter|written|transcribed"
    r"|cut to|fade|dissolve)\b"
    r"|(?:\d+|[ivx]+|(?:the )?end|curtain|contents|note|time|place|setting|title|author|song|music"
    r"|flourish|from|to|cc|date|subject|yes|no|oh|ah|well|nothing|silence|pause|never|dear \w+)$"
)


class Style(NamedTuple):
    capitals: bool
    alone: bool
    colon: bool


class Cue(NamedTuple):
    name: str  # in capitals
    length: int  # of the part of its line that it takes up
    capitals: bool
    alone: bool  # on its line
    colon: bool
    stopped: bool  # by a full stop or a colon

    @property
    def style(self) -> Style:
        return Style(self.capitals, self.alone, self.colon)


class Cues(NamedTuple):
    at: dict[int, Cue]  # by the index of the line
    speakers: Counter[str]
    run_in: bool  # most share a line with their speech
    colons: bool  # most end in one


def find_cues(lines: list[Line]) -> Cues:
    """The lines that open with a name, in the style in which this text's recurring names do."""
    found = {index: cue for index, line in enumerate(lines) if (cue := _possible_cue(line.text))}
    counts = Counter(cue.name for cue in found.values())
    usual = {index: cue for index, cue in found.items() if counts[cue.name] > 1} or found
    if not usual:
        return Cues({}, Counter(), run_in=False, colons=False)
    [(style, _)] = Counter(cue.style for cue in usual.values()).most_common(1)
    usual = {index: cue for index, cue in usual.items() if cue.style == style}
    habits = _Habits(
        style,
        spaced=sum(lines[index].spaced for index in usual) >= _NEARLY_ALL * len(usual),
        speakers=Counter(cue.name for cue in usual.values()),
        listed=_listed_words(lines),
    )
    at: dict[int, Cue] = {}
    for index, cue in found.items():
        called_out = index - 1 in at and at[index - 1].alone and cue.style != style
        if habits.allow(cue, lines[index], above=lines[index - 1]) and not called_out:
            at[index] = cue
    return Cues(
        at,
        Counter(cue.name for cue in at.values()),
        run_in=sum(cue.alone for cue in at.values()) < len(at) / 2,
        colons=sum(cue.colon for cue in at.values()) > len(at) / 2,
    )


class _Habits(NamedTuple):
    """How a text writes the cues of its recurring speakers."""

    style: Style
    spaced: bool  # by a blank line above
    speakers: Counter[str]
    listed: set[str]  # words of the cast list

    def allow(self, cue: Cue, line: Line, above: Line) -> bool:
        """Whether a line is a cue. The better known its name, the further it may stray."""
        usual, known = self.style, self.speakers[cue.name] > 1
        if usual.colon and cue.colon:
            opens = line.spaced or known or ends_sentence(above.text)
            return opens and (usual.alone or known or not cue.alone)
        if self.spaced and not line.spaced:
            return known and cue.style == usual and usual.alone and usual.capitals
        if cue.stopped and not cue.colon and self.listed.issuperset(cue.name.split()):
            return line.spaced or cue.style == usual
        if usual.colon or (cue.colon and not (known and cue.capitals)):
            return False
        if usual.capitals:
            return cue.capitals and (known or cue.stopped or cue.alone or not usual.alone)
        if known:
            return cue.stopped or not usual.alone or line.spaced
        return cue.stopped and cue.alone == usual.alone and (self.spaced or not usual.alone)


def _listed_words(lines: list[Line]) -> set[str]:
    """The words of the names under a cast list's title, and the ways to shorten them."""
    title = next((i for i, line in enumerate(lines) if CAST_TITLE.fullmatch(line.text)), len(lines))
    entries = takewhile(lambda line: not ACT.match(line.text), lines[title + 1 :][:LONGEST_CAST])
    names = (line.text[:40].partition(",")[0].rstrip(".").split() for line in entries)
    words = {word.upper() for name in names if len(name) <= 3 for word in name if word[0].isupper()}
    return {word[:length] for word in words for length in range(3, len(word) + 1)}


def _possible_cue(line: str) -> Cue | None:
    if line[0].islower() or is_slugline(line):
        return None
    if (manner := _WITH_MANNER.match(line)) and manner["name"].isupper():  # ÉLISE, à part.
        return Cue(
            manner["name"], manner.end(), capitals=True, alone=True, colon=False, stopped=False
        )
    match = _CUE.match(line)
    name = match["name"].strip("_") if match else ""
    if not match or _NOT_NAMES.match(name) or name.split()[-1].lower() in HONORIFICS:
        return None
    if match["tabbed"] and not in_capitals(name):
        return None
    aside = _ASIDE.match(line, match.end())
    stop = match["stop"] + (aside["stop"] if aside else "")
    colon = ":" in stop
    lower = [word for word in name.split() if word[0].islower() and word not in _LINKS]
    if len(lower) > (1 if colon else 0) or name.split()[-1] in _LINKS:
        return None
    end = aside.end() if aside and aside["stop"] == ":" else match.end()
    alone = end == len(line) or (not colon and aside is not None and aside.end() == len(line))
    titled = alone and bool(re.match(r"[A-Z]{4,} (?i:of) ", name))  # DUKE of Venice
    capitals = titled or (in_capitals(name) and len(name) > 1)
    return Cue(name.upper(), end, capitals, alone, colon, stopped=colon or "." in stop)
