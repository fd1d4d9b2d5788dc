"""A range of the text as it is shown, and the way from there back to offsets.

White space is collapsed, the marks of _italics_ are taken out and speakers' names are put in.
Qt counts the result in UTF-16 units.
"""

import re
from bisect import bisect_right
from collections.abc import Mapping, Set
from itertools import accumulate

from narrviz.model.document import WITHIN_WORD, Document, Kind, Role, Span
from narrviz.model.italics import ITALICS

LINE_BREAK = "\u2028"
LONGEST_VERSE = 62
UNTIDY_SPACE = re.compile(r"^\s+|\s+$|\s{2,}|[^\S ]")  # all but a plain space between words
RUNS_ON = re.compile(r"\n[^\S\n]*(\S)")  # how each line after the first begins


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def authored_breaks(document: Document, span: Span, role: Role) -> set[int]:
    """The offsets of the line ends that are meant, as in lists and verse, and not mere wrapping."""
    lines = list(re.compile("(.*)\n").finditer(document.text, *span))
    short = {line.end(1) for line in lines if len(line[1].strip()) <= LONGEST_VERSE}
    if role in (Role.OMITTED, Role.CAST):
        return short
    runs_on = RUNS_ON.findall(document.text, *span)
    verse = len(short) == len(lines) and not any(map(str.islower, runs_on))
    return short if verse and document.kind is not Kind.SCREENPLAY else set()


class Display:
    def __init__(
        self, text: str, span: Span, inserts: Mapping[int, str], breaks: Set[int] = frozenset()
    ) -> None:
        """Show a range of the text, with some words inserted before some of its offsets."""
        self.span, source = span, text[span.start : span.end]
        shown = list(source)
        for space in UNTIDY_SPACE.finditer(source):
            first, last = space.span()
            shown[first:last] = [""] * (last - first)
            if first > 0 and last < len(source):
                wraps = breaks.isdisjoint(range(span.start + first, span.start + last))
                if not wraps:
                    shown[first] = LINE_BREAK
                elif not WITHIN_WORD.match(source, first):
                    shown[first] = " "
        self.italics = []
        for found in ITALICS.finditer(source):
            shown[found.start()] = shown[found.end() - 1] = ""
            self.italics.append(Span(span.start + found.start(), span.start + found.end()))
        self._widths = [2 if character > "\uffff" else len(character) for character in shown]
        steps = self._widths.copy()
        for offset, words in inserts.items():
            shown[offset - span.start] = words + shown[offset - span.start]
            steps[offset - span.start] += units(words)
        self._ends = [0, *accumulate(steps)]
        self._shown = shown
        self.text = "".join(shown)

    def between(self, start: int, end: int) -> str:
        """What is shown for some of the offsets."""
        return "".join(self._shown[max(start - self.span.start, 0) : max(end - self.span.start, 0)])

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
