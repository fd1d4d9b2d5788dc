import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from narrviz import edits
from narrviz.gui import facts
from narrviz.gui.panes.scenes import ScenesPane
from narrviz.gui.panes.scenes.model import COLUMNS
from narrviz.model.selection import Selection

TITLES = [column.title for column in COLUMNS]


@pytest.fixture
def pane(script, show):
    return show(ScenesPane, 1400, 190)


def column(pane, title, role=Qt.DisplayRole):
    rows = range(pane.model.rowCount())
    return [pane.model.index(row, TITLES.index(title)).data(role) for row in rows]


def cell(pane, row):
    return pane.table.visualRect(pane.model.index(row, 2)).center()


def test_rows_say_what_happens_who_and_where(pane):
    assert column(pane, "Where") == ["Mill", "Quay", "Loft"]
    assert "Wenna" in column(pane, "What happens")[1]
    assert set(column(pane, "Who")[2].split(", ")) == {"Bram", "Wenna"}


def test_a_header_sorts_and_the_selection_stays_on_its_scene(pane, session, user):
    user.click(pane.table.viewport(), cell(pane, 2))
    header = pane.table.horizontalHeader()
    at = QPoint(header.sectionViewportPosition(TITLES.index("Where")) + 20, 5)
    user.click(header.viewport(), at)
    assert column(pane, "Where") == ["Loft", "Mill", "Quay"]
    assert [index.row() for index in pane.table.selectionModel().selectedRows()] == [0]
    user.click(header.viewport(), at)
    assert column(pane, "Where") == ["Quay", "Mill", "Loft"]
    assert facts.scenes_in(session.analysis, session.selection.spans) == [2]


def test_typing_filters_by_every_word(pane):
    QTest.keyClicks(pane.search, "wenna")
    assert column(pane, "Scene") == ["2", "3"] and pane.count.text() == "2 of 3 scenes"
    QTest.keyClicks(pane.search, " loft")
    assert column(pane, "Scene") == ["3"]


def test_keys_select_several_scenes(pane, session, user):
    user.click(pane.table.viewport(), cell(pane, 0))
    QTest.keyClick(pane.table, Qt.Key_Down, Qt.ShiftModifier)
    assert facts.scenes_in(session.analysis, session.selection.spans) == [0, 1]


def test_the_menu_moves_a_scene_and_a_selected_line_narrows_the_table(pane, session, user):
    user.click(pane.table.viewport(), cell(pane, 1))
    user.right_click(pane.table.viewport(), cell(pane, 1))
    user.choose("Story line", "New story line")
    user.type("Watch")
    assert user.made(lambda analysis: analysis.plot.line_of(1).name) == "Watch"
    assert column(pane, "Story line")[1] == "Watch ✓"
    line = session.analysis.plot.line_of(1)
    session.select(Selection(line=line.id))
    assert column(pane, "Scene") == [str(scene + 1) for scene in line.scenes]
    pane.line.choose("")
    assert session.selection.line is None and len(column(pane, "Scene")) == 3


def test_a_selected_entitys_scenes_are_tinted_and_its_name_stays_text(pane, session, settle):
    session.select(Selection(frozenset(["actor:wenna"])))
    session.apply(edits.rename_entity("Wenna", "<Echo>"))
    settle(session)
    assert [bool(tint) for tint in column(pane, "Who", Qt.BackgroundRole)] == [False, True, True]
    assert "&lt;Echo&gt;" in column(pane, "Who", Qt.ToolTipRole)[1]


@pytest.mark.parametrize("width", [560, 780, 1090, 1900])
def test_the_table_gives_up_columns_and_never_scrolls_sideways(qtbot, pane, width):
    pane.resize(width, 190)
    qtbot.waitUntil(lambda: pane.table.width() == width)
    assert pane.table.horizontalHeader().length() <= pane.table.viewport().width()
    assert not pane.table.isColumnHidden(TITLES.index("Story line"))
    assert "Wenna waits" in column(pane, "Scene", Qt.ToolTipRole)[1]


def test_notes_take_room_only_once_there_is_one(pane, session, settle):
    assert pane.table.isColumnHidden(TITLES.index("Note"))
    session.apply(edits.set_note(0, "Slow"))
    settle(session)
    assert not pane.table.isColumnHidden(TITLES.index("Note"))


def test_a_tall_table_gives_each_row_two_lines(qtbot, pane):
    pane.resize(1400, 800)
    qtbot.waitUntil(pane.table.wordWrap)
    assert pane.table.rowHeight(0) > 2 * pane.table.fontMetrics().height()
