"""A PDF's rows as paragraphs of prose, joined across lines and pages."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from narrviz.model.document import Page, Role
from narrviz.readers.blocks import ends_sentence, runs_on
from narrviz.readers.formats.paragraphs import Paragraph, Typesetter
from narrviz.readers.formats.pdf.margins import APART, Sheet, Sheets
from narrviz.readers.formats.pdf.rows import Row
from narrviz.readers.formats.spacing import prose_gaps
from narrviz.readers.plain.furniture import FURNITURE
from narrviz.readers.plain.matter import NOTES
from narrviz.readers.plain.prose.chapters import is_title, title_rank

_LARGER, _SMALLER = 1.2, 0.87  # times the size of the body's type
_INDENT, _FAR_IN, _OFF_CENTRE = 0.7, 5, 3  # likewise
_BLANK_LINE = 0.7  # of the usual distance between rows, at least
_FEWEST_IN_A_COLUMN = 5  # rows
_STOP = re.compile(r"([.,;:!?”’)]+)(?: |$)")


class _Line(NamedTuple):
    text: str
    opens: bool  # a paragraph
    size: int  # of its type, in points
    large: bool
    centred: bool
    inset: float  # from the left margin, in sizes of the body's type
    drop: float  # below the line above, in usual distances; 0 at the top of a page
    page: str  # the number of the page that it is the first line of
    asides: tuple[Paragraph, ...]  # that page's running heads and notes
    struck: bool  # in part or wholly; `text` is what is left


def reflow(sheets: Sheets) -> tuple[Typesetter, tuple[Page, ...]]:
    lines = _without_struck(_lines(sheets))
    known = _known_words(lines)
    starts = [index for index, line in enumerate(lines) if line.opens]
    groups = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    pieces = [
        [_joined(*pair, known) for pair in pairwise([*(line.text for line in group), ""])]
        for group in groups
    ]
    usual_drop = median([group[0].drop for group in groups if group[0].drop > 0] or [1])
    usual_inset = median([group[0].inset for group in groups] or [0])
    paragraphs = [
        _paragraph("".join(words), group, usual_drop, usual_inset)
        for words, group in zip(pieces, groups, strict=True)
    ]
    setter, pages = Typesetter(), []
    for index, gap in enumerate(prose_gaps(paragraphs, ["\n\n"] * len(paragraphs))):
        offset = setter.add(paragraphs[index]._replace(indent=0), gap)
        for line, piece in zip(groups[index], pieces[index], strict=True):
            if line.page:
                pages.append(Page(offset, line.page))
            offset += len(piece)
            for aside in line.asides:
                setter.add(aside)
    return setter, tuple(pages)


def _paragraph(words: str, lines: list[_Line], usual_drop: float, usual_inset: float) -> Paragraph:
    first, last = lines[0], lines[-1]
    titled = first.large and is_title(words) and (len(words) > 1 or title_rank(words))
    return Paragraph(
        words,
        Role.DIVISION if titled else None,
        level=1,
        indent=int(last.centred or last.inset > _INDENT + (0 if lines[1:] else usual_inset)),
        space=int(first.drop > usual_drop + _BLANK_LINE),
        look=(first.size, first.centred, first.centred and not first.drop),
    )


def _joined(line: str, following: str, known: set[str]) -> str:
    """A line as it runs on into the next. `known` has the text's words and compounds."""
    if not following or line.endswith(("—", "--")) or following.startswith("—"):
        return line
    if not re.fullmatch(r"[^\W\d]-", line[-2:]):
        return line + " "
    head, tail = re.split(r"\W", line[:-1])[-1].lower(), re.split(r"\W", following)[0].lower()
    two_words = head + tail not in known and head in known and tail in known
    is_compound = f"{head}-{tail}" in known or two_words or not following[0].islower()
    return line if is_compound else line[:-1]


def _known_words(lines: list[_Line]) -> set[str]:
    """Words and compounds, less the halves of those that a line's end cuts."""
    whole = re.sub(r"\b\w++-\n\w+", "", "\n".join(line.text for line in lines).lower())
    return {*re.findall(r"\w+", whole), *re.findall(r"\b\w++-\w+", whole)}


def _lines(sheets: Sheets) -> Iterator[_Line]:
    pages = [sheet._replace(body=_in_one_column(sheet.body)) for sheet in sheets.pages]
    rows = [row for sheet in pages for row in sheet.body]
    if not rows:
        return
    size = median(row.size for row in rows)
    widths = sorted(row.right - row.left for row in rows)
    width = widths[len(widths) * 9 // 10]
    usual_margin = _margin(rows)
    above, slack, was_centred = None, 0.0, False
    for sheet in pages:
        body, asides = _without_notes(sheet, size)
        margin = _margin(body) if len(body) >= _FEWEST_IN_A_COLUMN else usual_margin
        for index, row in enumerate(body):
            indent, room = row.left - margin, margin + width - row.right
            large, inset = row.size > _LARGER * size, indent / size
            centred = indent > _FAR_IN * size and abs(indent - room) < _OFF_CENTRE * size
            drop = (row.y - above.y) / sheets.leading if above and index else 0.0
            if not above or (large and index == 0) or (drop > APART and not large):
                opens = True
            elif runs_on(above.text, row.text) and above.size <= _LARGER * size:
                opens = False  # though small capitals or a drop capital make it look new
            else:
                restyled = abs(row.size - above.size) > size / 8
                set_off = was_centred or (inset > _INDENT and not row.text[0].islower())
                opens = restyled or (set_off and not large) or _ends(above, slack, row)
            page = (sheet.number, asides) if index == 0 else ("", ())
            kept = row.unstruck()
            looks = round(row.size), large, centred, inset, drop
            yield _Line(kept.text, opens, *looks, *page, struck=kept is not row)
            above, slack, was_centred = row, room, centred


def _without_struck(lines: Iterable[_Line]) -> list[_Line]:
    """A line that is wholly struck out hands on what it opened: a paragraph, a scene, a page."""
    kept: list[_Line] = []
    gone = None
    for line in lines:
        if line.struck and kept and not line.opens and (stop := _STOP.match(line.text)):
            kept[-1] = kept[-1]._replace(text=kept[-1].text + stop[1])
            line = line._replace(text=line.text[stop.end() :])
        if gone:
            goes_on = kept and line.text and runs_on(kept[-1].text, line.text)
            line = line._replace(
                opens=(line.opens or gone.opens) and not goes_on,
                drop=max(line.drop, gone.drop),
                page=line.page or gone.page,
                asides=line.asides or gone.asides,
            )
        gone = None if line.text else line
        if line.text:
            kept.append(line)
    return kept


def _margin(rows: list[Row]) -> float:
    """Where lines start, though most may be indented and a few may hang out."""
    return sorted(row.left for row in rows)[len(rows) // 8]


def _ends(above: Row, slack: float, row: Row) -> bool:
    """Whether a row ends a paragraph: the next word would have fitted in its slack."""
    if row.text[0].islower():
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
