"""Scenes as clusters of mentions (DeBuse and Warnick, section 3.2.3).

The points lie sorted on a line, so a window's mean takes two searches and a subtraction.
"""

from bisect import bisect_left

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.scenes import Activity
from narrviz.model.steps import report, step

SETTLED = 1e-3  # of the bandwidth: a seed that moves less has reached its mode
BISECTIONS = 16
SWEEP = np.geomspace(1 / 1.4, 1.4, 64)  # around a bandwidth that gives about the wanted count


def modes(points: IntArray, bandwidth: float) -> tuple[FloatArray, IntArray]:
    """Where the points end up by climbing under a flat kernel, and how many lie in reach there."""
    totals = np.concatenate([[0.0], np.cumsum(points, dtype=float)])
    line = seeds = points.astype(float)
    found, support = [], []
    while len(seeds):
        seeds = seeds[np.concatenate([[True], seeds[1:] != seeds[:-1]])]  # they stay in order
        first = line.searchsorted(seeds - bandwidth)
        last = line.searchsorted(seeds + bandwidth, "right")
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


@step("Clustering mentions")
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
    for done, factor in enumerate(SWEEP):
        report("Clustering mentions", done / len(SWEEP))
        found.append(borders(points, wide * factor))
    nearest = min(map(len, found), key=lambda cuts: (abs(cuts + 1 - count), cuts))
    return tuple(sorted({cuts for cuts in found if len(cuts) == nearest}))


def activity_cuts(points: IntArray, activity: Activity, count: int, high: bool) -> FloatArray:
    """The clustering whose cuts have the highest, or lowest, mean activity. In words."""

    def height(cuts: tuple[float, ...]) -> float:
        return float(np.interp(cuts, activity.position, activity.line).sum())

    return np.array((max if high else min)(sweep(points, count), key=height))
