"""Page numbers and running heads, told from the body by where and how they recur."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from narrviz.readers.conventions import ACT, is_slugline, is_transition
from narrviz.readers.formats.pdf.rows import Row
from narrviz.readers.plain.prose.chapters import SECTION, title_rank

_PAGE_NUMBER = re.compile(
    r"(?i:page |p\. ?)?[-–( \[]{0,2}(\d{1,4}[A-Z]?)(?: of \d+)?\.?[-–) \]]{0,2}"
)
_AT_AN_END = re.compile(r"^\d{1,4}\b|\b\d{1,4}(?=\.?$)")
_APART = 1.4  # times the usual distance between rows
_ROWS_IN_A_MARGIN = 2
_REPEATS = 3


class Sheet(NamedTuple):
    number: str  # as printed; empty if it has none
    margin: list[Row]
    body: list[Row]


class Sheets(NamedTuple):
    pages: list[Sheet]
    leading: float  # the usual distance between rows

    def are_apart(self, above: Row, below: Row) -> bool:
        return below.y - above.y > _APART * self.leading


def with_margins(pages: list[list[Row]]) -> Sheets:
    steps = Counter(round(b.y - a.y) for rows in pages for a, b in pairwise(rows))
    frequent = [step for step, count in steps.items() if 8 * count >= steps.total()]
    sheets = Sheets([], min(frequent or steps or [1]))
    edges = [_edges(rows, sheets) for rows in pages]
    shapes = Counter(_shape(row) for rows in edges for row in rows)
    # A page's number keeps step with the count of the sheets.
    offsets = Counter(
        (round(row.y), int(number) - index)
        for index, rows in enumerate(edges)
        for row in rows
        for number in set(_AT_AN_END.findall(row.text))
    )
    for index, rows in enumerate(pages):
        number, margin = "", []
        for row in edges[index]:
            bare = _PAGE_NUMBER.fullmatch(row.text)
            counted = [
                found
                for found in _AT_AN_END.findall(row.text)
                if offsets[round(row.y), int(found) - index] >= (2 if bare else _REPEATS)
            ]
            recurs = shapes[_shape(row)] >= max(_REPEATS - (len(pages) == 2), len(pages) // 5)
            if bare and (counted or recurs or row.pieces[0].left > 400):
                counted = [bare[1]]
            if counted or recurs:
                margin.append(row)
                number = number or "".join(counted[-1:])
        sheets.pages.append(Sheet(number, margin, [row for row in rows if row not in margin]))
    return sheets._replace(pages=_numbered(sheets.pages))


def _edges(rows: list[Row], sheets: Sheets) -> list[Row]:
    """The first and last rows that stand apart from the rest, and might be no part of the story."""
    apart = [index for index, pair in enumerate(pairwise(rows), 1) if sheets.are_apart(*pair)]
    top = apart[0] if apart and apart[0] <= _ROWS_IN_A_MARGIN else 0
    bottom = apart[-1] if apart and len(rows) - apart[-1] <= _ROWS_IN_A_MARGIN else len(rows)
    ends = [row for row in (*rows[:1], *rows[-1:]) if _PAGE_NUMBER.fullmatch(row.text)]
    edges = dict.fromkeys([*rows[:top], *rows[bottom:], *ends])
    return [row for row in edges if not _marks_structure(row.text)]


def _marks_structure(words: str) -> bool:
    rank, _ = title_rank(words) or (SECTION, "")
    return rank < SECTION or is_slugline(words) or is_transition(words) or bool(ACT.match(words))


def _shape(row: Row) -> tuple[int, str]:
    return round(row.y), re.sub(r"\d+[A-Z]?", "", row.text).strip()


def _numbered(pages: list[Sheet]) -> list[Sheet]:
    """Pages that print no number, as first pages do, count back from the next that does."""
    result: list[Sheet] = []
    following = 0 if any(page.number for page in pages) else len(pages) + 1
    for page in reversed(pages):
        if page.number:
            following = int(page.number.rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        elif following > 1:
            following -= 1
            page = page._replace(number=str(following))
        result.append(page)
    return result[::-1]
