"""A play's lines as acts, headings, cues, speeches and directions."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from narrviz.model.document import Block, Role
from narrviz.readers.blocks import (
    ROUND_OR_SQUARE,
    SQUARE,
    Line,
    ends_sentence,
    omitted,
    overlay,
    speech,
    split_lines,
    trimmed,
)
from narrviz.readers.conventions import (
    ACT,
    CAST_TITLE,
    LONGEST_CAST,
    LONGEST_LABEL,
    NUMBERED_SCENE,
    is_slugline,
    is_transition,
)
from narrviz.readers.plain.matter import FRONT_MATTER, closing_matter, script_matter
from narrviz.readers.plain.play.cues import Cue, Cues, find_cues

_END_OF_CAST = re.compile(r"(?i)[\[*]|_?(?:the )?(?:scenes?|time|place|setting|action)\b")
_FRAME = re.compile(r"(?:THE )?(?i:(induction)|(prologue)|epilogue)\.?")
_SCENE = re.compile(r"[\[(]\s*(?i:scene)\s*[:;,.–—-]|_?(?:SCENE|Scene)_?(?:\s*[:.–—-]|$)")
_MOVEMENT = re.compile(
    r"(?:[^.]{1,40}\. +){0,2}_?(?:Re-?e|E)nter,? (?:[A-Z]|(?:an?|the|two|three|to|from|with) )"
    r"|_?(?:Exeunt\b|Exit(?:\.|$| [A-Z]))"
)
_TRAILING_EXIT = r"(?:(?<=[.!?] )|(?<=  ))(?:Exit|Exeunt)\b.{0,60}(?m:$)"
_SQUARE, _ROUND_OR_SQUARE = (
    re.compile(f"{p.pattern}|{_TRAILING_EXIT}") for p in (SQUARE, ROUND_OR_SQUARE)
)
_PERSONAL = re.compile(r"\b(?:I|[Yy]our?|[Mm][ey]|[Tt]h(?:ou|ee|y))\b|[?!]")
_LONGEST_UNCUED_SPEECH = 600
_FAR_OUT = 20  # columns left of the speeches, as the margin is where they are centred


def play_blocks(text: str) -> list[Block]:
    lines = split_lines(text)
    cues = find_cues(lines)
    roles = _structure(lines)
    cast = _cast_list(lines, roles, cues)
    first = _first_line(roles, cues, cast)
    blocks = list(_Body(text, lines, roles, cues).blocks(first))
    entries = [Block(lines[i].start, lines[i].end, Role.CAST) for i in cast[1:] if i < first]
    if not first:
        return overlay(text, blocks, script_matter(text, blocks))
    front = overlay(text, [omitted(lines[0].start, lines[first - 1].end, FRONT_MATTER)], entries)
    return front + overlay(text, blocks, closing_matter(text, blocks, len(text) // 50))


def _structure(lines: list[Line]) -> dict[int, Role]:
    """The lines that open acts and scenes."""
    roles = {}
    for index, line in enumerate(lines):
        words = line.text
        if ACT.match(words) and len(words) <= LONGEST_LABEL:
            roles[index] = Role.DIVISION
        elif NUMBERED_SCENE.match(words) or _SCENE.match(words) or is_slugline(words):
            roles[index] = Role.HEADING
        elif _FRAME.fullmatch(words) and index + 1 < len(lines):
            below = lines[index + 1]  # a prologue is also someone who speaks
            if below.spaced or NUMBERED_SCENE.match(below.text):
                roles[index] = Role.DIVISION
    return roles


def _cast_list(lines: list[Line], roles: dict[int, Role], cues: Cues) -> range:
    """The lines of the cast list, its title first."""
    opening = range(min(len(lines), len(lines) // 4 + LONGEST_CAST))
    title = next((i for i in opening if CAST_TITLE.fullmatch(lines[i].text[:LONGEST_LABEL])), None)
    if title is None:
        return range(0)
    last = min(len(lines), title + LONGEST_CAST)
    act_follows = any(index in roles for index in range(title, last))
    for index in range(title + 1, last):
        cue = cues.at.get(index)
        speaks = cue and not act_follows and (not cue.alone or index + 1 not in cues.at)
        if index in roles or _END_OF_CAST.match(lines[index].text) or speaks:
            return range(title, index)
    return range(title, last)


def _first_line(roles: dict[int, Role], cues: Cues, cast: range) -> int:
    """Where the play begins: at the act or scene that holds the first exchange of speeches."""
    said = [index for index in cues.at if index >= cast.stop]
    said = [
        index for index in said if cues.colons or cues.speakers[cues.at[index].name] > 2
    ] or said
    openers = [index for index in roles if cast.stop <= index < (said[0] if said else 0)]
    if not openers:
        return cast.stop
    start = openers.pop()
    if roles[start] is Role.HEADING and openers and roles[openers[-1]] is Role.DIVISION:
        return openers[-1]
    return start


class _Body:
    def __init__(self, text: str, lines: list[Line], roles: dict[int, Role], cues: Cues) -> None:
        self.text, self.lines, self.roles, self.cues = text, lines, roles, cues
        self.name_words = {word for name in cues.speakers for word in name.split()}
        # Where directions have square brackets, round ones are part of what is said.
        squares = 2 * text.count("[") > text.count("(") and not cues.colons
        self.brackets = _SQUARE if squares else _ROUND_OR_SQUARE
        said = (lines[index + 1 : index + 2] for index, cue in cues.at.items() if cue.alone)
        self.column = median_low([line.indent for below in said for line in below] or [0])

    def blocks(self, first: int) -> Iterator[Block]:
        starts = [i for i in range(first, len(self.lines)) if i == first or self._opens_passage(i)]
        last: Role | None = None  # the last role in the open speech, if there is one
        for index, after in pairwise([*starts, len(self.lines)]):
            for block in self._passage(index, after, last):
                if block.role in (Role.DIVISION, Role.HEADING):
                    last = None
                elif block.role is Role.CUE or (last and block.role is not Role.PARENTHETICAL):
                    last = block.role
                yield block

    def _opens_passage(self, index: int) -> bool:
        above, line = self.lines[index - 1 : index + 1]
        if line.spaced or index in self.roles or index in self.cues.at:
            return True
        if index - 1 in self.roles:
            return not self._heading_runs_on(above, line)
        if _MOVEMENT.match(line.text) or (line.text[0] in "[(" and line.text[-1] in "])"):
            return above.text[-1] != ","
        return bool(_MOVEMENT.match(above.text)) and ends_sentence(above.text)

    @staticmethod
    def _heading_runs_on(heading: Line, line: Line) -> bool:
        if heading.text[0] in "[(":
            return heading.text[-1] not in "])"
        return len(heading.text) > 50 and not ends_sentence(heading.text) and line.text[0] != "["

    def _passage(self, index: int, after: int, last: Role | None) -> Iterator[Block]:
        line, end = self.lines[index], self.lines[after - 1].end
        whole = Block(line.start, end, Role.ACTION)
        if role := self.roles.get(index):
            yield from self._title(whole, role)
        elif cue := self.cues.at.get(index):
            yield from self._speech(cue, line, end)
        elif after == index + 1 and is_transition(line.text):
            yield whole._replace(role=Role.TRANSITION)
        elif last is Role.CUE:
            yield from speech(self.text, line.start, end, self.brackets)
        elif aside := ROUND_OR_SQUARE.match(self.text, line.start, end):
            if last and aside.end() < end:
                yield from speech(self.text, line.start, end, self.brackets)
            else:
                yield whole
        elif last and self._is_spoken(self.text[line.start : end], line):
            yield from speech(self.text, line.start, end, self.brackets)
        else:
            yield whole

    def _speech(self, cue: Cue, line: Line, end: int) -> Iterator[Block]:
        start = line.start + cue.length
        doubtful = self.cues.speakers[cue.name] == 1 and not (cue.capitals or cue.colon)
        yield Block(line.start, start, Role.CUE, doubtful=doubtful)
        if cue.alone:
            yield from trimmed(self.text, Block(start, end, Role.PARENTHETICAL), start, line.end)
            start = line.end
        aside_first = self.text[start : start + 4].lstrip(" ,_").startswith("(")
        yield from speech(self.text, start, end, _ROUND_OR_SQUARE if aside_first else self.brackets)

    def _title(self, whole: Block, role: Role) -> Iterator[Block]:
        """An act's title, a scene's heading, or both from one line."""
        if role is Role.HEADING:
            yield whole._replace(role=role)
            return
        words = self.text[whole.start : whole.end]
        scene = re.search(r"(?i)\bsc(?:ene|ena)\b", words)
        cut = whole.start + scene.start() if scene else whole.end
        yield from trimmed(self.text, whole._replace(role=role, level=1), whole.start, cut)
        yield from trimmed(self.text, whole._replace(role=Role.HEADING), cut, whole.end)

    def _is_spoken(self, passage: str, line: Line) -> bool:
        """Whether a passage with no cue and no brackets goes on with the last speech."""
        if _MOVEMENT.match(passage) or (passage[0] == "_" and passage.rstrip(".")[-1] == "_"):
            return False
        if not self.cues.run_in and self.column - line.indent >= _FAR_OUT:
            return False
        personal = bool(_PERSONAL.search(passage))
        if self.cues.run_in:
            return not line.spaced or (personal and len(passage) < _LONGEST_UNCUED_SPEECH)
        named = not self.name_words.isdisjoint(re.findall(r"\b[A-Z]{3,}\b", passage))
        return personal or not named
