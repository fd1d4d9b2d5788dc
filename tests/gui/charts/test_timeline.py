import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from narrviz import edits
from narrviz.gui import facts, figures
from narrviz.gui.panes.timeline import TimelinePane
from narrviz.gui.panes.timeline.chapters import wordings
from narrviz.gui.panes.timeline.lanes import Colouring
from narrviz.gui.panes.timeline.painting import block_box, lane_keys, name_lines
from narrviz.gui.wording import scene_title
from narrviz.model.analysis import Reference
from narrviz.model.entities import Origin
from narrviz.model.selection import Selection

Key, Modifier = Qt.Key, Qt.KeyboardModifier


def lane_of(session, scene):
    return session.analysis.plot.assignments[scene].line


def block(user, pane, scene):
    return user.scene_point(pane, scene, lane_of(pane.session, scene))


def selected(pane):
    return pane.axis.scenes_within(pane.session.selection.spans)


def starts(session):
    return [scene.start for scene in session.analysis.scenes]


@pytest.mark.parametrize(
    "titles",
    [
        ("CHAPTER XII. The Mill", "CHAPTER XII", "XII"),
        ("Chapter 4: Rain", "Chapter 4", "4"),
        ("BOOK ONE: 1805", "BOOK ONE", "ONE"),
        ("II. Low Water", "II", "II"),
        ("Epilogue", "Epilogue", "Epilogue"),
    ],
)
def test_a_title_at_three_lengths(titles):
    assert wordings(titles[0]) == titles


def test_each_scene_is_drawn_in_its_own_lane_alone(film, timeline, user):
    picture, plot = user.picture(timeline), film.analysis.plot
    for scene, assigned in enumerate(plot.assignments):
        for row, line in enumerate(plot.lines):
            at = user.scene_point(timeline, scene, row) - QPointF(0, timeline.row_height / 6)
            drawn = user.coloured(picture[int(at.y()), int(at.x())], line.colour)
            assert drawn == (row == assigned.line and assigned.confidence >= 0.5)


def test_clicks_select_one_scene_several_or_a_run(timeline, user):
    user.click(timeline, block(user, timeline, 3))
    assert timeline.session.selection.spans == (timeline.analysis.scenes[3][:2],)
    user.click(timeline, block(user, timeline, 6), Modifier.ShiftModifier)
    assert selected(timeline) == [3, 4, 5, 6]
    user.click(timeline, block(user, timeline, 4), Modifier.ControlModifier)
    user.click(timeline, block(user, timeline, 9), Modifier.ControlModifier)
    assert selected(timeline) == [3, 5, 6, 9]


def test_a_name_selects_its_line_and_the_arrows_then_keep_to_it(film, timeline, curves, user):
    line = film.analysis.plot.lines[1]
    user.click(timeline, QPointF(40, timeline.row_box(1).center().y()))
    assert film.selection == Selection(line=line.id)
    assert curves.scope.options[curves.scope.value] == line.name
    assert not user.coloured(user.picture(timeline), film.analysis.plot.lines[0].colour)[
        :, 250:
    ].any()
    for scene in line.scenes[:3]:
        user.key(timeline, Key.Key_Right)
        assert selected(timeline) == [scene]


def test_keys_step_extend_move_and_zoom(film, timeline, user):
    user.key(timeline, Key.Key_Home)
    user.key(timeline, Key.Key_Right, Modifier.ShiftModifier)
    assert selected(timeline) == [0, 1]
    lane = lane_of(film, 1)
    target = film.analysis.plot.lines[lane - 1 if lane else 1].id
    user.key(timeline, Key.Key_Up if lane else Key.Key_Down, Modifier.AltModifier)
    assert [film.analysis.plot.line_of(scene).id for scene in (0, 1)] == [target, target]
    user.key(timeline, Key.Key_Return)
    assert film.viewport.words[1] < timeline.axis.edges[3]


@pytest.mark.parametrize("scenes", [[4], [4, 12]])
def test_dragging_scenes_to_a_lane_pins_them_in_one_step(scenes, film, timeline, user):
    for scene in scenes:
        user.click(timeline, block(user, timeline, scene), Modifier.ControlModifier)
    before, row = user.picture(timeline), (lane_of(film, 4) + 1) % len(timeline.lanes)
    target = timeline.lanes[row].line
    user.drag(timeline, block(user, timeline, 4), user.scene_point(timeline, 4, row))
    for scene in scenes:
        assert film.analysis.plot.line_of(scene).id == target.id
        assert film.analysis.plot.assignments[scene].origin is Origin.USER
    assert "Set by you" in [key.label for key in timeline.legend.keys]
    user.undo(timeline)
    assert (user.picture(timeline) == before).all()


def test_escape_gives_a_drag_up(film, timeline, user):
    state, row = film.project.state, (lane_of(film, 4) + 1) % len(timeline.lanes)
    start, end = block(user, timeline, 4), user.scene_point(timeline, 4, row)
    user.drag(timeline, start, end, midway=lambda: user.key(timeline, Key.Key_Escape))
    assert film.project.state is state


def test_a_drag_outlives_a_rerun_unless_its_scenes_change(film, timeline, settle, user):
    def drag_during(edit):
        row = (lane_of(film, 4) + 1) % len(timeline.lanes)
        start, end = block(user, timeline, 4), user.scene_point(timeline, 4, row)
        user.drag(timeline, start, end, midway=lambda: (film.apply(edit), settle(film)))
        return any(each.origin is Origin.USER for each in film.analysis.plot.assignments)

    assert not drag_during(edits.remove_boundary(starts(film)[2]))
    assert drag_during(edits.rename_line(timeline.lanes[0].line.id, "The crossing"))


def test_a_drag_whose_release_never_came_is_given_up(film, timeline, user):
    start, state = block(user, timeline, 4), film.project.state
    end = user.scene_point(timeline, 4, (lane_of(film, 4) + 1) % len(timeline.lanes))
    none = Qt.MouseButton.NoButton
    move = QMouseEvent(QEvent.Type.MouseMove, end, end, none, none, Modifier.NoModifier)
    user.drag(
        timeline, start, end, midway=lambda: QApplication.sendEvent(timeline.view.viewport(), move)
    )
    assert film.project.state is state


def test_a_drag_that_starts_beside_a_scene_takes_it(film, timeline, settle, user):
    scene = next(s for s in range(2, 30) if lane_of(film, s - 1) != lane_of(film, s))
    other = lane_of(film, scene - 1)
    x = timeline.scale.x(timeline.axis.edges[scene]) - 5
    start, end = (
        QPointF(x, timeline.row_box(row).center().y()) for row in (lane_of(film, scene), other)
    )
    user.drag(timeline, start, end)
    settle(film)
    assert lane_of(film, scene) == other


def test_an_absence_is_given_in_the_tables_pages(film):
    line = max(film.analysis.plot.lines, key=lambda line: line.absence.end - line.absence.start)
    count = facts.pages_absent(film.analysis, line).partition(" (")[0]
    assert f"away for {count}<" in figures.svg(film.analysis, "timeline")


def test_a_stray_is_a_ring_and_says_so(film, timeline, user):
    row, line = 0, film.analysis.plot.lines[0]
    scene = next(s for s in line.scenes if film.analysis.plot.assignments[s].confidence >= 0.5)
    timeline.lanes[row] = timeline.lanes[row]._replace(line=line._replace(strays=(scene,)))
    timeline.view.repaint_layers()
    at, picture = block(user, timeline, scene), user.picture(timeline)
    top = int(block_box(timeline.row_box(row)).top())
    assert not user.coloured(picture[top + 1, int(at.x())], line.colour)
    assert "A stray" in user.tooltip(timeline, at)
    assert "Stray" in [key.label for key in lane_keys(timeline.lanes, None, film.theme)]


def test_a_merged_lane_has_one_mark_and_a_figure_none(film, timeline, settle, user):
    first, second = film.analysis.plot.lines[:2]
    film.apply(edits.merge_lines(first.id, second.id))
    settle(film)
    row = next(row for row, lane in enumerate(timeline.lanes) if lane.by_hand)
    top, left = int(block_box(timeline.row_box(row)).top()), int(timeline.scale.left)
    assert not user.coloured(user.picture(timeline), film.theme.text)[top + 2, left:].any()
    assert "Set by you" in [key.label for key in timeline.legend.keys]
    assert "Set by you" not in figures.svg(film.analysis, "timeline")


@pytest.mark.parametrize("name", ["timeline", "entities"])
def test_boundaries_are_moved_added_and_removed(name, request, film, user):
    panes = {each: request.getfixturevalue(each) for each in ("timeline", "entities")}
    pane, old = panes[name], starts(film)
    before = [user.picture(each) for each in panes.values()]
    cut = QPointF(pane.scale.x(pane.axis.edges[7]), pane.strip.top + 4)

    def check_and_undo():
        for each, picture in zip(panes.values(), before, strict=True):
            assert (user.picture(each) != picture).any()
        user.undo(pane)
        assert starts(film) == old

    user.drag(pane, cut, user.scene_point(pane, 7))
    assert old[7] < starts(film)[7] < old[8]
    assert film.analysis.scenes[7].cut_origin is Origin.USER
    check_and_undo()
    user.drag(pane, cut, cut + QPointF(300, 0))
    assert starts(film)[8:] == old[8:]
    if starts(film) != old:
        user.undo(pane)
    user.right_click(pane, cut, "Remove this scene boundary")
    assert starts(film) == old[:7] + old[8:]
    check_and_undo()
    user.right_click(pane, user.scene_point(pane, 7), "Start a scene here")
    assert old[7] < starts(film)[8] < old[8]
    check_and_undo()
    user.double_click(pane, user.scene_point(pane, 7))
    assert len(starts(film)) == len(old) + 1


def test_right_click_edits_a_scene_or_a_line(film, timeline, user):
    other = film.analysis.plot.lines[(lane_of(film, 4) + 1) % len(timeline.lanes)]
    user.right_click(timeline, block(user, timeline, 4), "Also touches", other.name)
    row = [lane.line.id for lane in timeline.lanes].index(other.id)
    foot = block_box(timeline.row_box(row)).bottom() - 2
    assert user.sees(timeline, QPointF(user.scene_point(timeline, 4).x(), foot), other.colour)
    first = timeline.lanes[0].line
    user.right_click(timeline, QPointF(40, timeline.row_box(0).center().y()), "Main plot")
    assert next(x.line.main for x in timeline.lanes if x.line.id == first.id) != first.main


def test_colour_by_place_has_a_legend_that_matches(film, timeline, user):
    timeline.colouring.choose(Colouring.PLACE)
    key, analysis = timeline.legend.keys[0], film.analysis
    place = analysis.find_entity(key.label, "location")
    sure = (s for s, each in enumerate(analysis.plot.assignments) if each.confidence >= 0.5)
    scene = next(s for s in sure if analysis.scenes[s].location == place)
    assert user.sees(timeline, block(user, timeline, scene), key.colour)


def test_reference_lanes_lie_under_ours_and_lead_to_their_passages(film, timeline, user):
    analysis = film.analysis
    film.set_reference(Reference("mine", (), analysis.scenes, analysis.plot, analysis.flow))
    assert [lane.ours for lane in timeline.lanes].count(False) == len(analysis.plot.lines)
    at = user.scene_point(timeline, 5, len(analysis.plot.lines) + lane_of(film, 5))
    assert "reference" in user.tooltip(timeline, at)
    user.click(timeline, at)
    assert selected(timeline) == [5]


def test_a_chapter_is_selected_by_its_title(session, settle, story, show, user):
    session.show(story)
    chapter = settle(session).document.divisions[-1]
    pane = show(TimelinePane)
    user.click(pane, QPointF(pane.view.area.right() - 5, 5))
    assert session.selection.spans == (chapter[:2],)


def test_a_title_that_is_cut_short_does_not_crowd_out_the_next(load):
    titles = ["A very long title " * 9, "The Quay"]
    talk = "Orla walked to the mill and back again. " * 40
    analysis = load("".join(f"## {title}\n\n{talk}\n\n" for title in titles), "work.md")
    assert ">The Quay<" in figures.svg(analysis, "timeline")


def test_tooltips_show_names_literally(film, timeline, settle, user):
    film.apply(edits.rename_line(film.analysis.plot.line_of(2).id, "<Echo> Salt & Ash"))
    settle(film)
    assert "&lt;Echo&gt; Salt &amp; Ash" in user.tooltip(timeline, block(user, timeline, 2))


@pytest.mark.parametrize(("key", "by"), [(Key.Key_Right, 1), (Key.Key_Left, -1)])
def test_alt_and_an_arrow_move_the_start_of_the_selected_scene(film, timeline, user, key, by):
    user.click(timeline, block(user, timeline, 7))
    for _ in range(2):
        old = starts(film)
        user.key(timeline, key, Modifier.AltModifier)
        new = starts(film)
        assert (new[7] - old[7]) * by > 0
        assert new[:7] + new[8:] == old[:7] + old[8:]
        assert film.document.block_at(new[7]).start == new[7]
        assert selected(timeline) == [7]


def test_a_long_name_takes_two_lines_of_a_tall_lane(qapp):
    name = "Henrietta Voysey and Edmund Garland"
    assert name_lines(name, 400, False, 11, two=True) == [name]
    assert name_lines(name, 130, False, 11, two=True) == ["Henrietta Voysey", "& Edmund Garland"]
    (one,) = name_lines(name, 130, False, 11, two=False)
    assert one.startswith("Henr") and "… & Edmund" in one


def test_a_scene_of_a_play_goes_by_its_act(load):
    talk = "ORLA.\nWe sail at six.\n\nBRAM.\nBring the lantern.\n\n" * 4
    analysis = load("".join(f"ACT {n}.\n\nSCENE I. The mill.\n\n{talk}" for n in ("I", "II")))
    assert scene_title(analysis, 1) == "ACT II, SCENE I. The mill."
    assert analysis.scene_numbers[1] == "II.i"
