"""Support vector clustering (Ben-Hur, Horn, Siegelmann and Vapnik, 2001)."""

from math import ceil

import numpy as np

from narrviz.model.arrays import BoolArray, FloatArray, IntArray

OUTLIERS = 0.1  # at most this share of the points may lie outside the sphere
SEGMENT = np.linspace(0, 1, 12)[1:-1]  # where the path between two points is tested
SHARPNESS = 2 ** np.arange(0, 9.5, 0.5)  # q, in units of 1 / the largest squared distance
MOST_POINTS = 400  # the sphere is fitted to an even sample of this many
TOLERANCE = 1e-4


def squared_distances(a: FloatArray, b: FloatArray) -> FloatArray:
    squares = np.square(a).sum(axis=1)[:, None] + np.square(b).sum(axis=1)
    return np.maximum(squares - 2 * a @ b.T, 0)


def enclosing_sphere(kernel: FloatArray) -> tuple[FloatArray, float]:
    """The smallest sphere in the kernel's space: x is inside if Σ βᵢ K(xᵢ, x) reaches the level.

    With a Gaussian kernel, its dual problem is that of the one-class SVM.
    """
    from sklearn.svm import OneClassSVM

    solved = OneClassSVM(kernel="precomputed", nu=OUTLIERS, tol=TOLERANCE / 100).fit(kernel)
    beta = np.zeros(len(kernel))
    beta[solved.support_] = solved.dual_coef_[0]
    return beta / beta.sum(), float(solved.offset_[0] / beta.sum()) * (1 - TOLERANCE)


def clusters(distances: FloatArray, q: float) -> IntArray:
    """Join points whose connecting segment stays inside the sphere. An outlier is left alone."""
    from scipy.sparse.csgraph import connected_components

    kernel = np.exp(-q * distances)
    beta, level = enclosing_sphere(kernel)
    inside = kernel @ beta >= level
    joined = np.outer(inside, inside)
    support, beta = kernel[:, beta > 0], beta[beta > 0]
    for t in SEGMENT:
        # At y = (1-t)a + tb, |y-s|² = (1-t)|a-s|² + t|b-s|² - t(1-t)|a-b|², so the kernel
        # factorises, and one matrix product tests every segment.
        sums = (support ** (1 - t) * beta) @ (support**t).T
        joined &= sums >= level * np.exp(-q * t * (1 - t) * distances)
    return connected_components(joined, directed=False)[1]


def two_groups(points: FloatArray, smallest: int) -> BoolArray | None:
    """Narrow the kernel until two clusters have `smallest` points each; None if they never do.

    Outliers and the points of lesser clusters go with the nearest point of those two.
    """
    stride = ceil(len(points) / MOST_POINTS)
    sample = points[::stride]
    distances = squared_distances(sample, sample)
    if distances.max() < TOLERANCE**2:
        return None
    for q in SHARPNESS / distances.max():
        labels = clusters(distances, q)
        sizes = np.bincount(labels, minlength=2)
        first, second = np.argsort(-sizes, kind="stable")[:2]
        if sizes[second] >= max(smallest / stride, 2):
            kept = np.isin(labels, (first, second))
            nearest = squared_distances(points, sample[kept]).argmin(axis=1)
            return np.equal(labels[kept][nearest], first)
    return None
