import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from narrviz import edits
from narrviz.gui.panes.text import TextPane
from narrviz.gui.panes.text.marks import Style
from narrviz.gui.panes.text.rows import Aside
from narrviz.model.document import Role


@pytest.fixture
def view(show):
    return show(TextPane, 340, 700).view


@pytest.fixture
def at(view, user):
    """Click on some words, and press a key."""

    def press(words, key, modifier=Qt.NoModifier):
        user.click(view.viewport(), user.point_at(view, words))
        QTest.keyClick(view, key, modifier)

    return press


def meaning(words):
    def look(analysis):
        row = analysis.mention_at(analysis.document.text.index(words))
        return None if row is None else analysis.entities[analysis.mentions.entity[row]].name

    return look


def speech(words, part):
    def look(analysis):
        index = analysis.speech_at(analysis.document.text.index(words))
        if index is None:
            return None
        return {analysis.entities[e].name for e in getattr(analysis.speeches[index], part)}

    return look


def role(words):
    return lambda analysis: analysis.document.block_at(analysis.document.text.index(words)).role


def styles(view):
    return [mark.style for _, row in view.in_view() for mark, _ in row.marks]


def test_a_mention_is_reassigned_marked_as_decided_and_reset(view, script, user, at):
    assert Style.DECIDED not in styles(view)
    user.right_click(view.viewport(), user.point_at(view, "Orla mends"))
    user.choose("“Orla” means", "Wenna")
    assert user.made(meaning("Orla mends")) == "Wenna"
    assert styles(view).count(Style.DECIDED) == 1
    at("Orla mends", Qt.Key_R)
    assert user.made(meaning("Orla mends")) == "Orla"
    assert Style.DECIDED not in styles(view)


def test_all_like_it_are_reassigned_through_the_picker(view, script, user, at):
    at("Orla mends", Qt.Key_M, Qt.ShiftModifier)
    user.choose("something else")
    user.type("wen")
    assert user.made(meaning("Orla.")) == "Wenna"


def test_a_mention_is_removed(view, script, user, at):
    at("Orla mends", Qt.Key_Delete)
    assert user.made(meaning("Orla mends")) is None


def test_a_mention_is_added(view, script, user, at):
    at("mends", Qt.Key_M)
    user.choose("Bram")
    assert user.made(meaning("mends")) == "Bram"


def test_an_entity_is_made_from_marked_words(view, script, user):
    user.drag(view.viewport(), user.point_at(view, "ties", 0), user.point_at(view, "ties up", 7))
    QTest.keyClick(view, Qt.Key_E)
    user.choose("Object")
    assert user.made(meaning("ties up")) == "ties up"


def test_an_entity_is_dropped(view, script, user, at):
    at("Orla mends", Qt.Key_T)
    assert not user.made(lambda analysis: analysis.find_entity("Orla") in analysis.tracked)


def test_a_speaker_is_set_by_number_key(view, prose, user, at):
    at("sail", Qt.Key_S)
    menu = QApplication.activePopupWidget()
    label = next(action.text() for action in menu.actions() if "Wenna" in action.text())
    QTest.keyClick(menu, label[1])
    assert user.made(speech("sail", "speakers")) == {"Wenna"}
    assert next(t.text for _, row in view.in_view() for t in row.tags.values()) == "✓ Wenna"


def test_the_speaker_can_be_set_from_the_words_beside_a_speech(view, prose, user, at):
    at("said Orla", Qt.Key_S)
    user.choose("Bram")
    assert user.made(speech("sail", "speakers")) == {"Bram"}


def test_addressees_are_added_to(view, script, user, at):
    at("sail", Qt.Key_A)
    user.choose("Wenna")
    assert user.made(speech("sail", "addressees")) == {"Bram", "Wenna"}


def test_speech_is_unmarked_and_marked(view, prose, user, at):
    at("sail", Qt.Key_Q)
    assert user.made(speech("sail", "speakers")) is None
    user.drag(view.viewport(), user.point_at(view, "Mind", 0), user.point_at(view, "rocks", 5))
    QTest.keyClick(view, Qt.Key_Q)
    assert user.made(speech("Mind", "speakers")) is not None


def test_a_line_is_given_another_role(view, script, user, at):
    at("ties", Qt.Key_L)
    user.choose("A scene heading")
    assert user.made(role("ties")) is Role.HEADING


def test_a_passage_is_left_out_and_put_back(view, script, user, at):
    at("waits", Qt.Key_O)
    assert user.made(role("waits")) is Role.OMITTED
    at("waits", Qt.Key_O)
    assert user.made(role("waits")) is Role.ACTION


def test_a_long_passage_left_out_is_folded_opened_and_put_back(
    session, view, load, settle, user, screenplay_path
):
    scene = load(screenplay_path).scenes[1]
    session.apply(edits.leave_out(scene.start, scene.end))
    settle(session)
    view.put(scene.start, 100)
    folded = len(view.rows)
    assert view.rows[view.index_at(scene.start)].role is Aside.LEFT_OUT
    for unfolded in (True, False):
        user.click(view.viewport(), QPoint(40, 105))
        assert (len(view.rows) > folded) == unfolded
    QTest.keyClick(view, Qt.Key_O)
    assert user.made(lambda analysis: analysis.document.block_at(scene.start).role) is Role.HEADING


def test_scenes_are_started_and_joined(view, script, user, at):
    def headers(_):
        return sum(row.role is Aside.SCENE for row in view.rows)

    at("ties", Qt.Key_B)
    assert user.made(headers) == 4
    at("waits", Qt.Key_J)
    assert user.made(headers) == 3


def test_a_note_shows_above_its_scene(view, script, user):
    user.right_click(view.viewport(), QPoint(2, user.point_at(view, "mends").y()))
    user.choose("Add a note")
    user.type("<b>Cut</b> & run")
    assert "<b>Cut</b> & run" in user.made(lambda _: view.set_row(0).display.text)


def test_a_speechs_menu_starts_with_its_speaker_and_takes_its_keys(view, prose, user):
    user.right_click(view.viewport(), user.point_at(view, "need"))
    menu = QApplication.activePopupWidget()
    assert menu.actions()[0].text().startswith("Spoken by")
    QTest.keyClick(menu, Qt.Key_S)
    user.choose("Wenna")
    assert user.made(speech("need", "speakers")) == {"Wenna"}
    user.right_click(view.viewport(), user.point_at(view, "need"))
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key_Q)
    assert user.made(speech("need", "speakers")) is None


def test_a_double_click_on_a_speakers_name_changes_the_speaker(view, prose, user):
    point = user.point_at(view, "“We sail", 0) - QPoint(20, 0)
    QTest.mouseDClick(view.viewport(), Qt.LeftButton, pos=point)
    user.choose("Wenna")
    assert user.made(speech("sail", "speakers")) == {"Wenna"}


def test_the_narrator_is_named_in_one_step_that_leaves_speeches_alone(view, load, user, at):
    load(
        "I walked down to the quay with Orla, and I saw Bram there. I waved my hat.\n\n"
        "“I shall row,” said Bram.\n\nI took my seat, and Wenna cast off. Wenna laughed.\n"
    )
    at("walked", Qt.Key_N)
    user.choose("Wenna")
    assert user.made(meaning("I took")) == "Wenna"
    assert meaning("I shall")(user.session.analysis) == "Bram"
    assert not user.session.analysis.state.corrections
