import numpy as np
import pytest

import narrviz
from narrviz.flow import graph_of_scenes
from narrviz.flow.summaries import likeness, summarise, weigh_terms
from narrviz.model.document import Block, Document, Kind, Role, Span
from narrviz.model.scenes import Scene

SCRIPT = """\
INT. MILL - DAY

ORLA
Have you seen Wenna this morning, down by the water?

BRAM
Not since the tide turned. Hand me that.

EXT. QUAY - NIGHT

Wenna hauls the wet net over the side of the boat.

WENNA
A wet net is a heavy net, and this net is wet.

INT. MILL - NIGHT

ORLA
Late again.
"""


@pytest.fixture
def project(write):
    project = narrviz.open(write(SCRIPT, "mill.fountain"))
    project.track("Orla", "Bram", "Wenna", "Mill", "Quay")
    return project


def terms_of(*sentences):
    text = " ".join(sentences)
    spans = [(text.index(sentence), text.index(sentence) + len(sentence)) for sentence in sentences]
    document = Document("", Kind.PROSE, text, (Block(0, len(text), Role.ACTION),))
    return weigh_terms(document, np.array(spans))


def test_likeness_is_the_summed_cosine_of_tf_idf_vectors():
    # Of three sentences, "red" and "hen" are in two (weight ln 2), the rest in one (ln 4 = 2 ln 2).
    terms = terms_of("Red fox.", "Red hen.", "Hen house.")
    pair = 1 / np.sqrt(5 * 2)
    assert likeness(terms, np.array([0, 0, 0])) == pytest.approx([pair, 2 * pair, pair])
    assert likeness(terms, np.array([0, 0, 1])) == pytest.approx([pair, pair, 0])


def test_the_summary_is_the_sentence_most_like_the_rest():
    terms = terms_of("Red fox.", "Red hen.", "Hen house.")
    assert summarise(terms, np.ones(3), (Span(0, 28), Span(28, 40))) == ((9, 17), (28, 28))


def test_a_scene_is_a_vertex_that_tells_presence_from_mention(project):
    analysis = project.analysis

    def actors(entities):
        return {analysis.entities[e].name for e in entities if analysis.entities[e].type == "actor"}

    assert [(actors(v.present), actors(v.mentioned)) for v in analysis.flow.vertices] == [
        ({"Orla", "Bram"}, {"Wenna"}),
        ({"Wenna"}, set()),
        ({"Orla"}, set()),
    ]
    ways = {(analysis.entities[e.entity].name, e.source, e.target) for e in analysis.flow.edges}
    assert ways >= {("Wenna", 0, 1), ("Orla", 0, 2), ("Mill", 0, 2)}


def test_a_summary_prefers_action_with_a_name_and_is_never_a_cue_or_heading(project):
    quoted = [
        project.analysis.document.quote(*span) for span in project.analysis.flow.scene_summaries
    ]
    assert quoted[1:] == ["Wenna hauls the wet net over the side of the boat.", "Late again."]


def test_dropping_an_entity_drops_its_edges_and_keeps_the_summaries(project):
    before = project.analysis
    project.track("Orla", tracked=False)
    after, orla = project.analysis.flow, before.find_entity("Orla")
    assert after.edges == tuple(edge for edge in before.flow.edges if edge.entity != orla)
    assert after.scene_summaries is before.flow.scene_summaries


def test_the_finer_levels(project):
    def starts(**parameters):
        project.set_parameters(**parameters)
        flow = project.analysis.flow
        assert len(flow.scene_summaries) == 3
        assert all(v.start <= v.summary.start < v.summary.end <= v.end for v in flow.vertices)
        return [SCRIPT[vertex.start :].split()[0] for vertex in flow.vertices]

    project.track(*(e.id for e in project.analysis.entities if e.type == "object"), tracked=False)
    assert starts(flow_level="sentences") == ["Have", "Not", "Hand", "Wenna", "A", "Late"]
    assert starts(flow_level="events") == ["Have", "Not", "Wenna", "Late"]
    assert starts(homogeneity=0) == ["Have", "Wenna", "Late"]


@pytest.mark.parametrize("level", ["scenes", "events", "sentences"])
@pytest.mark.parametrize("text", ["Hello", "INT. MILL - DAY\n\nINT. LOFT - DAY\n"])
def test_a_work_with_next_to_nothing_has_a_graph_without_edges(write, text, level):
    assert narrviz.open(write(text), flow_level=level).analysis.flow.edges == ()


def test_reference_labels_make_a_graph():
    graph = graph_of_scenes((Scene(0, 5, "", 7, (0, 1), ()), Scene(5, 9, "", 7, (1,), ())))
    assert graph.edges == ((0, 1, 1), (0, 1, 7))
    assert graph.density == (2, 0)
