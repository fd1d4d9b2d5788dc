import pytest

from benchmarks.coreference import agreement, f1_scores


def test_the_three_scores_on_a_case_worked_out_on_paper():
    # Gold {1 2 3} {4 5}, found {1 2} {3 4 5}. MUC keeps 2 of 3 links each way. B-cubed is
    # (4/3 + 1/3 + 2) / 5 each way. CEAF-e pairs the entities with a likeness of 4/5 each.
    assert f1_scores(agreement("aaabb", "xxyyy")) == pytest.approx([2 / 3, 11 / 15, 4 / 5])
