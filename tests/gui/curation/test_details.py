import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTextBrowser

from narrviz import edits
from narrviz.gui import facts
from narrviz.gui.panes.details import DetailsPane
from narrviz.model.selection import Selection


@pytest.fixture
def pane(script, show):
    return show(DetailsPane, 340, 400)


def select_scenes(session, *scenes):
    session.select(Selection(spans=tuple(facts.scene_span(session.analysis, s) for s in scenes)))


def follow(pane, user, words, after=""):
    """Click the first link that starts with some words."""
    document = pane.page.document()
    cursor = document.find(words, max(document.find(after).position(), 0))
    cursor.setPosition(cursor.selectionStart() + 1)
    user.click(pane.page.viewport(), pane.page.cursorRect(cursor).center() + QPoint(1, 0))


def test_with_nothing_selected_it_sums_up_the_work_and_links_to_what_was_left_out(
    show, load, session, user
):
    analysis = load("INT. MILL - DAY\n\n/* Cut this. */\n\nORLA\nHello.\n", "cut.fountain")
    pane = show(DetailsPane, 340, 250)
    assert "Read as a screenplay" in pane.page.toPlainText()
    follow(pane, user, "words", after="Left out")
    assert "Cut this" in analysis.document.quote(*session.selection.spans[0])
    assert "Left out" in pane.page.toPlainText()


def test_the_place_is_changed_in_place_shown_as_the_users_and_reset(pane, session, user, settle):
    def place(analysis):
        return analysis.entities[analysis.scenes[1].location].name

    select_scenes(session, 1)
    assert "set by you" not in pane.page.toPlainText()
    follow(pane, user, "Quay", after="Place")
    user.choose("Mill")
    assert user.made(place) == "Mill"
    select_scenes(session, 1)
    follow(pane, user, "reset")
    assert place(settle(session)) == "Quay"


def test_who_is_present_is_changed_for_several_scenes_at_once(pane, session, user):
    select_scenes(session, 0, 1)
    assert pane.page.toPlainText().startswith("2 scenes")
    follow(pane, user, "Orla", after="Present")
    user.choose("Orla")
    present = user.made(lambda a: [a.find_entity("Orla") in scene.present for scene in a.scenes])
    assert present[:2] == [False, False]


def test_the_line_and_a_second_line_are_changed_in_place(pane, session, user, settle):
    session.apply(edits.add_line("Frame"))
    settle(session)
    select_scenes(session, 0)
    follow(pane, user, "No other line")
    user.choose("Frame")
    assert user.made(lambda analysis: analysis.plot.assignments[0].touches)
    select_scenes(session, 2)
    follow(pane, user, session.analysis.plot.line_of(2).name, after="Story line")
    user.choose("Frame")
    assert user.made(lambda analysis: analysis.plot.line_of(2).name) == "Frame"


def test_a_note_is_kept_by_enter_or_by_moving_on_and_dropped_by_escape(pane, session, user, settle):
    select_scenes(session, 0)
    QTest.keyClicks(pane.note, "Too slow")
    session.apply(edits.rename_entity("Bram", "Abe"))  # a rerun leaves the typing alone
    settle(session)
    QTest.keyClick(pane.note, Qt.Key_Return)
    assert user.made(lambda analysis: analysis.notes) == {0: "Too slow"}
    select_scenes(session, 1)
    QTest.keyClicks(pane.note, "Cut?")
    select_scenes(session, 2)
    QTest.keyClicks(pane.note, "Never mind")
    QTest.keyClick(pane.note, Qt.Key_Escape)
    select_scenes(session, 0)
    assert settle(session).notes == {0: "Too slow", 1: "Cut?"}
    assert pane.note.toPlainText() == "Too slow"


def test_an_entity_is_told_of_as_text_and_leads_to_its_scenes(pane, session, user, settle):
    session.apply(edits.rename_entity("Wenna", "<b>Echo</b> & Ash"))
    settle(session)
    session.select(Selection(frozenset(["actor:wenna"])))
    assert "<b>Echo</b> & Ash" in pane.page.toPlainText()
    follow(pane, user, "2 scenes")
    assert facts.scenes_in(session.analysis, session.selection.spans) == [1, 2]


def test_links_are_reached_by_the_keyboard(pane, session):
    session.select(Selection(line=session.analysis.plot.lines[0].id))
    assert "Key scenes" in pane.page.toPlainText()
    for key in (Qt.Key_Tab, Qt.Key_Tab, Qt.Key_Return):  # past the line's menu, to "Overview"
        QTest.keyClick(pane.page, key)
    assert session.selection == Selection()


def test_a_lines_key_scenes_stand_under_their_headings(session, pane, script):
    line = script.plot.lines[0]
    session.select(Selection(line=line.id))
    told = pane.findChild(QTextBrowser).toPlainText()
    assert line.key_scenes and all(script.scenes[s].title in told for s in line.key_scenes)
