import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from narrviz.evaluation.lines import adjusted_rand_index, line_accuracy, main_plot_accuracy


def test_the_names_of_lines_do_not_matter():
    assert adjusted_rand_index("AABB", "yyxx") == 1
    assert line_accuracy("AABB", "yyxx").f1 == 1


def test_adjusted_rand_index():
    # Pairs together: 1 in both, 2 and 1 in each, of 6. (1 - 1/3) / (3/2 - 1/3).
    assert adjusted_rand_index("AABB", "xxyz") == pytest.approx(4 / 7)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=12))
def test_the_adjusted_rand_index_is_that_of_scikit_learn(scenes):
    reference, found = [scene[0] for scene in scenes], [scene[1] for scene in scenes]
    wanted = adjusted_rand_score(reference, found)
    assert adjusted_rand_index(reference, found) == pytest.approx(wanted)


def test_a_line_is_answered_only_by_one_that_lies_half_inside_it():
    # x answers A with 3 of its 4 scenes, y answers B with 2 of 3, and nothing answers C.
    found = line_accuracy("AAABBBC", "xxxxyyy")
    assert found == pytest.approx((5 / 7, 5 / 7))
    assert line_accuracy("AAAAAB", "xxxyzz") == pytest.approx((4 / 5, 4 / 6))
    assert line_accuracy("ABC", "xxx").f1 == 0


def test_a_main_plot_is_found_once():
    found = main_plot_accuracy("AAAABB", "xxyyzz", {"A"}, {"x", "y", "z"})
    assert found == pytest.approx((1 / 3, 1))
    assert found.f1 == pytest.approx(0.5)
    assert main_plot_accuracy("AABBB", "xxxxx", {"A"}, {"x"}).f1 == 0
