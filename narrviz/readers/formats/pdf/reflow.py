"""A PDF's rows as paragraphs of prose, joined across lines and pages."""

import re
from collections.abc import Iterator
from statistics import median, median_low
from typing import NamedTuple

from narrviz.model.document import Page, Role
from narrviz.readers.blocks import ends_sentence
from narrviz.readers.formats.pdf.margins import Sheet, Sheets
from narrviz.readers.formats.pdf.rows import Row
from narrviz.readers.formats.typeset import Paragraph, Typesetter
from narrviz.readers.plain.furniture import FURNITURE
from narrviz.readers.plain.matter import NOTES
from narrviz.readers.plain.prose.chapters import is_title, title_rank

_LARGER, _SMALLER = 1.2, 0.87  # times the size of the body's type
_FEWEST_IN_A_COLUMN = 5  # rows


class _Line(NamedTuple):
    text: str
    opens: bool  # a paragraph
    large: bool
    page: str  # the number of the page that it is the first line of
    asides: tuple[Paragraph, ...]  # that page's running heads and notes


def reflow(sheets: Sheets) -> tuple[Typesetter, tuple[Page, ...]]:
    lines = list(_lines(sheets))
    hyphenated = set(re.findall(r"\b\w+-\w+", " ".join(line.text for line in lines).lower()))
    paragraphs: list[list[_Line]] = []
    for line in lines:
        if line.opens or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(line)
    setter, pages = Typesetter(), []
    for paragraph in paragraphs:
        following = [line.text for line in paragraph[1:]] + [""]
        pieces = [_joined(a.text, b, hyphenated) for a, b in zip(paragraph, following, strict=True)]
        words = "".join(pieces)
        titled = paragraph[0].large and is_title(words) and len(words) > 1
        offset = setter.add(Paragraph(words, Role.DIVISION if titled else None, level=1))
        for line, piece in zip(paragraph, pieces, strict=True):
            if line.page:
                pages.append(Page(offset, line.page))
            offset += len(piece)
        for aside in (aside for line in paragraph for aside in line.asides):
            setter.add(aside)
    return setter, tuple(pages)


def _joined(line: str, following: str, hyphenated: set[str]) -> str:
    """A line as it runs on into the next. A hyphen stays if the word has one elsewhere."""
    if not following or line.endswith(("—", "--")):
        return line
    if not re.search(r"[^\W\d]-$", line[-2:]):
        return line + " "
    word = re.split(r"\W", line[:-1])[-1] + "-" + re.split(r"\W", following)[0]
    return line if word.lower() in hyphenated or not following[0].islower() else line[:-1]


def _lines(sheets: Sheets) -> Iterator[_Line]:
    pages = [sheet._replace(body=_in_one_column(sheet.body)) for sheet in sheets.pages]
    rows = [row for sheet in pages for row in sheet.body]
    if not rows:
        return
    size = median(row.size for row in rows)
    widths = sorted(row.pieces[-1].right - row.pieces[0].left for row in rows)
    width = widths[len(widths) * 9 // 10]
    above, slack = None, 0.0
    for sheet in pages:
        body, asides = _without_notes(sheet, size)
        lefts = sorted(row.pieces[0].left for row in body)
        for index, row in enumerate(body):
            indent = row.pieces[0].left - median_low(lefts[: len(lefts) // 4 + 1])
            restyled = above is not None and abs(row.size - above.size) > size / 8
            apart = above is not None and index > 0 and sheets.are_apart(above, row)
            large = row.size > _LARGER * size
            indented = indent > size * 0.7 and not row.text[0].islower() and not large
            opens = restyled or (apart and not large) or indented or _ends(above, slack, row)
            page = (sheet.number, asides) if index == 0 else ("", ())
            yield _Line(row.text, opens, large, *page)
            above, slack = row, width - (row.pieces[-1].right - lefts[0])


def _ends(above: Row | None, slack: float, row: Row) -> bool:
    """Whether a row ends a paragraph: the next word would have fitted in its slack."""
    if above is None or row.text[0].islower():
        return False
    if not (ends_sentence(above.text) or title_rank(above.text)):
        return False
    pitch = (row.pieces[0].right - row.pieces[0].left) / len(row.pieces[0].text)
    answers = above.text[-1] in '”"' and row.text[0] in '“"'
    return answers or slack > pitch * (len(row.text.partition(" ")[0]) + 2)


def _in_one_column(rows: list[Row]) -> list[Row]:
    """Where a page has two columns, the rows of the right one moved under those of the left."""
    pieces = [piece for row in rows for piece in row.pieces]
    if len(rows) < _FEWEST_IN_A_COLUMN:
        return rows
    margin = min(piece.left for piece in pieces)
    middle = (margin + max(piece.right for piece in pieces)) / 2
    beyond = [piece.left for piece in pieces if piece.left > middle]
    across = sum(piece.left < middle < piece.right for piece in pieces)
    if len(beyond) < _FEWEST_IN_A_COLUMN or across > len(beyond) / 2:
        return rows
    shift = min(beyond) - margin
    left = [row._replace(pieces=tuple(p for p in row.pieces if p.left <= middle)) for row in rows]
    right = [
        row._replace(pieces=tuple(p.moved(-shift) for p in row.pieces if p.left > middle))
        for row in rows
    ]
    return [row for row in left + right if row.pieces]


def _without_notes(sheet: Sheet, size: float) -> tuple[list[Row], tuple[Paragraph, ...]]:
    """A page's story, and apart from it the running heads and the small type at its foot."""
    end = len(sheet.body)
    while end > 1 and sheet.body[end - 1].size < _SMALLER * size:
        end -= 1
    notes = " ".join(row.text for row in sheet.body[end:])
    asides = [Paragraph(row.text, Role.OMITTED, label=FURNITURE) for row in sheet.margin]
    if not re.match(r"[\d*†\[]", notes):
        return sheet.body, tuple(asides)
    return sheet.body[:end], (*asides, Paragraph(notes, Role.OMITTED, label=NOTES))
