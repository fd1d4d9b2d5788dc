"""A screenplay's lines as headings, cues, speeches, transitions and action."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from narrviz.model.document import Block, Role
from narrviz.readers.blocks import Line, overlay, speech, split_lines
from narrviz.readers.conventions import (
    ACT,
    LONGEST_LABEL,
    NUMBERED_SCENE,
    SCENE_NUMBER,
    TIME_OF_DAY,
    is_slugline,
    is_transition,
)
from narrviz.readers.plain.matter import script_matter
from narrviz.readers.plain.screenplay.cues import is_cue, is_doubtful
from narrviz.readers.plain.screenplay.layout import (
    Layout,
    cue_name,
    is_camera_direction,
    is_shot,
    measure_layout,
)
from narrviz.readers.plain.screenplay.speeches import Speeches

_PLACE_AND_TIME = re.compile(rf"([^a-z]+)\s[-–—]+ ?{TIME_OF_DAY}\.?(?:\s+{SCENE_NUMBER})?")
_MARGIN_NUMBER = re.compile(rf"{SCENE_NUMBER}\s{{2,}}")
_LONG_HEADING = 45  # characters
_SPEECHES_IN_A_LONG_SCENE = 30


def screenplay_blocks(text: str) -> list[Block]:
    blocks = list(_blocks(text))
    return _with_place_headings(text, overlay(text, blocks, script_matter(text, blocks)))


def _blocks(text: str) -> Iterator[Block]:
    lines = [_past_margin_number(line) for line in split_lines(text)]
    names = [cue_name(line) for line in lines]
    layout = measure_layout(lines, names)
    roles = _own_roles(lines, names, layout)
    speeches = Speeches(lines, roles, layout)
    index = 0
    while index < len(lines):
        line, name, role, after = lines[index], names[index], roles[index], index + 1
        if role is Role.CUE:
            doubtful = is_doubtful(name, line, lines[after], layout)
            after = speeches.end(after)
            yield Block(line.start, line.end, role, doubtful=doubtful)
            yield from speech(text, line.end, lines[after - 1].end)
        elif role:
            if role is Role.HEADING and _wraps(*lines[index : index + 3]):
                after += 1
            level = 1 if role is Role.DIVISION else 0
            yield Block(line.start, lines[after - 1].end, role, level)
        else:
            while after < len(lines) and not (roles[after] or lines[after].spaced):
                after += 1
            doubtful = after == index + 1 and layout.knows(name)
            yield Block(line.start, lines[after - 1].end, Role.ACTION, doubtful=doubtful)
        index = after


def _own_roles(lines: list[Line], names: list[str], layout: Layout) -> list[Role | None]:
    """What each line is whatever came before it; None for a line of action or dialogue."""
    filmed = any(is_slugline(line.text) for line in lines)
    roles = [_structure(line, filmed) for line in lines]
    repeats = Counter(names)
    for index, (line, below) in enumerate(pairwise(lines)):
        name = names[index]
        if name and not roles[index] and is_cue(name, line, below, layout, repeats[name] > 1):
            roles[index] = Role.CUE
    return roles


def _structure(line: Line, filmed: bool) -> Role | None:
    if is_slugline(line.text):
        return Role.HEADING
    if is_transition(line.text):
        return Role.TRANSITION
    if not line.spaced or len(line.text) > LONGEST_LABEL:
        return None
    if ACT.match(line.text) and len(line.text) < _LONG_HEADING:
        return Role.DIVISION
    place = _PLACE_AND_TIME.fullmatch(line.text)
    if (place and not is_shot(place[1])) or (not filmed and NUMBERED_SCENE.match(line.text)):
        return Role.HEADING
    return None


def _wraps(heading: Line, *below: Line) -> bool:
    """Whether a heading ends on the line below it."""
    if len(heading.text) < _LONG_HEADING or [line.spaced for line in below] != [False, True]:
        return False
    return below[0].text.isupper() and not is_slugline(below[0].text)


def _past_margin_number(line: Line) -> Line:
    """The line with the indent of its words, where a scene's number stands before them."""
    number = _MARGIN_NUMBER.match(line.text)
    return line._replace(indent=line.indent + len(number[0].expandtabs())) if number else line


def _with_place_headings(text: str, blocks: list[Block]) -> list[Block]:
    """In a script that mostly does without INT. and EXT., a line in capitals opens a scene."""
    headings = sum(block.role is Role.HEADING for block in blocks)
    if sum(block.role is Role.CUE for block in blocks) < _SPEECHES_IN_A_LONG_SCENE * (headings + 2):
        return blocks

    def is_place(block: Block) -> bool:
        words = text[block.start : block.end]
        shaped = words.isupper() and len(words) < 50 and words[0].isalnum() and words[-1].isalnum()
        return block.role is Role.ACTION and shaped and not is_camera_direction(words)

    return [
        b._replace(role=Role.HEADING, doubtful=True) if is_place(b) and not b.doubtful else b
        for b in blocks
    ]
