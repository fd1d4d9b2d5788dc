"""How well scenes are matched, and corrections carried, through seeded revisions of real scripts.

python -m benchmarks.drafts FOLDER
"""

import argparse
from bisect import bisect_right
from collections import Counter
from pathlib import Path

from benchmarks.revisions import revise
from narrviz import readers
from narrviz.drafts.alignment import align
from narrviz.drafts.carrying import place
from narrviz.drafts.matching import match_scenes
from narrviz.model.corrections import SpeakerFix
from narrviz.model.document import Document, Span
from narrviz.model.scenes import Scene
from narrviz.script import stage

SEEDS = 3


def _scenes(starts: list[int]) -> list[Scene]:
    return [Scene(start, start, "", None, (), ()) for start in starts]


def tally(document: Document, seed: int) -> Counter[tuple[str, object]]:
    """A tenth of the scenes are moved, cut and inserted, a third reworded, and the lead renamed."""
    script = stage(document)
    starts = [heading.start for heading in script.headings]
    ((lead, _),) = Counter(s for turn in script.turns for s in turn.speakers).most_common(1)
    tenth, rename = len(starts) // 10, (script.characters[lead].name, "Quillon")
    changes = {"moves": tenth, "cuts": tenth, "insertions": tenth, "rewordings": len(starts) // 3}
    revision = revise(document.text, starts, seed, rename=rename, **changes)
    alignment = align(document, readers.read_text(revision.text, ""))

    counts: Counter[tuple[str, object]] = Counter()
    for match in match_scenes(alignment, _scenes(starts), _scenes(revision.starts)):
        if match.new is None:
            counts["scenes", match.old not in revision.order] += 1
        else:
            counts["scenes", match.old == revision.order[match.new]] += 1
    for turn in script.turns:
        scene = bisect_right(starts, turn.start) - 1
        if scene < 0:
            continue
        fate = (
            "cut"
            if scene not in revision.order
            else "reworded"
            if scene in revision.reworded
            else "untouched"
        )
        span = place(SpeakerFix(Span(turn.start, turn.end), None), alignment)
        if span is None:
            counts[fate, "waits"] += 1
        else:
            right = revision.order[bisect_right(revision.starts, span.start) - 1] == scene
            counts[fate, "follows" if right else "goes astray"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds screenplays as .txt")
    documents = list(map(readers.read_file, sorted(parser.parse_args().folder.glob("*.txt"))))
    counts = sum((tally(d, seed) for d in documents for seed in range(SEEDS)), Counter())
    right, wrong = counts["scenes", True], counts["scenes", False]
    print(f"Scenes matched rightly: {right / (right + wrong):.3f} of {right + wrong:,}\n")
    outcomes = ("follows", "waits", "goes astray")
    print(
        f"| A speaker correction in a scene that is | {' | '.join(outcomes)} |\n|---|---|---|---|"
    )
    for fate in ("untouched", "reworded", "cut"):
        print(f"| {fate} | {' | '.join(f'{counts[fate, o]:,}' for o in outcomes)} |")


if __name__ == "__main__":
    main()
