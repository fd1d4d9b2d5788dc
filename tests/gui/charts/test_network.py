from itertools import combinations

import pytest
from PySide6.QtCore import QPointF, Qt

from narrviz import edits
from narrviz.gui import facts, figures
from narrviz.gui.panes.network import NetworkPane
from narrviz.gui.panes.network.drawing import cast_colours, minor_colour
from narrviz.gui.panes.network.pane import Scope
from narrviz.gui.session import Viewport
from narrviz.model.selection import Selection


@pytest.fixture
def network(film, show):
    return show(NetworkPane, 760, 240)


def places(network):
    entities = network.session.analysis.entities
    points = zip(network.sketch.actors, network.points.tolist(), strict=True)
    return {entities[actor].name: QPointF(*point) for actor, point in points}


def test_each_lead_is_a_disc_of_their_colour_with_centralities_on_pointing(network, user):
    analysis = network.session.analysis
    for name, at in list(places(network).items())[:5]:
        assert user.sees(network, at, analysis.entities[analysis.find_entity(name)].colour)
    tip = user.tooltip(network, places(network)["Dorrit"])
    assert f"Centrality: {network.sketch.network.centrality[0]:.1%}" in tip and "With " in tip


def test_it_follows_a_line_scenes_or_the_view_and_nobody_moves(network):
    session, whole = network.session, places(network)
    analysis = session.analysis
    line = analysis.plot.lines[-1]
    session.set_viewport(Viewport((0, analysis.document.position(analysis.scenes[4].end) - 1)))
    assert network.caption == "Scenes 1 to 5" and places(network).items() <= whole.items()
    session.select(Selection(line=line.id))
    assert network.scenes == list(line.scenes) and places(network).items() <= whole.items()
    session.select(Selection(spans=(facts.scene_span(analysis, 7),), line=line.id))
    assert network.caption == "Scene 8" and places(network).items() < whole.items()
    network.scope.choose(Scope.WHOLE)
    assert places(network) == whole


def test_choosing_a_character_keeps_the_part_shown(network, user):
    session = network.session
    line = session.analysis.plot.lines[0].id
    session.select(Selection(line=line))
    first, second = (session.analysis.entities[actor] for actor in network.sketch.actors[:2])
    user.click(network, places(network)[second.name])
    assert session.selection == Selection(frozenset([second.id]), line=line)
    user.key(network, Qt.Key.Key_Up)
    assert session.selection.entities == {first.id}
    user.click(network, QPointF(40, 40), Qt.KeyboardModifier.ControlModifier)  # in the ranking
    assert session.selection.entities == {first.id, second.id}
    user.double_click(network, QPointF(758, 3))
    assert session.selection == Selection()


def test_the_wheel_zooms_about_the_pointer(network, user):
    before = places(network)
    user.wheel(network, before["Dorrit"], 3)
    after = places(network)
    assert (after["Dorrit"] - before["Dorrit"]).manhattanLength() < 1
    assert (after["Wenna"] - before["Wenna"]).manhattanLength() > 20
    user.key(network, Qt.Key.Key_0)
    assert places(network) == before


def test_a_minor_character_of_one_scene_gets_a_place_and_keeps_it(garrison, show, session):
    network = show(NetworkPane, 500, 190)
    assert "Guard #30" not in places(network)
    seen = []
    for scene in (29, 28, 29):
        session.select(Selection(spans=(facts.scene_span(garrison, scene),)))
        seen.append(places(network))
    assert "Guard #30" in seen[0] and seen[0] == seen[2]


def test_a_figure_shows_the_part_on_screen(network, tmp_path):
    network.session.select(Selection(spans=(facts.scene_span(network.session.analysis, 7),)))
    figures.write_pane(network, tmp_path / "network.svg")
    assert "Scene 8" in (tmp_path / "network.svg").read_text(encoding="utf-8")


def test_without_dialogue_it_says_why_it_is_empty(show, load):
    load("INT. MILL - DAY\n\nThe wheel turns.\n\nEXT. QUAY - DAY\n\nRain.", "still.fountain")
    assert "Nobody is known to speak" in show(NetworkPane).message.text()


def test_it_holds_the_glossarys_characters_alone(network, settle):
    session = network.session
    session.apply(edits.track("Wenna", tracked=False))
    settle(session)
    assert "Dorrit" in places(network) and "Wenna" not in places(network)
    session.apply(edits.track(*(e.id for e in session.analysis.entities), tracked=False))
    settle(session)
    assert "Tick characters" in network.message.text()


def test_characters_share_a_colour_only_if_the_user_gave_it_them(network, user, settle):
    session, (first, second, *_) = network.session, places(network)
    for name in (first, second):
        session.apply(edits.recolour_entity(name, "#ff00ff"))
        settle(session)
    assert all(user.sees(network, places(network)[name], "#ff00ff") for name in (first, second))


@pytest.fixture
def garrison(load, session, settle):
    """Orla and 30 guards, of whom each talks with her alone."""
    pairs = [("ORLA", f"GUARD #{n}", "Halt and be known. " * (31 - n)) for n in range(1, 31)]
    analysis = load("".join(f"INT. GATE - DAY\n\n{a}\n{t}\n\n{b}\n{t}\n\n" for a, b, t in pairs))
    session.apply(edits.track(*(entity.id for entity in analysis.entities)))
    return settle(session)


def keys(network):
    return [key.label for key in network.legend.keys]


def test_the_pane_says_whom_it_leaves_out_and_its_figure_has_everyone(garrison, show, tmp_path):
    network = show(NetworkPane, 500, 190)
    count = len(places(network))
    assert f"The {count} most central of 31 characters, {count - 1} of 30 ties" in keys(network)
    network.ranking.setChecked(False)
    figures.write_pane(network, tmp_path / "network.svg")
    drawn = (tmp_path / "network.svg").read_text(encoding="utf-8")
    assert all(f">Guard #{n}<" in drawn for n in range(1, 31))
    assert "most central" not in drawn and "%<" not in drawn and "Whole work" in drawn


def test_the_legend_counts_weak_ties_and_the_silent(show, load, session, settle):
    names = ["ORLA", "BRAM", "WENNA", "FINN", "DORRIT", "TAM", "ISOLDE", "PERRAN", "JORY"]
    scenes = (
        f"INT. GATE - DAY\n\n{a}\n{'Halt there. ' * n}\n\n{b}\nNo.\n\n"
        for n, (a, b) in enumerate(combinations(names, 2), 1)
    )
    analysis = load("".join(scenes))
    session.apply(edits.track(*(entity.id for entity in analysis.entities)))
    settle(session)
    network = show(NetworkPane)
    assert keys(network)[0] == "The 28 strongest of 36 ties"  # three each, and Orla's strongest
    session.select(Selection(spans=(facts.scene_span(session.analysis, 0),)))
    silent = keys(network)[-1]
    assert silent.startswith("No part in the talk") and silent.endswith("and 4 more")
    assert "Orla" not in silent and "Bram" not in silent


def test_a_character_has_their_usual_colour_or_else_grey(garrison, show):
    network = show(NetworkPane, 1000, 600)
    actors, grey = network.sketch.actors, minor_colour(network.theme)
    own = [garrison.entities[actor].colour for actor in actors]
    drawn = cast_colours(garrison, actors, network.theme)
    assert all(colour in (usual, grey) for colour, usual in zip(drawn, own, strict=True))
    assert sorted(colour for colour in drawn if colour != grey) == sorted(set(own))
