"""What printing adds to a script: page numbers, running heads, (MORE), revision marks."""

import re
from collections import defaultdict
from itertools import pairwise

from narrviz.model.document import Block
from narrviz.readers.blocks import Line, omitted, split_lines
from narrviz.readers.conventions import (
    ACT,
    LONGEST_LABEL,
    NUMBERED_SCENE,
    SCENE_NUMBER,
    bare_cue,
    is_slugline,
)
from narrviz.readers.plain.matter import CUT_SCENES

FURNITURE = "page furniture"

_NUMBER = rf"(?:{SCENE_NUMBER}[\s*]*+)?"
_PAGE_NUMBER = re.compile(
    r"(?i:p(?:age|g)?\.? ?)?[-( ]{0,2}\d{1,3}[A-Z]?[.,]?(?:[-) ]{0,2}| \| P ?a ?g ?e)"
)
_CONTINUED = re.compile(
    rf"{_NUMBER}(?:\(\s*(?i:more|continued)\s*\)|\(?CONTINUED\)?|-MORE-)"
    rf"[\s:.]*+(?:\(\d+\)\s*+)?{_NUMBER}{_NUMBER}|\*+|[-=_]{{4,}}"
    rf"|({SCENE_NUMBER})\s+\1"
)
_CUT_SCENE = re.compile(
    rf"(?:SCENES?|{SCENE_NUMBER}|THRU|thru|AND|[\s,&*(-])*+OMIT(?:TED)?(?:{SCENE_NUMBER}|[\s.,&*)-])*+"
)
_STAR = re.compile(r"(?<=\s\s)\*+\Z|(?<=\t)\*+\Z")
_DRAFT = re.compile(r"(?i)\b(?:draft|rev(?:\.|ised|isions?))|\d\d?[/.-]\d\d?[/.-]\d\d")
_ENDS_IN_PAGE = re.compile(r"(?:\s\s|(?i:p\. ?|page )|\s(?=\w+\.$))(\d{1,3})[A-Z]?\.?$")
_DIGIT = re.compile(r"\d")
_RUNNING_HEAD_REPEATS = 3


def find_furniture(text: str) -> list[Block]:
    lines = [line for line in split_lines(text) if len(line.text) <= LONGEST_LABEL]
    heads = _running_heads(lines)
    found = []
    for index, line in enumerate(lines):
        if line.start in heads or _CONTINUED.fullmatch(line.text):
            found.append(omitted(line.start, line.end, FURNITURE))
        elif _PAGE_NUMBER.fullmatch(line.text):
            if line.spaced or not _speaks(lines[index - 1], line):
                found.append(omitted(line.start, line.end, FURNITURE))
        elif "OMIT" in line.text and _CUT_SCENE.fullmatch(line.text):
            found.append(omitted(line.start, line.end, CUT_SCENES))
        elif line.text[-1] == "*" and (star := _STAR.search(line.text)):
            found.append(omitted(line.start + star.start(), line.end, "revision marks"))
    return found


def _speaks(above: Line, number: Line) -> bool:
    """Whether a number is said, being right under a cue or a parenthetical."""
    name = bare_cue(above.text)
    return number.indent <= above.indent and (not name or (name.isupper() and name[-1].isalnum()))


def _running_heads(lines: list[Line]) -> set[int]:
    """Where lines start that recur but for their numbers, and name a draft or count the pages."""
    alike = defaultdict(list)
    for line in lines:
        if _DIGIT.search(line.text) and not _opens_scene(line.text):
            alike[" ".join(re.sub(r"\d+[A-Z]?", "", line.text).split())].append(line)
    return {
        line.start
        for group in alike.values()
        if len(group) >= _RUNNING_HEAD_REPEATS and (_names_draft(group) or _counts_pages(group))
        for line in group
    }


def _opens_scene(line: str) -> bool:
    first, *rest = line.split()
    numbered = rest[-1:] == [first]  # in both margins
    return numbered or is_slugline(line) or bool(ACT.match(line) or NUMBERED_SCENE.match(line))


def _names_draft(group: list[Line]) -> bool:
    """A date will do, unless it is said: a line that ends like a sentence needs a page number."""
    line = group[0].text
    return bool(_DRAFT.search(line)) and not re.search(r"[^\d\s][.!?]$", line)


def _counts_pages(group: list[Line]) -> bool:
    pages = [int(found[1]) for line in group if (found := _ENDS_IN_PAGE.search(line.text))]
    rising = sum(before < after for before, after in pairwise(pages))
    return rising >= 0.9 * (len(group) - 1) and len(group[0].text.split()) > 2
