from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QRegion
from PySide6.QtTest import QTest

from narrviz import edits
from narrviz.gui import facts
from narrviz.gui.panes.lines import ABSENCE, MAIN, NAME, LinesPane
from narrviz.model.document import Span
from narrviz.model.selection import Selection


@pytest.fixture
def pane(session, settle, screenplay, show):
    screenplay.set_parameters(story_lines=3)
    session.show(screenplay)
    settle(session)
    return show(LinesPane, 760, 190)


def cell(pane, row, column=NAME):
    box = pane.table.visualRect(pane.table.model().index(row, column))
    return QPoint(box.left() + 9, box.center().y())


def names(analysis):
    return [line.name for line in analysis.plot.lines]


def test_selecting_a_line_shows_its_synopsis_alone(pane, session, user):
    analysis = session.analysis
    first, second = (facts.what_happens(analysis, s.key_scenes[0]) for s in analysis.plot.lines[:2])
    assert first in pane.synopsis.toPlainText()
    user.click(pane.table.viewport(), cell(pane, 1))
    assert session.selection == Selection(line=analysis.plot.lines[1].id)
    assert second in pane.synopsis.toPlainText() and first not in pane.synopsis.toPlainText()
    QTest.mouseClick(pane.buttons["Show all"], Qt.LeftButton)
    assert session.selection == Selection() and not pane.buttons["Delete"].isEnabled()


def test_the_longest_absence_is_counted_in_pages(screenplay):
    analysis = screenplay.analysis
    absence = Span(analysis.document.offset(200), analysis.document.offset(800))  # 190 words a page
    line = analysis.plot.lines[0]._replace(absence=absence)
    assert facts.pages_absent(analysis, line) == "3 pages (2 to 5)"


def test_a_tick_marks_the_main_plot(pane, session, user):
    line = session.analysis.plot.lines[2]
    user.click(pane.table.viewport(), cell(pane, 2, MAIN))
    assert user.made(lambda analysis: facts.find_line(analysis, line.id).main) != line.main


def test_add_and_rename(pane, session, user):
    QTest.mouseClick(pane.buttons["Add…"], Qt.LeftButton)
    user.type("<Echo> & Ash")
    row = user.made(names).index("<Echo> & Ash")
    user.click(pane.table.viewport(), cell(pane, row))
    assert "<Echo> & Ash" in pane.synopsis.toPlainText()
    QTest.mouseClick(pane.buttons["Rename…"], Qt.LeftButton)
    user.type("Frame")
    assert pane.table.topLevelItem(user.made(names).index("Frame")).text(NAME) == "Frame"


def test_an_added_line_is_painted_at_once(pane, session, settle, qtbot):
    class Painted(QObject):
        region = QRegion()

        def eventFilter(self, _, event):
            if event.type() == QEvent.Paint:
                self.region += event.region()
            return False

    session.apply(edits.add_line("Frame"))  # this one may resize the columns, which repaints all
    settle(session)
    QTest.qWait(50)
    pane.table.viewport().installEventFilter(painted := Painted())
    session.apply(edits.add_line("Weather"))
    settle(session)
    qtbot.waitUntil(lambda: painted.region.contains(cell(pane, 4)))


def test_the_table_says_which_strays_an_absence_leaves_out(pane, session):
    analysis = session.analysis
    first, *others = analysis.plot.lines
    lines = (first._replace(strays=(0,)), *(line._replace(strays=()) for line in others))
    pane.draw(replace(analysis, plot=replace(analysis.plot, lines=lines)))
    marked, plain = pane.table.topLevelItem(0), pane.table.topLevelItem(1)
    assert marked.text(ABSENCE).endswith("○")
    assert "Not counting 1 tiny, doubtful scene (p. 1)" in marked.toolTip(ABSENCE)
    assert "○" not in plain.text(ABSENCE)


def test_merge(pane, session, user):
    kept, gone, _ = session.analysis.plot.lines
    user.click(pane.table.viewport(), cell(pane, 1))
    QTest.mouseClick(pane.buttons["Merge into ▾"], Qt.LeftButton)
    user.choose(kept.name)
    merged = user.made(lambda analysis: facts.find_line(analysis, kept.id).scenes)
    assert set(merged) >= {*kept.scenes, *gone.scenes}


def test_the_delete_key_deletes(pane, session, user, qtbot):
    gone = session.analysis.plot.lines[2].id
    with qtbot.waitActive(pane):
        pane.activateWindow()
    user.click(pane.table.viewport(), cell(pane, 2))
    QTest.keyClick(pane.table, Qt.Key_Delete)
    assert gone not in user.made(lambda analysis: [line.id for line in analysis.plot.lines])
    assert pane.table.topLevelItemCount() == len(session.analysis.plot.lines)
