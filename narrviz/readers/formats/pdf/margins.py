"""Page numbers and running heads, told from the body by where and how they recur."""

import re
from collections import Counter
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from narrviz.readers.conventions import ACT, is_slugline, is_transition
from narrviz.readers.formats.pdf.rows import Row
from narrviz.readers.plain.prose.chapters import SECTION, title_rank

_PAGE_NUMBER = re.compile(
    r"(?i:page |p\. ?)?[-–( \[]{0,2}(\d{1,4}[A-Z]?)(?: of \d+)?\.?[-–) \]]{0,2}"
)
_AT_AN_END = re.compile(r"^\d{1,4}\b|\b\d{1,4}(?=\.?$)")
APART = 1.4  # times the usual distance between rows
_ROWS_IN_A_MARGIN = 2
_REPEATS = 3
_NEARLY_ALL = 0.7
_RIGHT_CORNER = 400  # points from the left


class Sheet(NamedTuple):
    number: str  # as printed; empty if it has none
    margin: list[Row]
    body: list[Row]


class Sheets(NamedTuple):
    pages: list[Sheet]
    leading: float  # the usual distance between rows

    def are_apart(self, above: Row, below: Row) -> bool:
        return below.y - above.y > APART * self.leading


def with_margins(pages: list[list[Row]]) -> Sheets:
    steps = Counter(round(b.y - a.y) for rows in pages for a, b in pairwise(rows))
    frequent = [step for step, count in steps.items() if 8 * count >= steps.total()]
    sheets = Sheets([], max(min(frequent or steps or [1]), 1))
    edges = [_edges(rows, sheets) for rows in pages]
    recurring = _recurring(edges, Counter(row.text for rows in pages for row in rows))
    # A page's number keeps step with the count of the sheets.
    in_step = Counter(
        (round(row.y), int(number) - index)
        for index, rows in enumerate(edges)
        for row in rows
        for number in set(_AT_AN_END.findall(row.text))
    )
    for index, rows in enumerate(pages):
        numbers = {
            row: _page_number(row, index, in_step, row in recurring[index]) for row in edges[index]
        }
        margin = [row for row, number in numbers.items() if number or row in recurring[index]]
        body = [row for row in rows if row not in margin]
        sheets.pages.append(Sheet(next(filter(None, numbers.values()), ""), margin, body))
    return sheets._replace(pages=_numbered(sheets.pages))


def _edges(rows: list[Row], sheets: Sheets) -> dict[Row, bool]:
    """A page's first and last rows, and whether each stands apart from the rest."""
    gaps = [index for index, pair in enumerate(pairwise(rows), 1) if sheets.are_apart(*pair)]
    top = gaps[0] if gaps and gaps[0] <= _ROWS_IN_A_MARGIN else 0
    bottom = gaps[-1] if gaps and len(rows) - gaps[-1] <= _ROWS_IN_A_MARGIN else len(rows)
    edges = dict.fromkeys([*rows[:top], *rows[bottom:]], True)
    for row in (*rows[:1], *rows[-1:]):
        edges.setdefault(row, bool(_PAGE_NUMBER.fullmatch(row.text)))
    return {row: apart for row, apart in edges.items() if not _marks_structure(row.text)}


def _recurring(edges: list[dict[Row, bool]], everywhere: Counter[str]) -> list[set[Row]]:
    """Each page's running heads.

    A row that touches the body, or is as common in it as a cue, must be on nearly every page.
    """
    at_edges = Counter(_shape(row) for rows in edges for row in rows)
    apart = Counter(_shape(row) for rows in edges for row in rows if rows[row])
    some = max(2 if len(edges) == 2 else _REPEATS, len(edges) // 5)
    most = max(_REPEATS + 1, _NEARLY_ALL * len(edges))

    def recurs(row: Row, is_apart: bool) -> bool:
        count = at_edges[_shape(row)]
        own = is_apart and everywhere[row.text] <= 2 * count
        return count >= most or (own and apart[_shape(row)] >= some)

    return [{row for row in rows if recurs(row, rows[row])} for rows in edges]


def _page_number(row: Row, sheet: int, in_step: Counter[tuple[int, int]], recurs: bool) -> str:
    """The page's number, if this row at its edge holds it."""
    bare = _PAGE_NUMBER.fullmatch(row.text)
    counted = [
        number
        for number in _AT_AN_END.findall(row.text)
        if in_step[round(row.y), int(number) - sheet] >= (2 if bare else _REPEATS)
    ]
    if bare and (counted or recurs or row.left > _RIGHT_CORNER):
        return bare[1]
    return counted[-1] if counted else ""


def _marks_structure(words: str) -> bool:
    rank, _ = title_rank(words) or (SECTION, "")
    in_script = is_slugline(words) or is_transition(words) or ACT.match(words)
    return rank < SECTION or bool(in_script)


def _shape(row: Row) -> tuple[int, str]:
    return round(row.y), re.sub(r"\d+[A-Z]?", "", row.text).strip()


def _numbered(pages: list[Sheet]) -> list[Sheet]:
    """Pages that print no number, as first pages do, count back from the next that does."""
    result: list[Sheet] = []
    following = 0 if any(page.number for page in pages) else len(pages) + 1
    for page in reversed(pages):
        if page.number:
            following = int(page.number.rstrip(ascii_uppercase))
        elif following > 1:
            following -= 1
            page = page._replace(number=str(following))
        result.append(page)
    return result[::-1]
