"""Scenes, places, presence, glossary and climax against labels: python -m benchmarks.scenes CORPORA

The default method is fitted anew for each fold, so no work is scored by a model that has seen it.
"""

import argparse
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.ndimage import uniform_filter1d
from scipy.signal import argrelmin
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import paired_cosine_distances

from narrviz import readers
from narrviz.evaluation import scenes as measures
from narrviz.evaluation.matching import match_entities
from narrviz.language.annotation import annotate
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.document import Document
from narrviz.model.scenes import Activity, Scene, SceneParameters
from narrviz.scenes import measure_activity, tracked_entities
from narrviz.scenes.activity import plotted_positions
from narrviz.scenes.meanshift import activity_cuts
from narrviz.scenes.neural import Models
from narrviz.script import stage
from training.readings import cached_reading
from training.scenes.corpus import Work, folds, load_works
from training.scenes.models import fit_models, scenes_of

FOLDS = 5
RANDOM_DRAWS = 100
TILE, BLOCK = 20, 6  # TextTiling: words in a pseudo-sentence, and those in a block

Scores = dict[str, float]


def mean(rows: Iterable[Scores]) -> Scores:
    listed = list(rows)
    names = dict.fromkeys(name for row in listed for name in row)
    return {name: float(np.mean([row[name] for row in listed if name in row])) for name in names}


def table(title: str, rows: Mapping[str, Scores]) -> None:
    names = list(dict.fromkeys(name for row in rows.values() for name in row))
    print(f"\n| {title} | {' | '.join(names)} |\n{'|---' * (len(names) + 1)}|")
    for label, row in rows.items():
        cells = (f"{row[name]:.3f}" if name in row else "" for name in names)
        print(f"| {label} | {' | '.join(cells)} |", flush=True)


def judge(work: Work, scenes: Sequence[Scene]) -> Scores:
    return measures.score_scenes(work.document, *work.labels, work.annotation.entities, scenes)


def judge_cuts(work: Work, cuts: FloatArray | IntArray) -> Scores:
    edges = [0, *map(work.document.offset, np.ceil(cuts)), len(work.document.text)]
    scores = judge(work, [Scene(start, end, "", None, (), ()) for start, end in pairwise(edges)])
    return {name: scores[name] for name in ("boundary_f1", "dissimilarity", "overlap_f1")}


def defaults(work: Work, models: Models) -> Scores:
    scenes = scenes_of(work, models)
    scores = judge(work, scenes)
    if work.is_story:
        listed, entities = work.labels.entities, work.annotation.entities
        tracked = sorted(tracked_entities(work.document, work.annotation, scenes, (), models))
        matches = match_entities(listed, {index: entities[index] for index in tracked})
        scores["glossary_f1"] = measures.f1(len(matches), len(listed), len(tracked))
    return scores


def given_count(work: Work, models: Models) -> dict[str, Scores]:
    """The second paper's comparison (its Table 2), with the default method added."""
    document, count, length = work.document, len(work.labels.scenes), len(work.document.words)
    points = plotted_positions(document, work.annotation.mentions)
    activity = measure_activity(document, work.annotation, SceneParameters())
    chance = np.random.default_rng(0)
    draws = (np.sort(chance.integers(1, length, count - 1)) for _ in range(RANDOM_DRAWS))
    found = document.positions([scene.start for scene in scenes_of(work, models, scenes=count)])
    return {
        "Even split": judge_cuts(work, np.arange(1, count) * length // count),
        "Random split": mean(judge_cuts(work, cuts) for cuts in draws),
        "TextTiling": judge_cuts(work, text_tiling(document, count)),
        "Low activity": judge_cuts(work, activity_cuts(points, activity, count, high=False)),
        "High activity": judge_cuts(work, activity_cuts(points, activity, count, high=True)),
        "Default": judge_cuts(work, found[1:]),
    }


def text_tiling(document: Document, count: int) -> IntArray:
    """Hearst's method: the paragraph starts nearest to the deepest valleys of shared vocabulary."""
    offsets = [*document.words[::TILE], len(document.text)]
    tiles = [document.text[start:end] for start, end in pairwise(offsets)]
    so_far = CountVectorizer(stop_words="english").fit_transform(["", *tiles]).toarray().cumsum(0)
    gaps = np.arange(1, len(tiles))
    before = so_far[gaps] - so_far[np.maximum(gaps - BLOCK, 0)]
    after = so_far[np.minimum(gaps + BLOCK, len(tiles))] - so_far[gaps]
    alike = uniform_filter1d(1 - paired_cosine_distances(before, after), 3)
    depth = _climb(alike) + _climb(alike[::-1])[::-1]
    paragraphs = document.positions([block.start for block in document.story[1:]])
    valleys = argrelmin(alike)[0]
    deepest = gaps[valleys[np.argsort(-depth[valleys])]] * TILE
    nearest = paragraphs[np.abs(deepest[:, None] - paragraphs).argmin(axis=1)]
    return np.sort(list(dict.fromkeys(nearest))[: count - 1])


def _climb(values: FloatArray) -> FloatArray:
    """How far the curve has fallen to each point since it last rose."""
    rose = np.diff(values, prepend=-np.inf) > 0
    return values[np.maximum.accumulate(np.arange(len(values)) * rose)] - values


class Arc(NamedTuple):
    """A work's activity, and its labelled turning points as shares of its length."""

    activity: Activity
    points: dict[str, FloatArray]  # a row for each scene that holds the point: start, end


def arcs(folder: Path, cache: Path | None) -> Iterator[Arc]:
    for path in sorted(folder.glob("*.txt")):
        gold = json.loads(path.with_suffix(".gold.json").read_text(encoding="utf-8"))
        if labelled := gold.get("turning_points"):
            document = readers.read_file(path)
            annotation = annotate(document, stage(document), cached_reading(document, cache))
            spans = np.array([(scene["start"], scene["end"]) for scene in gold["scenes"]])
            shares = document.positions(spans) / len(document.words)
            points = {point["name"]: shares[point["scenes"]] for point in labelled}
            yield Arc(measure_activity(document, annotation, SceneParameters()), points)


def turning_points(works: Sequence[Arc]) -> dict[str, Scores]:
    """How far each guess lies from the labelled scenes, as a share of the text."""

    def distance(guesses: FloatArray, spans: FloatArray) -> float:
        return float(np.abs(guesses[:, None] - guesses[:, None].clip(*spans.T)).min())

    def errors(arc: Arc, name: str) -> Scores:
        position, heat = arc.activity.position / arc.activity.position[-1], arc.activity.heat
        peaks = np.array([peak.position for peak in arc.activity.peaks]) / arc.activity.position[-1]
        usual = np.median([other.points[name].mean() for other in works if other is not arc])
        guesses = {
            "Fixed position": np.array([usual]),
            "Highest peak": position[[heat.argmax()]],
            "Last marked peak": peaks[-1:],
            "Nearest marked peak": peaks,
        }
        return {label: distance(guess, arc.points[name]) for label, guess in guesses.items()}

    return {name.capitalize(): mean(errors(arc, name) for arc in works) for name in works[0].points}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--readings", type=Path, help="a folder in which to keep the readings")
    given = parser.parse_args()
    held_out: list[tuple[Work, Models]] = []
    for fitted_on, tested in folds(load_works(given.corpora, given.readings), FOLDS):
        models = fit_models(fitted_on)
        held_out += [(work, models) for work in tested]
    stories = [pair for pair in held_out if pair[0].is_story]
    passages = [pair for pair in held_out if not pair[0].is_story]
    table(
        "Default settings",
        {
            f"{len(stories)} stories": mean(defaults(*pair) for pair in stories),
            f"{len(passages)} passages of novels": mean(defaults(*pair) for pair in passages),
        },
    )
    compared = [given_count(*pair) for pair in stories]
    table("Count given", {method: mean(row[method] for row in compared) for method in compared[0]})
    for kind in ("stories", "films"):
        table(
            f"Distance in {kind}", turning_points(list(arcs(given.corpora / kind, given.readings)))
        )


if __name__ == "__main__":
    main()
