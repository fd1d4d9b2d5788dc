"""Edits to story lines. A line is given by its id or its name."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from narrviz.edits.base import anchor, checked_name, correct, edit, on_scenes, restated
from narrviz.edits.glossary import checked_colour
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import Pin, Touch
from narrviz.model.errors import NarrvizError
from narrviz.model.plot import LineEntry
from narrviz.model.state import State
from narrviz.plot import new_line


def remember(state: State, seen: Analysis) -> State:
    """Note the lines as they are shown, so that the next analysis keeps their ids and looks."""
    shown = {entry.id for entry in seen.plot.entries}
    corrections = (waiting.correction for waiting in state.waiting)
    awaited = {fix.line for fix in corrections if isinstance(fix, Pin | Touch)}
    # One that the user has had a say on may form again under other parameters.
    away = (e for e in state.lines if e.id not in shown and (e.edited or e.id in awaited))
    return replace(state, lines=(*seen.plot.entries, *away))


def _known(state: State, seen: Analysis) -> list[LineEntry]:
    return list({entry.id: entry for entry in (*seen.plot.entries, *state.lines)}.values())


def _find(state: State, seen: Analysis, line: str) -> LineEntry | None:
    known = _known(state, seen)
    shown, name = {line.id for line in seen.plot.lines}, checked_name(line).casefold()
    by_name = (e for e in known if e.name.casefold() == name and (e.named or e.id in shown))
    return next((entry for entry in known if entry.id == line), None) or next(by_name, None)


def _existing(state: State, seen: Analysis, line: str) -> LineEntry:
    if entry := _find(state, seen, line):
        return entry
    raise NarrvizError(f"There is no story line called {line!r}.")


def _fresh(state: State, seen: Analysis, name: str) -> LineEntry:
    return new_line(_known(state, seen), checked_name(name))


def _entered(state: State, entry: LineEntry) -> State:
    return replace(state, lines=tuple({e.id: e for e in (*state.lines, entry)}.values()))


def _changed(state: State, seen: Analysis, line: str, **changes: Any) -> State:
    return _entered(state, replace(_existing(state, seen, line), edited=True, **changes))


def pinned(state: State, seen: Analysis, homes: Iterable[tuple[int, str]]) -> State:
    """Pin the scene that holds each offset to a line, by its id, in place of any earlier pin."""
    pins = [Pin(anchor(seen, offset), line) for offset, line in homes]
    return correct(state, *pins, replacing=on_scenes(seen, Pin, *(p.span.start for p in pins)))


def _groups(seen: Analysis) -> dict[int, str]:
    """For each scene, the id of the line that stands for its automatic group."""
    # A line that stands for no group comes last, and may have the offsets of one that it once did.
    entries = reversed(seen.plot.entries)
    return {seen.scene_at(offset): entry.id for entry in entries for offset in entry.offsets}


def _scenes_at_stake(seen: Analysis, *lines: str) -> list[int]:
    """The scenes of these lines' automatic groups, and of groups that other lines have taken over.

    Any other scene goes by its group and the likest pin in it, so stays put when these are pinned.
    """
    others = {line.id for line in seen.plot.lines}.difference(lines)
    return sorted(scene for scene, line in _groups(seen).items() if line not in others)


def _dissolved(state: State, seen: Analysis, gone: str, heir: str, homes: dict[int, str]) -> State:
    """Drop a line, pin scenes so that it does not form again, and pass on what was said of it."""
    lines = [entry for entry in _known(state, seen) if entry.id != gone]
    shown = {line.id for line in seen.plot.lines}
    if shown.difference(_groups(seen).values(), [gone]):
        # Lest the new pins make a scheme of the user's own lines, which takes the others over.
        lines = [replace(entry, edited=True) if entry.id in shown else entry for entry in lines]
    state = pinned(state, seen, ((seen.scenes[scene].start, home) for scene, home in homes.items()))
    return restated(
        replace(state, lines=tuple(lines)),
        lambda c: replace(c, line=heir) if isinstance(c, Pin | Touch) and c.line == gone else c,
    )


@edit("Move scenes to story line")
def pin_scenes(state: State, seen: Analysis, offsets: Iterable[int], line: str) -> State:
    """Put the scenes that hold these offsets in a story line, which is made if it is new."""
    entry = _find(state, seen, line) or _fresh(state, seen, line)
    return pinned(_entered(state, entry), seen, ((offset, entry.id) for offset in offsets))


@edit("Move scene to story line")
def pin_scene(state: State, seen: Analysis, offset: int, line: str) -> State:
    """Put the scene that holds an offset in a story line, which is made if it is new."""
    return pin_scenes([offset], line).change(state, seen)


@edit("Mark second story line")
def touch_line(state: State, seen: Analysis, offset: int, line: str, touches: bool = True) -> State:
    """Say that a scene also touches a second story line, or that it does not."""
    entry, here = _existing(state, seen, line), on_scenes(seen, Touch, offset)
    return correct(
        _entered(state, entry),
        *([Touch(anchor(seen, offset), entry.id)] if touches else []),
        replacing=lambda old: isinstance(old, Touch) and old.line == entry.id and here(old),
    )


@edit("Add story line")
def add_line(state: State, seen: Analysis, name: str) -> State:
    """Make an empty story line to move scenes into."""
    if _find(state, seen, name):
        raise NarrvizError(f"There is a story line called {name!r} already.")
    return _entered(state, _fresh(state, seen, name))


@edit("Rename story line")
def rename_line(state: State, seen: Analysis, line: str, name: str) -> State:
    """Give a story line a name that it keeps."""
    return _changed(state, seen, line, name=checked_name(name), named=True)


@edit("Recolour story line")
def recolour_line(state: State, seen: Analysis, line: str, colour: str) -> State:
    """Give a story line a colour such as "#0072b2"."""
    return _changed(state, seen, line, colour=checked_colour(colour))


@edit("Mark main plot")
def set_main_plot(state: State, seen: Analysis, line: str, main: bool | None = True) -> State:
    """Say that a story line is a main plot or a subplot; None leaves it to the analysis."""
    return _changed(state, seen, line, main=None if main is None else bool(main))


@edit("Merge story lines")
def merge_lines(state: State, seen: Analysis, kept: str, other: str) -> State:
    """Put the scenes of both story lines in the first, and drop the second. No others move."""
    home, gone = _existing(state, seen, kept), _existing(state, seen, other)
    if home.id == gone.id:
        return state
    scenes = _scenes_at_stake(seen, home.id, gone.id)
    homes = {scene: seen.plot.line_of(scene).id for scene in scenes}
    return _dissolved(state, seen, gone.id, home.id, homes)


@edit("Delete story line")
def delete_line(state: State, seen: Analysis, line: str) -> State:
    """Drop a story line. Its scenes go back where they came from, or else to the next likeliest."""
    gone, plot = _existing(state, seen, line), seen.plot
    others = [other for other in plot.lines if other.id != gone.id]
    if not others:
        raise NarrvizError("A work keeps at least one story line.")
    largest = max(others, key=lambda other: other.share)

    def home_of(scene: int) -> str:
        if (now := plot.line_of(scene).id) != gone.id:
            return now
        runner_up = plot.assignments[scene].runner_up
        return largest.id if runner_up is None else plot.lines[runner_up].id

    state = correct(state, replacing=lambda c: isinstance(c, Pin) and c.line == gone.id)
    state = restated(state, lambda c: None if isinstance(c, Touch) and c.line == gone.id else c)
    homes = {scene: home_of(scene) for scene in _scenes_at_stake(seen, gone.id)}
    return _dissolved(state, seen, gone.id, largest.id, homes)
