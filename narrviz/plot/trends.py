"""The paper's linear and quadratic trends (Eq. 11 and 12), and a smoother for the eye."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.polynomial.polynomial import polyval, polyvander
from numpy.typing import ArrayLike

from narrviz.model.arrays import FloatArray
from narrviz.plot.vectors import TINY, softmax

FEWEST_FOR_PARABOLA = 4
MEDIAN_OF = 5  # neighbouring values
BANDWIDTH = 1 / 8  # of the stretch that has values


@dataclass(frozen=True)
class Trend:
    """A polynomial, to be called on any x."""

    coefficients: tuple[float, ...]  # lowest power first, of (x - centre) / scale
    centre: float = 0.0
    scale: float = 1.0

    @property
    def degree(self) -> int:
        """1 for a line, 2 for a parabola, 0 where too few values gave no direction."""
        return len(self.coefficients) - 1

    def __call__(self, x: ArrayLike) -> FloatArray:
        return np.asarray(polyval((np.asarray(x) - self.centre) / self.scale, self.coefficients))


def fit_trend(x: ArrayLike, y: ArrayLike) -> Trend:
    """The line or parabola with the lower squared loss for each degree of freedom.

    The line wins a tie. Missing values are skipped; with none left, the trend is NaN everywhere.
    """
    x, y = np.asarray(x, float), np.asarray(y, float)
    x, y = x[~np.isnan(y)], y[~np.isnan(y)]
    if not len(y) or not np.ptp(x):
        return Trend((float(y.mean()) if len(y) else np.nan,))
    centre, scale = float(x.mean()), float(np.ptp(x))

    def fit(degree: int) -> Trend:
        powers = polyvander((x - centre) / scale, degree)
        return Trend(tuple(np.linalg.lstsq(powers, y)[0].tolist()), centre, scale)

    def loss(trend: Trend) -> float:
        return float(np.square(trend(x) - y).sum() / (len(y) - trend.degree - 1))

    line = fit(1)
    if len(y) < FEWEST_FOR_PARABOLA:
        return line
    parabola, rounding = fit(2), 1e-12 * np.square(y).mean()
    return parabola if loss(parabola) < loss(line) - rounding else line


@dataclass(frozen=True, eq=False)
class Smooth:
    """A Gaussian-weighted mean of some values, to be called on any x. It keeps to their range."""

    x: FloatArray
    y: FloatArray

    def __call__(self, x: ArrayLike) -> FloatArray:
        # Half the widest gap, or the curve would cross that gap in one step.
        width = max(BANDWIDTH * np.ptp(self.x), np.diff(self.x).max(initial=TINY) / 2)
        apart = np.subtract.outer(x, self.x) / width
        return softmax(-np.square(apart) / 2) @ self.y


def smooth(x: ArrayLike, y: ArrayLike) -> Smooth:
    """A curve through the running medians of values in the order of x: no one value can bend it.

    Missing values are skipped; at least one must be left.
    """
    x, y = np.asarray(x, float), np.asarray(y, float)
    x, y = x[~np.isnan(y)], y[~np.isnan(y)]
    size = min(MEDIAN_OF if len(y) >= 2 * MEDIAN_OF else 3, len(y))
    medians = np.median(sliding_window_view(y, size), axis=1)
    return Smooth(x, np.pad(medians, (size // 2, (size - 1) // 2), mode="edge"))
