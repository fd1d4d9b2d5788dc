"""Sections 4.2.3 and 4.2.4 of DeBuse and Warnick, on cases worked out on paper."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrviz.flow.events import find_events, homogeneity, infer_locations, merge_events
from narrviz.flow.graph import graph_of, link
from narrviz.model.document import Span
from narrviz.model.entities import Mentions, Origin, Speech
from narrviz.model.flow import Edge, Vertex
from narrviz.model.scenes import Scene

ORLA, BRAM, WENNA, ROPE, MILL, QUAY = range(6)


def events(*rows):
    """Each row is the location that an event states, and then its entities."""
    return tuple(
        Vertex(10 * i, 10 * i + 9, place, tuple(who), (), Span(10 * i, 10 * i + 9))
        for i, (place, *who) in enumerate(rows)
    )


def mentions(*rows):
    start, entity, spoken = map(np.array, zip(*rows, strict=True))
    zeros = np.zeros(len(rows), int)
    return Mentions(start, start + 1, entity, zeros, spoken, zeros + 1.0, zeros)


def test_each_entity_has_an_edge_from_its_last_vertex():
    assert link([[ORLA, BRAM], [ORLA], [WENNA], [BRAM, ORLA]]) == (
        Edge(0, 1, ORLA),
        Edge(0, 3, BRAM),
        Edge(1, 3, ORLA),
    )


def test_density_counts_parallel_edges_and_is_zero_at_a_sink():
    vertices = events((None, ORLA, BRAM), (None, ORLA, BRAM, WENNA), (None, WENNA), (None, ORLA))
    assert graph_of(vertices, frozenset()).density == (2, 2, 0, 0)


@pytest.mark.parametrize(
    ("origin", "places"), [(Origin.GUESSED, [MILL, None]), (Origin.AUTHOR, [QUAY, QUAY])]
)
def test_an_event_is_a_sentence_with_a_tracked_entity(origin, places):
    found = find_events(
        np.array([[0, 9], [10, 19], [20, 29]]),
        mentions((0, ORLA, False), (5, MILL, False), (12, ROPE, False), (22, WENNA, True)),
        (Speech(20, 29, (BRAM,), (), 3, 0),),
        (Scene(0, 29, "", QUAY, (), (), location_origin=origin),),
        frozenset([ORLA, BRAM, WENNA, MILL]),
        frozenset([MILL]),
    )
    assert [(e.start, e.present, e.mentioned) for e in found] == [
        (0, (ORLA, MILL), ()),
        (20, (BRAM,), (WENNA,)),
    ]
    assert [event.location for event in found] == places


def test_a_location_follows_the_edges_and_not_the_text():
    story = events(
        (None, WENNA),  # nothing behind her
        (MILL, ORLA),
        (QUAY, BRAM),
        (None, ORLA),  # the quay was named last, but no edge leads there
        (None, BRAM, ORLA),  # a tie: Orla's event is the later
        (None, WENNA),
    )
    assert [e.location for e in infer_locations(story)] == [None, MILL, QUAY, MILL, MILL, None]


def searched(story):
    """The paper's procedure as it is written: a search from every event without a location."""
    edges, places = link(e.entities for e in story), [e.location for e in story]
    for index in range(len(story)):
        front = {index}
        while places[index] is None and front:
            front = {edge.source for edge in edges if edge.target in front}
            known = [places[v] for v in sorted(front) if places[v] is not None]
            places[index] = known[-1] if known else None
    return places


@given(
    st.lists(st.tuples(st.sampled_from([None, None, 8, 9]), st.sets(st.integers(0, 5), max_size=3)))
)
def test_inference_equals_a_breadth_first_search_from_every_event(rows):
    story = events(*((place, *who) for place, who in rows))
    assert [event.location for event in infer_locations(story)] == searched(story)


def test_homogeneity_leaves_out_the_location_itself():
    a, b = events((MILL, MILL, ORLA, BRAM), (MILL, ORLA, WENNA))
    assert homogeneity(a, b) == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("threshold", "starts"), [(1, [0, 20, 30, 40]), (0.5, [0, 30, 40]), (0, [0, 40])]
)
def test_neighbours_merge_at_one_location_when_alike_enough(threshold, starts):
    story = events(
        (MILL, ORLA, BRAM), (MILL, BRAM, ORLA), (MILL, ORLA), (MILL, WENNA), (QUAY, WENNA)
    )
    assert [vertex.start for vertex in merge_events(story, threshold)] == starts


def test_a_merged_vertex_holds_everyone_and_presence_beats_mention():
    first, second = events((MILL, ORLA), (MILL, BRAM))
    [merged] = merge_events((first._replace(mentioned=(BRAM, WENNA)), second), 0)
    assert merged[:5] == (0, 19, MILL, (ORLA, BRAM), (WENNA,))
