"""Which scenes the curves follow, and each character's values and trends in them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from narrviz.gui.charts.axis import Axis
from narrviz.gui.charts.geometry import round_step
from narrviz.model.arrays import BoolArray, FloatArray, IntArray, appended
from narrviz.model.plot import Feature
from narrviz.plot.trends import Smooth, Trend, fit_trend, smooth

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

WHOLE = "whole"
LEADING = 3
FEWEST_FOR_TREND = 3
TREND_POINTS = 60

Fit = Callable[[FloatArray, FloatArray], Smooth | Trend]


class Scope(NamedTuple):
    """Some scenes, set against the larger number that they were picked from."""

    label: str
    scenes: Sequence[int]
    against: Sequence[int] = ()
    against_label: str = ""
    leading: Sequence[int] = ()  # its main characters, if it names them
    fit: Fit = smooth


def line_key(line_id: str) -> str:
    return f"line {line_id}"


def round_key(number: int) -> str:
    return f"round {number}"


def scopes(analysis: Analysis) -> dict[str, Scope]:
    """The whole work, each story line, and each round of the personality method.

    A round is shown with the least-squares trends that the method goes by.
    """
    everything, plot = range(len(analysis.scenes)), analysis.plot
    found = {WHOLE: Scope("Whole work", everything)}
    for line in plot.lines if len(plot.lines) > 1 else ():
        found[line_key(line.id)] = Scope(line.name, line.scenes, everything, "Whole work")
    for number, (searched, chosen, leading) in enumerate(plot.iterations, 1):
        label = f"Round {number} of {len(plot.iterations)}"
        found[round_key(number)] = Scope(
            label, chosen, searched, "Scenes searched", leading, fit_trend
        )
    return found


def speakers(analysis: Analysis, scenes: Sequence[int]) -> list[int]:
    """Those who talk or listen in some scenes, the one who says the most first."""
    networks = analysis.networks
    own = (networks.source == networks.target) & np.isin(networks.scene, scenes)
    weight = np.bincount(networks.source[own], networks.words[own] + 1)
    ranked: list[int] = np.argsort(-weight, kind="stable")[: np.count_nonzero(weight)].tolist()
    return ranked


def leading(analysis: Analysis, scope: Scope) -> list[int]:
    """The characters that a scope names as its main ones, and then those who say most in it."""
    return list(dict.fromkeys([*scope.leading, *speakers(analysis, scope.scenes)]))[:LEADING]


def scene_values(analysis: Analysis, feature: Feature, actor: int | None) -> FloatArray:
    """An actor's value in each scene or, for None, the scene's own. NaN where there is none."""
    features, values = analysis.features, np.full(len(analysis.scenes), np.nan)
    if actor is None:
        own = {Feature.LENGTH: features.scene_length, Feature.ACTIVENESS: features.scene_activeness}
        return own.get(feature, values)
    rows = features.actor == actor
    values[features.scene[rows]] = features.of(feature)[rows]
    return values


class Points(NamedTuple):
    """Values in some scenes, missing ones included, and their trend along the text."""

    scenes: IntArray
    words: FloatArray
    values: FloatArray
    trend: Smooth | Trend | None

    @property
    def known(self) -> BoolArray:
        return ~np.isnan(self.values)


def _points(axis: Axis, values: FloatArray, scenes: Sequence[int], fit: Fit) -> Points:
    chosen = np.sort(np.array(scenes, int))
    words, values = (axis.edges[chosen] + axis.edges[chosen + 1]) / 2, values[chosen]
    enough = np.count_nonzero(~np.isnan(values)) >= FEWEST_FOR_TREND
    return Points(chosen, words, values, fit(words, values) if enough else None)


class Series(NamedTuple):
    actor: int | None  # None for the scene as a whole
    colour: str
    inside: Points
    against: Points


class Panel(NamedTuple):
    feature: Feature
    series: list[Series]
    top: float  # of its scale, which starts at 0

    @property
    def overflows(self) -> bool:
        return any((each.inside.values > self.top).any() for each in self.series)


def build_panel(axis: Axis, feature: Feature, cast: dict[int | None, str], scope: Scope) -> Panel:
    series = []
    for actor, colour in cast.items():
        values = scene_values(axis.analysis, feature, actor)
        inside = _points(axis, values, scope.scenes, scope.fit)
        against = _points(axis, values, scope.against, scope.fit)
        series.append(Series(actor, colour, inside, against))
    top = max(map(_usual_top, series), default=1.0) if feature is Feature.LENGTH else 1.0
    return Panel(feature, series, top)


def _usual_top(series: Series) -> float:
    """A round number above the trend and above all values but the far outliers (Tukey's fence)."""
    points = series.inside
    values = appended(points.values[points.known], 1)
    lower, upper = np.percentile(values, [25, 75])
    high = values[values <= upper + 3 * (upper - lower)].max()
    if points.trend:
        first, last = points.words[points.known][[0, -1]]
        high = max(high, points.trend(np.linspace(first, last, TREND_POINTS)).max())
    step = round_step(max(high / 5, 2))
    return float(np.ceil(high / step) * step)
