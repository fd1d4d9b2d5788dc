import numpy as np
import pytest
from sklearn.cluster import MeanShift

from narrviz.model.scenes import Activity
from narrviz.scenes import meanshift

THREE_GROUPS = np.array([0, 2, 4, 20, 22, 24, 60, 62, 64])


def test_points_climb_to_the_mean_of_their_window():
    centres, support = meanshift.modes(np.array([0, 2, 4, 20, 23]), 4)
    assert centres.tolist() == [2, 21.5]
    assert support.tolist() == [3, 2]


def test_borders_lie_halfway_between_the_nearest_points_of_two_clusters():
    assert meanshift.borders(THREE_GROUPS, 5) == (12, 42)
    assert meanshift.borders(THREE_GROUPS, 25) == (42,)


@pytest.mark.parametrize("bandwidth", [7.3, 41.7, 180.2, 650.5])
@pytest.mark.parametrize("seed", [0, 1])
def test_the_clusters_are_those_of_scikit_learn(seed, bandwidth):
    points = np.sort(np.random.default_rng(seed).integers(0, 3000, 90))
    fitted = MeanShift(bandwidth=bandwidth).fit(points[:, None])
    firsts = 1 + np.flatnonzero(np.diff(fitted.labels_))
    centres = meanshift.cluster_centres(points, bandwidth)
    assert centres == pytest.approx(np.sort(fitted.cluster_centers_[:, 0]))
    assert meanshift.borders(points, bandwidth) == tuple((points[firsts - 1] + points[firsts]) / 2)


def test_the_sweep_keeps_each_clustering_with_the_wanted_count_once():
    assert meanshift.sweep(THREE_GROUPS, 3) == ((12, 42),)
    assert meanshift.sweep(THREE_GROUPS, 1) == ((),)


def test_a_count_that_no_bandwidth_gives_is_met_as_nearly_as_can_be():
    assert meanshift.sweep(np.array([0, 0, 10, 10, 20, 20]), 5) == ((5, 15),)
    assert meanshift.sweep(np.array([], int), 5) == ((),)


def test_the_two_hypotheses_choose_the_highest_and_the_lowest_cuts():
    points = np.sort(np.random.default_rng(3).integers(0, 5000, 400))
    rising = np.array([0.0, 5000.0])
    activity = Activity(rising, rising, rising / 5000)
    sums = sorted(sum(cuts) for cuts in meanshift.sweep(points, 6))
    assert sums[0] < sums[-1]
    assert meanshift.activity_cuts(points, activity, 6, high=True).sum() == sums[-1]
    assert meanshift.activity_cuts(points, activity, 6, high=False).sum() == sums[0]
