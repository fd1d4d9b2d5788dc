"""A PDF's rows as typewritten lines, with dual dialogue one speech after the other."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from narrviz.model.document import Page, Role
from narrviz.readers.conventions import bare_cue, in_capitals, is_slugline
from narrviz.readers.formats.paragraphs import CENTRED, INDENTS, Paragraph, Typesetter
from narrviz.readers.formats.pdf.centring import by_speech, centred_rows
from narrviz.readers.formats.pdf.margins import Sheets
from narrviz.readers.formats.pdf.rows import Piece, Row
from narrviz.readers.plain.furniture import FURNITURE

_WIDEST = 120  # columns
_GUTTER = 6  # columns left of the action, for scene numbers


def lay_out(sheets: Sheets) -> tuple[Typesetter, tuple[Page, ...]]:
    bodies = [list(_paragraphs(sheet.body, sheets)) for sheet in sheets.pages]
    grid = _Grid([rows for body in bodies for rows in body])
    setter, pages = Typesetter(), []
    for sheet, body in zip(sheets.pages, by_speech(bodies, grid.centred), strict=True):
        top = sheet.body[0].y if sheet.body else math.inf
        starts = [setter.add(grid.furniture(row)) for row in sheet.margin if row.y < top]
        for rows in body:
            texts = grid.side_by_side(rows) if _is_dual(rows) else [grid.lines(rows)]
            starts += [setter.add(Paragraph(text)) for text in texts]
        starts += [setter.add(grid.furniture(row)) for row in sheet.margin if row.y >= top]
        if starts and sheet.number:
            pages.append(Page(starts[0], sheet.number))
    return setter, tuple(pages)


def _paragraphs(rows: list[Row], sheets: Sheets) -> Iterator[list[Row]]:
    cuts = [index for index, pair in enumerate(pairwise(rows), 1) if sheets.are_apart(*pair)]
    for start, end in pairwise([0, *cuts, len(rows)]):
        if kept := [row for row in map(Row.unstruck, rows[start:end]) if row.pieces]:
            yield kept


def _is_dual(rows: list[Row]) -> bool:
    names = [bare_cue(piece.text) for piece in rows[0].pieces if piece.text != "*"]
    return (
        len(rows) > 1
        and len(names) == 2
        and all(in_capitals(name) and name[0].isalpha() and name[-1] != ":" for name in names)
        and not is_slugline(rows[0].text)
    )


class _Grid:
    def __init__(self, paragraphs: list[list[Row]]) -> None:
        self.centred = centred_rows(paragraphs)
        rows = [row for paragraph in paragraphs for row in paragraph if row not in self.centred]
        pieces = [piece for row in rows for piece in row.pieces] or [Piece(0, 1, " ")]
        self.pitch = max(median((p.right - p.left) / len(p.text) for p in pieces), 1)
        lefts = Counter(round(piece.left) for piece in pieces if len(piece.text) > 5)
        frequent = [left for left, count in lefts.items() if 30 * count >= lefts.total()]
        self.margin = min(frequent) if frequent else min(piece.left for piece in pieces)
        self.gutter = _GUTTER if any(piece.right < self.margin for piece in pieces) else 0

    def column(self, piece: Piece) -> int:
        return min(max(round((piece.left - self.margin) / self.pitch) + self.gutter, 0), _WIDEST)

    def furniture(self, row: Row) -> Paragraph:
        indent = self.column(row.pieces[0])
        return Paragraph(self._line(row).strip(), Role.OMITTED, label=FURNITURE, indent=indent)

    def lines(self, rows: list[Row]) -> str:
        return "\n".join(map(self._line, rows))

    def _line(self, row: Row) -> str:
        """A row at its columns, with a scene's number in the left margin only."""
        if row in self.centred:
            return " " * (self.gutter + CENTRED) + "  ".join(piece.text for piece in row.pieces)
        line = ""
        numbered_twice = row.text.startswith(f"{row.pieces[-1].text} ")
        for piece in row.pieces[:-1] if numbered_twice and is_slugline(row.text) else row.pieces:
            line = (line and line + "  ").ljust(self.column(piece)) + piece.text
        return line

    def side_by_side(self, rows: list[Row]) -> list[str]:
        """Each column of dual dialogue as a speech of its own."""
        middle = rows[0].pieces[0].right
        pieces = [[piece for piece in row.pieces if piece.text != "*"] for row in rows]
        left = [" ".join(p.text for p in row if p.left <= middle) for row in pieces]
        right = [" ".join(p.text for p in row if p.left > middle) for row in pieces]
        return [self._speech(*left), self._speech(*right)]

    def _speech(self, cue: str, *said: str) -> str:
        lines = [(Role.CUE, cue)]
        lines += ((Role.PARENTHETICAL if line[:1] == "(" else Role.DIALOGUE, line) for line in said)
        return "\n".join(" " * (self.gutter + INDENTS[role]) + line for role, line in lines if line)
