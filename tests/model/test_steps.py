import numpy as np
import pytest

from narrviz.model.steps import Cache, Cancelled, step


@pytest.fixture
def doubled():
    @step("Doubling")
    def double(numbers):
        double.calls += 1
        return np.abs(numbers) * 2

    double.calls = 0
    return double


def test_equal_inputs_are_computed_once_inside_a_run_and_always_outside(doubled):
    with Cache().run():
        assert doubled(np.array([1, 2])) is doubled(np.array([1, 2]))
    assert doubled.calls == 1
    doubled(np.array([1, 2]))
    assert doubled.calls == 2


def test_an_equal_result_of_other_inputs_is_the_same_object(doubled):
    with Cache().run():
        assert doubled(np.array([1])) is doubled(np.array([-1]))


def test_old_calls_are_forgotten(doubled):
    with Cache().run():
        for number in (1, 2, 3, 4, 1):
            doubled(np.array([number]))
    assert doubled.calls == 5


def test_a_cancelled_run_computes_and_keeps_nothing(doubled):
    def cancel(doing, share):
        raise Cancelled

    cache = Cache()
    with pytest.raises(Cancelled), cache.run(cancel):
        doubled(np.array([1]))
    assert doubled.calls == 0
    with cache.run():
        assert doubled(np.array([1])).tolist() == [2]
