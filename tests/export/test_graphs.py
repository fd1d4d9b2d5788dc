from xml.etree import ElementTree

import networkx as nx
import pygraphviz
import pypdfium2
import pytest

import narrviz
from narrviz.export import dot, export
from narrviz.export.graphs import character_graph, flow_graph, write_graph, write_laid_out

NAMES = ["<Echo>", "Salt & Ash", "node", "=1+1", "R&amp;D \\N"]
HEADING = 'INT. PIER 4:30 - "NORTH" \\'
SCRIPT = f"""\
{HEADING}

ORLA
The zeppelin leaves at six, with us or without us.

BRAM
Then hurry.

INT. MILL - DAY

WENNA
Who is there?

KIP
Only me.

INT. LOFT - DAY

ORLA
Well?

FITCH
Well what?

WENNA
Hush.
"""


@pytest.fixture
def analysis(write):
    project = narrviz.open(write(SCRIPT, "pier.fountain"))
    cast = ["Orla", "Bram", "Wenna", "Kip", "Fitch"]
    project.track(*cast)
    for old, new in zip(cast, NAMES, strict=True):
        project.rename_entity(old, new)
    return project.analysis


def words_of(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_the_character_graph_weighs_ties_in_words(analysis):
    graph = nx.relabel_nodes(first := character_graph(analysis, [0]), dict(first.nodes("label")))
    assert list(graph.edges(data="weight")) == [("<Echo>", "Salt & Ash", 12)]
    assert graph.nodes["<Echo>"]["words"] == 10
    assert sum(
        share for _, share in character_graph(analysis).nodes("centrality")
    ) == pytest.approx(1)


@pytest.mark.parametrize(
    ("ending", "read"), [(".graphml", nx.read_graphml), (".gexf", nx.read_gexf)]
)
@pytest.mark.parametrize(("view", "make"), [("flow", flow_graph), ("network", character_graph)])
def test_networkx_reads_back_all_that_was_written(analysis, tmp_path, view, make, ending, read):
    write_graph(analysis, view, path := tmp_path / f"graph{ending}")
    written, back = make(analysis), read(path)
    assert dict(back.nodes("label")) == dict(written.nodes("label"))
    assert back.is_directed() == (view == "flow") and back.size() == written.size() > 0
    for node, attributes in written.nodes(data=True):
        assert {k: v for k, v in attributes.items() if v != ""}.items() <= back.nodes[node].items()
    labels = {label for _, label in back.nodes("label")}
    assert HEADING in labels if view == "flow" else labels == set(NAMES)


def test_graphviz_shows_names_as_they_are(analysis, tmp_path):
    write_graph(analysis, "network", path := tmp_path / "network.gv")
    assert sorted(words_of(pygraphviz.AGraph(path).draw(format="svg", prog="dot"))) == sorted(NAMES)


def test_graphviz_lays_the_flow_out_from_left_to_right_with_summaries(analysis, tmp_path):
    write_graph(analysis, "flow", path := tmp_path / "flow.gv")
    graph = pygraphviz.AGraph(path)
    graph.layout("dot")
    xs = [float(graph.get_node(f"v{n}").attr["pos"].split(",")[0]) for n in (1, 2, 3)]
    assert xs[0] < xs[1] < xs[2]
    words = words_of(graph.draw(format="svg"))
    assert {HEADING, "<Echo>", "node"} <= set(words) and "zeppelin leaves" in " ".join(words)
    assert (
        graph.get_edge("v1", "v3").attr["color"]
        == analysis.entities[analysis.find_entity("<Echo>")].colour
    )


@pytest.mark.parametrize("ending", [".gv", ".graphml", ".gexf"])
def test_without_the_text_no_sentence_or_heading_is_written(analysis, tmp_path, ending):
    write_graph(analysis, "flow", path := tmp_path / f"flow{ending}", text=False)
    written = path.read_text(encoding="utf-8")
    assert "Scene 2" in written and "leaves at six" not in written and "INT." not in written


def test_a_child_process_draws_each_format(analysis, tmp_path):
    for ending in ("svg", "pdf", "png"):
        write_laid_out(analysis, tmp_path / f"flow.{ending}")
    assert HEADING in words_of((tmp_path / "flow.svg").read_bytes())
    assert (
        "<Echo>" in pypdfium2.PdfDocument(tmp_path / "flow.pdf")[0].get_textpage().get_text_range()
    )
    assert (tmp_path / "flow.png").read_bytes().startswith(b"\x89PNG")


def test_graphviz_out_of_time_or_failing_says_so(analysis, tmp_path):
    with pytest.raises(narrviz.NarrvizError, match="more than"):
        write_laid_out(analysis, tmp_path / "flow.svg", 0.001)
    with pytest.raises(narrviz.NarrvizError, match="could not draw"):
        dot.render("digraph {", tmp_path / "flow.svg", 60)


def test_a_failed_drawing_leaves_the_old_file(analysis, tmp_path, monkeypatch):
    (folder := tmp_path / "out").mkdir()
    (path := folder / "flow.svg").write_text("old")
    monkeypatch.setattr(dot, "flow_source", lambda graph: "digraph {")
    with pytest.raises(narrviz.NarrvizError, match="could not draw"):
        export(analysis, path, "graphviz")
    assert [file.read_text() for file in folder.iterdir()] == ["old"]


def test_the_network_holds_the_ticked_characters_and_the_table_everyone(screenplay):
    assert "actor:fitch" in screenplay.network()
    screenplay.track("Fitch", tracked=False)
    assert "actor:fitch" not in screenplay.network()
    assert len(screenplay.network()) > 3
    assert "actor:fitch" in screenplay.table("edges")["source"]


def test_two_characters_are_tied_only_if_words_pass_between_them(screenplay):
    graph = screenplay.network()
    assert min(weight for *_, weight in graph.edges(data="weight")) > 0
    assert dict(graph.degree) == dict(graph.nodes(data="degree"))
