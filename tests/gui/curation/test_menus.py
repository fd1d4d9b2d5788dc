import gc
import weakref

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QMenu, QWidget

from narrviz import edits
from narrviz.gui.menus import entity_menu, line_menu, scene_menu
from narrviz.gui.panes.glossary import GlossaryPane
from narrviz.gui.panes.review import ReviewPane
from narrviz.gui.panes.text import TextPane


@pytest.fixture
def choose(qtbot, session, user):
    owner = QWidget()
    qtbot.addWidget(owner)
    owner.show()

    def choose_(menu, subject, *labels):
        menu(session, subject, owner).popup(QPoint(20, 20))
        user.choose(*labels)
        qtbot.waitUntil(lambda: not owner.findChildren(QMenu))

    return choose_


def places(analysis):
    return [
        None if s.location is None else analysis.entities[s.location].name for s in analysis.scenes
    ]


def line_names(analysis):
    return [analysis.plot.line_of(scene).name for scene in range(len(analysis.scenes))]


def test_several_scenes_get_a_place_in_one_step_and_are_reset(script, choose, user):
    choose(scene_menu, [0, 2], "Place", "Another place")
    user.type("Far Shore")
    assert user.made(places) == ["Far Shore", "Quay", "Far Shore"]
    choose(scene_menu, [0], "Reset")
    assert user.made(places) == ["Mill", "Quay", "Far Shore"]


def test_presence_is_toggled(script, choose, user):
    choose(scene_menu, [0], "Who is present", "Bram")
    assert not user.made(
        lambda analysis: analysis.find_entity("Bram") in analysis.scenes[0].present
    )


def test_neighbouring_scenes_are_joined(script, choose, user):
    choose(scene_menu, [0, 1, 2], "Join these 3")
    assert user.made(lambda analysis: len(analysis.scenes)) == 1


def test_a_story_line_is_made_renamed_marked_and_merged(session, script, choose, user):
    choose(scene_menu, [1], "Story line", "New story line")
    user.type("B story")
    assert user.made(line_names)[1] == "B story"
    line = session.analysis.plot.line_of(1)
    choose(line_menu, line.id, "Rename")
    user.type("Salt & Ash")
    assert user.made(line_names)[1] == "Salt & Ash"
    choose(line_menu, line.id, "Main plot")
    assert user.made(lambda analysis: analysis.plot.line_of(1).main) != line.main
    choose(scene_menu, [0, 2], "Story line", "New story line")
    user.type("A story")
    assert user.made(line_names) == ["A story", "Salt & Ash", "A story"]
    choose(line_menu, session.analysis.plot.line_of(0).id, "Merge into", "Salt && Ash")
    assert user.made(line_names) == ["Salt & Ash"] * 3


def test_several_entities_are_merged_into_the_chosen_one(session, script, choose, user, settle):
    session.apply(edits.rename_entity("Bram", "Salt & Ash"))
    settle(session)
    choose(entity_menu, ["actor:orla", "actor:bram", "gone"], "Merge these 2", "Salt && Ash")
    assert user.made(lambda analysis: "actor:orla" in analysis.entity_index) is False


def test_no_pane_or_menu_keeps_a_closed_works_analysis(qtbot, session, show, load, story_path):
    text, *_ = panes = [show(pane, 340, 500) for pane in (TextPane, GlossaryPane, ReviewPane)]
    analysis = weakref.ref(load(story_path))
    QTest.keyClicks(text.view, "]m")
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key_Escape)
    qtbot.waitUntil(lambda: not text.findChildren(QMenu))
    session.show(None)
    gc.collect()
    assert analysis() is None and all(pane.empty for pane in panes)


def test_an_open_menu_or_dialog_closes_when_another_text_arrives(
    qtbot, session, script, show, user, settle, tmp_path
):
    pane, draft = show(TextPane), tmp_path / "draft.fountain"
    draft.write_text("INT. BARN - DAY\n\nRain.\n\n" + script.document.text)
    scene_menu(session, [1], pane).popup(QPoint(20, 20))
    user.choose("Add a note")
    scene_menu(session, [1], pane).popup(QPoint(20, 20))
    assert pane.findChildren(QDialog) and QApplication.activePopupWidget()
    session.replace_source(draft)
    settle(session)
    qtbot.waitUntil(lambda: not pane.findChildren(QDialog) and not pane.findChildren(QMenu))


def test_a_menu_and_its_dialog_say_whom_they_are_about_in_plain_text(
    session, script, show, user, settle
):
    session.apply(edits.rename_entity("Bram", "<b>Salt</b> & Ash"))
    settle(session)
    menu = entity_menu(session, ["actor:bram"], pane := show(TextPane))
    assert menu.actions()[0].text() == "<b>Salt</b> && Ash"
    menu.popup(QPoint(20, 20))
    user.choose("Rename")
    label = pane.findChild(QDialog).findChild(QLabel)
    assert "<b>Salt</b> && Ash" in label.text() and label.textFormat() is Qt.PlainText
    pane.findChild(QDialog).reject()
