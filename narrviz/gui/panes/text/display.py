"""A row's text as it is shown, and the way from there back to offsets.

White space is collapsed and speakers' names are put in. Qt counts the result in UTF-16 units.
"""

import re
from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate

from narrviz.model.document import Document, Kind, Role, Span

LINE_BREAK = "\u2028"
LONGEST_VERSE = 62


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def keeps_lines(document: Document, span: Span, role: Role) -> bool:
    """Whether line ends are the author's, as in lists and verse, and not mere wrapping."""
    if role in (Role.OMITTED, Role.CAST):
        return True
    lines = [line.strip() for line in document.text[span.start : span.end].splitlines()]
    return document.kind is not Kind.SCREENPLAY and all(
        len(line) <= LONGEST_VERSE and not line[:1].islower() for line in lines
    )


class Display:
    def __init__(
        self, text: str, span: Span, inserts: Mapping[int, str], keep_lines: bool = False
    ) -> None:
        """Show a range of the text, with some words inserted before some of its offsets."""
        self.span, source = span, text[span.start : span.end]
        shown = list(source)
        for space in re.finditer(r"^\s+|\s+$|\s{2,}|[^\S ]", source):
            first, last = space.span()
            shown[first:last] = [""] * (last - first)
            if first > 0 and last < len(source):
                shown[first] = LINE_BREAK if keep_lines and "\n" in space[0] else " "
        self._widths = [len(character) + (character > "\uffff") for character in shown]
        steps = self._widths.copy()
        for offset, words in inserts.items():
            shown[offset - span.start] = words + shown[offset - span.start]
            steps[offset - span.start] += units(words)
        self._ends = [0, *accumulate(steps)]
        self.text = "".join(shown)

    def before(self, offset: int) -> int:
        """The unit after all that precedes an offset, where anything inserted there starts."""
        return self._ends[min(max(offset - self.span.start, 0), len(self._widths))]

    def at(self, offset: int) -> int:
        """The unit where the character at an offset starts."""
        index = max(offset - self.span.start, 0)
        if index >= len(self._widths):
            return self._ends[-1]
        return self._ends[index + 1] - self._widths[index]

    def offset(self, unit: int) -> int:
        """The offset of the character at a unit, or of the one after inserted words."""
        return self.span.start + bisect_right(self._ends, unit) - 1
