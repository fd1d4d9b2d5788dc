"""Where there is speech, and which stretches of it make one turn."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from narrviz.language.lexicon import SPEECH_VERBS
from narrviz.language.speech import marks
from narrviz.language.tokens import Tokens, holder, spans_of
from narrviz.model.arrays import BoolArray, Columns, IntArray, appended
from narrviz.model.corrections import SpeechFix
from narrviz.model.document import Document, Kind, Role, Span
from narrviz.model.script import Script
from narrviz.model.steps import step

_SINGLE_SPEECH = re.compile(r"[,.!?]['’](?![\w\"”])")
_DOUBLE_SPEECH = re.compile(r"[,.!?][\"”](?![\w'’])")
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)(?<!\b[A-Z])[.!?](?:\s|$)")
_ANOTHER_LEADS_IN = re.compile(r"^\s*(?:He|She|And|The|But)\b|\b(?:and|while)\s+(?:[A-Z]|s?he\b)")
_DASHES_A_QUOTE = 0.25  # with fewer, a dash that opens a paragraph is no mark of speech
_LONGEST_TAG = 160  # characters
_WORD = re.compile(r"\w+")


class Quote(NamedTuple):
    start: int
    end: int
    runs_on: bool = False  # its marks say that the next stretch is the same speaker's
    scripted: int = -1  # into `Script.turns`


@dataclass(frozen=True, eq=False)
class Quotes(Columns):
    """One row a spoken stretch, in order."""

    spans: IntArray  # start, end
    turn: IntArray  # counts up from 0
    words: IntArray
    scripted: IntArray  # into `Script.turns`, or -1

    def __len__(self) -> int:
        return len(self.spans)

    @property
    def turns(self) -> int:
        return int(self.turn[-1]) + 1 if len(self) else 0

    @property
    def opens_turn(self) -> BoolArray:
        return np.diff(self.turn, prepend=-1) > 0

    def turn_at(self, offsets: IntArray) -> IntArray:
        """The turn in whose spoken words each offset lies; -1 in narration."""
        return appended(self.turn, -1)[holder(self.spans, offsets)]

    def turn_overlapping(self, span: Span) -> int | None:
        """The turn of the stretch that overlaps a span most."""
        starts, ends = self.spans.T
        end = max(span.end, span.start + 1)
        first, last = bisect_right(ends, span.start), bisect_left(starts, end)
        if first >= last:
            return None
        shared = np.minimum(ends[first:last], end) - np.maximum(starts[first:last], span.start)
        return int(self.turn[first + shared.argmax()])


@step("Finding speech")
def find_quotes(document: Document, script: Script) -> tuple[Quote, ...]:
    if document.kind is not Kind.PROSE:
        return tuple(Quote(t.start, t.end, scripted=i) for i, t in enumerate(script.turns))
    paragraphs = [
        (block.start, document.text[block.start : block.end])
        for block in document.story
        if block.role is Role.ACTION
    ]
    single = len(_SINGLE_SPEECH.findall(document.text))
    double = len(_DOUBLE_SPEECH.findall(document.text))
    dashes = sum(marks.opens_with_dash(paragraph) for _, paragraph in paragraphs)
    is_set_in_dashes = dashes > _DASHES_A_QUOTE * (single + double)
    found: list[Quote] = []
    left_open = False
    for offset, paragraph in paragraphs:
        if is_set_in_dashes and marks.opens_with_dash(paragraph):
            stretches = list(marks.dashed(paragraph))
        else:
            stretches = marks.spoken(paragraph, singles=single > double)
        if left_open and stretches and stretches[0].start <= 1:
            found[-1] = found[-1]._replace(runs_on=True)
        found += [Quote(offset + s.start, offset + s.end) for s in stretches]
        left_open = bool(stretches) and not stretches[-1].closed
    return tuple(found)


def spoken_spans(document: Document, script: Script) -> IntArray:
    """A row for each stretch of speech, before the user's corrections: start, end."""
    return spans_of(quote[:2] for quote in find_quotes(document, script))


def _corrected(text: str, quotes: tuple[Quote, ...], fixes: tuple[SpeechFix, ...]) -> list[Quote]:
    """Marking speech joins what it overlaps into one stretch; unmarking cuts the words out."""
    result = list(quotes)
    for fix in fixes:
        start, end = fix.span
        first = bisect_right(result, start, key=lambda quote: quote.end)
        last = bisect_left(result, end, key=lambda quote: quote.start)
        met = result[first:last] or [Quote(start, end)]
        if fix.spoken:
            whole = Quote(min(start, met[0].start), max(end, met[-1].end), met[-1].runs_on)
            left = [whole._replace(scripted=met[0].scripted)]
        else:
            left = [met[0]._replace(end=start, runs_on=False), met[-1]._replace(start=end)]
        result[first:last] = [quote for quote in left if _WORD.search(text, quote.start, quote.end)]
    return result


def _split_by_tag(between: str) -> bool:
    """Whether the narration between two stretches of a paragraph is only their shared tag."""
    if len(between) > _LONGEST_TAG or not between.strip():
        return False
    stop = _SENTENCE_END.search(between)
    verbs = [w for w in _WORD.findall(between) if w in SPEECH_VERBS and not w.endswith("ing")]
    if stop:
        return bool(verbs) and not between[stop.end() :].strip()
    return len(verbs) < 2 and not _ANOTHER_LEADS_IN.search(between)


@step("Joining speech into turns")
def make_turns(
    document: Document, tokens: Tokens, found: tuple[Quote, ...], fixes: tuple[SpeechFix, ...]
) -> Quotes:
    quotes = _corrected(document.text, found, fixes)
    spans = spans_of(quote[:2] for quote in quotes)
    block = tokens.block[tokens.at(spans[:, 0])].tolist()
    opens = [True] * len(quotes)
    for index in range(1, len(quotes)):
        before, quote = quotes[index - 1], quotes[index]
        if max(before.scripted, quote.scripted) >= 0:
            opens[index] = before.scripted != quote.scripted
        elif before.runs_on:
            opens[index] = False
        elif block[index - 1] == block[index]:
            opens[index] = not _split_by_tag(document.text[before.end : quote.start])
    first, last = document.positions(spans[:, 0] + 1), document.positions(spans[:, 1])
    return Quotes(
        spans=spans,
        turn=np.cumsum(opens, dtype=np.int32) - 1,
        words=last - first + 1,
        scripted=np.array([quote.scripted for quote in quotes], np.int32),
    )
