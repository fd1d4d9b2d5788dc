import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from narrviz import edits
from narrviz.gui.panes.review import ReviewPane
from narrviz.gui.panes.review.buttons import AnswerButtons
from narrviz.model.corrections import SpeakerFix, only
from narrviz.model.document import Span
from narrviz.model.selection import Selection
from narrviz.review import doubts


@pytest.fixture
def pane(show):
    return show(ReviewPane, 340, 250)


def test_a_key_answers_and_leads_to_the_next_doubt(qtbot, session, pane, load, user, story_path):
    load(story_path)
    first = pane.doubt
    qtbot.waitUntil(lambda: pane.ready)
    QTest.keyClick(pane, Qt.Key_1)
    qtbot.waitUntil(lambda: bool(session.selection.spans))
    assert session.selection.spans == (pane.doubt.span,)
    assert user.made(lambda _: pane.doubt[:2]) != first[:2]


def test_quick_presses_answer_neither_the_same_doubt_nor_an_unseen_one(
    qtbot, session, pane, load, settle, story_path
):
    opened = load(story_path).state
    qtbot.waitUntil(lambda: pane.ready)
    pane.glance.setInterval(60_000)
    QTest.keyClicks(pane, "12")
    settle(session)
    QTest.keyClicks(pane, "1")
    session.undo()
    assert session.project.state is opened


def test_skip_and_back(session, pane, load, user, story_path):
    queue = doubts(load(story_path))
    QTest.keyClick(pane, Qt.Key_Right)
    user.click(pane.skip_button, QPoint(5, 5))
    assert pane.count.text() == f"{len(queue) - 2} left\n2 skipped"
    assert session.selection.spans == (queue[2].span,)
    QTest.keyClick(pane, Qt.Key_Left)
    assert pane.doubt[:2] == queue[1][:2]
    words = session.document.quote(*queue[1].span)[:30]
    assert words in " ".join(pane.passage.toPlainText().split())


def test_a_waiting_correction_is_placed_on_the_selected_words(
    qtbot, session, pane, load, settle, user, tmp_path
):
    load('The gate creaked. "Run."\n\nThe bell rang. "Run."')
    session.apply(edits.set_speaker(20, "Orla"))
    settle(session)
    (tmp_path / "draft.txt").write_text('The bell rang. "Run."\n\nA dog barked. "Go home."')
    session.replace_source(tmp_path / "draft.txt")
    text = settle(session).document.text
    assert "is spoken by Orla" in pane.question.text() and "gate creaked" in pane.detail.text()
    qtbot.waitUntil(lambda: pane.ready)
    assert "Nothing like it" in pane.question.text()  # the other "Run." is no likely place
    button = pane.answers.buttons[0]
    user.click(button, QPoint(5, 5))
    assert "select" in session.failures.pop()
    words = Span(text.index('"Go'), len(text))
    session.select(Selection(spans=(words,)))
    user.click(button, QPoint(5, 5))
    [fix] = user.made(lambda analysis: only(SpeakerFix, analysis.state.corrections))
    assert fix.span == words and not session.analysis.state.waiting


def test_the_queue_can_keep_to_one_kind(pane, load, story_path):
    everything = [doubt.question for doubt in doubts(load(story_path))]
    QTest.keyClicks(pane.kind, "Sp")
    assert pane.question.text() == "Who says this?"
    assert pane.count.text() == f"{everything.count('Who says this?')} left"
    QTest.keyClick(pane.kind, Qt.Key_End)
    assert pane.question.text() == "None of this kind is in doubt."
    assert pane.kind.isVisible()


def test_back_takes_back_answers_and_skips_in_turn(qtbot, session, pane, load, settle, story_path):
    opened = load(story_path).state
    first = pane.doubt
    assert pane.answers.labels[0].endswith("(as now)") and not pane.back_button.isEnabled()
    QTest.keyClick(pane, Qt.Key_Right)
    second = pane.doubt
    qtbot.waitUntil(lambda: pane.ready)
    QTest.keyClick(pane, Qt.Key_1)
    settle(session)
    for doubt in (second, first):
        QTest.keyClick(pane, Qt.Key_Left)
        settle(session)
        assert pane.doubt[:2] == doubt[:2] and session.project.state is opened


def test_back_never_undoes_an_edit_made_elsewhere(qtbot, session, pane, load, settle, story_path):
    load(story_path)
    qtbot.waitUntil(lambda: pane.ready)
    QTest.keyClick(pane, Qt.Key_1)
    settle(session)
    session.apply(edits.set_note(0, "Slow"))
    settle(session)
    QTest.keyClick(pane, Qt.Key_Left)
    assert settle(session).notes == {0: "Slow"}


def test_answers_that_do_not_fit_are_in_a_menu(qtbot, show, user):
    answers = show(AnswerButtons, 200, 100)
    answers.offer([f"A story line with a long name, {name}" for name in "ABCDE"])
    assert sum(button.isVisible() for button in answers.buttons) == 2
    user.click(answers.more, QPoint(5, 5))
    with qtbot.waitSignal(answers.chosen) as chosen:
        user.choose("name, E")
    assert chosen.args == [4]


def test_a_passage_sets_italics_and_keeps_paragraphs(session, pane, load):
    document = load("Orla came\nhome.\n\n“How _can_ you?” said Bram.\n").document
    start = document.text.index("can")
    pane.passage.quote(document, Span(start, start + 3), session.theme)
    assert pane.passage.toPlainText() == "Orla came home.\n“How can you?” said Bram."
    look = pane.passage.document().find("can").charFormat()
    assert look.fontItalic() and look.background().color().alpha()


def test_a_rerun_leaves_the_passage_scrolled(session, pane, load, settle, story_path):
    load(story_path)
    bar = pane.passage.verticalScrollBar()
    bar.setValue(scrolled := 3 if bar.value() != 3 else 4)
    session.apply(edits.set_note(0, "Slow"))
    settle(session)
    assert bar.value() == scrolled


def test_the_first_key_never_puts_a_correction_on_the_last_questions_words(
    qtbot, session, pane, load, settle, tmp_path
):
    kept = "The bell rang out over the harbour, and every gull went up at once. "
    text = load(f'{kept}"Run."\n\n{kept[::-1]}\n\nA dog barked. "Fetch the oars."').document.text
    for words in ("Run", "Fetch"):
        session.apply(edits.set_speaker(text.index(words), "Orla"))
        settle(session)
    (tmp_path / "draft.txt").write_text(f'{kept}"Quickly."\n\n{kept[::-1]}')
    session.replace_source(tmp_path / "draft.txt")
    settle(session)
    for _ in range(2):
        qtbot.waitUntil(lambda: pane.ready)
        QTest.keyClick(pane, Qt.Key_Return)
        QTest.keyClick(pane, Qt.Key_1)
        settle(session)
    assert "select" in session.failures.pop() and len(session.analysis.state.waiting) == 1
