"""Screenplays as plain text, however they are indented."""

import re
from collections.abc import Iterator
from functools import cached_property

from narrviz.model.document import Block, Role
from narrviz.readers.blocks import Line, ends_sentence, overlay, speech, split_lines
from narrviz.readers.conventions import (
    ACT,
    LONGEST_LABEL,
    NUMBERED_SCENE,
    SCENE_NUMBER,
    TIME_OF_DAY,
    bare_cue,
    in_capitals,
    is_slugline,
    is_transition,
)
from narrviz.readers.layout import STEP, cue_name, is_camera_direction, is_shot, measure_layout
from narrviz.readers.matter import script_matter

_PLACE_AND_TIME = re.compile(rf"([^a-z]+)\s[-–—]+ ?{TIME_OF_DAY}\.?(?:\s+{SCENE_NUMBER})?")
_MARGIN_NUMBER = re.compile(rf"{SCENE_NUMBER}\s{{2,}}")
_NARRATION = re.compile(
    r"((?:(He|She|They)|[A-Z][\w.]*(?: [A-Z]\w*)?)) (?!was\b|were\b|\w+ed\b)[a-z]"
)
_TOLD = re.compile(r"(?:He|She|They|We) |\w+(?:s|ing)\b(?<!Yes)(?<!This)(?<!thing) ")
_PERSONAL = re.compile(r"\b(?:I|[Yy]our?|[Mm][ey])\b|\?")
_EXTENSION = re.compile(r"(?i)\((?:V\.?[O0]|O\.?[SC]\b|CONT)")
_LONG_HEADING = 45
_FEWEST_SPEECHES_TO_MEASURE = 8
_SPEECHES_IN_A_LONG_SCENE = 30


def screenplay_blocks(text: str) -> list[Block]:
    blocks = list(_Screenplay(text).blocks())
    return _with_place_headings(text, overlay(text, blocks, script_matter(text, blocks)))


class _Screenplay:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = [_past_margin_number(line) for line in split_lines(text)]
        self.names = [cue_name(line) for line in self.lines]
        self.layout = measure_layout(self.lines, self.names)
        self.filmed = any(is_slugline(line.text) for line in self.lines)
        self.roles = [self._own_role(index) for index in range(len(self.lines))]

    def blocks(self) -> Iterator[Block]:
        index = 0
        while index < len(self.lines):
            line, role = self.lines[index], self.roles[index]
            if role is Role.CUE:
                after = self._end_of_speech(index + 1)
                yield self._cue(index)
                yield from speech(self.text, line.end, self.lines[after - 1].end)
            else:
                after = index + 1 + self._wraps(index) if role else self._end_of_action(index + 1)
                end = self.lines[after - 1].end
                doubtful = not role and after == index + 1 and self._names_a_speaker(index)
                level = int(role is Role.DIVISION)
                yield Block(line.start, end, role or Role.ACTION, level, doubtful=doubtful)
            index = after

    def _own_role(self, index: int) -> Role | None:
        """What a line is whatever came before it; None for a line of action or dialogue."""
        line = self.lines[index]
        if is_slugline(line.text):
            return Role.HEADING
        if line.text[0].islower() or len(line.text) > LONGEST_LABEL:
            return None
        if is_transition(line.text):
            return Role.TRANSITION
        if line.spaced and ACT.match(line.text) and len(line.text) < 40:
            return Role.DIVISION
        if line.spaced and NUMBERED_SCENE.match(line.text) and not self.filmed:
            return Role.HEADING
        if line.spaced and (place := _PLACE_AND_TIME.fullmatch(line.text)):
            return None if is_shot(place[1]) else Role.HEADING
        return Role.CUE if self.names[index] and self._is_cue(index) else None

    def _is_cue(self, index: int) -> bool:
        """Whether a line that could be a name is placed, and followed, as cues are here."""
        if index + 1 == len(self.lines):
            return False
        layout, name = self.layout, self.names[index]
        line, below = self.lines[index : index + 2]
        if is_slugline(below.text) or (below.spaced and is_transition(below.text)):
            return False
        if _EXTENSION.search(line.text) and not is_camera_direction(name):
            return True
        known = self._names_a_speaker(index)
        stepped = line.indent - below.indent >= STEP
        if is_camera_direction(name) and not (known and layout.indents_speech):
            return False
        if not in_capitals(bare_cue(line.text)):
            return (
                line.spaced
                and stepped
                and abs(line.indent - layout.cue) <= STEP
                and not below.spaced
            )
        if known:
            return self._is_known_cue(line, below)
        aside = line.text[-1] == ")" or below.text[0] == "("
        if below.spaced and not (layout.double_spaced or (aside and stepped)):
            return False
        if layout.indents_cues and not (stepped or (aside and self._is_centred(line))):
            return False
        if layout.indents_speech:
            return below.indent - layout.action >= STEP and self._is_name(index)
        if not (layout.indents_cues or line.spaced):
            return False
        return (aside or self._is_name(index)) and not self._too_wide(below)

    def _is_known_cue(self, line: Line, below: Line) -> bool:
        """A speaker's name is a cue even out of place, unless it opens a shot of them."""
        layout = self.layout
        if layout.indents_cues and self._is_centred(line):
            return not (below.spaced and self._too_wide(below))
        if not layout.indents_cues and (layout.double_spaced or not below.spaced):
            return True
        if line.indent - below.indent >= STEP and not below.spaced:
            return True
        if (
            not line.spaced
            or self._too_wide(below)
            or below.text[0].islower()
            or below.text.isupper()
        ):
            return False
        if layout.indents_speech:
            return not below.spaced or below.indent - layout.action >= STEP
        return not (below.spaced and _TOLD.match(below.text))

    def _is_centred(self, line: Line) -> bool:
        return 2 * line.indent > self.layout.cue + self.layout.speech

    def _is_name(self, index: int) -> bool:
        """Whether a line in capitals that comes only once is a cue, rather than a shout or shot."""
        name, below = self.names[index], self.lines[index + 1]
        if name[-1] == "." and not re.search(r"\b\w{1,3}\.$", name):
            return False
        if self.layout.indents_speech:
            return True
        runs_on = below.text[0].islower() or (below.text.isupper() and len(name) > 20)
        return len(name.split()) <= 4 and not runs_on and self.lines[index].text[-1] != ":"

    def _too_wide(self, line: Line) -> bool:
        measured = self.layout.speakers.total() >= _FEWEST_SPEECHES_TO_MEASURE
        return measured and self.layout.width < 55 and len(line.text) > self.layout.width + 5

    def _names_a_speaker(self, index: int) -> bool:
        return self.layout.speakers[self.names[index]] > 1

    def _cue(self, index: int) -> Block:
        line, below = self.lines[index : index + 2]
        placed = self.layout.indents_speech or line.indent - below.indent >= STEP
        measured = self.layout.speakers.total() >= _FEWEST_SPEECHES_TO_MEASURE
        sure = self._names_a_speaker(index) or (placed and not below.spaced) or not measured
        return Block(line.start, line.end, Role.CUE, doubtful=not sure)

    def _wraps(self, index: int) -> bool:
        """Whether a line is a long heading that ends on the next."""
        line, *below = self.lines[index : index + 3]
        if (
            self.roles[index] is not Role.HEADING
            or len(below) < 2
            or len(line.text) < _LONG_HEADING
        ):
            return False
        rest, after = below
        return (
            not rest.spaced and after.spaced and rest.text.isupper() and not is_slugline(rest.text)
        )

    def _end_of_action(self, index: int) -> int:
        while index < len(self.lines) and not (self.roles[index] or self.lines[index].spaced):
            index += 1
        return index

    def _end_of_speech(self, first: int) -> int:
        """The index after the last line of the speech that starts at `first`."""
        indent = None  # of the words spoken so far
        in_brackets = False
        for index in range(first, len(self.lines)):
            line = self.lines[index]
            if index > first and not self._continues(index, indent, in_brackets):
                return index
            if in_brackets or line.text[0] == "(":
                in_brackets = ")" not in line.text
                if in_brackets or line.text[-1] == ")":
                    continue
            indent = line.indent if indent is None else min(indent, line.indent)
        return len(self.lines)

    def _continues(self, index: int, indent: int | None, in_brackets: bool) -> bool:
        above, line = self.lines[index - 1 : index + 1]
        role = self.roles[index]
        shouted = indent == line.indent and not line.spaced and self.layout.indents_cues
        if role and not (shouted and role is not Role.HEADING and self.layout.indents_speech):
            return False
        if indent is None:
            return not line.spaced or not self._too_wide(line)
        if line.spaced:
            if line.text[0] == "[" or self._too_wide(line):
                return False
            if self.layout.indents_speech and line.indent - self.layout.action >= STEP:
                return abs(line.indent - indent) <= 1 or line.text[0] == "("
            aside = line.text[0] == "(" and line.indent - indent >= STEP
            return aside or (line.text[0].islower() and not ends_sentence(above.text))
        if in_brackets or line.text[0] == "(" or (above.text[0], above.text[-1]) == ("(", ")"):
            return True
        if indent - line.indent >= STEP and self.layout.indents_speech:
            return 2 * line.indent > indent + self.layout.action
        return self.layout.indents_speech or not self._opens_action(index)

    def _opens_action(self, index: int) -> bool:
        """Whether action follows dialogue here with neither a blank line nor a change of indent."""
        above, line = self.lines[index - 1 : index + 1]
        if not ends_sentence(above.text) or line.text[0].islower():
            return False
        if self._too_wide(line):
            return True
        subject = self.runs_together and _NARRATION.match(line.text)
        if not subject or _PERSONAL.search(line.text):
            return False
        wrapped = len(above.text) + len(line.text.split()[0]) >= self.layout.width - 2
        return not wrapped and (subject[1].upper() in self.layout.speakers or bool(subject[2]))

    @cached_property
    def runs_together(self) -> bool:
        """Whether speeches here often run into lines too wide to be anything but action."""
        count, speaking = 0, False
        for line, role in zip(self.lines, self.roles, strict=True):
            count += speaking and not line.spaced and self._too_wide(line)
            speaking = role is Role.CUE or (
                speaking and not line.spaced and not self._too_wide(line)
            )
        return 10 * count >= self.layout.speakers.total()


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
