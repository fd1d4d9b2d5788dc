"""A scene heading's number, place and time."""

import re

from narrviz.model.document import Block, Document, Role, Span
from narrviz.model.script import Heading
from narrviz.readers.blocks import simplified
from narrviz.readers.conventions import (
    HONORIFICS,
    NUMBERED_SCENE,
    SCENE_NUMBER,
    SETTING,
    SLUGLINE,
    TIME_OF_DAY,
)
from narrviz.readers.plain.screenplay.layout import is_shot
from narrviz.readers.spelling import well_cased

_LONGEST = 400  # characters of a heading that are looked at
_LONGEST_PLACE = 100
_LEADING_NUMBER = re.compile(rf"({SCENE_NUMBER})[\s*)]*+")
_FOUNTAIN_NUMBER = re.compile(r"#([\w.-]+)#$")
_TRAILING_NUMBERS = re.compile(rf"(?:\s++{SCENE_NUMBER}){{1,2}}$")
_SEPARATOR = re.compile(
    r"(?<=\s)[-–—]+|[-–—]+(?=\s)|--+|[–—]|(?<!\d):|(?<=\S)[ \t]{2,}+(?=\S)|[.,](?=\s)|[()\[\]]|##"
)
_TIME = re.compile(rf"\b{TIME_OF_DAY}$")
_REMARK = re.compile(
    r"(?i)\d{4}s?|flashback|present|cont'd|continued|establishing|moving|[A-Z](?:\.[A-Z])+\.?"
)
_SCENE_WORD = re.compile(r"[\[(_]?\s*(?i:scene)_?")
_SAME_PLACE = re.compile(r"(?i)(?:the )?same(?: (?:place|room|scene)s?\b.*)?")
_PREAMBLE = re.compile(
    rf"[\W_]*+(?:(?:(?i:the same)|{TIME_OF_DAY}(?: at [\d.: apm]+?)?)[.,]\s++(?=[A-Z]))*+"
)
_NO_PLACE = re.compile(
    r"^(?:It|There|He|She|They) |\bheard\b|^(?:An? )?(?i:thunder|flourish|sennet|alarum|hautboy)"
)
_PUNCTUATION = " \t\n.,:;-–—*_[]/"
_WHAT_HAPPENS = re.compile(
    r"[.;!\]]|, (?!(?:and |[A-Z]\w+, )?(?:and )?[A-Z]\w+'s?\b)| (?:where|as|while|at \d+)\b"
)


def find_headings(document: Document) -> tuple[Heading, ...]:
    lines = {
        index: simplified(document.text[block.start : min(block.end, block.start + _LONGEST)])
        for index, block in enumerate(document.blocks)
        if block.role is Role.HEADING
    }
    ending = sum(bool(_TRAILING_NUMBERS.search(line)) for line in lines.values())
    numbered = ending > max(2, len(lines) / 2)  # so that 4 in "INT. PIER 4" is the scene's
    headings: list[Heading] = []
    for index, line in lines.items():
        opening = NUMBERED_SCENE.match(line) or _SCENE_WORD.match(line)
        if opening and not SLUGLINE.match(line):
            heading = _stage_heading(document, index, opening)
        else:
            heading = _slugline(document.blocks[index], line, numbered)
        if headings and _SAME_PLACE.fullmatch(heading.place):
            heading = heading._replace(place=headings[-1].place, place_span=None)
        headings.append(heading)
    return tuple(headings)


def _stage_heading(document: Document, index: int, opening: re.Match[str]) -> Heading:
    """SCENE II. A room in the mill, or [Scene: The mill, Orla is asleep.]"""
    start, end, *_ = document.blocks[index]
    number = opening.groupdict().get("number") or opening.groupdict().get("ordinal") or ""
    heading = Heading(start, end, document.quote(start, end).strip("[]_ "), number)
    if not opening.string[opening.end() :].strip(_PUNCTUATION):
        return with_setting_below(document, heading, index)
    return _with_setting(document, heading, Span(start + opening.end(), end), whole=bool(number))


def with_setting_below(document: Document, heading: Heading, index: int) -> Heading:
    """The heading, set where the direction under the block at an index says."""
    if index + 1 == len(document.blocks) or document.blocks[index + 1].role is not Role.ACTION:
        return heading
    start, end, *_ = document.blocks[index + 1]
    opening = document.text[start:end][:_LONGEST]
    if opening.isupper() or re.search(r"(?i)\benter", opening.partition(".")[0]):
        return heading
    return _with_setting(document, heading, Span(start, end), whole=False)


def _with_setting(document: Document, heading: Heading, span: Span, whole: bool) -> Heading:
    """Take the place from a description: all of it, or the words before it tells what happens."""
    words = simplified(document.text[span.start : min(span.end, span.start + _LONGEST)])
    start = preamble.end() if (preamble := _PREAMBLE.match(words)) else 0
    stops = (stop.start() for stop in _WHAT_HAPPENS.finditer(words, start))
    end = next((at for at in stops if not _goes_on(words[start:at], words[at])), len(words))
    if whole and len(words) < _LONGEST_PLACE:
        end = len(words)
    place = words[start:end].rstrip(_PUNCTUATION)
    if not place or len(place) >= _LONGEST_PLACE or _NO_PLACE.search(place):
        return heading
    where = Span(span.start + start, span.start + start + len(place))
    return heading._replace(place=well_cased(" ".join(place.split())), place_span=where)


def _goes_on(words: str, stop: str) -> bool:
    """Whether a place goes on past a stop: `Mr. Tarn's`, `A low, dark room`."""
    if stop == ",":
        return bool(re.fullmatch(r"An?(?: \w+,?){1,2}", words))
    return _is_abbreviated(words)


def _is_abbreviated(words: str) -> bool:
    """Whether a full stop after these words belongs to the last of them."""
    last = re.split(r"\W", words[-8:])[-1]
    return last.lower() in HONORIFICS or (len(last) == 1 and last.isupper() and words[-2:] != "'S")


def _slugline(block: Block, line: str, numbered: bool) -> Heading:
    number, start, end = _without_numbers(line, numbered)
    title = " ".join(line[start:end].split()).strip("*_")
    setting = SLUGLINE.match(line) and re.compile(SETTING).search(line, start, end)
    places: list[Span] = []
    time, closed = "", False  # what follows the place's end is a remark, or the time
    for first, last in _parts(line, setting.end() if setting else start, end):
        part = line[first:last]
        when = _TIME.search(part)
        if when and when.start() == 0:
            time, closed = time or part, bool(places)
        elif places and (_REMARK.fullmatch(part) or is_shot(part) or line[first - 1] in "(["):
            closed = True
        elif not closed:
            if when and not time and not line[last:end].strip(_PUNCTUATION):
                time, part = when[0], part[: when.start()].rstrip(_PUNCTUATION)
            places.append(Span(first, first + len(part)))
    place = " - ".join(well_cased(" ".join(line[slice(*span)].split())) for span in places)
    span = Span(block.start + places[0].start, block.start + places[-1].end) if places else None
    return Heading(
        block.start, block.end, title, number, place, span, " ".join(time.split()).capitalize()
    )


def _without_numbers(line: str, numbered: bool) -> tuple[str, int, int]:
    """The scene's number, and the range of the line that is left without it."""
    line = line.rstrip("*_ \t")
    if forced := _FOUNTAIN_NUMBER.search(line):
        return forced[1], 0, len(line[: forced.start()].rstrip())
    leading, trailing = _LEADING_NUMBER.match(line), _TRAILING_NUMBERS.search(line)
    last = trailing[0].split()[-1].rstrip(".") if trailing else ""
    number, start = "", 0
    if leading and (SLUGLINE.match(line) or leading[1] == last):
        number, start = leading[1].rstrip("."), leading.end()
    if not trailing:
        return number, start, len(line)
    after_time = _TIME.search(line[: trailing.start()].rstrip(".)"))
    in_margin = trailing[0][:2].isspace()
    if after_time or in_margin or (numbered and not number):
        return number or last, start, trailing.start()
    return number, start, line.rindex(last) if last == number else len(line)


def _parts(line: str, start: int, end: int) -> list[Span]:
    """The stretches between a slugline's dashes, stops and brackets."""
    cuts = [
        cut.span()
        for cut in _SEPARATOR.finditer(line, start, end)
        if cut[0] != "." or not _is_abbreviated(line[: cut.start()])
    ]
    parts = []
    for first, last in [*cuts, (end, end)]:
        part = line[start:first]
        if bare := part.strip(_PUNCTUATION):
            start += len(part) - len(part.lstrip(_PUNCTUATION))
            parts.append(Span(start, start + len(bare)))
        start = last
    return parts
