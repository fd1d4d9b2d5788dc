"""Conversations, networks and features, on cases worked out on paper."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from narrviz.model.entities import Move, Speech
from narrviz.model.plot import PlotParameters
from narrviz.plot import character_network, measure_features
from narrviz.plot.conversations import LONG_ACTION, Conversation, Turn, find_conversations
from narrviz.plot.networks import main_characters, weigh

A, B, C, D = range(4)
WORDS = np.arange(10_000)  # a word at every offset


def speeches(cues, start=0):
    return [
        Speech(start + 10 * i, start + 10 * i + 5, ("ABCD".index(cue),), (), 5, start + i)
        for i, cue in enumerate(cues)
    ]


def conversations(said, moves=(), starts=(0,)):
    return list(find_conversations(tuple(said), moves, np.array(starts), WORDS))


def casts(said, **details):
    found = conversations(said, **details)
    return ["".join("ABCD"[actor] for actor in sorted(c.participants())) for c in found]


def edge(networks, source, target, scene=0):
    (row,) = np.flatnonzero(
        (networks.scene == scene) & (networks.source == source) & (networks.target == target)
    )
    weights = (networks.speeches, networks.words, networks.exchanged, networks.conversations)
    return tuple(weight[row] for weight in weights)


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        ("ABAB", ["AB"]),
        ("ABCABC", ["ABC"]),
        ("ABABCDCD", ["AB", "CD"]),
        ("ABABCACA", ["AB", "AC"]),
        ("ABABC", ["ABC"]),
        ("ABCACB", ["ABC"]),
        ("", []),
    ],
)
def test_a_run_of_turns_among_other_people_is_a_new_conversation(cues, expected):
    assert casts(speeches(cues)) == expected


def test_an_entrance_starts_a_conversation():
    assert casts(speeches("ABCAB"), moves=(Move(17, (C,), True),)) == ["AB", "ABC"]


def test_long_action_ends_a_conversation_and_short_action_does_not():
    assert casts(speeches("AB") + speeches("AB", 15 + LONG_ACTION)) == ["AB", "AB"]
    assert casts(speeches("AB") + speeches("AB", 14 + LONG_ACTION)) == ["AB"]


def test_a_conversation_stays_in_its_scene():
    assert [c.scene for c in conversations(speeches("ABAB"), starts=(0, 20))] == [0, 1]


def test_voice_over_has_no_listeners_and_interrupts_nobody():
    said = speeches("ACB")
    said[1] = said[1]._replace(voice_over=True, addressees=(A,))
    networks = weigh(conversations(said))
    assert casts(said) == ["AB", "C"]
    assert edge(networks, C, C) == (1, 5, 1, 1)


def test_a_turn_split_by_its_tag_counts_once_and_unknown_speakers_not_at_all():
    first, second, third = speeches("AAB")
    said = [first, second._replace(turn=first.turn), third._replace(speakers=())]
    assert conversations(said) == [Conversation(0, [Turn((A,), (), 10)])]


def test_a_joint_speech_counts_for_both_and_neither_listens():
    networks = weigh([Conversation(0, [Turn((A, B), (C,), 4)])])
    assert edge(networks, A, A) == edge(networks, B, B) == edge(networks, A, C) == (1, 4, 1, 1)
    assert edge(networks, A, B) == (0, 0, 0, 1)


@pytest.fixture
def networks():
    """Scene 0: A and B talk, then A addresses a silent C. Scene 1 is silent. Scene 2: D and A."""
    return weigh(
        [
            Conversation(0, [Turn((A,), (), 10), Turn((B,), (), 4), Turn((A,), (), 2)]),
            Conversation(0, [Turn((A,), (C,), 6)]),
            Conversation(2, [Turn((D,), (), 1), Turn((A,), (), 3)]),
        ]
    )


def test_equation_2(networks):
    assert edge(networks, A, B) == (2, 12, 3, 1)
    assert edge(networks, B, A) == (1, 4, 3, 1)
    assert edge(networks, C, A) == (0, 0, 1, 1)
    assert edge(networks, A, A) == (3, 18, 4, 2)
    assert edge(networks, C, C) == (0, 0, 1, 1)


def test_equation_1_sums_the_scenes(networks):
    whole = character_network(networks, range(3))
    assert_array_equal(whole.actors, [A, B, C, D])
    assert_array_equal(whole.words, [[21, 12, 6, 3], [4, 4, 0, 0], [0, 0, 0, 0], [1, 0, 0, 1]])
    assert_allclose(whole.centrality, np.array([26, 16, 6, 4]) / 52)
    assert_array_equal(whole.degree, [3, 1, 1, 1])
    assert_array_equal(character_network(networks, [2]).actors, [A, D])
    assert character_network(networks, [1]).words.shape == (0, 0)


def test_main_characters_lie_above_the_largest_gap(networks):
    assert_array_equal(main_characters(networks, [0])[0], [A, B])  # 22, 16 and 6 words


@pytest.mark.parametrize(
    ("weight", "expected"),
    [(0.0, [1, 3 / 4, 1 / 4]), (1.0, [1, 1 / 2, 1 / 2]), (0.2, [1, 0.7, 0.3])],
)
def test_equation_5(networks, weight, expected):
    features = measure_features(networks, 3, PlotParameters(conversation_weight=weight))
    assert_allclose(features.importance[features.scene == 0], expected)


def test_equation_7(networks):
    features = measure_features(networks, 3, PlotParameters())
    assert_allclose(features.length[features.scene == 0], [6, 4, np.nan])
    assert_allclose(features.scene_length, [5, np.nan, 2])


def test_equation_9(networks):
    features = measure_features(networks, 3, PlotParameters())
    assert_allclose(features.activeness[features.scene == 0], [3 / 4, 1 / 3, 0])
    even = 1 / (1 + math.log(2))  # -(log 3/4 + log 1/3) / 2 is log 2 as well
    assert_allclose(features.scene_activeness, [even, np.nan, even])
