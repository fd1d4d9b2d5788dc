"""Scenes as clusters of mentions (DeBuse and Warnick, section 3.2.3).

The points are whole numbers in order, so a window's mean takes two look-ups and a subtraction.
"""

from bisect import bisect_left

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.scenes import Activity
from narrviz.model.steps import report, step

DOING = "Clustering mentions"
SETTLED = 1e-3  # of the bandwidth: a seed that moves less has reached its mode
BISECTIONS = 16
SWEEP = np.geomspace(1 / 1.4, 1.4, 64)  # around a bandwidth that gives about the wanted count
HOPELESS = 2  # times the count's square root: from further off than this, no sweep comes back


def modes(points: IntArray, bandwidth: float) -> tuple[FloatArray, IntArray]:
    """Where the points end up by climbing under a flat kernel, and how many lie in reach there."""
    totals = np.concatenate([[0.0], np.cumsum(points, dtype=float)])
    below = np.concatenate([[0], np.bincount(points).cumsum()])  # points before each position
    seeds = points.astype(float)
    found, support = [], []
    while len(seeds):
        seeds = seeds[np.concatenate([[True], seeds[1:] != seeds[:-1]])]  # they stay in order
        first = below.take(np.ceil(seeds - bandwidth).astype(int), mode="clip")
        last = below.take((seeds + bandwidth).astype(int) + 1, mode="clip")
        means = (totals[last] - totals[first]) / (last - first)
        settled = np.abs(means - seeds) <= SETTLED * bandwidth
        found.append(means[settled])
        support.append((last - first)[settled])
        seeds = means[~settled]
    centres, rows = np.unique(np.concatenate(found), return_index=True)
    return centres, np.concatenate(support)[rows]


def cluster_centres(points: IntArray, bandwidth: float) -> FloatArray:
    """The modes that have no better supported one within the bandwidth."""
    centres, support = modes(points, bandwidth)
    kept: list[float] = []
    for centre in centres[np.lexsort((centres, support))[::-1]].tolist():
        index = bisect_left(kept, centre - bandwidth)
        if index == len(kept) or kept[index] > centre + bandwidth:
            kept.insert(index, centre)
    return np.array(kept)


def borders(points: IntArray, bandwidth: float) -> tuple[float, ...]:
    """The cuts halfway between the nearest points of neighbouring clusters."""
    centres = cluster_centres(points, bandwidth)
    firsts = np.unique(points.searchsorted((centres[:-1] + centres[1:]) / 2, "right"))
    return tuple(((points[firsts - 1] + points[firsts]) / 2).tolist())


@step(DOING)
def sweep(points: IntArray, count: int) -> tuple[tuple[float, ...], ...]:
    """Every distinct clustering into `count` parts, or into the nearest number that is found."""
    if not len(points):
        return ((),)
    found = []
    narrow, wide = 0.5, float(points[-1] - points[0] + 1)
    for _ in range(BISECTIONS):
        bandwidth = np.sqrt(narrow * wide)
        found.append(borders(points, bandwidth))
        narrow, wide = (bandwidth, wide) if len(found[-1]) >= count else (narrow, bandwidth)
    for outwards in (SWEEP[SWEEP > 1], SWEEP[SWEEP < 1][::-1]):
        for factor in outwards:
            report(DOING)
            found.append(borders(points, wide * factor))
            if abs(len(found[-1]) + 1 - count) > HOPELESS * np.sqrt(count):
                break
    nearest = min(map(len, found), key=lambda cuts: (abs(cuts + 1 - count), cuts))
    return tuple(sorted({cuts for cuts in found if len(cuts) == nearest}))


def activity_cuts(points: IntArray, activity: Activity, count: int, high: bool) -> FloatArray:
    """The clustering whose cuts have the highest, or lowest, mean activity. In words."""

    def height(cuts: tuple[float, ...]) -> float:
        return float(np.interp(cuts, activity.position, activity.line).sum())

    return np.array((max if high else min)(sweep(points, count), key=height))
