import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from narrviz import edits
from narrviz.flow import graph_of_scenes
from narrviz.gui import facts, figures
from narrviz.gui.panes.flow import FlowPane
from narrviz.gui.panes.flow.tooltips import GLOSSES
from narrviz.model.analysis import Reference
from narrviz.model.selection import Selection

Key = Qt.Key


@pytest.fixture
def flow(film, show):
    return show(FlowPane, 900, 260)


def node_of(flow, scene):
    [box] = [box for _, node, box in flow.sheet.picture.nodes if node.vertex == scene]
    return QPointF((box.left + box.right) / 2, (box.top + box.bottom) / 2)


def waiting_stop(flow, name):
    """A point on a thread where it passes a scene that it has no part in."""
    entity = flow.session.analysis.find_entity(name)
    slot, y, _ = next(s for s in flow.sheet.picture.threads[entity][0] if not s.present)
    return QPointF((slot.left + slot.right) / 2, y)


def entity(flow, name):
    return flow.session.analysis.entities[flow.session.analysis.find_entity(name)]


def selected_scenes(flow):
    return facts.scenes_in(flow.session.analysis, flow.session.selection.spans)


def test_a_node_selects_its_scene_and_tells_of_it(flow, user):
    user.click(flow, node_of(flow, 5))
    assert selected_scenes(flow) == [5]
    user.click(flow, node_of(flow, 8), Qt.KeyboardModifier.ControlModifier)
    assert selected_scenes(flow) == [5, 8]
    tip = user.tooltip(flow, node_of(flow, 5))
    assert "Scene 6" in tip and "Present:" in tip and "outgoing edge" in tip


def test_presence_is_a_dot_and_a_mention_a_ring(flow, user):
    picture, entities = flow.sheet.picture, flow.session.analysis.entities
    image = user.picture(flow)

    def ink(slot, member):
        x, y = round((slot.left + slot.right) / 2), picture.ys[slot.column.rows[member]]
        return user.coloured(image, entities[member].colour)[y - 1 : y + 1, x - 1 : x + 1].all()

    present = [ink(slot, e) for slot, node, _ in picture.nodes for e in node.present]
    mentioned = [ink(slot, e) for slot, node, _ in picture.nodes for e in node.mentioned]
    assert sum(present) > 0.8 * len(present) and mentioned and not any(mentioned)


def test_pointing_at_a_thread_lights_its_whole_path(flow, user):
    own, other = entity(flow, "Wenna").colour, entity(flow, "Dorrit").colour
    before = user.picture(flow)
    QTest.mouseMove(flow.view.viewport(), waiting_stop(flow, "Wenna").toPoint())
    after = user.pixels(flow.view.viewport().grab().toImage())
    assert user.coloured(after, own).sum() > 2 * user.coloured(before, own).sum()
    assert user.coloured(before, other).any() and not user.coloured(after, other).any()
    user.click(flow, waiting_stop(flow, "Wenna"))
    assert flow.session.selection == Selection(frozenset([entity(flow, "Wenna").id]))


def test_the_wheel_closes_in_on_summaries_and_events_and_dragging_pans(flow, user, tmp_path):
    analysis, at = flow.session.analysis, node_of(flow, 10)
    assert not flow.sheet.events
    user.wheel(flow, at, 11)
    assert node_of(flow, 10).x() == pytest.approx(at.x(), abs=1)
    first_words = " ".join(facts.what_happens(analysis, 10).split()[:3])
    figures.write_pane(flow, path := tmp_path / "flow.svg")
    assert first_words in path.read_text(encoding="utf-8")

    x, y, mention = next(event for event in flow.sheet.events if 200 < event.x < 800)
    user.click(flow, QPointF(x, y))
    [span] = flow.session.selection.spans
    assert span.start <= analysis.mentions.start[mention] < span.end < span.start + 300

    user.drag(flow, QPointF(500, 100), QPointF(400, 100))
    assert node_of(flow, 10).x() == pytest.approx(at.x() - 100, abs=1)
    user.key(flow, Key.Key_0)
    assert flow.part is None


def test_from_afar_a_column_is_a_run_of_scenes(film, show, user):
    flow = show(FlowPane, 380, 200)
    assert not flow.sheet.picture.level.finest
    _, node, box = flow.sheet.picture.nodes[3]
    user.click(flow, QPointF(box.left + 2, box.top + 2))
    assert len(selected_scenes(flow)) > 1 and node.vertex in selected_scenes(flow)
    user.double_click(flow, QPointF(box.left + 2, box.top + 2))
    assert flow.sheet.picture.level.finest


def test_a_selection_elsewhere_and_the_overview_move_the_view(flow, user):
    user.wheel(flow, node_of(flow, 1), 8)
    flow.session.select(Selection(spans=(facts.scene_span(flow.session.analysis, 25),)))
    assert 100 < node_of(flow, 25).x() < 890
    QTest.mouseClick(flow.overview, Qt.MouseButton.LeftButton, pos=QPoint(1, 5))
    assert flow.part.low == 0 and flow.part.high < 0.2 * flow.length


def test_the_keyboard_reaches_scenes_threads_and_structures(flow, user):
    user.click(flow, node_of(flow, 5))
    user.key(flow, Key.Key_Right)
    assert selected_scenes(flow) == [6]
    threads = []
    for key in (Key.Key_Down, Key.Key_Down, Key.Key_Up):
        user.key(flow, key)
        threads.append(flow.session.selection.entities)
    assert threads[0] == threads[2] != threads[1]
    user.key(flow, Key.Key_S)
    assert selected_scenes(flow) in [list(s.run) for s in flow.sheet.structures if s.first >= 6]
    user.key(flow, Key.Key_Return)
    assert flow.part


def test_structures_are_marked_explained_and_can_be_hidden(flow, user):
    end = flow.sheet.structures[-1]
    at = QPointF(flow.sheet.extent(end)[1], 6)
    assert user.sees(flow, at, flow.session.theme.text)
    assert "Scene" in user.tooltip(flow, at)
    QTest.mouseClick(flow.structures, Qt.MouseButton.LeftButton)
    assert not flow.sheet.structures and not user.sees(flow, at, flow.session.theme.text)


def test_a_thread_can_be_dropped_from_its_menu(flow, user):
    wenna = flow.session.analysis.find_entity("Wenna")
    user.right_click(flow, waiting_stop(flow, "Wenna"), "Stop tracking")
    assert wenna not in flow.sheet.picture.threads
    user.undo(flow)
    assert wenna in flow.sheet.picture.threads


def test_a_reference_is_drawn_beneath_in_the_same_colours(flow, user):
    analysis = flow.session.analysis
    theirs = tuple(
        e._replace(id=f"r{i}", colour="#123456") for i, e in enumerate(analysis.entities)
    )
    scenes = tuple(scene._replace(mentioned=()) for scene in analysis.scenes[10:20])
    flow.session.set_reference(Reference("labels", theirs, scenes, None, graph_of_scenes(scenes)))
    box = flow.sheet.drawings[1].picture.box
    lower = user.picture(flow)[int(box.top) : int(box.bottom)]
    xs = user.coloured(lower, entity(flow, "Dorrit").colour)[:, 80:].any(0).nonzero()[0] + 80
    start, end = flow.scale.xs([10, 20])
    assert start <= xs.min() < xs.max() <= end


def test_labels_that_name_nobody_take_no_room(flow):
    bare = (
        s._replace(location=None, present=(), mentioned=()) for s in flow.session.analysis.scenes
    )
    scenes = tuple(bare)
    flow.session.set_reference(Reference("labels", (), scenes, None, graph_of_scenes(scenes)))
    assert len(flow.sheet.drawings) == 1


def test_names_stay_text_in_a_tooltip(flow, user, settle):
    flow.session.apply(edits.rename_entity("Wenna", "<Echo> & Ash"))
    settle(flow.session)
    assert "&lt;Echo&gt; &amp; Ash" in user.tooltip(flow, waiting_stop(flow, "<Echo> & Ash"))


@pytest.mark.parametrize("level", ["events", "sentences"])
def test_the_finer_levels_are_drawn_from_afar_and_close_up(flow, user, settle, level):
    flow.session.set_parameters(flow_level=level)
    assert len(settle(flow.session).flow.vertices) > 100
    for notches in (0, 30):
        user.wheel(flow, QPointF(400, 100), notches)
        assert flow.sheet.picture.nodes and flow.sheet.picture.level.finest == bool(notches)
        assert user.picture(flow).std() > 5


def test_with_nothing_tracked_it_says_why_it_is_empty(flow, settle):
    flow.session.apply(edits.track(*(e.id for e in flow.session.analysis.entities), tracked=False))
    settle(flow.session)
    assert flow.empty and "Track some" in flow.message.text()


def test_a_name_leads_to_its_thread_and_escape_lets_go(flow, user):
    entity, box = flow.sheet.drawings[0].labels[-1]
    user.click(flow, QPointF(box.left + 3, box.top + 5))
    assert flow.session.selection.entities == {flow.session.analysis.entities[entity].id}
    user.key(flow, Key.Key_Escape)
    assert flow.session.selection == Selection()


def test_closing_the_work_in_the_middle_of_a_drag_does_no_harm(flow, user):
    user.wheel(flow, node_of(flow, 10), 5)
    user.drag(flow, QPointF(500, 100), QPointF(400, 100), midway=lambda: flow.session.show(None))
    assert flow.empty and flow.part is None


def test_the_legend_says_what_each_structure_means(flow):
    shapes = {structure.shape for structure in flow.graph.flow.structures}
    labels = {key.label for key in flow.legend.keys}
    assert shapes and {f"{shape.capitalize()}: {GLOSSES[shape]}" for shape in shapes} <= labels


def test_two_threads_names_never_stand_side_by_side(flow):
    boxes = [label.box for label in flow.sheet.drawings[0].labels]
    level = [(a, b) for a in boxes for b in boxes if a.top == b.top and a.left < b.left]
    assert level and all(b.left - a.right >= 20 for a, b in level)
