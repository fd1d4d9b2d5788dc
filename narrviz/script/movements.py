"""Entrances and exits, from a play's stage directions."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from narrviz.model.document import Block, Document, Role
from narrviz.model.script import Character, Movement, Turn
from narrviz.readers.blocks import simplified
from narrviz.readers.conventions import HONORIFICS
from narrviz.script.cues import name_key

_VERB = re.compile(
    r"(?i)(?<!to )\b(?:(?P<enters>(?:re-?)?enter(?:s|ing)?"
    r"|(?:comes?|rush(?:es)?|runs?|bursts?) (?:in|back)(?! contact)"
    r"|returns(?! to| the| it)|appears(?! to))|(?P<everyone>exeunt)|exits?"
    r"|(?:go(?:es)?|rush(?:es)?|runs?|sweeps?|hurries|flounces) (?:out|off)|leaves? the room"
    r"|withdraws?(?! h| it))\b"
)
_SENTENCE = re.compile(rf"(?i)(?:\b(?:{'|'.join(sorted(HONORIFICS))})\.|[^.;])++")
_EXCEPT = re.compile(r"(?i)\b(?:all but|except|manent?)\b")
_LONGEST_NAME = 4  # words


def find_movements(
    document: Document, characters: Sequence[Character], turns: Sequence[Turn]
) -> tuple[Movement, ...]:
    names = {name_key(alias): i for i, who in enumerate(characters) for alias in who.aliases}
    names |= {name_key(who.name): i for i, who in enumerate(characters)}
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
        ends = range(min(start + _LONGEST_NAME, len(keys)), start, -1)
        end = next((end for end in ends if " ".join(keys[start:end]) in names), None)
        if end:
            found.append(names[" ".join(keys[start:end])])
        start = end or start + 1
    return tuple(dict.fromkeys(found))
