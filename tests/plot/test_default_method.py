"""The default method's parts, on cases worked out on paper, and the whole on the sample."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from narrviz.evaluation.lines import adjusted_rand_index
from narrviz.evaluation.reference import read_reference
from narrviz.evaluation.scores import score
from narrviz.plot.continuity import run_weights, unit_starts
from narrviz.plot.evidence import recurring, tally
from narrviz.plot.grouping import AXES, count_lines, expected_agreement, gather, principal_axes


def test_with_certain_affinities_the_expected_agreement_is_the_adjusted_rand_index():
    truth, found = np.array([0, 0, 0, 1, 1, 2]), np.array([0, 0, 1, 1, 1, 1])
    expected = expected_agreement((truth == truth[:, None]).astype(float), found)
    assert expected == pytest.approx(adjusted_rand_index(truth, found))


def blurred(truth, seed=0):
    """Affinities of about 0.8 within lines and 0.1 between them."""
    noise = np.random.default_rng(seed).uniform(-0.05, 0.05, (len(truth), len(truth)))
    return (0.1 + 0.7 * (truth == truth[:, None]) + noise + noise.T).astype(np.float32)


@pytest.mark.parametrize("sizes", [(4, 3, 2), (5 * AXES, 2 * AXES, AXES)])
def test_the_principal_axes_are_those_of_a_full_decomposition(sizes):
    matrix = blurred(np.repeat(range(3), sizes))
    (strengths, axes), (values, vectors) = principal_axes(matrix), np.linalg.eigh(matrix)
    assert_allclose(strengths[:3], values[:-4:-1], rtol=1e-3)
    assert_allclose(np.abs(axes[:, :3].T @ vectors[:, :-4:-1]), np.eye(3), atol=1e-2)


@pytest.mark.parametrize("seed", range(3))
def test_lines_are_counted_and_gathered_and_an_episode_is_no_line(seed):
    truth = np.random.default_rng(seed).permutation(np.repeat(range(4), (40, 25, 15, 3)))
    matrix = blurred(truth, seed)
    strengths, axes = principal_axes(matrix)
    assert count_lines(strengths) == 3
    assert adjusted_rand_index(truth[truth < 3], gather(matrix, axes[:, :3])[truth < 3]) == 1


def test_no_group_is_empty_though_all_scenes_are_alike():
    matrix = np.ones((30, 30), np.float32)
    assert len(set(gather(matrix, principal_axes(matrix)[1][:, :12]))) == 12


def test_units_are_cut_where_the_line_is_least_likely_to_go_on():
    assert_array_equal(unit_starts(np.array([0.9, 0.2, 0.8, 0.1]), 3), [0, 2, 4])


def test_a_scene_borrows_from_its_run_alone():
    weights = run_weights(np.array([0.999, 0.01]), np.full(3, 100.0))
    assert_allclose(weights, [[0.5, 0.5, 0], [0.5, 0.5, 0], [0, 0, 1]], atol=1e-4)


def test_only_what_recurs_is_counted():
    scene, term = np.array([0, 0, 0, 1, 1, 2, 2]), np.array([5, 5, 3, 3, 7, 7, 3])
    terms = recurring(scene, term, 9)
    assert_array_equal(terms, [3, 7])
    assert_array_equal(tally(3, scene, term, terms), [[1, 0], [1, 1], [1, 1]])


def test_the_sample_screenplay_falls_into_its_three_lines(screenplay):
    labels = Path(__file__).parents[1] / "data" / "the-night-ferry.gold.json"
    analysis = screenplay.analysis
    assert len(analysis.plot.lines) == 3
    assert score(analysis, read_reference(labels, analysis))["ari"] > 0.5


def test_being_like_itself_does_not_hold_a_scene_in_its_first_group():
    matrix = np.full((7, 7), 0.1)
    matrix[:3, :3] = matrix[3:6, 3:6] = 0.9
    matrix[6] = matrix[:, 6] = [0.4, 0.4, 0.4, 0.3, 0.3, 0.3, 1]
    axes = np.array([[1, 0]] * 3 + [[0, 1]] * 3 + [[0, 0.5]])  # the last starts in the second
    assert gather(matrix, axes).tolist() == [0, 0, 0, 1, 1, 1, 0]
