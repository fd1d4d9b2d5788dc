"""Looking for words in the text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice
from statistics import mean

from rapidfuzz import fuzz

from narrviz.edits.base import overlap
from narrviz.model.corrections import Waiting
from narrviz.model.document import Span
from narrviz.model.entities import Speech

LONGEST_MATCH = 2000  # characters, like the next two
LONGEST_COMPARED = 300
SLACK = 120
CLUES = 6
PLACES_A_CLUE = 200
TRIED_PLACES = 12
LEAST_LIKENESS = 30  # percent, like the next
MUCH_ALIKE = 60
TELLING_WORDS = 6  # a shorter speech is like many others
ACCENTS = re.compile("[\u0300-\u036f]+")  # as Unicode sets them apart from their letters
STRAIGHT = str.maketrans("‘’“”", "''\"\"")
LAST_ACCENTED = 0x2020  # the Latin, Greek and Cyrillic letters, and the quotes, lie below it


def plain(words: str) -> str:
    """Words as a search compares them: no case, accents, curly quotes or extra space."""
    words = " ".join(words.casefold().split())
    if words.isascii():
        return words
    return ACCENTS.sub("", unicodedata.normalize("NFD", words)).translate(STRAIGHT)


@cache
def _spellings() -> dict[str, str]:
    """For each plain letter, the characters that are it but for an accent or a curl."""
    spellings: dict[str, str] = {}
    for character in map(chr, range(LAST_ACCENTED)):
        spellings[plain(character)] = spellings.get(plain(character), "") + character
    return spellings


def occurrences(text: str, words: str, start: int, end: int) -> list[Span]:
    """The matches that start in a range, by the rules of `plain` and through _italics_."""

    def letter(typed: str) -> str:
        return f"[{re.escape(typed + _spellings().get(plain(typed) or typed, ''))}]"

    spelled = ("_?".join(map(letter, word)) for word in words.split())
    pattern = re.compile(r"_?\s+_?".join(spelled), re.I)
    found = pattern.finditer(text, start, end + LONGEST_MATCH)
    return [Span(*match.span()) for match in found if match.start() < end]


def likely_places(text: str, waiting: Waiting, count: int) -> list[Span]:
    """Where a new draft is most like a correction's old words and their surroundings."""
    likeness = {}
    for near in _neighbourhoods(text, waiting):
        if span := _aligned(text, waiting.quote, near):
            before, own, after = _likenesses(text, span, waiting)
            likeness[span] = mean([own, mean([before, after])])
    places: list[Span] = []
    for span in sorted(likeness, key=lambda span: -likeness[span]):
        apart = not any(overlap(span, other) for other in places)
        if apart and likeness[span] >= LEAST_LIKENESS:
            places.append(span)
    return places[:count]


def likely_speeches(
    text: str, speeches: Iterable[Speech], waiting: Waiting, count: int
) -> list[Span]:
    """The speeches that stand between the same words as an old one did, or say much the same."""
    likeness, telling = {}, min(len(waiting.quote.split()) / TELLING_WORDS, 1)
    for span in (Span(speech.start, speech.end) for speech in speeches):
        before, own, after = _likenesses(text, span, waiting)
        if max(min(before, after), own * telling) >= MUCH_ALIKE:
            likeness[span] = before + own + after
    return sorted(likeness, key=lambda span: -likeness[span])[:count]


def _likenesses(text: str, span: Span, waiting: Waiting) -> tuple[float, float, float]:
    """How like the old ones are the words before a span, its own, and those after."""
    return (
        _likeness(text[max(span.start - len(waiting.before), 0) : span.start], waiting.before),
        _likeness(text[span.start : span.end], waiting.quote),
        _likeness(text[span.end : span.end + len(waiting.after)], waiting.after),
    )


def _likeness(a: str, b: str) -> float:
    """Word by word, since any two short speeches have many letters in common."""
    return fuzz.ratio(
        *(re.findall(r"\w+", words[:LONGEST_COMPARED].casefold()) for words in (a, b))
    )


def _neighbourhoods(text: str, waiting: Waiting) -> list[int]:
    """Where the quote would start, going by each place of it and of the longest words near it."""
    old = waiting.before + waiting.quote[:LONGEST_COMPARED] + waiting.after
    longest = sorted(re.finditer(r"\w+", old), key=lambda word: -len(word[0]))[:CLUES]
    clues = {word[0]: word.start() - len(waiting.before) for word in longest} | {waiting.quote: 0}
    votes: Counter[int] = Counter()
    for clue, ahead in clues.items():
        found = list(islice(re.finditer(re.escape(clue), text), PLACES_A_CLUE))
        for match in found:
            votes[match.start() - ahead] += PLACES_A_CLUE // len(found)
    return [start for start, _ in votes.most_common(TRIED_PLACES)]


def _aligned(text: str, quote: str, near: int) -> Span | None:
    """The whole words around an offset that are most like a quote."""
    if near >= 0 and text.startswith(quote, near):
        return Span(near, near + len(quote))
    low, head = max(near - SLACK, 0), quote[:LONGEST_COMPARED]
    best = fuzz.partial_ratio_alignment(head, text[low : max(near + len(head) + SLACK, 0)])
    if best is None:
        return None
    start, end = low + best.dest_start, low + best.dest_end + len(quote) - len(head)
    words = re.compile(r"\S+").finditer(text, max(start - SLACK, 0), end + SLACK)
    touched = [word for word in words if start < word.end() and word.start() < end]
    return Span(touched[0].start(), touched[-1].end()) if touched else None
