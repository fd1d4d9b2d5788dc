"""Telling the few that matter from the rest."""

import numpy as np

from narrviz.model.arrays import BoolArray, FloatArray


def above_largest_gap(values: FloatArray) -> BoolArray:
    """Which values lie above the widest gap between neighbours in size (Eq. 14); all, if equal."""
    ordered = np.sort(values)[::-1]
    if len(ordered) < 2:
        return np.ones(len(values), bool)
    return values >= float(ordered[np.argmin(np.diff(ordered))])
