"""The rows of text on each page of a PDF, without watermarks or letters drawn twice."""

import ctypes
import math
import re
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from operator import attrgetter
from statistics import median
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from narrviz.model.errors import NarrvizError
from narrviz.model.steps import report
from narrviz.readers.formats.pdf.strikes import JOIN, Word, strokes, what_stands
from narrviz.readers.limits import MOST_CHARACTERS, MOST_PAGES, check_limit

_PDFIUM = threading.Lock()  # the library is not safe for threads
_WORD = re.compile(r"[^\s\0\2\ufffe]+[\2\ufffe]?")  # it marks a hyphen that ends a line so
_LIGATURES = str.maketrans({"\2": "-", "\ufffe": "-", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi"})
_GUTTER = 1.4  # times the size of the type: a wider gap parts two columns
_WATERMARK = 3  # times the usual size
_INITIAL = 1.8  # likewise
_QUARTER_TURN = 3  # steps in which a word's direction is measured
_PAGES_TO_FIND_TEXT = 30


class Piece(NamedTuple):
    """Words that stand together in a row. Distances are in points."""

    left: float
    right: float
    text: str
    kept: str | None = None  # what is left of the text, if any is struck out

    @property
    def standing(self) -> str:
        return self.text if self.kept is None else self.kept

    def moved(self, by: float) -> "Piece":
        return self._replace(left=self.left + by, right=self.right + by)


class Row(NamedTuple):
    y: float  # grows down the page
    size: float
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)

    @property
    def left(self) -> float:
        return self.pieces[0].left

    @property
    def right(self) -> float:
        return self.pieces[-1].right

    def unstruck(self) -> "Row":
        """The row with only the text that stands, where it stood. It may have no pieces left."""
        if all(piece.kept is None for piece in self.pieces):
            return self
        pieces = (Piece(p.left, p.right, p.standing) for p in self.pieces if p.standing)
        return self._replace(pieces=tuple(pieces))


class _Word(NamedTuple):
    y: float
    size: float
    piece: Piece


def read_rows(data: bytes) -> list[list[Row]]:
    pages: list[list[Row]] = []
    length = 0
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            check_limit(len(document), MOST_PAGES, "pages")
            for page in document:
                report("Reading the pages", len(pages) / len(document))
                with closing(page), closing(page.get_textpage()) as text:
                    length += text.count_chars()
                    check_limit(length, MOST_CHARACTERS, "characters")
                    pages.append(_rows(_words(page, text)))
                if len(pages) == _PAGES_TO_FIND_TEXT and _is_scanned(pages):
                    break
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise NarrvizError("The PDF has a password. Save a copy without one.") from error
        raise NarrvizError("The PDF is damaged or cut off. Download or save it again.") from error
    if _is_scanned(pages):
        raise NarrvizError(
            "The PDF is scanned: its pages are pictures, not text. "
            "Run it through text recognition (OCR) first."
        )
    return pages


def _is_scanned(pages: list[list[Row]]) -> bool:
    """A scan may still have a typed cover, or a stamp on each page."""
    return sum(map(len, pages)) < (2 * len(pages) if len(pages) > 3 else 1)


def _words(page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> list[_Word]:
    """The words that run the way most do, which a diagonal watermark does not."""
    found = list(_placed(text))
    if not found:
        return []
    upright = Counter(turn for turn, _ in found if turn % _QUARTER_TURN == 0)
    usual_turn = max(upright, key=upright.__getitem__, default=0)
    usual_size = median(abs(word.size) for _, word in found)
    level = [word for turn, word in found if turn == usual_turn]
    angle, boxes = usual_turn / _QUARTER_TURN * math.pi / 2, strokes(page)
    kept = what_stands(text, level, boxes, math.cos(angle), math.sin(angle)) if boxes else {}
    words = [_Word(w.y, w.size, Piece(w.left, w.right, w.text, kept.get(w.start))) for w in level]
    words = _with_initials(words, usual_size)
    return [w for w in words if w.size <= _WATERMARK * usual_size or len(w.piece.text) == 1]


def _placed(page: pdfium.PdfTextPage) -> Iterator[tuple[int, Word]]:
    """How far each word is turned, and the word as it would stand if the page were too."""
    handle = page.raw
    codes = [raw.FPDFText_GetUnicode(handle, index) for index in range(page.count_chars())]
    text = "".join(map(chr, codes)) if max(codes, default=0) <= sys.maxunicode else ""
    matrix, last = raw.FS_MATRIX(), raw.FS_RECTF()
    x, y = ctypes.c_double(), ctypes.c_double()
    for word in _WORD.finditer(text):
        raw.FPDFText_GetMatrix(handle, word.start(), matrix)
        raw.FPDFText_GetCharOrigin(handle, word.start(), x, y)
        raw.FPDFText_GetLooseCharBox(handle, word.end() - 1, last)
        angle = math.atan2(matrix.b, matrix.a)
        size = raw.FPDFText_GetFontSize(handle, word.start()) * math.hypot(matrix.c, matrix.d)
        cos, sin = math.cos(angle), math.sin(angle)
        right = max(last.left * cos, last.right * cos) + max(last.top * sin, last.bottom * sin)
        left = x.value * cos + y.value * sin
        if math.isfinite(left + right + size):
            turn = round(_QUARTER_TURN * angle / (math.pi / 2))
            yield (
                turn,
                Word(x.value * sin - y.value * cos, size, left, right, word[0], word.start()),
            )


def _with_initials(words: list[_Word], usual_size: float) -> list[_Word]:
    """The words as they were drawn, with each drop capital put back on the word that it opens."""
    on_page = Counter(word.piece.text.lower() for word in words)
    mended = words[:1]
    for initial, word in pairwise(words):
        letter, rest = initial.piece.text, word.piece.text
        beside = 0 <= initial.y - word.y < initial.size and word.piece.left > initial.piece.left
        if initial.size > _INITIAL * usual_size > word.size and len(letter) <= 2 and beside:
            is_word = (
                letter[-1] in "AI" and on_page[rest] > 1 and not on_page[letter.lower() + rest]
            )
            text = f"{letter} {rest}" if is_word else letter + rest
            mended[-1] = word._replace(piece=Piece(initial.piece.left, word.piece.right, text))
        else:
            mended.append(word)
    return mended


def _rows(words: list[_Word]) -> list[Row]:
    groups: list[list[_Word]] = []
    for word in sorted(words, key=attrgetter("y", "size", "piece.left")):
        if not groups or word.y - groups[-1][0].y > min(word.size, groups[-1][0].size) / 2:
            groups.append([])
        groups[-1].append(word)
    rows = []
    for group in groups:
        y, size, _ = group[len(group) // 2]
        pieces = _joined(
            sorted((word.piece for word in group), key=attrgetter("left", "right", "text")), size
        )
        rows.append(Row(y, max(size, 1), tuple(pieces)))
    return rows


def _joined(words: list[Piece], size: float) -> Iterator[Piece]:
    runs: list[list[Piece]] = []
    for word in words:
        if not runs or word.left - runs[-1][-1].right > _GUTTER * size:
            runs.append([word])
        elif word.text != runs[-1][-1].text or word.left - runs[-1][-1].left > size / 5:
            runs[-1].append(word)
    for run in runs:
        text, kept = _spelt(" ".join(word.text for word in run)), None
        if any(word.kept is not None for word in run):
            kept = re.sub(f" ?{JOIN}", "", " ".join(word.standing for word in run))
            kept = _spelt(" ".join(kept.split()))
        yield Piece(run[0].left, run[-1].right, text, kept)


def _spelt(text: str) -> str:
    return text.translate(_LIGATURES).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
