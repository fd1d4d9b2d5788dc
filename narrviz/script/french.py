"""Scenes made by entrances and exits, as in French drama, where an act marks none."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace

from narrviz.model.document import Division, Document, Role
from narrviz.model.script import Heading, Movement, Script, Turn
from narrviz.readers.conventions import ACT
from narrviz.script.headings import with_setting_below

_FEWEST_SPEECHES = 4  # in such a scene; movements closer together count as one


def with_french_scenes(document: Document, script: Script) -> Script:
    if not document.story:
        return script
    acts = [act for act in document.divisions if ACT.match(act.title) or not script.headings]
    whole = Division(document.story[0].start, len(document.text), "", 1)
    starts = [heading.start for heading in script.headings]
    found = {heading.start: heading for heading in script.headings}
    for act in acts or [whole]:
        own = script.headings[bisect_left(starts, act.start) : bisect_left(starts, act.end)]
        if len(own) > 1 or (own and own[0].number):
            continue
        opening = own[0] if own else _opening(document, act)
        found[opening.start] = opening._replace(title=act.title or opening.title)
        for start, movement in _cuts(script, act):
            title = f"{act.title.rstrip('.')}: {_describe(script, movement)}".removeprefix(": ")
            found[start] = Heading(start, start, title, place=opening.place)
    return replace(script, headings=tuple(found[start] for start in sorted(found)))


def _opening(document: Document, act: Division) -> Heading:
    index = bisect_left(document.blocks, act.start, key=lambda block: block.start)
    block = document.blocks[index]
    if block.role is Role.DIVISION:
        return with_setting_below(document, Heading(block.start, block.end, act.title), index)
    return with_setting_below(document, Heading(block.start, block.start, "Opening"), index - 1)


def _cuts(script: Script, act: Division) -> Iterator[tuple[int, Movement]]:
    turns, movements = script.turns, script.movements

    def turns_before(offset: int) -> int:
        return bisect_right(turns, offset, key=lambda turn: turn.cue.start)

    first, last = (bisect_left(movements, at, key=lambda m: m.offset) for at in act[:2])
    cut, stop = turns_before(act.start), turns_before(act.end)
    for movement in movements[first:last]:
        turn = turns_before(movement.offset)
        if min(turn - cut, stop - turn) >= _FEWEST_SPEECHES:
            yield _start(movement, turns[turn - 1], turns[turn]), movement
            cut = turn


def _start(movement: Movement, before: Turn, after: Turn) -> int:
    """A scene starts with an entrance and after an exit, but never inside a speech."""
    if movement.enters and movement.offset >= before.end:
        return movement.offset
    if movement.enters and movement.offset < before.start:  # ORLA [entering] ...
        return before.cue.start
    return after.cue.start


def _describe(script: Script, movement: Movement) -> str:
    names = ", ".join(script.characters[index].name for index in movement.characters)
    if movement.enters:
        return f"Enter {names}".strip()
    return f"After the exit of {names or 'all'}"
