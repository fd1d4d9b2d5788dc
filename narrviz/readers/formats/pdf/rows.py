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
from statistics import median
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from narrviz.model.errors import NarrvizError
from narrviz.model.steps import report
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

    def moved(self, by: float) -> "Piece":
        return Piece(self.left + by, self.right + by, self.text)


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
                    pages.append(_rows(_words(text)))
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


def _words(page: pdfium.PdfTextPage) -> list[_Word]:
    """The words that run the way most do, which a diagonal watermark does not."""
    found = list(_placed(page))
    if not found:
        return []
    upright = Counter(turn for turn, _ in found if turn % _QUARTER_TURN == 0)
    usual_turn = max(upright, key=upright.__getitem__, default=0)
    usual_size = median(abs(word.size) for _, word in found)
    words = _with_initials([word for turn, word in found if turn == usual_turn], usual_size)
    return [w for w in words if w.size <= _WATERMARK * usual_size or len(w.piece.text) == 1]


def _placed(page: pdfium.PdfTextPage) -> Iterator[tuple[int, _Word]]:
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
        piece = Piece(x.value * cos + y.value * sin, right, word[0])
        if math.isfinite(piece.left + right + size):
            turn = round(_QUARTER_TURN * angle / (math.pi / 2))
            yield turn, _Word(x.value * sin - y.value * cos, size, piece)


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
    for word in sorted(words):
        if not groups or word.y - groups[-1][0].y > min(word.size, groups[-1][0].size) / 2:
            groups.append([])
        groups[-1].append(word)
    rows = []
    for group in groups:
        y, size, _ = group[len(group) // 2]
        pieces = _joined(sorted(word.piece for word in group), size)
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
        text = " ".join(word.text for word in run).translate(_LIGATURES)
        paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        yield Piece(run[0].left, run[-1].right, paired)
