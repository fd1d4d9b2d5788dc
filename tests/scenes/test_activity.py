import numpy as np
import pytest

import narrviz
from narrviz.scenes.activity import activity, plotted_positions, sum_of_gaussians


def density(x, centre, sigma):
    return np.exp(-(((x - centre) / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))


def test_the_line_is_a_sum_of_normal_densities():
    grid = np.arange(101.0)
    line = sum_of_gaussians(np.array([40, 50, 50]), grid, 10)
    assert line[50] == pytest.approx((2 + np.exp(-0.5)) / (10 * np.sqrt(2 * np.pi)))
    assert line == pytest.approx(density(grid, 40, 10) + 2 * density(grid, 50, 10), abs=1e-6)


def test_sigma_is_the_length_over_the_divisor():
    points = np.random.default_rng(0).integers(0, 8000, 300)
    found = activity(points, 8000, 400, 50)
    exact = density(found.position[:, None], points, 20).sum(axis=1)
    assert found.line == pytest.approx(exact, abs=0.01 * exact.max())


def test_the_heat_map_is_wider_and_marks_its_summits():
    points = np.array([2000] * 3 + [5960] * 2 + [6040] * 2)
    found = activity(points, 8000, 400, 50)
    assert (found.heat.min(), found.heat.max()) == (0, 1)
    assert found.position[found.line.argmax()] == 2000
    assert found.position[found.heat.argmax()] == 6000
    assert found.peaks == ((2000, "Peak of activity"), (6000, "Peak of activity"))


def test_no_mentions_give_a_flat_line():
    found = activity(np.array([], int), 0, 400, 50)
    assert not found.line.any()
    assert not found.heat.any()
    assert not found.peaks


def test_only_entities_with_three_mentions_are_plotted(write):
    script = "INT. MILL - DAY\n\nORLA\nOne.\n\nBRAM\nTwo.\n\nORLA\nThree.\n\nORLA\nFour.\n"
    analysis = narrviz.open(write(script, "mill.fountain")).analysis
    assert plotted_positions(analysis.document, analysis.mentions).tolist() == [4, 8, 10]
