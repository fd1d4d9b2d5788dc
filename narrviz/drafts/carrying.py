"""Carrying corrections to a new draft. Each lands on its own words, or waits for the user."""

import re
from dataclasses import replace

import numpy as np

from narrviz.drafts.alignment import SURE_RUN, UNMATCHED, Alignment
from narrviz.model.arrays import BoolArray, IntArray
from narrviz.model.corrections import (
    BoundaryFix,
    Correction,
    MentionFix,
    RoleFix,
    SceneFix,
    SpeechFix,
    Waiting,
)
from narrviz.model.document import Document, Kind, Span
from narrviz.model.entities import Sighting
from narrviz.model.state import Source, State

CONTEXT_CHARACTERS = 80
NEARBY_CHARACTERS = 200


def carry(state: State, alignment: Alignment, source: Source) -> State:
    """The state that has the new draft for its document."""
    old, new = state.document, alignment.new.document
    placed, waiting = [], []
    for earlier in state.waiting:
        if span := _returned(earlier, old, new):
            placed.append(replace(earlier.correction, span=span))
        else:
            waiting.append(earlier)
    for correction in state.corrections:
        if span := place(correction, alignment):
            placed.append(replace(correction, span=span))
        else:
            waiting.append(_set_aside(correction, old))
    lines = tuple(replace(line, offsets=_follow(line.offsets, alignment)) for line in state.lines)
    glossary = tuple(
        replace(
            entry,
            sightings=tuple(Sighting(i, _same_words(at, alignment)) for i, at in entry.sightings),
        )
        for entry in state.glossary
    )
    return replace(
        state,
        glossary=glossary,
        document=new,
        source=source,
        lines=lines,
        corrections=tuple(placed),
        waiting=tuple(waiting),
    )


def place(correction: Correction, alignment: Alignment) -> Span | None:
    """Where a correction's words are now, if enough of them are left, together and in order."""
    old, new = alignment.old, alignment.new
    if old.document.text == new.document.text:
        return correction.span
    words = old.within(correction.span)
    images = alignment.match[words]
    kept = images != UNMATCHED
    if not kept.any():
        return None
    if isinstance(correction, MentionFix):
        sure = kept.all() and (np.diff(images) == 1).all()
    elif isinstance(correction, RoleFix | SpeechFix):  # a range needs both of its ends
        sure = kept[0] and kept[-1] and _largest_group(images[kept]).all()
    else:
        kept[kept] = _largest_group(images[kept])
        sure = kept.mean() >= 0.5
        if isinstance(correction, BoundaryFix | SceneFix) and old.document.kind is Kind.PROSE:
            # These speak of where their words begin. In a script, many scenes begin alike.
            sure = sure or kept[:SURE_RUN].all()
        if isinstance(correction, BoundaryFix):  # it needs the paragraph that it opens
            sure = sure and kept[words - words[0] == np.arange(len(words))].any()
    if not sure:
        return None
    first, last = images[kept][[0, -1]]
    start, end = int(new.start[first]), int(new.end[last])
    if kept[0]:
        start -= _margin(new.document, start, int(old.start[words[0]]) - correction.span.start, -1)
    if kept[-1]:
        end += _margin(new.document, end, correction.span.end - int(old.end[words[-1]]), 1)
    if isinstance(correction, BoundaryFix) and _opens_block(old.document, correction.span.start):
        block = new.document.block_at(start)
        start = block.start if block and start - block.start < NEARBY_CHARACTERS else start
    return Span(start, end)


def _largest_group(images: IntArray) -> BoolArray:
    """The most words that follow one another in the new draft too, with no jump back or far on."""
    steps = np.diff(images, prepend=images[0] - 1)
    group = np.cumsum((steps < 0) | (steps > max(len(images), 20)))
    return np.asarray(group == np.bincount(group).argmax())


def _margin(document: Document, offset: int, width: int, direction: int) -> int:
    """How much of a span's margin, such as a quotation mark, the new draft has too."""
    if width <= 0:
        return width  # the span begins or ends inside its word
    if direction < 0:
        beside = document.text[max(offset - width, 0) : offset][::-1]
    else:
        beside = document.text[offset : offset + width]
    return len(re.split(r"[^\W_]|\n", beside, maxsplit=1)[0].rstrip())


def _opens_block(document: Document, offset: int) -> bool:
    block = document.block_at(offset)
    return block is not None and not document.text[block.start : offset].strip()


def _follow(offsets: tuple[int, ...], alignment: Alignment) -> tuple[int, ...]:
    """Each offset's nearest surviving word, where there is one."""
    found = []
    for offset in offsets:
        words = alignment.old.within(Span(offset - NEARBY_CHARACTERS, offset + NEARBY_CHARACTERS))
        if len(words := words[alignment.match[words] != UNMATCHED]):
            nearest = words[np.abs(alignment.old.start[words] - offset).argmin()]
            found.append(int(alignment.new.start[alignment.match[nearest]]))
    return tuple(found)


def _same_words(offsets: tuple[int, ...], alignment: Alignment) -> tuple[int, ...]:
    """Where the words that start at these offsets start now, if they are left."""
    old = alignment.old
    words = np.minimum(old.end.searchsorted(np.array(offsets, int), "right"), len(old.end) - 1)
    images = alignment.match[words]
    return tuple(alignment.new.start[images[images != UNMATCHED]].tolist())


def _set_aside(correction: Correction, document: Document) -> Waiting:
    start, end = correction.span
    before = document.text[max(start - CONTEXT_CHARACTERS, 0) : start]
    after = document.text[end : end + CONTEXT_CHARACTERS]
    return Waiting(correction, before, document.text[start:end], after)


def _returned(waiting: Waiting, last: Document, document: Document) -> Span | None:
    """Where a waiting correction's whole passage is, if a later draft has it again, once."""
    passage = waiting.before + waiting.quote + waiting.after
    if document.text.count(passage) != 1 or passage in last.text:  # that would be its twin
        return None
    start = document.text.index(passage) + len(waiting.before)
    return Span(start, start + len(waiting.quote))
