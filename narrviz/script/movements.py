"""Entrances and exits, and the scenes that they make where an act has none."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from narrviz.model.document import Block, Document, Role
from narrviz.model.script import Character, Heading, Movement, Turn
from narrviz.readers.blocks import simplified
from narrviz.readers.conventions import ACT, HONORIFICS
from narrviz.script.cues import name_key
from narrviz.script.headings import with_setting_below

_VERB = re.compile(
    r"(?i)\b(?:(?P<enters>(?:re-?)?enter(?:s|ing)?|(?:comes?|rush(?:es)?|runs?|bursts?) (?:in|back)"
    r"(?! contact)|returns(?! to| the| it)|appears(?! to))|(?P<everyone>exeunt)|exits?"
    r"|(?:go(?:es)?|rush(?:es)?|runs?|sweeps?|hurries|flounces) (?:out|off)|leaves? the room"
    r"|withdraws?(?! h| it))\b"
)
_SENTENCE = re.compile(rf"(?i)(?:\b(?:{'|'.join(sorted(HONORIFICS))})\.|[^.;])++")
_EXCEPT = re.compile(r"(?i)\b(?:all but|except|manent?)\b")
_LONGEST_NAME = 4  # words
_FEWEST_SPEECHES = 4  # in a scene that entrances and exits make


def find_movements(
    document: Document, characters: Sequence[Character], turns: Sequence[Turn]
) -> tuple[Movement, ...]:
    names = {name_key(alias): i for i, who in enumerate(characters) for alias in who.aliases}
    names |= {name_key(who.name).removeprefix("the "): i for i, who in enumerate(characters)}
    cues = [turn.cue.start for turn in turns]
    movements: list[Movement] = []
    for block in document.blocks:
        if block.role in (Role.ACTION, Role.PARENTHETICAL):
            last = bisect_right(cues, block.start) - 1
            speakers = turns[last].speakers if last >= 0 else ()
            movements += _movements(document.text, block, names, speakers)
    return tuple(movements)


def _movements(
    text: str, block: Block, names: dict[str, int], speakers: tuple[int, ...]
) -> Iterator[Movement]:
    """Those of one direction. Whoever leaves unnamed is the last to be named, or to speak."""
    direction = simplified(text[block.start : block.end])
    if not _VERB.search(direction):
        return
    subject = speakers
    for sentence in _SENTENCE.findall(direction):
        going, *staying = _EXCEPT.split(sentence, maxsplit=1)
        verb = _VERB.search(going)
        before = _named(going[: verb.start()] if verb else going, names)
        subject = before[:1] or subject
        if not verb:
            continue
        after = _named(going[verb.end() :], names)
        classical = verb[0].lower().endswith(("enter", "exit", "exeunt")) and not before
        company = re.search(r"\b(?:with|followed by)\b", going[verb.end() :])
        who = after if classical else before + (after if company else ())
        if verb["enters"]:
            if who or not classical:
                yield Movement(block.start, who or subject, enters=True)
        elif verb["everyone"] and (staying or not going[verb.end() :].strip(" _])")):
            yield Movement(block.start, (), enters=False)
            if staying and (left := _named(staying[0], names)):
                yield Movement(block.start, left, enters=True)
        elif who or (subject and not re.match(r" [A-Z]", going[verb.end() :])):
            yield Movement(block.start, who or subject, enters=False)


def _named(words: str, names: dict[str, int]) -> tuple[int, ...]:
    """The characters that some words name, by the longest names that fit."""
    keys = name_key(words).split()
    found, start = [], 0
    while start < len(keys):
        for length in range(min(_LONGEST_NAME, len(keys) - start), 0, -1):
            if (name := " ".join(keys[start : start + length])) in names:
                found.append(names[name])
                break
        start += length
    return tuple(dict.fromkeys(found))


def with_french_scenes(
    document: Document,
    headings: Sequence[Heading],
    turns: Sequence[Turn],
    movements: Sequence[Movement],
) -> tuple[Heading, ...]:
    """The headings, and one wherever the company changes in an act that is not cut into scenes."""
    if not document.story:
        return ()
    acts = [act for act in document.divisions if ACT.match(act.title) or not headings]
    spans = [(act.start, act.end) for act in acts] or [
        (document.story[0].start, len(document.text))
    ]
    cues, offsets = [turn.cue.start for turn in turns], [move.offset for move in movements]
    starts = [heading.start for heading in headings]
    found = list(headings)
    for start, end in spans:
        own = headings[bisect_left(starts, start) : bisect_left(starts, end)]
        if len(own) > 1 or (own and own[0].number):
            continue
        opening = own[0] if own else _opening(document, start)
        found += [] if own else [opening]
        cut, stop = bisect_left(cues, start), bisect_left(cues, end)
        for move in movements[bisect_left(offsets, start) : bisect_left(offsets, end)]:
            turn = bisect_right(cues, move.offset)
            if turn - cut >= _FEWEST_SPEECHES and stop - turn >= _FEWEST_SPEECHES:
                found.append(_scene_at(document, opening, move, turns[turn - 1], turns[turn]))
                cut = turn
    return tuple(sorted(found, key=lambda heading: heading.start))


def _block_at(document: Document, offset: int) -> int:
    return bisect_left(document.blocks, offset, key=lambda block: block.start)


def _opening(document: Document, start: int) -> Heading:
    index = _block_at(document, start)
    block = document.blocks[index]
    titled = block.role is Role.DIVISION
    heading = Heading(start, block.end if titled else start, _title(document, block))
    return with_setting_below(document, heading, index if titled else index - 1)


def _scene_at(
    document: Document, opening: Heading, move: Movement, before: Turn, after: Turn
) -> Heading:
    """A scene starts with an entrance and after an exit, but never inside a speech."""
    direction = document.blocks[_block_at(document, move.offset)]
    if move.enters and move.offset >= before.end:
        start = move.offset
    elif move.enters and move.offset < before.start:  # ORLA [entering] ...
        start = before.cue.start
    else:
        start = after.cue.start
    return Heading(start, start, _title(document, direction), place=opening.place)


def _title(document: Document, block: Block) -> str:
    words = document.quote(block.start, min(block.end, block.start + 200)).strip("[]()_. ").split()
    return " ".join(words[:8]) + "…" * (len(words) > 8)
