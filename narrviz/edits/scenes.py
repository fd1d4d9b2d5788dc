"""Corrections to scenes. A scene is given by any offset that it holds."""

from bisect import bisect_right
from dataclasses import replace

from narrviz.edits import glossary
from narrviz.edits.base import anchor, checked_scene, correct, edit, on_scenes
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import BoundaryFix, Note, PlaceFix, PresenceFix, SceneFix
from narrviz.model.document import Role
from narrviz.model.entities import EntityType
from narrviz.model.errors import NarrvizError
from narrviz.model.state import State

SNAP_WORDS = 150


def sentence_start(seen: Analysis, offset: int) -> int:
    """Where a scene that begins at an offset would start: at its sentence, or its speech's cue."""
    block = seen.document.opening(offset)
    if block.role is Role.ACTION:
        starts = seen.annotation.sentences[:, 0]
        return int(starts[starts <= offset].max(initial=block.start))
    return block.start


def nearest_break(seen: Analysis, offset: int) -> int:
    """Where a boundary dropped near an offset lands: on a paragraph's start, if one is close."""
    document = seen.document
    after = bisect_right(document.story, offset, key=lambda block: block.start)
    around = (block.start for block in document.story[max(after - 1, 0) : after + 1])
    nearest = min(around, key=lambda start: abs(start - offset))
    close = abs(document.length(offset, nearest)) <= SNAP_WORDS
    return sentence_start(seen, nearest if close else offset)


def _with_boundary(state: State, seen: Analysis, offset: int, cut: bool) -> State:
    span = anchor(seen, offset)
    state = correct(
        state,
        BoundaryFix(span, cut),
        replacing=lambda old: isinstance(old, BoundaryFix) and old.span.start == span.start,
    )
    was_cut = seen.document.length(seen.scenes[seen.scene_at(offset)].start, span.start) == 0
    return recounted(state, int(cut) - int(was_cut))


def recounted(state: State, more: int) -> State:
    """Adjust a set number of scenes, lest one cut come or go at the cost of another."""
    if not (count := state.parameters.scenes.scenes):
        return state
    return replace(state, parameters=state.parameters.changed(scenes=max(count + more, 1)))


@edit("Add scene boundary")
def add_boundary(state: State, seen: Analysis, offset: int) -> State:
    """Start a scene at the sentence or speech that holds an offset."""
    checked_scene(seen, offset)
    return _with_boundary(state, seen, sentence_start(seen, offset), True)


@edit("Remove scene boundary")
def remove_boundary(state: State, seen: Analysis, offset: int) -> State:
    """Join the scene that holds an offset to the one before it."""
    if not (scene := checked_scene(seen, offset)):
        raise NarrvizError("The first scene has none before it to join.")
    return _with_boundary(state, seen, seen.scenes[scene].start, False)


@edit("Move scene boundary")
def move_boundary(state: State, seen: Analysis, offset: int, to: int) -> State:
    """Start the scene that holds an offset at the paragraph nearest to another."""
    scene, start = checked_scene(seen, offset), nearest_break(seen, to)
    old = seen.scenes[scene]
    if start == old.start:
        return state
    # What was said of the two scenes stays with them, though its words change sides.
    low, high = sorted((old.start, start))
    home = anchor(seen, start if start > old.start else seen.scenes[max(scene - 1, 0)].start)
    owner = scene if start > old.start else scene - 1
    corrections = tuple(
        replace(c, span=home)
        if isinstance(c, SceneFix)
        and low <= c.span.start < high
        and seen.scene_at(c.span.start) == owner
        else c
        for c in state.corrections
    )
    state = _with_boundary(replace(state, corrections=corrections), seen, start, True)
    return remove_boundary(offset).change(state, seen)


@edit("Set place")
def set_place(state: State, seen: Analysis, offset: int, place: str | None) -> State:
    """Say where a scene is set; None for nowhere in particular. A new name makes a new place."""
    if place is not None:
        state, place = glossary.resolve(state, seen, place, EntityType.LOCATION)
    fix = PlaceFix(anchor(seen, offset), place)
    return correct(state, fix, replacing=on_scenes(seen, PlaceFix, offset))


@edit("Set who is present")
def set_present(
    state: State, seen: Analysis, offset: int, actor: str, present: bool = True
) -> State:
    """Say that an actor is, or is not, there in a scene."""
    state, actor = glossary.resolve(state, seen, actor, EntityType.ACTOR)
    here = on_scenes(seen, PresenceFix, offset)
    fix = PresenceFix(anchor(seen, offset), actor, bool(present))
    return correct(state, fix, replacing=lambda old: here(old) and actor in old.entities)


@edit("Edit note")
def set_note(state: State, seen: Analysis, offset: int, text: str) -> State:
    """Write a scene's note. An empty one removes it."""
    notes = [Note(anchor(seen, offset), text)] if text.strip() else []
    return correct(state, *notes, replacing=on_scenes(seen, Note, offset))
