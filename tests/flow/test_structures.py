"""Each word is a vertex, and each letter an actor who is there; a dot is nobody."""

import random
from collections import Counter

import pytest

from narrviz.flow.structures import find_structures
from narrviz.model.flow import Shape


def found(story, shape):
    casts = [frozenset(map(ord, word.strip("."))) for word in story.split()]
    return [(s.first, s.last) for s in find_structures(casts) if s.shape is shape]


@pytest.mark.parametrize(
    ("shape", "story", "expected"),
    [
        (Shape.BRAID, "c ab abc abd cd", [(1, 3)]),
        (Shape.BRAID, "ab . ab . ab", [(0, 4)]),
        (Shape.BRAID, "ab ab cd", []),
        (Shape.BRAID, "ab ac ad ae", []),
        (Shape.PARALLEL, "ab ab cd c a a", [(1, 4)]),
        (Shape.PARALLEL, "a b c a b c", [(0, 5)]),
        (Shape.PARALLEL, "ab bc cd ad", []),
        (Shape.PARALLEL, "a b c d", []),
        (Shape.BREAK, "ab a ab cd c cd", [(2, 3)]),
        (Shape.BREAK, "ab cd ab cd", []),
        (Shape.CONVERGENCE, "ab cd e abcde a", [(3, 3)]),
        (Shape.CONVERGENCE, "abc abc abc", []),
        (Shape.END, "ab sh ab s ab", [(3, 3), (4, 4)]),
        (Shape.END, "ab x ab", [(2, 2)]),
        (Shape.END, "ab . .", []),
    ],
)
def test_the_rules(shape, story, expected):
    assert found(story, shape) == expected


def test_nobody_makes_no_structure():
    assert find_structures([]) == find_structures([frozenset()]) == ()


def test_only_the_strongest_few_of_a_shape_are_marked():
    chance = random.Random(1)
    casts = [frozenset(chance.sample(range(12), chance.randint(1, 5))) for _ in range(400)]
    casts[200:208] = [frozenset([20, 21, 22])] * 8
    structures = find_structures(casts)
    assert max(Counter(s.shape for s in structures).values()) == 10
    assert (Shape.BRAID, 200, 207, (20, 21, 22), 0) in structures
