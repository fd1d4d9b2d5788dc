"""The letters that a PDF strikes out: by a thin line through them, or by an annotation."""

import ctypes
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

JOIN = "\ufdd0"  # a noncharacter; it opens a word if the space before that is struck out

# In sizes of the type.
_LOWEST, _HIGHEST = 0.12, 0.52  # over the baseline: between an underline and the small letters' top
_THICKEST = 0.25
_SPACE = 0.13  # from a word back to the middle of a space
_OVERHANG = 4, 1.5  # a tab before the words, or spaces after; a rule or a border goes further

_TALLEST = 8  # points
_MOST_STROKES = 2000  # on a page; the rest are a drawing's
_DEEPEST_FORM = 4

_Box = tuple[float, float, float, float]  # left, bottom, right and top, on the page


class Word(NamedTuple):
    """A word as it would stand if the page were turned to make it level."""

    y: float  # of its baseline; grows down the page
    size: float
    left: float
    right: float
    text: str
    start: int  # among the characters of its page


def strokes(page: pdfium.PdfPage) -> list[_Box]:
    """The boxes of all that could strike something out."""
    drawn = _paths(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, _DEEPEST_FORM)
    return [*islice(drawn, _MOST_STROKES), *islice(_annotations(page), _MOST_STROKES)]


def _paths(
    parent: object, count: Callable[..., int], child: Callable[..., object], depth: int
) -> Iterator[_Box]:
    sides = [ctypes.c_float() for _ in range(4)]
    for index in range(count(parent)):
        kind = raw.FPDFPageObj_GetType(drawn := child(parent, index))
        if kind == raw.FPDF_PAGEOBJ_PATH and raw.FPDFPageObj_GetBounds(drawn, *sides):
            left, bottom, right, top = (side.value for side in sides)
            if min(right - left, top - bottom) < _TALLEST:
                yield left, bottom, right, top
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth:
            raw.FPDFPageObj_GetMatrix(drawn, matrix := raw.FS_MATRIX())
            inner = _paths(
                drawn, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, depth - 1
            )
            yield from (pdfium.PdfMatrix.from_raw(matrix).on_rect(*box) for box in inner)


def _annotations(page: pdfium.PdfPage) -> Iterator[_Box]:
    """A line through the middle of each stretch that is marked."""
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        note, boxes = raw.FPDFPage_GetAnnot(page.raw, index), []
        if raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_STRIKEOUT:
            for stretch in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
                raw.FPDFAnnot_GetAttachmentPoints(note, stretch, quad := raw.FS_QUADPOINTSF())
                xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
                boxes.append((min(xs), sum(ys) / 4, max(xs), sum(ys) / 4))
        raw.FPDFPage_CloseAnnot(note)
        yield from boxes


def what_stands(
    page: pdfium.PdfTextPage, words: Sequence[Word], boxes: Sequence[_Box], cos: float, sin: float
) -> dict[int, str]:
    """What is left of each word that is struck, by its start. `cos` and `sin` level the page."""
    level = pdfium.PdfMatrix(cos, sin, sin, -cos)
    words = sorted(words)
    largest = max((word.size for word in words), default=0)
    through = defaultdict(list)
    for left, top, right, bottom in (level.on_rect(*box) for box in boxes):
        y, thickness = (top + bottom) / 2, bottom - top
        left, right = left + thickness / 2, right - thickness / 2  # the box has room for its caps
        near = words[bisect_left(words, (y,)) : bisect_left(words, (y + _HIGHEST * largest,))]
        crossed = [
            word
            for word in near
            if word.left - _SPACE * word.size < right
            and left < min(right, word.right)
            and _LOWEST * word.size < word.y - y < _HIGHEST * word.size
            and thickness < _THICKEST * word.size
        ]
        if crossed and _keeps_to(crossed, left, right):
            for word in crossed:
                through[word].append((left, right))
    return {
        word.start: _unstruck(page, word, spans, level)
        for word, spans in through.items()
        if not _is_invisible(page, word)
    }


def _keeps_to(words: list[Word], left: float, right: float) -> bool:
    before, after = (overhang * words[0].size for overhang in _OVERHANG)
    return (
        min(w.left for w in words) - before < left and right < max(w.right for w in words) + after
    )


def _is_invisible(page: pdfium.PdfTextPage, word: Word) -> bool:
    """Recognised text lies only roughly over its scan, so a line says nothing about it."""
    drawn = raw.FPDFText_GetTextObject(page.raw, word.start)
    return raw.FPDFTextObj_GetTextRenderMode(drawn) == raw.FPDF_TEXTRENDERMODE_INVISIBLE


def _unstruck(
    page: pdfium.PdfTextPage, word: Word, spans: list[tuple[float, float]], level: pdfium.PdfMatrix
) -> str:
    def is_struck(x: float) -> bool:
        return any(left < x < right for left, right in spans)

    kept, box = JOIN if is_struck(word.left - _SPACE * word.size) else "", raw.FS_RECTF()
    for index, letter in enumerate(word.text, word.start):
        raw.FPDFText_GetLooseCharBox(page.raw, index, box)
        middle, _ = level.on_point((box.left + box.right) / 2, (box.top + box.bottom) / 2)
        kept += "" if is_struck(middle) else letter
    return kept
