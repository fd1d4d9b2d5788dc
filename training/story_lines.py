"""Rebuilds resources/plot/weights.json from works with labelled story lines.

The weights are numbers only: they hold no word of any work. They are fitted to the product's own
scenes and mentions, so rebuild them when those change.
"""

import argparse
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from narrviz.evaluation.reference import read_reference
from narrviz.model.analysis import Analysis, Reference
from narrviz.model.arrays import BoolArray, FloatArray, IntArray
from narrviz.model.state import State
from narrviz.pipeline import Pipeline
from narrviz.plot.affinity import compare
from narrviz.plot.continuity import cut_features
from narrviz.plot.evidence import Evidence, find_evidence
from narrviz.plot.outline import Outline, outline_scenes
from narrviz.plot.weights import BIAS, PATH, Model, Weights
from narrviz.readers import read_file
from training.readings import cached_reading

PAIRS = 4000  # drawn from each work, so that all works count alike

Examples = tuple[dict[str, FloatArray], BoolArray]


@dataclass(frozen=True, eq=False)
class Work:
    analysis: Analysis
    reference: Reference

    @cached_property
    def outline(self) -> Outline:
        return outline_scenes(self.analysis.scenes, self.analysis.document.words)

    @cached_property
    def evidence(self) -> Evidence:
        found = self.analysis
        return find_evidence(
            found.document, found.reading, found.annotation, found.scenes, self.outline
        )

    @cached_property
    def labels(self) -> IntArray:
        """The labelled line at the middle of each of our scenes."""
        assert self.reference.plot
        labelled = outline_scenes(self.reference.scenes, self.analysis.document.words)
        lines = np.array([assignment.line for assignment in self.reference.plot.assignments])
        return lines[labelled.scenes_at(self.outline.middles)]


def load(folder: Path, readings: Path | None) -> list[Work]:
    """Analyse a folder's works. `readings` keeps the slow step's results between runs."""
    works = []
    for path in sorted(folder.glob("*.txt")):
        document = read_file(path)
        reading = cached_reading(document, readings)
        analysis = Pipeline(reading).run(State(document))
        reference = read_reference(path.with_suffix(".gold.json"), analysis)
        works.append(Work(analysis, reference))
    return works


def fit(films: Sequence[Work], plays: Sequence[Work]) -> Weights:
    cuts = _regression(map(_cuts, (*films, *plays)), 0.001)
    return Weights(
        cuts=cuts,
        few=_regression((_pairs(work, cuts) for work in plays), 0.05),
        many=_regression((_pairs(work, cuts) for work in films), 0.01),
    )


def _cuts(work: Work) -> Examples:
    return cut_features(work.evidence), np.diff(work.labels) == 0


def _pairs(work: Work, cuts: Model) -> Examples:
    unit, features = compare(work.evidence, cuts)
    drawn = np.random.default_rng(0).integers(len(unit), size=(2, PAIRS))
    first, second = drawn[:, unit[drawn[0]] != unit[drawn[1]]]
    signs = {name: table[unit[first], unit[second]] for name, table in features.items()}
    return signs, work.labels[first] == work.labels[second]


def _regression(examples: Iterable[Examples], penalty: float) -> Model:
    """A logistic regression, penalised on standardised features and returned for raw ones."""
    features, answers = zip(*examples, strict=True)
    table = np.vstack([np.column_stack(list(columns.values())) for columns in features])
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-6
    fitted = LogisticRegression(C=1 / (penalty * len(table)), solver="newton-cholesky")
    fitted.fit((table - mean) / spread, np.concatenate(answers))
    slopes = fitted.coef_[0] / spread
    values = np.r_[slopes, fitted.intercept_ - slopes @ mean].astype(float).round(4)
    return dict(zip([*features[0], BIAS], values.tolist(), strict=True))


def arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpora", type=Path, help="the folder that holds films/ and plays/")
    parser.add_argument("--readings", type=Path, help="a folder to keep the model's readings in")
    return parser.parse_args()


def main() -> None:
    given = arguments(__doc__)
    weights = fit(*(load(given.corpora / name, given.readings) for name in ("films", "plays")))
    PATH.write_text(json.dumps(weights._asdict(), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
