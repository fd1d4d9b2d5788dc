from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtTest import QTest

from narrviz import edits
from narrviz.gui.display import Display, authored_breaks, units
from narrviz.gui.panes.text import TextPane
from narrviz.gui.panes.text.rows import LONGEST_ROW, Aside, arrange, text_rows
from narrviz.gui.wording import quoted
from narrviz.model.document import Block, Document, Kind, Role, Span
from narrviz.model.selection import Selection
from narrviz.model.state import State
from narrviz.project import Project
from narrviz.readers.plain.furniture import FURNITURE


@pytest.fixture
def pane(show):
    return show(TextPane, 340, 600)


def shown(pane):
    return [row.display.text for _, row in pane.view.in_view()]


def selected(session):
    return [session.document.text[start:end] for start, end in session.selection.spans]


@given(st.text("ab \n\t🌊é", min_size=1), st.data())
def test_every_shown_character_leads_back_to_its_offset(text, data):
    inserted = data.draw(st.integers(0, len(text) - 1))
    display = Display(text, Span(0, len(text)), {inserted: "<🐟>"})
    encoded = display.text.encode("utf-16-le")
    assert display.text.replace("<🐟>", "") == " ".join(text.split())
    for offset, character in enumerate(text):
        if not character.isspace():
            first, last = display.at(offset), display.before(offset + 1)
            assert encoded[2 * first : 2 * last].decode("utf-16-le") == character
            assert display.offset(first) == offset
    assert display.at(len(text)) == units(display.text)


@pytest.mark.parametrize("unit", ["Orla swam. ", "word ", "x"])
def test_one_huge_paragraph_is_cut_into_short_rows_that_lose_nothing(unit):
    text = unit * (1_200_000 // len(unit))
    document = Document("", Kind.PROSE, text, (Block(0, len(text), Role.ACTION),))
    rows = [row for row in arrange(text_rows(document), [0, 600_001], [], set()) if row.is_text]
    assert "".join(text[row.start : row.end] for row in rows) == text
    assert max(row.end - row.start for row in rows) <= LONGEST_ROW
    assert 600_001 in [row.start for row in rows]


def test_a_huge_text_is_readable_before_its_analysis(session, pane, monkeypatch):
    monkeypatch.setattr(session, "rerun", lambda: None)
    text = "Orla swam. " * 110_000 + "The end."
    document = Document("", Kind.PROSE, text, (Block(0, len(text), Role.ACTION),))
    session.show(Project(State(document)))
    assert not pane.empty and shown(pane)[0].startswith("Orla swam. Orla")
    bar = pane.view.verticalScrollBar()
    bar.setValue(bar.maximum() // 2)
    assert pane.view.span_in_view().start == pytest.approx(len(text) / 2, rel=0.01)
    bar.setValue(bar.maximum())
    assert pane.view.shows(len(text) - 1)
    QTest.keyClick(pane.view, Qt.Key_Home, Qt.ControlModifier)
    assert pane.view.shows(0) and bar.value() == 0


def test_an_emoji_does_not_shift_the_highlight(session, pane, load, user):
    load("🌊🌊 Orla swam. Orla dived. Orla rose.")
    view = pane.view
    QTest.mouseDClick(view.viewport(), Qt.LeftButton, pos=user.point_at(view, "Orla"))
    assert session.selection.spans == (Span(3, 7),)
    image, accent = view.viewport().grab().toImage(), QColor(session.theme.accent)
    y = round(view.box_of(3).top()) + 2
    lit = [x for x in range(10, image.width()) if image.pixelColor(x, y) == accent]
    assert lit[0] == pytest.approx(view.box_of(3).x(), abs=2)
    assert lit[-1] == pytest.approx(view.box_of(7).x(), abs=2)


def test_wrapped_and_indented_lines_reflow(pane, load):
    speech = f"{' ' * 40}ORLA\n{' ' * 30}We sail at six,\n{' ' * 30}So bring bread.\n\n"
    load(f"{' ' * 20}INT. MILL - DAY\n\n{speech * 3}")
    assert "We sail at six, So bring bread." in shown(pane)


def test_verse_keeps_its_lines_and_wrapped_prose_does_not():
    verse, prose = "The tide is out,\nAnd so am I.", "The tide is out, and\nso am I."
    for text, breaks in ((verse, {16}), (prose, set())):
        document = Document("", Kind.PLAY, text, ())
        assert authored_breaks(document, Span(0, len(text)), Role.DIALOGUE) == breaks


def test_speakers_are_named_before_their_words(pane, prose):
    line = next(line for line in shown(pane) if "We sail" in line)
    assert line.split()[:2] == ["Orla", "“We"]


def test_clicks_select_for_all_panes(session, pane, script, user):
    view = pane.view
    user.click(view.viewport(), user.point_at(view, "WENNA"))
    assert session.selection.entities == {"actor:wenna"} and selected(session) == ["WENNA"]
    user.click(view.viewport(), user.point_at(view, "sail"))
    assert selected(session) == ["We sail at six."]
    user.click(view.viewport(), QPoint(2, user.point_at(view, "Only me").y()))
    assert session.selection.spans == (script.scenes[1][:2],)


def test_dragged_words_are_selected_and_copied_without_speakers_tags(session, pane, prose, user):
    view = pane.view
    user.drag(view.viewport(), user.point_at(view, "tide", 0), user.point_at(view, "We sail", 7))
    QTest.keyClick(view, Qt.Key_C, Qt.ControlModifier)
    assert (
        [QGuiApplication.clipboard().text()] == selected(session) == ["tide was out.\n\n“We sail"]
    )


def test_the_keyboard_walks_the_text(session, pane, script):
    view = pane.view
    QTest.keyClicks(view, "..")
    assert selected(session) == ["Bring the lantern."]
    QTest.keyClick(view, Qt.Key_Right, Qt.ControlModifier)
    QTest.keyClick(view, Qt.Key_End, Qt.ShiftModifier)
    assert selected(session) == ["the lantern."]
    QTest.keyClick(view, Qt.Key_Home)
    QTest.keyClicks(view, "[")
    assert selected(session) == ["BRAM"]
    QTest.keyClick(view, Qt.Key_Down)
    QTest.keyClick(view, Qt.Key_Down)
    assert script.scene_at(view.caret) == 1
    QTest.keyClick(view, Qt.Key_Home)
    QTest.keyClick(view, Qt.Key_Left)
    assert script.scene_at(view.caret) == 0


def test_a_selection_comes_into_view_and_an_edit_keeps_the_place(
    session, pane, load, settle, screenplay_path
):
    analysis = load(screenplay_path)
    speech = analysis.speeches[-20]
    session.select(Selection(spans=(Span(speech.start, speech.end),)))
    assert pane.view.shows(speech.start)
    pane.view.scroll_by(-1500)
    top = pane.view.span_in_view().start
    session.apply(edits.leave_out(*analysis.scenes[1][:2]))
    settle(session)
    assert pane.view.span_in_view().start == top


def test_find_counts_steps_and_crosses_line_ends(qtbot, session, pane, prose):
    pane.start_find()
    bar = pane.find_bar
    QTest.keyClicks(bar.query, "AFTER HER")
    assert selected(session) == ["after\nher"]
    bar.query.selectAll()
    QTest.keyClicks(bar.query, "bram")
    QTest.keyClick(bar.query, Qt.Key_Return, Qt.ShiftModifier)
    assert bar.count.text() == "1 of 3"
    QTest.keyClick(bar.query, Qt.Key_Return, Qt.ShiftModifier)
    assert session.selection.spans[0].start == prose.document.text.rindex("Bram")
    QTest.keyClicks(bar.query, "(")
    qtbot.waitUntil(lambda: bar.count.text() == "No match")
    QTest.keyClick(bar.query, Qt.Key_Escape)
    assert not bar.isVisible()


def test_one_story_line_is_read_with_the_others_folded(session, pane, load, user, screenplay_path):
    analysis = load(screenplay_path)
    QTest.keyClick(pane.reading, Qt.Key_Down)
    view, line = pane.view, analysis.plot.lines[0]

    def scenes():
        return tuple(analysis.scene_at(row.start) for row in view.rows if row.role is Aside.SCENE)

    assert scenes() == line.scenes
    other = next(scene for scene in range(len(analysis.scenes)) if scene not in line.scenes)
    session.select(Selection(spans=(Span(*analysis.scenes[other][:2]),)))
    assert other in scenes() and view.shows(analysis.scenes[other].start)


def test_doubtful_lines_are_marked(session, pane, script, settle):
    before, state = pane.view.grab().toImage(), session.project.state
    blocks = tuple(block._replace(doubtful=True) for block in state.document.blocks)
    session.show(Project(replace(state, document=replace(state.document, blocks=blocks))))
    settle(session)
    assert pane.view.grab().toImage() != before
    assert "doubtful" in pane.view.marker.describe(0)[-1]


def test_underscores_around_words_become_italics(pane, load):
    load("“How _can_ you, _any_body?” said Orla. She wrote to_do_list on ____ Street.\n")
    (row,) = [row for _, row in pane.view.in_view() if row.row.is_text]
    assert "How can you, anybody?" in row.display.text
    assert "to_do_list on ____ Street" in row.display.text
    slanted = [each for each in row.layout.formats() if each.format.fontItalic()]
    assert [row.display.text[each.start :][: each.length] for each in slanted] == ["can", "any"]
    assert quoted(pane.session.analysis, Span(1, 14)) == "How can you"


def test_a_line_of_verse_that_runs_over_hangs(pane, load):
    load("WOMEN AND MEN WHO MOW THE MEADOW DOWN BY WENDOWN Mow on,\nAnd so do I.\n")
    [row] = [row for _, row in pane.view.in_view() if row.row.is_text]
    first, over, second = (row.layout.lineAt(number).x() for number in range(3))
    assert first == second < over


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a 27-\n    year-old", "a 27-year-old"),
        ("two-\n    and three-masted", "two- and three-masted"),
        ("Wait--\n    no", "Wait-- no"),
    ],
)
def test_a_word_broken_at_its_hyphen_is_whole_again(text, expected):
    assert Display(text, Span(0, len(text)), {}).text == expected


def test_the_furniture_of_a_page_turn_is_one_slight_line(session, pane, settle):
    parts = ["Orla rows.", "(CONTINUED)", "85.", "66 CONTINUED: 66", "Bram sleeps."]
    text = "\n\n".join(parts)
    spans = [(text.index(part), text.index(part) + len(part)) for part in parts]
    furniture = (Block(*span, Role.OMITTED, label=FURNITURE) for span in spans[1:-1])
    blocks = (Block(*spans[0], Role.ACTION), *furniture, Block(*spans[-1], Role.ACTION))
    session.show(Project(State(Document("Boat", Kind.SCREENPLAY, text, blocks))))
    settle(session)
    before, turn, _ = (row for _, row in pane.view.in_view() if row.row.is_text)
    assert turn.display.text == "(CONTINUED) 85. 66 CONTINUED: 66" and turn.height < before.height
