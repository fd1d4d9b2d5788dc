"""Screenplays as plain text, however they are indented."""

import re
from collections.abc import Iterator

from narrviz.model.document import Block, Role
from narrviz.readers.blocks import Line, blanked, ends_sentence, overlay, speech, split_lines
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
from narrviz.readers.furniture import find_furniture
from narrviz.readers.layout import STEP, cue_name, is_camera_direction, measure_layout
from narrviz.readers.matter import script_matter

_PLACE_AND_TIME = re.compile(rf"[^a-z]+\s[-–—]+ ?{TIME_OF_DAY}\.?(?:\s+{SCENE_NUMBER})?")
_MARGIN_NUMBER = re.compile(rf"{SCENE_NUMBER}\s{{2,}}")
_NARRATION = re.compile(r"((?:[A-Z][\w.']* ){1,2})(?:\w+ly )?[a-z]+s\b(?<! is)(?<! was)(?<! has)")
_PERSONAL = re.compile(r"\b(?:I|[Yy]our?|[Mm][ey])\b|\?")
_FEWEST_SPEECHES_TO_MEASURE = 8
_SPEECHES_IN_A_LONG_SCENE = 40


def screenplay_blocks(text: str) -> list[Block]:
    furniture = find_furniture(text)
    bare = blanked(text, furniture)
    blocks = list(_Screenplay(bare).blocks())
    blocks = overlay(text, blocks, script_matter(bare, blocks))
    return overlay(text, _with_place_headings(bare, blocks), furniture)


class _Screenplay:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = [_past_margin_number(line) for line in split_lines(text)]
        self.names = [cue_name(line) for line in self.lines]
        self.layout = measure_layout(self.lines, self.names)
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
                after = index + 1 if role else self._end_of_action(index + 1)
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
        if line.spaced and (
            NUMBERED_SCENE.match(line.text) or _PLACE_AND_TIME.fullmatch(line.text)
        ):
            return Role.HEADING
        return Role.CUE if self.names[index] and self._is_cue(index) else None

    def _is_cue(self, index: int) -> bool:
        if index + 1 == len(self.lines):
            return False
        layout, name = self.layout, self.names[index]
        line, below = self.lines[index : index + 2]
        if is_slugline(below.text) or (below.spaced and is_transition(below.text)):
            return False
        extended = line.text[-1] == ")" or below.text[0] == "("
        known = layout.speakers[name] > 1
        if is_camera_direction(name) and not (known and layout.indents_speech):
            return False
        if below.spaced and not (layout.double_spaced or known or extended):
            return False
        stepped = line.indent - below.indent >= STEP
        capitals = in_capitals(bare_cue(line.text))
        if not capitals and not (line.spaced and stepped and abs(line.indent - layout.cue) <= STEP):
            return False
        if layout.indents_cues and not stepped:
            in_place = 2 * line.indent > layout.cue + layout.speech
            if not (in_place and (known or extended)) and not (known and self._hangs(index)):
                return False
        if layout.indents_speech:
            under_action = below.indent - layout.action < STEP
            fits = not below.spaced and not self._too_wide(below)
            return (not under_action or (known and fits)) and (known or self._is_name(index))
        if not (layout.indents_cues or line.spaced or known):
            return False
        if below.spaced and not layout.double_spaced and self._too_wide(below):
            return False
        return known or extended or (self._is_name(index) and not self._too_wide(below))

    def _hangs(self, index: int) -> bool:
        """Whether a line stands apart from what is above it, and right on top of what is below."""
        return self.lines[index].spaced and not self.lines[index + 1].spaced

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
        line = self.lines[index]
        columns = [bare_cue(column) for column in re.split(r"\s{4,}", line.text)]
        side_by_side = len(columns) == 2 and all(c in self.layout.speakers for c in columns)
        doubtful = not (
            side_by_side
            or self._names_a_speaker(index)
            or (self.layout.indents_speech and not self.lines[index + 1].spaced)
            or self.layout.speakers.total() < _FEWEST_SPEECHES_TO_MEASURE
        )
        return Block(line.start, line.end, Role.CUE, doubtful=doubtful)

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
            return line.text[0].islower() and not ends_sentence(above.text)
        if in_brackets or line.text[0] == "(":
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
        subject = _NARRATION.match(line.text)
        fitted_above = len(above.text) + len(line.text.split()[0]) < self.layout.width - 2
        return bool(
            subject
            and fitted_above
            and subject[1].strip().upper() in self.layout.speakers
            and not _PERSONAL.search(line.text)
        )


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
