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
from narrviz.readers.spelling import well_cased

_LONGEST = 400  # characters of a heading that are looked at
_LEADING_NUMBER = re.compile(rf"({SCENE_NUMBER})[\s*)]*+")
_FOUNTAIN_NUMBER = re.compile(r"#([\w.-]+)#$")
_TRAILING_NUMBERS = re.compile(rf"(?:\s++{SCENE_NUMBER}){{1,2}}$")
_SEPARATOR = re.compile(r"(?<=\s)[-–—]+|[-–—]+(?=\s)|--+|[–—]|(?<!\d):|\s{2,}|[.,](?=\s)|[()]|##")
_TIME = re.compile(rf"\b{TIME_OF_DAY}$")
_REMARK = re.compile(
    r"(?i)\d{4}s?|flashback|present|cont'd|establishing|moving|[A-Z](?:\.[A-Z])+\.?"
)
_SCENE_WORD = re.compile(r"[\[(_]?\s*(?i:scene)_?")
_PUNCTUATION = " \t\n.,:;-–—*_[]/"
_WHAT_HAPPENS = re.compile(
    r"[.;!\]]|, (?!(?:and |[A-Z]\w+, )?(?:and )?[A-Z]\w+'s?\b)| (?:where|as|while) "
)


def parse_heading(document: Document, index: int) -> Heading:
    """The heading that the block at an index is."""
    block = document.blocks[index]
    line = simplified(document.text[block.start : min(block.end, block.start + _LONGEST)])
    theatrical = NUMBERED_SCENE.match(line) or _SCENE_WORD.match(line)
    if not theatrical or SLUGLINE.match(line):
        return _slugline(block, line)
    number = theatrical.groupdict().get("number") or theatrical.groupdict().get("ordinal") or ""
    heading = Heading(block.start, block.end, document.quote(*block[:2]).strip("[]_ "), number)
    rest = Span(block.start + theatrical.end(), block.end)
    if not line[theatrical.end() :].strip(_PUNCTUATION):
        return with_setting_below(document, heading, index)
    return _with_setting(document, heading, rest, whole=bool(number))


def with_setting_below(document: Document, heading: Heading, index: int) -> Heading:
    """The heading, set where the direction under the block at an index says."""
    for below in document.blocks[index + 1 : index + 2]:
        opening = document.text[below.start : below.end][:_LONGEST]
        if below.role is Role.ACTION and not re.search(r"(?i)\benter", opening.partition(".")[0]):
            return _with_setting(document, heading, Span(below.start, below.end), whole=False)
    return heading


def _with_setting(document: Document, heading: Heading, span: Span, whole: bool) -> Heading:
    """Take the place from a description: all of it, or the words before it tells what happens."""
    words = simplified(document.text[span.start : min(span.end, span.start + _LONGEST)])
    start = len(words) - len(words.lstrip(_PUNCTUATION + "("))
    stops = (stop.start() for stop in _WHAT_HAPPENS.finditer(words, start))
    end = next((at for at in stops if not _is_abbreviated(words[:at])), len(words))
    place = words[start : len(words) if whole and len(words) < 100 else end].rstrip(_PUNCTUATION)
    if not place or len(place) >= 100:
        return heading
    where = Span(span.start + start, span.start + start + len(place))
    return heading._replace(place=well_cased(" ".join(place.split())), place_span=where)


def _is_abbreviated(words: str) -> bool:
    """Whether a full stop after these words belongs to the last of them."""
    last = re.split(r"\W", words[-8:])[-1]
    return last.lower() in HONORIFICS or (len(last) == 1 and last.isupper() and words[-2:] != "'S")


def _slugline(block: Block, line: str) -> Heading:
    number, start, end = _without_numbers(line)
    title = " ".join(line[start:end].split()).strip("*_")
    setting = SLUGLINE.match(line) and re.compile(SETTING).search(line, start, end)
    places, time = [], ""
    for first, last in _parts(line, setting.end() if setting else start, end):
        part = line[first:last]
        when = _TIME.search(part)
        if when and when.start() == 0:
            time = time or part
        elif places and (time or _REMARK.fullmatch(part) or "(" in line[places[-1].end : first]):
            break
        elif when and last == len(line[:end].rstrip(_PUNCTUATION)) and not time:
            places.append(Span(first, first + len(part[: when.start()].rstrip(_PUNCTUATION))))
            time = when[0]
        else:
            places.append(Span(first, last))
    place = " - ".join(well_cased(" ".join(line[slice(*span)].split())) for span in places)
    span = Span(block.start + places[0].start, block.start + places[-1].end) if places else None
    return Heading(block.start, block.end, title, number, place, span, time.capitalize())


def _without_numbers(line: str) -> tuple[str, int, int]:
    """The scene's number, and the range of the line that is left without it."""
    line = line.rstrip("*_ \t")
    if forced := _FOUNTAIN_NUMBER.search(line):
        return forced[1], 0, len(line[: forced.start()].rstrip())
    leading, trailing = _LEADING_NUMBER.match(line), _TRAILING_NUMBERS.search(line)
    last = trailing[0].split()[-1].rstrip(".") if trailing else ""
    first = (
        leading[1].rstrip(".") if leading and (SLUGLINE.match(line) or leading[1] == last) else ""
    )
    end = len(line)
    if trailing and (
        _TIME.search(line[: trailing.start()].rstrip(".)")) or trailing[0][:2].isspace()
    ):
        end = trailing.start()
    elif trailing and last == first:
        end = line.rindex(last)
    else:
        last = ""
    return first or last, leading.end() if leading and first else 0, end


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
