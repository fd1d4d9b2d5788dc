"""The axis that three panes share."""

import gc
import weakref
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, Qt

from narrviz import edits
from narrviz.gui.charts.axis import Axis
from narrviz.gui.charts.geometry import Scale, round_step
from narrviz.gui.panes.curves import CurvesPane
from narrviz.gui.panes.entities import EntitiesPane
from narrviz.gui.panes.timeline import TimelinePane
from narrviz.gui.session import Unit, Viewport
from narrviz.gui.theme import DARK
from narrviz.model.document import Page, Span
from narrviz.model.selection import Selection


@pytest.fixture
def panes(timeline, curves, entities):
    return timeline, curves, entities


@pytest.mark.parametrize(("least", "step"), [(0.03, 0.05), (1, 1), (1.2, 2), (7, 10), (260, 500)])
def test_round_step(least, step):
    assert round_step(least) == pytest.approx(step)


def test_ticks_fall_on_round_values_of_each_unit(screenplay):
    axis = Axis(screenplay.analysis)
    whole = Scale(0, axis.length, 0, 300)
    assert [label for _, label in axis.ticks(Unit.PERCENT, whole)][::5] == ["0%", "100%"]
    assert axis.ticks(Unit.WORDS, Scale(950, 1250, 0, 300))[0] == (1000, "1,000")
    assert (190 * 9, "10") in axis.ticks(Unit.PAGES, whole)
    assert (axis.edges[9], "10") in axis.ticks(Unit.SCENES, whole)


def test_printed_pages_are_used_where_there_are_any(screenplay):
    document = screenplay.analysis.document
    printed = (Page(document.offset(0), "11"), Page(document.offset(700), "12A"))
    axis = Axis(replace(screenplay.analysis, document=replace(document, pages=printed)))
    assert axis.ticks(Unit.PAGES, Scale(0, axis.length, 0, 600)) == [(0, "11"), (700, "12A")]


def test_only_whole_scenes_lie_within_a_span(screenplay):
    axis, scenes = Axis(screenplay.analysis), screenplay.analysis.scenes
    assert axis.scenes_within([Span(scenes[2].start + 40, scenes[5].end - 40)]) == [3, 4]
    assert axis.scenes_within([]) == []


def test_a_selected_stretch_lies_on_the_same_pixels_in_all_three(film, panes, user):
    film.set_viewport(Viewport((1000, 3000)))
    film.select(Selection(spans=(panes[0].axis.span(1500, 1800),)))
    bars = [
        user.coloured(user.picture(pane), film.theme.accent)[int(pane.view.area.bottom()) + 1]
        for pane in panes
    ]
    assert bars[0].sum() == pytest.approx(panes[0].scale.width * 0.15, abs=2)
    assert (bars[0] == bars[1]).all()
    assert (bars[0] == bars[2]).all()


def test_wheel_zooms_about_the_pointer_drag_pans_and_zero_resets(film, panes, user):
    for pane in panes:
        at = QPointF(600, pane.view.area.bottom() - 3)
        words = pane.scale.position(at.x())
        user.wheel(pane, at, 8)
        assert panes[0].scale.high - panes[0].scale.low < pane.axis.length / 5
        assert panes[0].scale.x(words) == pytest.approx(600)
        far = max(range(400, 700), key=lambda x: abs(pane.scale.xs(pane.axis.edges) - x).min())
        user.drag(pane, QPointF(far, at.y()), QPointF(far - 100, at.y()))
        assert panes[0].scale.x(words) == pytest.approx(500)
        user.key(pane, Qt.Key.Key_0)
        assert film.viewport.words is None


def test_the_view_never_leaves_the_work(film, curves, user):
    user.wheel(curves, QPointF(880, 50), 200)
    low, high = film.viewport.words
    assert high - low == pytest.approx(20)
    curves.pan(QPointF(-1e9, 0))
    assert film.viewport.words[1] == pytest.approx(curves.axis.length)
    user.wheel(curves, QPointF(880, 50), -200)
    assert film.viewport.words is None


def test_the_view_follows_the_end_of_a_work_that_gets_shorter(film, panes, settle):
    length, scenes = panes[0].length, film.analysis.scenes
    film.set_viewport(Viewport((length - 300, length)))
    film.apply(edits.leave_out(scenes[20].start, scenes[-1].end))
    settle(film)
    assert panes[0].length < length - 300
    assert film.viewport.words == (panes[0].length - 300, panes[0].length)


def test_a_unit_chosen_in_one_pane_shows_in_the_others(timeline, curves, user):
    before = user.picture(curves)
    timeline.unit.choose(Unit.PAGES)
    assert curves.unit.value is Unit.PAGES
    assert timeline.unit.x() == curves.unit.x()
    assert (user.picture(curves) != before).any()


def test_dragging_along_the_ruler_selects_a_stretch(film, curves, user):
    y = curves.view.area.bottom() + 6
    user.drag(curves, QPointF(curves.scale.x(2000), y), QPointF(curves.scale.x(1000), y))
    (span,) = film.selection.spans
    assert film.document.positions(list(span)) == pytest.approx([1000, 2000], abs=8)


def test_a_selection_out_of_view_is_brought_into_it(film, timeline):
    film.set_viewport(Viewport((0, 500)))
    film.select(Selection(spans=(timeline.axis.span(3000, 3001),)))
    low, high = film.viewport.words
    assert low < 3000 < high
    assert high - low == pytest.approx(500)


def test_dark_theme(film, panes, user):
    film.set_theme(DARK)
    for pane in panes:
        assert user.picture(pane).mean() < 90
        assert DARK.text in pane.unit.styleSheet()


@pytest.mark.parametrize("text", ["Rain.", "INT. MILL - DAY\n\nORLA\nHello.\n"])
@pytest.mark.parametrize("kind", [TimelinePane, CurvesPane, EntitiesPane])
def test_the_smallest_works_can_be_drawn_and_prodded(kind, text, session, load, show, user):
    load(text, "work.fountain" if "INT" in text else "work.txt")
    pane = show(kind, 300, 80)
    if pane.empty:
        assert kind is not TimelinePane
        assert pane.message.text().endswith(".")
        return
    assert (user.picture(pane) < 200).any()
    for at in (QPointF(x, y) for x in (5, 150, 295) for y in (1, 20, 40, 55)):
        user.tooltip(pane, at)
        user.click(pane, at)
        user.wheel(pane, at, 2)
        user.drag(pane, at, at + QPointF(0, 30))
    for key in ("Left", "Right", "Up", "Down", "End", "Return", "Space", "PageDown", "Escape"):
        user.key(pane, getattr(Qt.Key, f"Key_{key}"))
    assert session.selection == Selection()
    assert not session.failures


def test_an_old_analysis_is_let_go(film, panes, settle, user):
    film.set_parameters(story_lines=2)
    old = weakref.ref(settle(film))
    for pane in panes:
        user.picture(pane)
    film.set_parameters(story_lines=4)
    settle(film)
    gc.collect()
    assert old() is None
