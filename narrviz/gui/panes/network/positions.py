"""Where characters stand in a drawing of their network, and where ties and names go."""

from collections.abc import Iterator, Sequence

import numpy as np

from narrviz.gui.charts.geometry import Box
from narrviz.gui.charts.ink import SOLID, Ink
from narrviz.model.arrays import FloatArray, IntArray

ROUNDS = 60
PARTING_ROUNDS = 40
GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
BOWS = np.array([0, 0.04, -0.04, 0.08, -0.08, 0.13, -0.13])  # the straightest first
CLEARANCE = 3  # pixels between a tie and a disc that it passes
NAME = 13  # the height of one
ALWAYS_NAMED = 6  # of the first discs, whose names may cover other discs if they must
NAMED = 1000 * SOLID  # the weight of a name, which nothing may cover
PREFERENCE = 6  # how much more of the ties a name may hide for each step towards a plainer spot


def distances(ties: FloatArray) -> FloatArray:
    """Shortest paths, along which a strong tie is short. Strangers are just beyond the furthest."""
    strength = np.log1p(ties) / max(np.log1p(ties).max(), 1e-9)
    apart = np.where(ties > 0, 2.0 - 1.4 * strength**2, np.inf)
    np.fill_diagonal(apart, 0)
    for via in range(len(apart)):
        apart = np.minimum(apart, apart[:, via, None] + apart[via])
    return np.minimum(apart, apart[np.isfinite(apart)].max() + 1)


def positions(ties: FloatArray) -> FloatArray:
    """A point in the unit square for each row of a symmetric matrix of ties. Nothing is random."""
    apart = distances(ties)
    points = _majorised(_scaled(apart), apart)
    points = points @ np.linalg.eigh(points.T @ points)[1][:, ::-1]  # the long way lies across
    points *= np.where(points.T @ np.arange(len(points)) < 0, -1, 1)  # the leads to the upper left
    # Halfway to their ranks, points keep their order and use the whole square.
    ranks: FloatArray = (points.argsort(0, stable=True).argsort(0) + 0.5) / len(points)
    spread: FloatArray = (points - points.min(0) + 1e-9) / (np.ptp(points, axis=0) + 2e-9)
    return (spread + ranks) / 2


def _scaled(apart: FloatArray) -> FloatArray:
    """Classical scaling into the plane, with a nudge that parts those whom it cannot."""
    count = len(apart)
    centring = np.eye(count) - 1 / count
    values, vectors = np.linalg.eigh(-0.5 * centring @ apart**2 @ centring)
    turns = np.arange(count) * GOLDEN_ANGLE
    points: FloatArray = 0.05 * np.c_[np.cos(turns), np.sin(turns)]
    points[:, :count] += (vectors * np.sqrt(values.clip(0)))[:, ::-1][:, :2]
    return points


def _majorised(points: FloatArray, apart: FloatArray) -> FloatArray:
    """Stress majorisation: points moved until they are nearly as far apart as they should be."""
    weights = np.divide(1, apart**2, out=np.zeros_like(apart), where=apart > 0)
    solver = np.linalg.inv(np.diag(weights.sum(1)) - weights + 1)  # the 1 holds the centre still
    for _ in range(ROUNDS):
        lengths = np.linalg.norm(points[:, None] - points, axis=2)
        pulls = weights * apart / np.maximum(lengths, 1e-9)
        points = solver @ (np.diag(pulls.sum(1)) - pulls) @ points
    return points


def facing(points: FloatArray, before: FloatArray) -> FloatArray:
    """Points in the unit square, turned and mirrored to lie as nearly as they can where they did.

    `before` is NaN for those that are new.
    """
    turned = (points, points[:, ::-1])
    images = (np.abs(mirror - each) for each in turned for mirror in np.ndindex(2, 2))
    return min(images, key=lambda image: np.nansum((image - before) ** 2))


def parted(points: FloatArray, radii: FloatArray, box: Box) -> FloatArray:
    """Points in pixels, nudged until their discs clear each other and lie inside a box."""
    wanted = radii[:, None] + radii
    np.fill_diagonal(wanted, 0)
    low, high = np.add(box[:2], radii[:, None]), np.subtract(box[2:], radii[:, None])
    for _ in range(PARTING_ROUNDS):
        points = points.clip(low, high)
        offsets = points[:, None] - points
        lengths = np.maximum(np.linalg.norm(offsets, axis=2), 1e-6)
        if (overlaps := (wanted - lengths).clip(0)).max() < 0.5:
            break
        points = points + 0.6 * (offsets * (overlaps / lengths)[..., None]).sum(1)
    return points.clip(low, high)


def bows(points: FloatArray, radii: FloatArray, pairs: IntArray) -> FloatArray:
    """How far each tie must bow out, for its length, so as not to pass under a third disc."""
    starts, along = points[pairs[:, 0]], points[pairs[:, 1]] - points[pairs[:, 0]]
    lengths = np.maximum(np.linalg.norm(along, axis=1, keepdims=True), 1)
    offsets = points - starts[:, None]  # a row a tie, a column a disc
    way = np.einsum("tdk,tk->td", offsets, along) / lengths**2
    aside = np.einsum("tdk,tk->td", offsets, _normals(along)) / lengths
    passed = (way > 0) & (way < 1)
    np.put_along_axis(passed, pairs, False, axis=1)
    gaps = np.abs(aside - BOWS[:, None, None] * lengths * _arch(way)) - radii
    return BOWS[np.count_nonzero(passed & (gaps < CLEARANCE), axis=2).argmin(0)]


def curves(starts: FloatArray, ends: FloatArray, bowed: FloatArray, count: int) -> FloatArray:
    """So many points along each of some bowed ties."""
    way, along = np.linspace(0, 1, count)[:, None], (ends - starts)[:, None]
    return starts[:, None] + way * along + bowed[:, None, None] * _arch(way) * _normals(along)


def _arch(way: FloatArray) -> FloatArray:
    return 4 * way * (1 - way)


def _normals(vectors: FloatArray) -> FloatArray:
    return vectors[..., ::-1] * (-1, 1)


def name_boxes(
    points: FloatArray, radii: FloatArray, widths: Sequence[float], ink: Ink
) -> list[Box | None]:
    """For each disc in turn, the box beside it that is clear of discs and names and hides least.

    `ink` has the ties in it.
    """
    corners = np.c_[points - radii[:, None], points + radii[:, None]].tolist()
    discs = [Box(*each) for each in corners]
    for disc in discs:
        ink.fill(disc)
    boxes: list[Box | None] = []
    for row, (disc, width) in enumerate(zip(discs, widths, strict=True)):
        spots = enumerate(_beside(disc, width))
        cost, box = min((ink.under(spot) + rank * PREFERENCE, spot) for rank, spot in spots)
        in_view = ink.frame.holds(*points[row])
        if in_view and cost < (NAMED if row < ALWAYS_NAMED else SOLID):
            ink.fill(box, NAMED)
            boxes.append(box)
        else:
            boxes.append(None)
    return boxes


def _beside(disc: Box, width: float) -> Iterator[Box]:
    """Where a disc's name could stand, the plainest first."""
    x, y = (disc.left + disc.right) / 2, (disc.top + disc.bottom) / 2
    right, left, middle = disc.right + 1, disc.left - 1 - width, x - width / 2
    above, level, below = disc.top - NAME, y - NAME / 2, disc.bottom
    corners = [(right, level), (left, level), (middle, below), (middle, above)]
    corners += [(side, top) for side in (right, left) for top in (y - NAME, y)]
    corners += [(side, top) for side in (x, x - width) for top in (above, below)]
    return (Box(side, top, side + width, top + NAME) for side, top in corners)
