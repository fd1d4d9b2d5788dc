"""Cues in plays and transcripts: `Ber.` over its speech, `Algernon.  Did you`, `Rachel: Hi`."""

import re
from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from narrviz.readers.blocks import Line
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
    r"(?P<stop>[_*]{0,2} ?[.:][_*]{0,2}(?: ?(?:--|[–—])|(?=[\s\[(]|$))|[_*]{0,2}(?=$|,? ?_?[\[(]))"
)
_COLON_AFTER_ASIDE = re.compile(r" ?[\[(][^\])]{0,200}[\])]:")
_LINKS = frozenset({"and", "of", "the", "de", "von", "van", "la", "le", "du", "in", "on", "with"})
_NOT_NAMES = re.compile(
    r"(?i)(?:act|scene|enter|exit|exeunt|re-enter|chapter|note|end|the end|curtain|contents|time"
    r"|place|setting|title|author|written|transcribed|song|music|flourish|cut to|fade|dissolve"
    r"|(?:\d+|[ivx]+|yes|no|oh|ah|well|nothing|silence|pause|never|good|dear \w+)$)\b"
)


class Cue(NamedTuple):
    name: str  # in capitals
    length: int  # of the part of its line that it takes up
    capitals: bool
    alone: bool  # on its line
    colon: bool
    stopped: bool  # by a full stop or a colon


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
    [(style, _)] = Counter(map(_style, usual.values())).most_common(1)
    usual = {index: cue for index, cue in usual.items() if _style(cue) == style}
    speakers = Counter(cue.name for cue in usual.values())
    spaced = 10 * sum(lines[index].spaced for index in usual) >= 9 * len(usual)
    capitals, alone, colon = style
    listed = _listed_words(lines)

    def fits(line: Line, cue: Cue) -> bool:
        known = speakers[cue.name] > 1
        if spaced and not line.spaced:
            return known and _style(cue) == style and (alone or colon) and (capitals or colon)
        if cue.stopped and not cue.colon and listed.issuperset(cue.name.split()):
            return line.spaced or _style(cue) == style
        if colon:
            return cue.colon and (not cue.alone or alone or known)
        if cue.colon and not (known and cue.capitals):
            return False
        if capitals:
            return cue.capitals and (known or cue.stopped or cue.alone or not alone)
        return (known and (cue.stopped or not alone)) or (
            cue.stopped and cue.alone == alone and (spaced or not alone)
        )

    at = {index: cue for index, cue in found.items() if fits(lines[index], cue)}
    return Cues(
        at,
        Counter(cue.name for cue in at.values()),
        run_in=2 * sum(cue.alone for cue in at.values()) < len(at),
        colons=2 * sum(cue.colon for cue in at.values()) > len(at),
    )


def _listed_words(lines: list[Line]) -> set[str]:
    """The words of the names under a cast list's title, and the ways to shorten them."""
    title = next((i for i, line in enumerate(lines) if CAST_TITLE.fullmatch(line.text)), len(lines))
    entries = takewhile(lambda line: not ACT.match(line.text), lines[title + 1 :][:LONGEST_CAST])
    names = (line.text[:40].partition(",")[0].rstrip(".").split() for line in entries)
    words = {word.upper() for name in names if len(name) <= 3 for word in name if word[0].isupper()}
    return {word[:length] for word in words for length in range(3, len(word) + 1)}


def _style(cue: Cue) -> tuple[bool, bool, bool]:
    return cue.capitals, cue.alone, cue.colon


def _possible_cue(line: str) -> Cue | None:
    match = None if line[0].islower() or is_slugline(line) else _CUE.match(line)
    if (
        not match
        or _NOT_NAMES.match(match["name"])
        or match["name"].split()[-1].lower() in HONORIFICS
    ):
        return None
    name, end = match["name"].strip("_"), match.end()
    aside = _COLON_AFTER_ASIDE.match(line, end)
    colon = ":" in match["stop"] or bool(aside)
    lower = [word for word in name.split() if word[0].islower() and word not in _LINKS]
    if len(lower) > colon or name.split()[-1] in _LINKS:
        return None
    end = aside.end() if aside else end
    alone = end == len(line) or (
        line[-1] in "])" and line[end:].lstrip(" ,")[0] in "[(" and not colon
    )
    stopped = colon or "." in match["stop"]
    return Cue(name.upper(), end, in_capitals(name) and len(name) > 1, alone, colon, stopped)
