"""Where things go, worked out without painting."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrviz.flow.levels import Ladder
from narrviz.gui.charts.geometry import Box, Scale, Stretch
from narrviz.gui.charts.ink import Ink
from narrviz.gui.panes.flow.labels import place_labels
from narrviz.gui.panes.flow.picture import Picture
from narrviz.gui.panes.network.positions import bows, curves, facing, name_boxes, parted, positions
from narrviz.model.document import Span
from narrviz.model.flow import Vertex

casts = st.lists(st.lists(st.integers(0, 9), unique=True, max_size=7), min_size=1, max_size=30)
WIDTHS = dict.fromkeys(range(10), 40)


def picture_of(story, height=120):
    vertices = [
        Vertex(10 * i, 10 * i + 10, None, tuple(cast), (), Span(0, 0))
        for i, cast in enumerate(story)
    ]
    level = Ladder(vertices, (), frozenset(WIDTHS), 10).levels[0]
    scale = Scale(0, len(story), 80, 680)
    return Picture(level, np.arange(len(story) + 1.0), scale, Box(80, 0, 760, height))


def apart(a, b):
    """To within a cell of the map of ink."""
    return a[2] <= b[0] + 2 or b[2] <= a[0] + 2 or a[3] <= b[1] + 2 or b[3] <= a[1] + 2


def test_a_stretch_zooms_about_a_position_and_stays_inside_the_whole():
    assert Stretch(0, 100).zoomed(2, about=20, shortest=10) == (10, 60)
    assert Stretch(0, 100).zoomed(50, about=-7, shortest=10) == (0, 10)
    assert Stretch(80, 130).fitted(100, shortest=10) == (50, 100)
    assert Stretch(49, 51).fitted(100, shortest=10) == (45, 55)
    assert Stretch(0, 1).fitted(5, shortest=10) == (0, 5)


@given(casts)
def test_threads_are_found_where_they_are_drawn(story):
    picture = picture_of(story)
    for entity, runs in picture.threads.items():
        for slot, y, _ in runs[0]:
            assert picture.thread_at(slot.middle, y) == entity


@given(casts, st.sampled_from([120, 320]))
def test_a_threads_name_covers_no_node_and_no_other_name(story, height):
    picture = picture_of(story, height)
    labels = place_labels(picture, WIDTHS)
    assert picture.entering.keys() <= {label.entity for label in labels}
    assert all(apart(a.box, b.box) for a, b in combinations(labels, 2))
    assert all(apart(label.box, node) for label in labels for _, _, node in picture.nodes)


def test_a_name_keeps_off_a_thread_that_crosses_its_own():
    picture = picture_of([[0, 1], [2, 3], [4, 5]] + [[0, 1], [4, 5, 0]] * 4 + [[2, 3]])
    labels = place_labels(picture, WIDTHS)
    assert {label.entity for label in labels} == set(range(6))
    steps = [step for runs in picture.threads.values() for step in pairwise(runs[0])]
    bends = [((a.slot.right + b.slot.left) / 2, (a.y + b.y) / 2) for a, b in steps if a.y != b.y]
    assert bends and not any(label.box.holds(*bend) for label in labels for bend in bends)


def test_two_circles_of_friends_stand_apart():
    ties = np.kron(np.eye(2), np.full((4, 4), 100.0))
    ties[0, 4] = ties[4, 0] = 1
    xs = positions(ties)[:, 0]
    assert xs[:4].max() < xs[4:].min()


def test_a_network_is_mirrored_back_to_where_it_was():
    before = np.array([[0.1, 0.2], [0.9, 0.4], [0.5, 0.9], [np.nan, np.nan]])
    flipped = np.array([[0.9, 0.2], [0.1, 0.4], [0.5, 0.9], [0.3, 0.3]])
    assert facing(flipped, before) == pytest.approx(np.r_[before[:3], [[0.7, 0.3]]])
    assert (facing(flipped, before * np.nan) == flipped).all()


def test_only_a_tie_that_would_pass_under_a_disc_bows_out():
    points, radii = np.array([[0.0, 0], [100, 2], [200, 0]]), np.full(3, 8.0)
    near, far = bows(points, radii, np.array([[0, 1], [0, 2]]))
    assert near == 0
    (curve,) = curves(points[:1], points[2:], np.array([far]), 50)
    assert (curve[[0, -1]] == points[[0, 2]]).all()
    assert np.linalg.norm(curve - points[1], axis=1).min() > 8


def test_a_name_takes_the_side_of_its_disc_that_has_no_tie():
    ink = Ink(Box(0, 0, 300, 100))
    ink.trace(np.linspace(150, 300, 200), np.full(200, 50))
    (box,) = name_boxes(np.array([[150.0, 50]]), np.array([6.0]), [50], ink)
    assert box.right < 150


@given(st.integers(1, 25), st.integers(0, 99))
def test_discs_and_names_stay_inside_and_clear_of_each_other(count, seed):
    ties = np.random.default_rng(seed).integers(-30, 10, (count, count)).clip(0)
    frame, radii = Box(0, 0, 600, 300), np.full(count, 6.0)
    points = parted(positions((ties + ties.T) * 1.0) * (600, 300), radii + 5, frame)
    assert all(np.linalg.norm(a - b) >= 12 for a, b in combinations(points, 2))
    boxes = [box for box in name_boxes(points, radii, [50] * count, Ink(frame)) if box]
    assert boxes and all(frame.holds(*box[:2]) and frame.holds(*box[2:]) for box in boxes)
    assert all(apart(a, b) for a, b in combinations(boxes, 2))
