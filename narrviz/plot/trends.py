"""Linear and quadratic trends (Eq. 11 and 12)."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.polynomial import polyval, polyvander
from numpy.typing import ArrayLike

from narrviz.model.arrays import FloatArray

FEWEST_FOR_PARABOLA = 4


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
