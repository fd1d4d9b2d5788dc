"""Where the dialogue under a cue ends."""

import re
from itertools import pairwise

from narrviz.model.document import Role
from narrviz.readers.blocks import Line, ends_sentence, runs_on
from narrviz.readers.plain.screenplay.layout import STEP, Layout, steps_out

_NARRATION = re.compile(
    r"(?P<subject>(?P<pronoun>He|She|They)|[A-Z][\w.]*(?: [A-Z]\w*)?) (?!was\b|were\b|\w+ed\b)[a-z]"
)
_HABIT = 0.1  # of its speeches: what a script does this often, it does by design
_WRYLY = re.compile(r"\([a-z][^()]*[^.!?]\)")
_PERSONAL = re.compile(r"\b(?:I|[Yy]our?|[Mm][ey])\b|\?")


class Speeches:
    """`roles` holds what each line is in itself; None for a line of action or dialogue."""

    def __init__(self, lines: list[Line], roles: list[Role | None], layout: Layout) -> None:
        self._lines, self._roles, self._layout = lines, roles, layout
        habit = _HABIT * layout.speakers.total()
        self._run_into_action = self._count_overruns() >= habit
        self._wrap_to_margin = self._count_wraps() > habit

    def end(self, first: int) -> int:
        """The index after the last line of the speech that starts at `first`."""
        indent = None  # of the words spoken so far
        in_brackets = False
        for index in range(first, len(self._lines)):
            line = self._lines[index]
            if index > first and not self._continues(index, indent, in_brackets):
                return index
            if in_brackets or line.text[0] == "(":
                in_brackets = ")" not in line.text
                if in_brackets or line.text[-1] == ")":
                    continue
            indent = line.indent if indent is None else min(indent, line.indent)
        return len(self._lines)

    def _continues(self, index: int, indent: int | None, in_brackets: bool) -> bool:
        layout, role = self._layout, self._roles[index]
        above, line = self._lines[index - 1 : index + 1]
        shouted = layout.indents_speech and indent == line.indent and not line.spaced
        if role is Role.HEADING or (role and not shouted):
            return False
        if line.spaced:
            return self._bridges_gap(above, line, None if in_brackets else indent)
        aside = in_brackets or line.text[0] == "(" or (above.text[0], above.text[-1]) == ("(", ")")
        if indent is None or aside:
            return True
        if not layout.indents_speech:
            return not self._opens_action(above, line)
        in_column = indent - line.indent < STEP or line.indent > (indent + layout.action) / 2
        return in_column or self._wrap_to_margin or runs_on(above.text, line.text)

    def _bridges_gap(self, above: Line, line: Line, indent: int | None) -> bool:
        """Whether a speech goes on after a blank line, as it does where a page was turned."""
        layout = self._layout
        if layout.is_too_wide(line) or (line.text[0] == "[" and indent is not None):
            return False
        if layout.indents_speech and layout.is_in_from_action(line):
            return indent is None or abs(line.indent - indent) <= 1 or line.text[0] == "("
        if indent is None:
            return not layout.indents_speech
        if layout.double_spaced and any(map(_WRYLY.fullmatch, (above.text, line.text))):
            return True
        aside = line.text[0] == "(" and line.indent - indent >= STEP
        return aside or runs_on(above.text, line.text)

    def _opens_action(self, above: Line, line: Line) -> bool:
        """Whether action follows dialogue here with neither a blank line nor a change of indent."""
        layout = self._layout
        if not ends_sentence(above.text) or line.text[0].islower():
            return False
        if layout.is_too_wide(line):
            return True
        told = self._run_into_action and _NARRATION.match(line.text)
        wrapped = len(above.text) + len(line.text.split()[0]) >= layout.width - 2
        if not told or wrapped or _PERSONAL.search(line.text):
            return False
        return bool(told["pronoun"]) or told["subject"].upper() in layout.speakers

    def _count_wraps(self) -> int:
        """How many speeches go on at the margin in mid-sentence, as one typed after tabs does."""
        return sum(
            role is Role.CUE and steps_out(first, second) and second.text[0].islower()
            for role, (first, second) in zip(self._roles, pairwise(self._lines[1:]), strict=False)
        )

    def _count_overruns(self) -> int:
        """How many speeches run straight into a line too wide to be anything but action."""
        count, speaking = 0, False
        for line, role in zip(self._lines, self._roles, strict=True):
            speaking = speaking and not line.spaced
            if speaking and self._layout.is_too_wide(line):
                count, speaking = count + 1, False
            speaking = speaking or role is Role.CUE
        return count
