"""Where characters stand in a drawing of their network, and where their names go."""

from collections.abc import Sequence

import numpy as np

from narrviz.flow.picture import Box
from narrviz.model.arrays import FloatArray

ROUNDS = 60
PARTING_ROUNDS = 40
ALWAYS_NAMED = 6  # of the first discs, whose names may cover later ones if they must


def distances(ties: FloatArray) -> FloatArray:
    """Shortest paths, along which a strong tie is short. Strangers are just beyond the furthest."""
    strength = np.log1p(ties) / max(np.log1p(ties).max(), 1e-9)
    apart = np.where(ties > 0, 2.0 - 1.4 * strength**2, np.inf)
    np.fill_diagonal(apart, 0)
    for via in range(len(apart)):
        apart = np.minimum(apart, apart[:, via, None] + apart[via])
    return np.minimum(apart, apart[np.isfinite(apart)].max() + 1)


def positions(ties: FloatArray) -> FloatArray:
    """A point in the unit square for each row of a symmetric matrix of ties.

    Classical scaling gives the start and stress majorisation refines it, so nothing is random.
    """
    apart = distances(ties)
    count = len(apart)
    centring = np.eye(count) - 1 / count
    values, vectors = np.linalg.eigh(-0.5 * centring @ apart**2 @ centring)
    turns = np.arange(count) * np.pi * (3 - np.sqrt(5))
    points = 0.05 * np.c_[np.cos(turns), np.sin(turns)]  # parts those whom the scaling cannot
    points[:, :count] += (vectors * np.sqrt(values.clip(0)))[:, :-3:-1]
    weights = np.divide(1, apart**2, out=np.zeros_like(apart), where=apart > 0)
    solver = np.linalg.pinv(np.diag(weights.sum(1)) - weights)
    for _ in range(ROUNDS):
        lengths = np.linalg.norm(points[:, None] - points, axis=2)
        pulls = weights * apart / np.maximum(lengths, 1e-9)
        points = solver @ (np.diag(pulls.sum(1)) - pulls) @ points
    points = points @ np.linalg.eigh(points.T @ points)[1][:, ::-1]
    points *= np.where(points.T @ np.arange(count) < 0, -1, 1)  # the leads to the upper left
    # Halfway to their ranks, points keep their order and use the whole square.
    ranks: FloatArray = (points.argsort(0, stable=True).argsort(0) + 0.5) / count
    spread: FloatArray = (points - points.min(0) + 1e-9) / (np.ptp(points, axis=0) + 2e-9)
    return (spread + ranks) / 2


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


def name_boxes(
    points: FloatArray, radii: FloatArray, widths: Sequence[float], height: float, frame: Box
) -> list[Box | None]:
    """For each disc in turn, a box beside it that is clear of all discs and earlier boxes."""
    taken = np.c_[points - radii[:, None], points + radii[:, None]]
    boxes: list[Box | None] = []
    for (x, y), radius, width in zip(points.tolist(), radii.tolist(), widths, strict=True):
        right, left, middle = x + radius + 1, x - radius - 1 - width, x - width / 2
        above, level, below = y - radius - height, y - height / 2, y + radius
        corners = [(right, level), (left, level), (middle, below), (middle, above)]
        corners += [(side, top) for side in (right, left) for top in (y - height, y)]
        corners += [(side, top) for side in (x, x - width) for top in (above, below)]
        spots = np.array(corners)
        spots = np.c_[spots, spots + np.array([width, height])]
        inside = (spots[:, :2] >= frame[:2]).all(1) & (spots[:, 2:] <= frame[2:]).all(1)
        hits = (spots[:, None, :2] < taken[:, 2:] - 0.5) & (taken[:, :2] + 0.5 < spots[:, None, 2:])
        blocked = hits.all(2)
        if len(boxes) < ALWAYS_NAMED and blocked[inside].any(1).all():
            blocked[:, ALWAYS_NAMED : len(points)] = False
        free = spots[inside & ~blocked.any(1)][:1]
        taken = np.r_[taken, free]
        boxes.append(Box(*free[0].tolist()) if len(free) else None)
    return boxes
