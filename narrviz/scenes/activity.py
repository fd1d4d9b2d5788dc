"""The entity activity line and its heat map (DeBuse and Warnick, sections 3.2.2 and 3.4.2)."""

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.document import Document
from narrviz.model.entities import Annotation, Mentions
from narrviz.model.scenes import Activity, Peak, SceneParameters
from narrviz.model.steps import step

FEWEST_MENTIONS = 3  # the paper leaves out entities that appear only once or twice
SAMPLES_PER_SIGMA = 5
KERNEL_SIGMAS = 5
MOST_PEAKS = 3


def measure_activity(
    document: Document, annotation: Annotation, parameters: SceneParameters
) -> Activity:
    points = plotted_positions(document, annotation.mentions)
    return activity(points, len(document.words), parameters.activity_detail, parameters.heat_detail)


@step("Placing mentions")
def plotted_positions(document: Document, mentions: Mentions) -> IntArray:
    """The x-coordinates of the scatter plot: where recurring entities are mentioned, in words."""
    recurring = np.bincount(mentions.entity)[mentions.entity] >= FEWEST_MENTIONS
    return np.maximum(document.positions(mentions.start[recurring] + 1) - 1, 0)


@step("Measuring activity")
def activity(points: IntArray, length: int, line_divisor: int, heat_divisor: int) -> Activity:
    """Both curves for a text of `length` words, each with sigma = length / its divisor."""
    length = max(length, 1)
    grid = np.linspace(0, length, SAMPLES_PER_SIGMA * max(line_divisor, heat_divisor) + 1)
    line = sum_of_gaussians(points, grid, length / line_divisor)
    heat = sum_of_gaussians(points, grid, length / heat_divisor)
    heat = (heat - heat.min()) / (np.ptp(heat) or 1.0)
    return Activity(grid, line, heat, peaks(grid, heat))


def sum_of_gaussians(points: IntArray, grid: FloatArray, sigma: float) -> FloatArray:
    """A normal density on each point, summed: mentions a word, at each step of an even grid."""
    spacing = grid[1] - grid[0]
    below, beyond = np.divmod(points / spacing, 1)
    size = len(grid) + 1
    binned = np.bincount(below.astype(int), 1 - beyond, size)
    binned += np.bincount(below.astype(int) + 1, beyond, size)
    reach = round(KERNEL_SIGMAS * sigma / spacing)
    distance = np.arange(-reach, reach + 1) * spacing / sigma
    kernel = np.exp(-(distance**2) / 2) / (sigma * np.sqrt(2 * np.pi))
    return np.convolve(binned.astype(float), kernel)[reach : reach + len(grid)]


def peaks(grid: FloatArray, heat: FloatArray) -> tuple[Peak, ...]:
    """The highest summits of the heat map, in the order of the text.

    The paper reads them as climaxes, but they find labelled ones worse than a fixed position does.
    """
    summits = 1 + np.flatnonzero((heat[1:-1] > heat[:-2]) & (heat[1:-1] >= heat[2:]))
    highest = summits[np.argsort(-heat[summits], kind="stable")[:MOST_PEAKS]]
    return tuple(Peak(int(grid[index]), "Peak of activity") for index in np.sort(highest))
