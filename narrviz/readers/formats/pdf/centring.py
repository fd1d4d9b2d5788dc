"""The centred rows of a script whose speeches are centred, and so have no indent to go by."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from narrviz.readers.blocks import Line, ends_sentence
from narrviz.readers.conventions import bare_cue, in_capitals
from narrviz.readers.formats.pdf.rows import Row
from narrviz.readers.plain.screenplay.layout import cue_name

_SLACK = 4  # points: over half a typed letter, by which centring with spaces can be off
_FLUSH = 0.6  # points
_ON_AN_AXIS = 0.1  # of the rows, at least
_MOST_SPEECHES = 2 / 3


def centred_rows(paragraphs: Sequence[Sequence[Row]]) -> set[Row]:
    """No rows, unless the rows under cues are centred too."""
    rows = [row for paragraph in paragraphs for row in paragraph]
    middles = [_middle(row) for row in rows]
    stacked = sum(abs(above - below) < _SLACK for above, below in pairwise(middles))
    axes = _axes(rows, middles) if stacked > _ON_AN_AXIS * len(rows) else []
    if not axes:
        return set()
    centred = {
        row
        for row, middle in zip(rows, middles, strict=True)
        if any(abs(middle - axis) < _SLACK for axis in axes)
    }
    lefts = Counter(round(row.left, 1) for row in rows if row not in centred)
    margin = max(lefts, key=lambda left: (lefts[left], -left), default=0.0)
    full = {row for row in centred if abs(row.left - margin) < _FLUSH}  # so set either way
    centred -= full
    said = [below for cue, below in pairwise(rows) if _is_cue(cue) and below.text[0] != "("]
    placed = [round(row.left) for row in said if row in centred]
    sure = sum(row not in full for row in said)
    if len(placed) <= _MOST_SPEECHES * sure or len(set(placed)) < 2:
        return set()
    above = None
    for paragraph in paragraphs:
        ahead = _sure_rows_ahead(paragraph, full)
        for index, row in enumerate(paragraph):
            if row in full and _is_spoken(row, above, ahead[index], bool(index), centred):
                centred.add(row)
            above = row
    return centred


def by_speech(pages: list[list[list[Row]]], centred: set[Row]) -> list[list[list[Row]]]:
    """Each page's paragraphs, cut at centred speeches, with no cue left behind at a page's foot."""
    if not centred:
        return pages
    pages = [[part for rows in page for part in _parted(rows, centred)] for page in pages]
    for page, following in pairwise(pages):
        if len(page) > 1 and following and following[0][0] in centred:
            cue, *said = page[-1]
            if cue in centred and _is_cue(cue) and not said and not _is_cue(following[0][0]):
                following[0] = page.pop() + following[0]
    return pages


def _parted(rows: list[Row], centred: set[Row]) -> Iterator[list[Row]]:
    """A writer may part speeches from each other, and from action, by alignment alone."""
    cuts = [
        index
        for index, (above, row) in enumerate(pairwise(rows), 1)
        if (above in centred) != (row in centred) or (row in centred and _opens_speech(above, row))
    ]
    return (rows[start:end] for start, end in pairwise([0, *cuts, len(rows)]))


def _opens_speech(above: Row, row: Row) -> bool:
    return _is_cue(row) and ends_sentence(above.text) and not _is_cue(above)


def _middle(row: Row) -> float:
    """Of its words, without a revision mark in the margin."""
    starred = len(row.pieces) > 1 and row.pieces[-1].text == "*"
    return (row.left + row.pieces[-2 if starred else -1].right) / 2


def _axes(rows: list[Row], middles: list[float]) -> list[int]:
    """Lines on which many rows of different lengths have their middles."""
    placed = [(round(middle), round(row.left)) for row, middle in zip(rows, middles, strict=True)]
    counts, widths = Counter(x for x, _ in placed), Counter(x for x, _ in set(placed))
    return [
        x
        for x in counts
        if widths[x] > 1 and sum(counts[x + d] for d in (-1, 0, 1)) >= _ON_AN_AXIS * len(rows)
    ]


def _is_cue(row: Row) -> bool:
    words = row.text
    if words[1:4].islower():  # most rows, told cheaply
        return False
    return bool(cue_name(Line(0, 0, words, 0, spaced=True))) and in_capitals(bare_cue(words))


def _sure_rows_ahead(rows: Sequence[Row], full: set[Row]) -> list[Row | None]:
    """For each row of a paragraph, the first from there on that shows how it is set."""
    ahead: list[Row | None] = [None]
    for row in reversed(rows):
        ahead.append(ahead[-1] if row in full else row)
    return ahead[:0:-1]


def _is_spoken(
    row: Row, above: Row | None, ahead: Row | None, close: bool, centred: set[Row]
) -> bool:
    """Whether a row that fills the measure is part of a speech. `close` is to the row above."""
    if above not in centred:
        return False
    if _is_cue(above) or above.text[-1] == ")" or not ends_sentence(above.text):
        return True
    if ahead in centred and not _is_cue(ahead):
        return True
    measure = row.right - row.left
    first_word = measure * (len(row.text.split()[0]) + 1) / len(row.text)
    return close and above.right - above.left + first_word > measure  # it had to wrap
