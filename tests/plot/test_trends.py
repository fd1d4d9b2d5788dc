"""The curve that is drawn through a character's values."""

import numpy as np
import pytest

from narrviz.plot.trends import smooth


@pytest.mark.parametrize("count", [3, 4, 9, 40])
@pytest.mark.parametrize("where", [0, 1, -1])
def test_one_outlier_does_not_move_it(count, where):
    x, y = np.arange(count) ** 2, np.full(count, 30.0)
    y[where] = 2614
    assert smooth(x, y)(x) == pytest.approx(30)


def test_it_follows_a_rise_and_a_fall_and_keeps_to_the_values_range():
    x, y = np.arange(60), np.repeat([10.0, 50, 10], 20)
    y[::7] = np.nan
    curve = smooth(x, y)(x)
    assert curve[[0, -1]].max() < 12
    assert curve[30] > 40
    assert curve.min() >= 10
    assert curve.max() <= 50
