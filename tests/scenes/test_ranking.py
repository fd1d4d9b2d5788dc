import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrviz.scenes.ranking import credit, rank_cuts


def ranked(position, chance, fixed):
    position = np.array(position, int)
    return rank_cuts(position, position, np.array(chance, float), np.array(fixed))


def test_of_two_neighbours_that_tell_of_one_change_only_one_is_worth_a_cut():
    ranking = ranked([2000, 2020, 5000], [0.5, 0.4, 0.3], [0, 9000])
    assert ranking.start.tolist() == [2000, 5000, 2020]
    assert ranking.worth[1] == pytest.approx(0.3)
    assert ranking.worth[2] < 0.05
    assert ranking.chance.tolist() == pytest.approx([0.9, 0.3, 0.9])


def test_a_change_next_to_the_authors_cut_is_accounted_for():
    assert ranked([3010, 6000], [0.9, 0.3], [0, 3000, 9000]).start.tolist() == [6000, 3010]


def test_nothing_to_rank():
    assert not len(ranked([], [], [0, 10]).start)


@given(st.lists(st.tuples(st.integers(1, 400), st.floats(0.01, 1)), min_size=1, max_size=25))
def test_each_cut_is_the_worthiest_given_those_before_it(paragraphs):
    position, chance = np.cumsum([size for size, _ in paragraphs]), [p for _, p in paragraphs]
    cuts = [0, position[-1] + 100]
    ranking = ranked(position, chance, cuts)

    def accounted(cuts):
        return credit(np.abs(position[:, None] - cuts).min(axis=1)) @ chance

    for cut, worth in zip(ranking.start, ranking.worth, strict=True):
        gains = [accounted([*cuts, other]) - accounted(cuts) for other in position]
        assert worth == pytest.approx(max(gains), abs=1e-9)
        cuts.append(cut)
