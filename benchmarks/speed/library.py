"""One work through Python. Leaves its saved project for the other measurements."""

import csv
import json
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import median

import narrviz
from benchmarks.random_edits import EDITS, Aim
from benchmarks.speed.inputs import revision
from benchmarks.speed.measuring import Results, duration, scratch, timed
from narrviz.export import tables

LONG = 200_000  # words, above which each kind of edit is made once


def edit_times(project: narrviz.Project, make: Callable[[Callable[[], object]], object]) -> Results:
    """Each kind of edit a few times over. `make` does an edit and waits for its result."""
    repeats = 1 if len(project.state.document.words) > LONG else 3
    chance, tries = Random(0), defaultdict(list)
    for (name, edit), _ in product(EDITS.items(), range(repeats)):
        before, aim = project.state, Aim(project.analysis, chance)
        seconds = timed(partial(make, partial(edit, project, aim)))
        if project.state is not before:
            tries[name].append(seconds)
            make(project.undo)
    times = {name: median(seconds) for name, seconds in tries.items()}
    slowest = max(times, key=times.__getitem__)
    return {
        "An edit, median kind": duration(median(times.values())),
        "An edit, slowest kind": f"{duration(times[slowest])} ({slowest})",
    }


def write_changed_mentions(project: narrviz.Project, path: Path) -> None:
    """The table of mentions, with every hundredth given to the first one's entity."""
    table = project.table("mentions")
    meant = [table["entity"][row if row % 100 else 0] for row in range(len(table["entity"]))]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [table, *zip(*(table | {"entity": meant}).values(), strict=True)]
        )


def measure(path: Path, saved: Path) -> Results:
    projects = []
    seconds = {"Read the file": timed(lambda: projects.append(narrviz.open(path)))}
    project = projects[0]
    seconds["Analyse"] = timed(lambda: project.analysis)
    seconds["Save"] = timed(lambda: project.save(saved))
    seconds["Reopen and analyse"] = timed(lambda: narrviz.open(saved).analysis)

    def make(edit: Callable[[], object]) -> narrviz.Analysis:
        with suppress(narrviz.NarrvizError):
            edit()
        return project.analysis

    edits = edit_times(project, make)
    seconds["Every table"] = timed(lambda: [project.table(name) for name in tables.NAMES])
    seconds["Both graphs"] = timed(lambda: (project.network(), project.flow_graph()))
    published = {
        "story_line_method": "personality",
        "scene_method": "activity",
        "flow_level": "events",
    }
    seconds["Both papers' methods"] = timed(
        lambda: make(lambda: project.set_parameters(**published))
    )
    make(project.undo)
    with scratch() as folder:
        project.export(labels := folder / "labels.json")
        seconds["Evaluate"] = timed(lambda: project.evaluate(labels))
        write_changed_mentions(project, changed := folder / "mentions.csv")
        importing = partial(project.copy().import_coreference, changed)
        seconds["Import the mentions, 1% changed"] = timed(importing)
        (draft := folder / "draft.txt").write_text(revision(project.state.document).text, "utf-8")
        seconds["Load a revised draft"] = timed(lambda: make(lambda: project.replace_source(draft)))
        later = narrviz.Project(project.state, project.pipeline.reading)
        make(project.undo)
        seconds["Compare two drafts, once read"] = timed(lambda: project.compare(later))
    words = {"Words": f"{len(project.analysis.document.words):,}"}
    return words | {name: duration(value) for name, value in seconds.items()} | edits


if __name__ == "__main__":
    print(json.dumps(measure(*map(Path, sys.argv[1:]))))
