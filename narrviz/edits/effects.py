"""What an edit changed besides the thing that it was aimed at."""

from collections.abc import Iterator

import numpy as np

from narrviz.language.references import span_keys
from narrviz.model.analysis import Analysis
from narrviz.model.entities import Origin
from narrviz.model.wording import enumerated, shortened

MOST_NAMED = 3
LONGEST_NAME = 40


def side_effects(before: Analysis, after: Analysis) -> str:
    """A sentence on the guesses that differ between two analyses of one text; "" if none does.

    What the user decided is not counted, nor what belonged to an entity that is gone. The scenes
    of a line that is gone are not counted either: the line is named.
    """
    changes = (
        (_speeches_moved(before, after), "other speech", "other speeches", "changed speaker"),
        (_mentions_moved(before, after), "other mention", "other mentions", "changed meaning"),
    )
    said = [*_lines_changed(before, after), *_scenes_moved(before, after)]
    said += [f"{n:,} {one if n == 1 else many} {how}" for n, one, many, how in changes if n]
    return f"As a result, {enumerated(said)}." if said else ""


def _lines_changed(before: Analysis, after: Analysis) -> Iterator[str]:
    """Clauses on the lines that went and came. An empty one of the user's is no news."""
    for one, other, how in ((before, after, "gone"), (after, before, "appeared")):
        shared = {line.id for line in other.plot.lines}
        lines = [line for line in one.plot.lines if line.scenes and line.id not in shared]
        names = enumerated([_quoted(line.name) for line in lines], MOST_NAMED)
        if lines:
            yield (
                f"the line {names} has {how}"
                if len(lines) == 1
                else f"the lines {names} have {how}"
            )


def _scenes_moved(before: Analysis, after: Analysis) -> Iterator[str]:
    """A clause on the scenes that left a line that is still there: which, if they are few."""
    was = {
        scene.start: before.plot.line_of(index).id
        for index, scene in enumerate(before.scenes)
        if before.plot.assignments[index].origin is Origin.GUESSED
    }
    left = {line.id for line in after.plot.lines}
    moved = [
        index
        for index, scene in enumerate(after.scenes)
        if after.plot.assignments[index].origin is Origin.GUESSED
        and was.get(scene.start) in left
        and was[scene.start] != after.plot.line_of(index).id
    ]
    homes = {after.plot.line_of(index).name for index in moved}
    how = f"moved to {_quoted(homes.pop())}" if len(homes) == 1 else "changed story line"
    if len(moved) > MOST_NAMED:
        yield f"{len(moved):,} other scenes {how}"
    elif moved:
        numbers = enumerated([after.scene_numbers[index] for index in moved])
        yield f"{'scene' if len(moved) == 1 else 'scenes'} {numbers} {how}"


def _quoted(name: str) -> str:
    return f"“{shortened(name, LONGEST_NAME)}”"


def _speeches_moved(before: Analysis, after: Analysis) -> int:
    def guesses(analysis: Analysis) -> dict[int, str]:
        return {
            speech.start: analysis.entities[speech.speakers[0]].id if speech.speakers else ""
            for speech in analysis.speeches
            if speech.origin is Origin.GUESSED
        }

    if before.annotation is after.annotation:
        return 0
    now, left = guesses(after), {"", *after.entity_index}
    return sum(was in left and now.get(at, was) != was for at, was in guesses(before).items())


def _mentions_moved(before: Analysis, after: Analysis) -> int:
    if before.annotation is after.annotation:
        return 0
    old, new = before.mentions, after.mentions
    spans = span_keys(old.start, old.end), span_keys(new.start, new.end)
    _, old_rows, new_rows = np.intersect1d(*spans, return_indices=True)
    heirs = np.array([after.entity_index.get(entity.id, -1) for entity in before.entities], int)
    was, now = heirs[old.entity[old_rows]], new.entity[new_rows]
    guessed = (old.origin[old_rows] == Origin.GUESSED) & (new.origin[new_rows] == Origin.GUESSED)
    return int((guessed & (was >= 0) & (was != now)).sum())
