"""The row of parts, acts or chapters: the finest level that there is room for."""

import re
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from narrviz.gui.charts import paint
from narrviz.gui.charts.geometry import Scale, round_step
from narrviz.gui.charts.ruler import OVERHANG
from narrviz.gui.theme import Theme
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.document import Division, Document

HEIGHT = 14
NARROWEST = 22  # pixels, of a level's middling division
PADDING = 3
LONGEST_NUMBER = 7  # characters
MOST = 0.65  # the share of the titles that must fit at one length
_NUMBERED = re.compile(r"(?:[^\W\d]+\.? )??(\d+|[IVXLC]+)\b|(?i:act|book|chapter|part) (\w+)")


class Title(NamedTuple):
    """A title at three lengths."""

    whole: str  # "Chapter 4. The Mill"
    short: str  # "Chapter 4"
    number: str  # "4"

    @property
    def kind(self) -> str:
        """ "Chapter", if the title says so."""
        return self.short.removesuffix(self.number).strip().capitalize()


def wordings(title: str) -> Title:
    found = _NUMBERED.match(title)
    return Title(title, found[0], found[1] or found[2]) if found else Title(title, title, title)


class Level(NamedTuple):
    divisions: Sequence[Division]
    low: IntArray
    high: IntArray

    def at(self, words: float) -> Division | None:
        index = int(self.low.searchsorted(words, "right")) - 1
        return self.divisions[index] if index >= 0 and words < self.high[index] else None


class Chapters:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.levels: list[Level] = []  # the outermost first
        for depth in sorted({division.level for division in document.divisions}):
            found = [division for division in document.divisions if division.level == depth]
            low, high = document.positions(np.array([division[:2] for division in found])).T
            if len(found) > 1:
                self.levels.append(Level(found, low, high))

    def depth(self, scale: Scale) -> int:
        widths = (np.median(level.high - level.low) / scale.a_pixel for level in self.levels)
        return max((n for n, width in enumerate(widths) if width >= NARROWEST), default=0)

    def at(self, scale: Scale, words: float) -> list[Division]:
        """The divisions that hold a position, down to the level in view."""
        levels = self.levels[: self.depth(scale) + 1]
        return [division for level in levels if (division := level.at(words))]

    def paint(self, painter: QPainter, scale: Scale, bottom: float, theme: Theme) -> None:
        """Paint the titles with a rule down to `bottom`; where they crowd, only every so many."""
        depth = self.depth(scale)
        level = self.levels[depth]
        shown = np.flatnonzero((level.high > scale.low) & (level.low < scale.high))
        left, width = scale.blocks(level.low[shown], level.high[shown])
        every = round_step(max(len(shown) * NARROWEST / scale.width, 1))
        named, starts = (shown + 1) % every == 0, left >= scale.left
        paint.fill_rects(painter, theme.grid, left[starts], HEIGHT - 4, 1, 4)
        paint.fill_rects(painter, theme.grid, left[starts & named], 0, 1, bottom)
        titles = [wordings(level.divisions[index].title) for index in shown[named]]
        labels = _fitting(titles, width[named] * every)
        _paint_titles(painter, labels, left[named], width[named] * every, scale, theme)
        outer = [division for above in self.levels[:depth] if (division := above.at(scale.low))]
        names = [wordings(division.title).short for division in outer]
        if labels == [title.number for title in titles]:  # bare numbers need saying what of
            kinds = [title.kind for title in titles if title.kind]
            names.append(mode(kinds) if kinds else "Section")
        context = " › ".join(names)
        box = QRectF(4, 0, scale.left - 12, HEIGHT - 1)
        paint.draw_text(painter, box, context, theme.muted, paint.RIGHT, size=paint.SMALL)


def _paint_titles(
    painter: QPainter,
    titles: list[str],
    left: FloatArray,
    width: FloatArray,
    scale: Scale,
    theme: Theme,
) -> None:
    free, right = 0.0, scale.right
    for title, x, room in zip(titles, left, width, strict=True):
        start, needed = max(x, scale.left) + PADDING, paint.text_width(title, size=paint.SMALL)
        room = min(x + room, right + OVERHANG) - start - PADDING
        if len(title) <= LONGEST_NUMBER and x >= scale.left:  # it may spill over its neighbours
            room = needed if start + needed <= right + OVERHANG else 0
        if start >= free and room >= min(needed, NARROWEST):
            box = QRectF(start, 0, room, HEIGHT - 1)
            free = (
                start + paint.draw_text(painter, box, title, theme.text, size=paint.SMALL) + PADDING
            )


def _fitting(titles: list[Title], widths: FloatArray) -> list[str]:
    """All titles at one length: the longest at which most of them fit."""
    for labels in ([title.whole for title in titles], [title.short for title in titles]):
        needed = [paint.text_width(label, size=paint.SMALL) + 2 * PADDING for label in labels]
        if np.count_nonzero(needed < widths) >= MOST * len(titles):
            return labels
    return [title.number for title in titles]
