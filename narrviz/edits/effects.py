"""What an edit changed besides the thing that it was aimed at."""

import numpy as np

from narrviz.model.analysis import Analysis
from narrviz.model.entities import Origin
from narrviz.model.wording import enumerated


def side_effects(before: Analysis, after: Analysis) -> str:
    """A sentence on the guesses that differ between two analyses of one text; "" if none does.

    What the user decided is not counted, nor what belonged to a line or entity that is gone.
    """
    changes = (
        (_scenes_moved(before, after), "other scene", "other scenes", "changed story line"),
        (_speeches_moved(before, after), "other speech", "other speeches", "changed speaker"),
        (_mentions_moved(before, after), "other mention", "other mentions", "changed meaning"),
    )
    said = [f"{n:,} {one if n == 1 else many} {how}" for n, one, many, how in changes if n]
    return f"As a result, {enumerated(said)}." if said else ""


def _scenes_moved(before: Analysis, after: Analysis) -> int:
    def guesses(analysis: Analysis) -> dict[int, str]:
        return {
            scene.start: analysis.plot.lines[assigned.line].id
            for scene, assigned in zip(analysis.scenes, analysis.plot.assignments, strict=True)
            if assigned.origin is Origin.GUESSED
        }

    return _moved(guesses(before), guesses(after), {line.id for line in after.plot.lines})


def _speeches_moved(before: Analysis, after: Analysis) -> int:
    def guesses(analysis: Analysis) -> dict[int, str]:
        return {
            speech.start: analysis.entities[speech.speakers[0]].id if speech.speakers else ""
            for speech in analysis.speeches
            if speech.origin is Origin.GUESSED
        }

    if before.annotation is after.annotation:
        return 0
    return _moved(guesses(before), guesses(after), {"", *after.entity_index})


def _moved(before: dict[int, str], after: dict[int, str], left: set[str]) -> int:
    return sum(was in left and after.get(start, was) != was for start, was in before.items())


def _mentions_moved(before: Analysis, after: Analysis) -> int:
    if before.annotation is after.annotation:
        return 0
    old, new, size = before.mentions, after.mentions, np.int64(len(after.document.text))
    spans = old.start * size + old.end, new.start * size + new.end
    _, old_rows, new_rows = np.intersect1d(*spans, return_indices=True)
    heirs = np.array([after.entity_index.get(entity.id, -1) for entity in before.entities], int)
    was, now = heirs[old.entity[old_rows]], new.entity[new_rows]
    guessed = (old.origin[old_rows] == Origin.GUESSED) & (new.origin[new_rows] == Origin.GUESSED)
    return int((guessed & (was >= 0) & (was != now)).sum())
