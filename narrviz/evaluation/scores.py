"""Every measure that some reference labels allow."""

from typing import NamedTuple

import numpy as np

from narrviz.evaluation import lines, scenes
from narrviz.evaluation.reference import UNLABELLED
from narrviz.model.analysis import Analysis, Reference
from narrviz.model.plot import Plot


class Measure(NamedTuple):
    label: str
    meaning: str


MEASURES = {
    "ari": Measure("Story-line agreement", "adjusted Rand index; 0 is chance, 1 is perfect"),
    "line_precision": Measure("Story-line precision", "of the matched lines' scenes, those right"),
    "line_recall": Measure("Story-line recall", "of the labelled scenes, those in the right line"),
    "line_f1": Measure("Story-line F1", "the two together (Lee, You and Kim)"),
    "main_plot": Measure("Main-plot F1", "lines rightly called main"),
    "boundary_f1": Measure(
        "Boundary F1", f"cuts within {scenes.TOLERANCE} words of a labelled one"
    ),
    "dissimilarity": Measure("Point-wise dissimilarity", "0 is perfect (DeBuse and Warnick)"),
    "overlap_f1": Measure("Overlap F1", "words shared with the best-matching scene"),
    "scene_accuracy": Measure("Scene accuracy", "overlap of scenes, weighted by that of entities"),
    "location_accuracy": Measure("Location accuracy", "words set in the right place"),
    "presence_f1": Measure("Presence F1", "who is there, word by word"),
}


def score(analysis: Analysis, reference: Reference) -> dict[str, float]:
    """By the names in `MEASURES`."""
    found = _line_scores(analysis, reference, reference.plot) if reference.plot else {}
    return found | scenes.score_scenes(
        analysis.document, reference.entities, reference.scenes, analysis.entities, analysis.scenes
    )


def _line_scores(analysis: Analysis, reference: Reference, plot: Plot) -> dict[str, float]:
    """Each labelled scene is given the line of ours that holds most of its words."""
    document = analysis.document
    line_of_scene = np.array([assignment.line for assignment in analysis.plot.assignments])
    line_of_word = line_of_scene[analysis.scenes_at(document.words)]
    wanted, given = [], []
    for index, scene in enumerate(reference.scenes):
        words = line_of_word[document.position(scene.start) : document.position(scene.end)]
        if plot.line_of(index).id != UNLABELLED and len(words):
            wanted.append(plot.line_of(index).id)
            given.append(analysis.plot.lines[np.bincount(words).argmax()].id)
    accuracy = lines.line_accuracy(wanted, given)
    found = {
        "ari": lines.adjusted_rand_index(wanted, given),
        "line_precision": accuracy.precision,
        "line_recall": accuracy.recall,
        "line_f1": accuracy.f1,
    }
    if theirs := _main_plots(plot):
        ours = _main_plots(analysis.plot)
        found["main_plot"] = lines.main_plot_accuracy(wanted, given, theirs, ours).f1
    return found


def _main_plots(plot: Plot) -> list[str]:
    return [line.id for line in plot.lines if line.main]
