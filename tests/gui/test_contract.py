"""What every pane promises."""

import gc
import weakref

import pytest
import shiboken6
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QLabel, QWidget

from narrviz import NarrvizError, edits
from narrviz.gui.shell.workspace import PANES
from narrviz.gui.theme import DARK
from narrviz.model.document import Span
from narrviz.model.selection import Selection
from narrviz.pipeline import Pipeline

pytestmark = pytest.mark.parametrize("kind", PANES, ids=lambda kind: kind.name)

# The form shows the state and the queue its own doubts, whatever is selected.
OF_THEIR_OWN = {"parameters", "review"}


def picture(pane):
    QApplication.processEvents()
    return pane.grab().toImage()


def colours(pane):
    image = picture(pane)
    points = ((x, y) for x in range(0, image.width(), 3) for y in range(0, image.height(), 3))
    return len({image.pixel(x, y) for x, y in points})


@pytest.fixture
def pane(kind, show, session, story, settle):
    pane = show(kind)
    session.show(story)
    settle(session)
    return pane


@pytest.fixture(scope="module")
def huge_path(tmp_path_factory):
    """1,500 scenes among 400 characters."""
    names = [f"{a}{b}{c}N" for a in "BDFGHKLMPR" for b in "AEIOU" for c in "BDLMRSTV"]
    scenes = (
        f"INT. ROOM {n % 90} - DAY\n\n{names[n % 7]}\nYes.\n\n{names[n * 13 % 400]}\nNo, never.\n\n"
        for n in range(1500)
    )
    path = tmp_path_factory.mktemp("huge") / "huge.fountain"
    path.write_text("".join(scenes))
    return path


def test_with_nothing_open_it_says_so(kind, show):
    pane = show(kind)
    assert pane.empty and "Open a story" in pane.message.text()


@pytest.mark.parametrize(
    "text", ["INT. MILL - DAY\n\nThe wheel turns.", "INT. MILL - DAY\n\nORLA\nHello?"]
)
def test_with_one_scene_it_draws_or_says_why_not(kind, show, load, text):
    pane = show(kind)
    load(text)
    assert pane.message.text().endswith(".") if pane.empty else colours(pane) > 5


def test_it_draws_a_huge_work(kind, show, session, settle, reopen, huge_path):
    pane = show(kind)
    session.show(reopen(huge_path))
    assert len(settle(session).scenes) == 1500
    assert colours(pane) > 5
    assert not pane.empty or kind.name == "review"


def test_it_really_draws_and_in_both_themes(kind, pane, session):
    assert not pane.empty and colours(pane) > 5
    light = picture(pane)
    session.set_theme(DARK)
    assert colours(pane) > 5
    assert picture(pane) != light or kind.name == "parameters"  # plain widgets go by Qt's palette


def test_a_failed_analysis_is_explained(kind, show, session, story, settle, monkeypatch):
    def fail(*_):
        raise NarrvizError("No <luck>.")

    monkeypatch.setattr(Pipeline, "run", fail)
    pane = show(kind)
    session.show(story)
    settle(session)
    if kind.name in ("text", "parameters"):  # they need no analysis
        assert not pane.empty
    else:
        assert pane.empty and pane.message.text() == "No <luck>."


def test_hidden_during_edits_it_catches_up_when_shown(kind, pane, show, session, settle):
    before = picture(pane)
    pane.hide()
    session.apply(edits.leave_out(0, session.analysis.scenes[2].end))
    session.set_parameters(story_lines=3)
    settle(session)
    pane.show()
    assert picture(pane) != before
    pane.hide()
    session.undo()
    session.undo()
    settle(session)
    pane.show()
    if kind.name not in ("text", "review", "network"):  # these keep the reader's place
        assert picture(pane) == before


def test_a_selection_shows_and_a_stale_one_does_no_harm(kind, pane, session):
    analysis, before = session.analysis, picture(pane)
    scene, actor = analysis.scenes[3], analysis.entities[analysis.scenes[3].present[-1]]
    session.select(
        Selection(frozenset([actor.id]), (Span(*scene[:2]),), analysis.plot.line_of(3).id)
    )
    assert picture(pane) != before or kind.name in OF_THEIR_OWN
    session.select(Selection(frozenset(["actor:gone"]), line="gone"))
    assert colours(pane) > 5


def test_a_click_somewhere_selects(qtbot, kind, pane, session):
    if kind.name == "parameters":
        pytest.skip("the form has nothing to select")
    if kind.name == "review":
        pane.setFocus(Qt.FocusReason.ShortcutFocusReason)
    points = (QPoint(x, y) for y in range(45, 330, 9) for x in range(10, 880, 23))
    while session.selection == Selection():
        target = pane.childAt(point := next(points))
        if target and not isinstance(target, QAbstractButton) and not target.inherits("QComboBox"):
            qtbot.mouseClick(target, Qt.MouseButton.LeftButton, pos=target.mapFrom(pane, point))
    assert session.selection.entities <= session.analysis.entity_index.keys()


def test_what_takes_the_keyboard_has_a_name(pane):
    def named(widget):
        text = widget.text() if isinstance(widget, QAbstractButton | QLabel) else ""
        part_of_another = widget.focusProxy() or isinstance(widget.parent(), QAbstractSpinBox)
        return widget.accessibleName() or text or part_of_another

    reachable = [
        widget
        for widget in (pane, *pane.findChildren(QWidget))
        if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    assert reachable and pane.help.endswith((".", "?"))
    assert [widget for widget in reachable if not named(widget)] == []


def test_it_keeps_nothing_of_a_closed_work_and_leaves_nothing_behind(
    kind, qtbot, session, load, story_path
):
    gc.collect()
    qtbot.wait(1)
    widgets = len(QApplication.allWidgets())
    pane = kind(session)
    pane.show()
    kept = [
        weakref.ref(load(story_path.read_text(encoding="utf-8")[:5000])),
        weakref.ref(session.document),
    ]
    picture(pane)
    session.show(None)
    qtbot.wait(1)
    gc.collect()
    assert [reference() for reference in kept] == [None, None]
    shiboken6.delete(pane)
    del pane
    gc.collect()
    qtbot.wait(1)
    assert len(QApplication.allWidgets()) <= widgets
