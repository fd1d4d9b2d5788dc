import pytest

from narrviz.evaluation import scenes as measures
from narrviz.evaluation.matching import match_entities
from narrviz.evaluation.scenes import Part
from narrviz.model.entities import Entity, EntityType

REFERENCE = [Part(0, 60, "mill", frozenset("ab")), Part(60, 100, "pier", frozenset("a"))]
FOUND = [
    Part(0, 20, "mill", frozenset("a")),
    Part(20, 70, "mill", frozenset("ab")),
    Part(70, 100, None, frozenset("ac")),
]


def test_dissimilarity_goes_from_the_finer_partition_to_the_nearest_end():
    assert measures.dissimilarity([60], [20, 70], 100) == pytest.approx((40 + 10) / 100)
    assert measures.dissimilarity([20, 70], [60], 100) == pytest.approx((40 + 10) / 100)
    assert measures.dissimilarity([], [30, 90], 100) == pytest.approx((70 + 10) / 100)
    assert measures.dissimilarity([], [], 100) == 0


def test_dissimilarity_of_equal_counts_starts_from_the_reference():
    assert measures.dissimilarity([10, 20], [15, 80], 100) == pytest.approx((5 + 5) / 100)


def test_a_cut_answers_one_reference_cut_within_fifty_words():
    assert measures.boundary_f1([100, 400], [60, 110, 451]) == pytest.approx(2 * 1 / 5)
    assert measures.boundary_f1([100, 160], [130, 210]) == 1
    assert measures.boundary_f1([], []) == 1


def test_overlap_f1_pairs_each_reference_scene_with_its_largest_overlap():
    assert measures.overlap_f1(REFERENCE, FOUND) == pytest.approx(2 * (40 + 30) / (100 + 80))


def test_scene_accuracy_weighs_spans_by_entities():
    expected = (40 / 70 * 1 + 30 / 40 * 1 / 3) / 2
    assert measures.scene_accuracy(REFERENCE, FOUND) == pytest.approx(expected)


def test_location_accuracy_counts_only_words_that_the_reference_places():
    assert measures.location_accuracy(REFERENCE, FOUND) == pytest.approx(0.6)
    assert measures.location_accuracy([REFERENCE[0], Part(60, 100)], FOUND) == 1


def test_presence_is_counted_word_by_word():
    hits = 20 * 1 + 40 * 2 + 10 * 1 + 30 * 1
    assert measures.presence_f1(REFERENCE, FOUND) == pytest.approx(2 * hits / (160 + 180))


def test_entities_are_matched_once_by_type_and_name():
    def entity(name, kind, *aliases):
        return Entity(name, name, EntityType(kind), aliases, "")

    reference = [entity("Orla Tarn", "actor", "Orla"), entity("The old mill", "location")]
    found = {
        3: entity("Bram Tarn", "actor"),
        5: entity("ORLA", "actor"),
        8: entity("a mill", "location"),
        9: entity("The old mill", "object"),
    }
    assert match_entities(reference, found) == {5: 0, 8: 1}
