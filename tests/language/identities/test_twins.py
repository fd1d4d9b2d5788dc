from collections import Counter

import numpy as np
import pytest

from narrviz.language.annotation import annotate
from narrviz.language.identities.names import parse_name
from narrviz.language.identities.person import Person
from narrviz.language.identities.styles import style_of
from narrviz.language.identities.twins import Candidate, Clues, chance, worth_asking
from narrviz.language.reading import read
from narrviz.model.script import Script
from narrviz.readers import read_text


def style(name):
    parsed, _ = parse_name(tuple(name.split()), tuple(name.lower().split()))
    return style_of(Person(Counter([parsed]), np.arange(1), np.zeros(3)))


def offered(text):
    document = read_text(text)
    found = annotate(document, Script(), read(document))
    return [{found.entities[each].name for each in pair} for pair in found.likely_merges]


@pytest.mark.parametrize(
    ("one", "other", "are_two"),
    [
        ("Orla Tarn", "Jane Tarn", True),
        ("Mr Tarn", "Colonel Holt", True),
        ("Miss Tarn", "Mrs Tarn", True),
        ("Anna Pavlovna", "Anna Petrovna", True),
        ("Mr Tarn", "Captain Tarn", False),
        ("Miss Holt", "Mrs Tarn", False),
        ("Orla", "Mrs Bram Tarn", False),
        ("Aunt Orla", "Mrs Tarn", False),
        ("Nancy", "Nance", False),
    ],
)
def test_names_that_cannot_be_one_persons(one, other, are_two):
    assert style(one).rules_out(style(other)) is are_two
    assert style(other).rules_out(style(one)) is are_two


def test_pairs_go_by_chance_times_mentions_and_long_shots_are_left_out():
    weights = Clues(1, *[0] * (len(Clues._fields) - 1))
    sure, even, remote = (
        Candidate(None, None, stake, weights._replace(affinity=odds))
        for stake, odds in ((10, 5), (100, 0), (10_000, -5))
    )
    assert chance(even.clues, weights, 0) == 0.5
    assert worth_asking([sure, remote, even], weights, 0) == [even, sure]


def test_a_bride_is_offered_as_the_wife_who_follows_her_before_any_slip():
    courting = "Miss Holt walked out with Mr. Tarn. She was happy. " * 12
    married = "Mrs. Tarn sat at home with Mr. Tarn. She was happy. " * 14
    slip = "Mr. Marshall came. " * 8 + "Mr. Marshell left."
    found = offered(courting + married + slip)
    assert found[0] == {"Miss Holt", "Mrs. Tarn"}
    assert {"Mr. Marshall", "Mr. Marshell"} in found


def test_two_who_keep_meeting_in_one_sentence_are_not_offered():
    assert offered("Miss Holt walked out with Mrs. Tarn. Mr. Tarn slept. " * 12) == []
