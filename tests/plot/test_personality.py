"""Trends, support vector clustering, the decomposition and main plots."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from narrviz.model.plot import Feature, PlotParameters
from narrviz.plot import fit_trend, measure_features
from narrviz.plot.conversations import Conversation, Turn
from narrviz.plot.main_plots import fluctuation, significance
from narrviz.plot.networks import weigh
from narrviz.plot.personality import decompose, error_vectors, feature_vectors, loss
from narrviz.plot.ranking import above_largest_gap
from narrviz.plot.support_vectors import clusters, enclosing_sphere, squared_distances, two_groups

NAN = np.nan
ALL = tuple(Feature)


def talk(lengths):
    """A scene for each (actor, words, actor, words): two people speak once each."""
    networks = weigh(
        Conversation(scene, [Turn((a,), (), first), Turn((b,), (), second)])
        for scene, (a, first, b, second) in enumerate(lengths)
    )
    return networks, measure_features(networks, len(lengths), PlotParameters())


@pytest.mark.parametrize(
    ("y", "degree", "fitted"),
    [
        ([1, 3, 5, 7, 9], 1, [1, 3, 5, 7, 9]),  # a tie
        ([4, 1, 0, 1, 4], 2, [4, 1, 0, 1, 4]),
        ([0, 1, 0], 1, [1 / 3] * 3),  # too few for a parabola
        ([0, 1, 0, 1, 0], 1, [0.4] * 5),  # 1.2 / 3 beats (32/35) / 2
        ([1, NAN, 5, NAN], 1, [1, 3, 5, 7]),
        ([NAN, 2], 0, [2, 2]),
        ([NAN, NAN], 0, [NAN, NAN]),
    ],
)
def test_equations_11_and_12(y, degree, fitted):
    x = 100_000 + 5_000 * np.arange(len(y))
    trend = fit_trend(x, y)
    assert trend.degree == degree
    assert_allclose(trend(x), fitted, atol=1e-9)


def test_equation_10_has_three_columns_a_character_and_two_for_the_scene():
    _, features = talk([(0, 10, 1, 5), (0, 20, 2, 10)])
    even = 1 / (1 + np.log(2))
    assert_allclose(
        feature_vectors(features, ALL, np.array([0, 1])),
        [[1, 1, 0.5, 0.25, 0.375, 0.5, 0.5, even], [1, NAN, 1, NAN, 0.75, 0.5, NAN, even]],
    )
    assert_allclose(feature_vectors(features, (Feature.LENGTH,), np.array([2]))[1], [0.5, 0.75])


def test_equation_13_counts_a_missing_value_as_no_error():
    errors = error_vectors(np.array([[0, 1], [1, NAN], [0, 3]]))
    assert_allclose(errors, [[1 / 3, 0], [2 / 3, 0], [1 / 3, 0]], atol=1e-9)
    assert loss(np.array([[3, 4], [0, 1]])) == 3


def test_the_sphere_round_two_points_weighs_them_equally():
    beta, level = enclosing_sphere(np.array([[1, 0.5], [0.5, 1]]))
    assert_allclose(beta, [0.5, 0.5], atol=1e-5)
    assert level == pytest.approx(0.75, rel=1e-3)


@pytest.mark.parametrize(("q", "count"), [(2.3, 1), (2.6, 2)])
def test_two_points_part_when_their_midpoint_leaves_the_sphere(q, count):
    # exp(-q/4) = (1 + exp(-q)) / 2 at q = 2.44.
    assert len(set(clusters(np.array([[0.0, 1], [1, 0]]), q))) == count


def test_support_vector_clustering_tells_a_ring_from_its_centre():
    angles = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    ring = np.c_[np.cos(angles), np.sin(angles)]
    points = np.vstack([ring, np.random.default_rng(0).normal(0, 0.05, (20, 2))])
    assert_array_equal(two_groups(points, 5), np.arange(80) < 60)
    assert_allclose(squared_distances(ring[:1], ring[30:31]), [[4]])


def test_identical_points_make_no_groups():
    assert two_groups(np.ones((20, 3)), 5) is None


@pytest.fixture
def interwoven():
    """Actor 0's speeches grow steadily, but in every fourth scene they are far longer."""
    return talk([(0, 10 + s + 150 * (s % 4 == 2), 1 + s % 5, 10) for s in range(40)])


def test_algorithm_1_takes_the_scenes_that_follow_the_trend_first(interwoven):
    first, last = decompose(*interwoven, ALL, 6, 2)
    assert first.searched == tuple(range(40))
    assert first.chosen == tuple(s for s in range(40) if s % 4 != 2)
    assert first.main_characters == (0,)
    assert last.searched == last.chosen == tuple(range(2, 40, 4))


@pytest.mark.parametrize(
    ("used", "smallest", "most", "lines"),
    [
        ((Feature.LENGTH,), 6, 0, 2),
        ((Feature.IMPORTANCE, Feature.ACTIVENESS), 6, 0, 1),
        ((), 6, 0, 1),
        (ALL, 21, 0, 1),
        (ALL, 6, 1, 1),
    ],
)
def test_the_decomposition_heeds_its_features_and_limits(interwoven, used, smallest, most, lines):
    assert len(decompose(*interwoven, used, smallest, most)) == lines


@pytest.mark.parametrize(
    ("values", "expected"),
    [([0.1, 0.5, 0.4, 0.0], [0, 1, 1, 0]), ([0.9, 0.1], [1, 0]), ([2, 2], [1, 1]), ([3], [1])],
)
def test_equation_14(values, expected):
    assert_array_equal(above_largest_gap(np.array(values)), expected)


def test_equation_15():
    table = np.array([[0.1, NAN], [0.5, 0.3], [0.7, NAN], [0.4, 0.2]])
    assert_allclose(fluctuation(table, np.array([0, 1, 0, 1]), 2), [[0.6, 0], [0.1, 0.1]])


def test_equation_16():
    # Only actor 0 is main. Ranges 30 and 10 words; scenes 3 and 2; words 70 and 30.
    story = talk([(0, words, other, 1) for other, words in enumerate([10, 40, 20, 10, 20], 1)])
    found = significance(*story, np.array([0, 0, 0, 1, 1]), ALL, False)
    assert_allclose(found, [(0.75 + 0.6 + 0.7) / 3, (0.25 + 0.4 + 0.3) / 3])
