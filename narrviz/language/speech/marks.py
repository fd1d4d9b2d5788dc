"""Which stretches of a paragraph of prose are spoken, going by its marks."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from narrviz.language.lexicon import SPEECH_VERBS

_CLOSERS = {'"': '"”', "“": '”"', "”": "”", "„": '“”"', "«": "»", "»": "«", "「": "」"}
_ELISION = r"(?:em|tis|twas|twere|twill|im|e|is|er|ere|ave|ad|un|n|cause|til|bout|\d\d)\b"
_SINGLE_OPENER = rf"['‘](?<![^\s(\[_—–-].)(?!{_ELISION})(?=[^\s,;:!?])"
_OPENER = re.compile(rf"[\"“”„«»「]|{_SINGLE_OPENER}")
_NEXT_SINGLE_OPENER = re.compile(r"(?<=\s)(?:‘|'(?=[A-Z]))")
_SURE_SINGLE_CLOSER = re.compile(r"['’](?<=[,.!?;:…—–_”\")-].)(?!\w)")
_SINGLE_CLOSER = re.compile(r"['’](?<=\S.)(?!\w)")
_DOUBLE_CLOSER = {
    opener: re.compile(f"[{closers}]" + r"(?:(?<=\S.)|(?!\w))")
    for opener, closers in _CLOSERS.items()
}

_VERB = "|".join(sorted(SPEECH_VERBS))
_SUBJECT = r"(?:[A-Z][\w.’']*\s+){1,3}|(?:he|she|they|we)\s+|(?:the|his|her)\s+(?:\w+\s+){1,2}"
_TAG = rf"(?:(?:{_VERB})\b|(?:{_SUBJECT})(?:{_VERB})\b)"
_TAG_FOLLOWS = re.compile(rf"[,\s—–-]*{_TAG}")
_INTERRUPTION = re.compile(rf",.\s+{_TAG}[^.!?\"“‘]{{0,60}},\s+")
_DASH = re.compile(r"(?:[—–―]|--)\s*(?=[^\s—–―-])")
_INVERTED_TAG = rf"(?:{_VERB})\s+(?:[A-Z]|(?:the|his|her|he|she|a)\b)"
_PLAIN_TAG = rf"(?:{_SUBJECT})(?:{_VERB})(?:\s+\w+ly)?(?=[,.:;]|\s+(?:to|with|in)\b)"
_DASH_ASIDE = re.compile(
    r"\s+[—–―](?=\s?[^\W\d_])[^—–―]*(?:[—–―][,.]?\s*|$)"  # between dashes of its own
    rf"|(?<=[,?!…])\s+(?:{_INVERTED_TAG}|{_PLAIN_TAG})(?:Mr?s?\.|[^.!?:])*[.!?:]*\s*"
)
_WORD_BEFORE = re.compile(r"(\w+)[\s_]*$")
_STOPS = tuple(",.!?;:…—–-。！？")
_SENTENCE_ENDS = tuple('.!?"”’')
_PREDICATE = re.compile(r"\s+(?!s?he\b|and\b|but\b|the\b)[a-z]")  # "Minnow" was his name
_NAMING_VERBS = frozenset({"called", "calls", "put", "went", "say"})
_LONGEST_SINGLE = 10_000  # characters; it keeps stray apostrophes from costing a search each
_LEAD = 30  # characters before a stretch that may show what it is
_PHRASE_WORDS = 6  # fewer words than this, quoted inside a sentence, are a name or a phrase


class Stretch(NamedTuple):
    start: int
    end: int
    closed: bool = True  # if not, the speech runs on in the next paragraph


def _single_closer(paragraph: str, after: int) -> re.Match[str] | None:
    """A mark after a stop closes for sure; one after a letter may be an apostrophe ("twins’")."""
    following = _NEXT_SINGLE_OPENER.search(paragraph, after + 1, after + _LONGEST_SINGLE)
    limit = following.start() if following else after + _LONGEST_SINGLE
    return _SURE_SINGLE_CLOSER.search(paragraph, after, limit) or _SINGLE_CLOSER.search(
        paragraph, after, limit
    )


def _can_open(paragraph: str, at: int) -> bool:
    before, after = paragraph[at - 1 : at], paragraph[at + 1 : at + 2]
    if paragraph[at] in "“„«「" or not at:
        return True
    return not before.isalnum() and bool(after.strip())


def _quoted(paragraph: str, singles: bool) -> Iterator[Stretch]:
    """The outermost quoted stretches, marks included.

    Unless the work is set in `singles`, single quotes count only around a whole sentence.
    """
    position = 0
    while opener := _OPENER.search(paragraph, position):
        start, position = opener.span()
        mark = opener.group()
        if mark in _CLOSERS:
            if not _can_open(paragraph, start):
                continue
            closer = _DOUBLE_CLOSER[mark].search(paragraph, position)
        elif not (singles or paragraph[position].isupper()):
            continue
        else:
            closer = _single_closer(paragraph, position)
            sure = closer and closer.re is _SURE_SINGLE_CLOSER
            if not (singles or sure):
                continue
            if not closer and (following := _NEXT_SINGLE_OPENER.search(paragraph, position + 1)):
                position = following.start()
                continue
        position = closer.end() if closer else len(paragraph)
        yield Stretch(start, position, closer is not None)


def _is_spoken(paragraph: str, stretch: Stretch) -> bool:
    """Speech, as against a scare quote, a nickname or a title."""
    last = stretch.end - 1 if stretch.closed else stretch.end
    inside = paragraph[stretch.start + 1 : last].strip(" \n\xa0_'’\"”)")
    if not any(map(str.isalnum, inside)):
        return False
    lead = paragraph[max(stretch.start - _LEAD, 0) : stretch.start]
    before = _WORD_BEFORE.search(lead)
    stopped = inside.endswith(_STOPS)
    long = len(inside.split(maxsplit=_PHRASE_WORDS)) >= _PHRASE_WORDS
    if before is None:  # it follows a mark, or opens the paragraph
        if stopped or long or _TAG_FOLLOWS.match(paragraph, stretch.end):
            return True
        if lead.rstrip(" \n_([").endswith(_SENTENCE_ENDS) or not lead:
            return inside[0].isupper() and not _PREDICATE.match(paragraph, stretch.end)
        return inside[0].isupper() and lead.rstrip().endswith((",", ":"))
    if before[1] in SPEECH_VERBS and before[1] not in _NAMING_VERBS:
        return stopped or long or inside[0].isupper()
    exclaimed = inside.endswith(("!", "?"))
    return exclaimed or (stopped and (long or (inside[0].isupper() and inside.count(" ") > 1)))


def spoken(paragraph: str, singles: bool) -> list[Stretch]:
    """The quoted speech. However short, a stretch is speech if it resumes one after its tag."""
    found: list[Stretch] = []
    for stretch in _quoted(paragraph, singles):
        resumes = found and _INTERRUPTION.fullmatch(paragraph, found[-1].end - 2, stretch.start)
        if resumes or _is_spoken(paragraph, stretch):
            found.append(stretch)
    return found


def opens_with_dash(paragraph: str) -> bool:
    return _DASH.match(paragraph) is not None


def dashed(paragraph: str) -> Iterator[Stretch]:
    """The speech of a paragraph that opens with a dash: all of it but the tags."""
    start = 0
    for aside in _DASH_ASIDE.finditer(paragraph, 2):
        if aside.start() > start:
            yield Stretch(start, aside.start())
        start = aside.end()
    if start < len(paragraph):
        yield Stretch(start, len(paragraph))
