import gc
import subprocess
import sys
import threading
import weakref

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent, QPalette
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit, QPushButton

import narrviz
from benchmarks.monkey import Monkey
from narrviz import edits
from narrviz.files import home
from narrviz.gui.dialogs.comparison import ComparisonDialog
from narrviz.gui.dialogs.export import PRODUCTS, ExportDialog
from narrviz.gui.dialogs.guide import GuideDialog
from narrviz.gui.dialogs.scores import ScoresDialog
from narrviz.gui.panes.base import Pane
from narrviz.gui.session import Unit
from narrviz.gui.shell import banner, files, prompts
from narrviz.gui.shell.window import Window
from narrviz.model.document import Span
from narrviz.model.entities import Form
from narrviz.model.selection import Selection
from narrviz.pipeline import Pipeline

LEFT, CONTROL = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def answers(monkeypatch):
    """What the user will say to the next prompts, in order."""
    queue = []
    for prompt in ("choose", "file_to_open", "file_to_save"):
        monkeypatch.setattr(prompts, prompt, lambda *_: queue.pop(0))
    return queue


@pytest.fixture
def launch(qtbot, answers):
    windows = []

    def launch_():
        windows.append(window := Window())
        window.resize(1366, 768)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield launch_
    for window in windows:
        window.session.show(None)
        window.close()
        window.deleteLater()


@pytest.fixture
def window(launch, screenplay, settle):
    window = launch()
    window.session.show(screenplay)
    settle(window.session)
    return window


def press(qtbot, parent, text):
    (button,) = [b for b in parent.findChildren(QPushButton) if b.isVisible() and text in b.text()]
    qtbot.mouseClick(button, LEFT)


def rename(window, settle, name="Orla"):
    window.session.apply(edits.rename_entity("Fitch", name))
    return settle(window.session)


def names(analysis):
    return {entity.name for entity in analysis.entities}


@pytest.mark.parametrize("sample", ["The Night Ferry", "The Orchard Wall"])
def test_a_sample_fills_every_pane_within_a_small_screen(qtbot, launch, settle, sample):
    window = launch()
    press(qtbot, window.start, sample)
    settle(window.session)
    assert [n for n in window.workspace.docks if n != "review" and window.reveal(n).empty] == []
    assert window.size().toTuple() == (1366, 768)


@pytest.mark.parametrize(("height", "in_front"), [(768, 6), (1000, 8)])
def test_the_charts_get_most_of_the_room(qtbot, launch, screenplay, settle, height, in_front):
    window = launch()
    window.resize(1366, height)
    qtbot.waitUntil(lambda: window.start.height() > height - 150)
    window.session.show(screenplay)
    settle(window.session)
    docks = window.workspace.docks
    assert sum(dock.pane.isVisible() for dock in docks.values()) == in_front
    assert docks["flow"].width() > 700
    assert min(docks[name].height() for name in ("timeline", "flow", "details")) > 170


def test_a_first_window_fills_a_small_screen_and_does_not_overhang_it(qtbot):
    qtbot.addWidget(window := Window())
    window.show_in_place()
    assert window.isMaximized()
    assert window.normalGeometry().height() < window.screen().availableSize().height()


def test_the_three_plots_line_up_to_the_pixel(window):
    def place(view):
        QApplication.processEvents()
        return view.mapTo(window, QPoint()).x() + view.area.left(), view.area.width()

    names = ("timeline", "curves", "entities")
    assert len({place(window.reveal(name).view) for name in names}) == 1


@pytest.mark.parametrize("content", [None, b"", b"\x89PNG\r\n\x1a\n" + bytes(99)])
def test_a_bad_file_is_explained_and_the_open_project_stays(window, settle, tmp_path, content):
    path, before = tmp_path / "<b>.txt", window.session.analysis
    if content is not None:
        path.write_bytes(content)
    window.files.open(path)
    assert settle(window.session) is before
    assert list(window.banner.messages) == ["problem"]
    assert window.banner.messages["problem"].startswith("<b>.txt: ")


def test_a_dropped_file_opens_and_becomes_recent(launch, settle, write):
    window, data, path = launch(), QMimeData(), write("Orla swam.")
    data.setUrls([QUrl.fromLocalFile(path)])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier(0))
        QApplication.sendEvent(window, event)
    assert settle(window.session).document.text == "Orla swam."
    assert launch().files.recent == [path]


def test_keys_undo_redo_and_save(qtbot, window, settle, answers, tmp_path):
    rename(window, settle)
    assert window.isWindowModified()
    assert "Rename entity" in window.commands.named["Undo"].text()
    qtbot.keyClick(window, Qt.Key.Key_Z, CONTROL)
    assert "Orla" not in names(settle(window.session))
    qtbot.keyClick(window, Qt.Key.Key_Z, CONTROL | Qt.KeyboardModifier.ShiftModifier)
    answers.append(tmp_path / "work.narrviz")
    qtbot.keyClick(window, Qt.Key.Key_S, CONTROL)
    assert not window.isWindowModified()
    assert "Orla" in names(narrviz.open(tmp_path / "work.narrviz").analysis)


def test_closing_with_changes_asks_and_a_failed_save_keeps_the_window(
    window, settle, answers, tmp_path
):
    rename(window, settle)
    answers += [None, files.SAVE, tmp_path / "nowhere" / "work.narrviz"]
    assert not window.close()
    assert not window.close()
    assert "was not saved" in window.banner.messages["problem"]
    answers.append(files.DISCARD)
    assert window.close()
    assert not list((home() / "recovery").iterdir())


def test_a_file_that_changed_on_disk_is_overwritten_only_when_asked(
    window, settle, answers, tmp_path
):
    window.session.project.save(path := tmp_path / "work.narrviz")
    path.write_bytes(b"someone else's")
    rename(window, settle)
    answers += [None, files.OVERWRITE]
    assert not window.files.save()
    assert path.read_bytes() == b"someone else's"
    assert window.files.save()
    saved = narrviz.open(path)
    assert saved.state.document == window.session.project.state.document
    assert "Orla" in names(saved.analysis)


CRASH = """
import os, sys, narrviz
from PySide6.QtWidgets import QApplication
app = QApplication([])
from narrviz.gui.shell.window import Window
window, project = Window(), narrviz.open(sys.argv[1])
project.set_note(0, "Keep this")
window.session.project = project
window.recovery.worker.busy_changed.connect(lambda: window.recovery.worker.busy or os._exit(9))
window.session.state_changed.emit()
app.exec()
"""


def test_work_is_recovered_after_a_crash(qtbot, launch, settle, write):
    assert (
        subprocess.run([sys.executable, "-c", CRASH, write("Orla swam.")], timeout=120).returncode
        == 9
    )
    window = launch()
    assert not launch().banner.messages  # a second window does not offer it too
    press(qtbot, window.banner, "Recover")
    assert settle(window.session).notes == {0: "Keep this"}
    assert window.isWindowModified()
    assert window.files.suggest(".narrviz") == write("Orla swam.").with_suffix(".narrviz")


def test_a_revised_source_is_offered_and_loose_corrections_wait(qtbot, launch, settle, write):
    window, path = launch(), write('The gate creaked. "Run."\n\nThe bell rang. "Run."')
    window.files.open(path)
    window.session.apply(edits.set_speaker(settle(window.session).speeches[0].start, "Orla"))
    window.watcher.check()
    assert not window.banner.messages
    write('The bell rang. "Run."')
    window.watcher.check()
    press(qtbot, window.banner, "Load the new draft")
    assert settle(window.session).document.text == 'The bell rang. "Run."'
    window.activateWindow()
    press(qtbot, window.banner, "Review them")
    assert settle(window.session).state.waiting
    assert window.workspace.focused.name == "review"
    assert not window.workspace.focused.empty


@pytest.fixture
def held(monkeypatch):
    """Holds every analysis back, off the UI thread, until the event is set."""
    go, run = threading.Event(), Pipeline.run

    def slow(pipeline, state, progress=None):
        while not go.wait(0.01):
            progress("Thinking", 0.5)
        return run(pipeline, state, progress)

    monkeypatch.setattr(Pipeline, "run", slow)
    yield go
    go.set()


def test_a_rerun_shows_progress_and_can_be_cancelled_and_run_again(qtbot, window, held, settle):
    before = window.session.analysis
    window.session.apply(edits.rename_entity("Fitch", "Orla"))
    qtbot.waitUntil(lambda: window.status.doing.text() == "Thinking…")
    qtbot.mouseClick(window.status.cancel, LEFT)
    assert settle(window.session) is before
    assert "do not show your latest changes" in window.status.doing.text()
    held.set()
    qtbot.mouseClick(window.status.rerun, LEFT)
    assert "Orla" in names(settle(window.session))


def test_three_deletions_during_a_rerun_undo_cleanly(window, held, settle):
    before, shown = window.session.analysis, []
    window.session.analysis_changed.connect(lambda: shown.append(window.session.analysis))
    for mention in (3, 9, 20):
        window.session.apply(edits.set_mention(*before.annotation.span(mention), None))
    assert len(window.session.project.state.corrections) == 3
    for _ in range(3):
        window.session.undo()
    held.set()
    settle(window.session)
    assert shown == [before]


def test_the_text_is_readable_before_the_analysis_is_done(qtbot, launch, held, story_path):
    window = launch()
    window.files.open(story_path)
    qtbot.waitUntil(lambda: window.session.project is not None)
    assert not window.workspace.docks["text"].pane.empty
    assert window.workspace.docks["timeline"].pane.message.text() == "Analysing…"


def test_a_bug_keeps_the_work_and_names_the_log(qtbot, window, settle, monkeypatch):
    monkeypatch.setattr(Pipeline, "run", lambda *_: 1 / 0)
    rename(window, settle)
    assert str(home() / "narrviz.log") in window.banner.messages["crash"]
    qtbot.waitUntil(lambda: bool(list(home().glob("recovery/*/autosave.narrviz"))))
    assert window.session.project.state.glossary[0].name == "Orla"


def test_a_slider_drag_is_one_undo_step_and_a_bad_pipeline_can_be_mended(
    qtbot, window, story, settle
):
    window.session.show(story)
    before, form = settle(window.session), window.reveal("parameters").fields
    slider = form["scene_detail"].widget
    qtbot.wait(1)
    middle = slider.rect().center()
    qtbot.mousePress(slider, LEFT, pos=middle)
    for step in range(10, 80, 10):
        qtbot.mouseMove(slider, middle + QPoint(step, 0))
    qtbot.mouseRelease(slider, LEFT, pos=middle + QPoint(70, 0))
    assert story.state.parameters.scenes.scene_detail > 1
    assert settle(window.session).state is story.state
    window.session.undo()
    assert story.history.undo_label is None
    qtbot.keyClicks(form["spacy_pipeline"].widget, "no_such_pipeline\r")
    settle(window.session)
    assert "no_such_pipeline" in window.banner.messages["problem"]
    press(qtbot, window.workspace.docks["parameters"], "defaults")
    assert settle(window.session).scenes == before.scenes
    assert not window.banner.messages


def test_the_layout_is_remembered_enlarged_and_reset(qtbot, window, launch, screenplay):
    def shown(window):
        return {name for name, dock in window.workspace.docks.items() if not dock.isHidden()}

    everything = shown(window)
    qtbot.keyClick(window, Qt.Key.Key_2, CONTROL)
    window.commands.named["Hide the current pane"].trigger()
    qtbot.mouseClick(window.workspace.docks["timeline"].enlarge, LEFT)
    assert shown(window) == {"timeline"}
    window.close()
    again = launch()
    again.session.show(screenplay)
    assert shown(again) == everything - {"curves"}
    again.commands.named["Reset the layout"].trigger()
    assert shown(again) == everything


def test_the_charts_follow_a_dark_system(qtbot, window):
    window.setPalette(QPalette(QColor("#303030")))
    qtbot.waitUntil(lambda: window.session.theme.dark)
    picture = window.workspace.docks["timeline"].pane.view.grab().toImage()
    assert picture.pixelColor(2, 2).lightness() < 60


def test_dark_can_be_chosen_where_the_platform_has_no_schemes(qtbot, window):
    window.banner.say("done", "Exported.")
    for scheme, dark in ((Qt.ColorScheme.Dark, True), (Qt.ColorScheme.Unknown, False)):
        window.set_appearance(scheme)
        qtbot.waitUntil(lambda dark=dark: window.session.theme.dark == dark)
        assert (window.menuBar().grab().toImage().pixelColor(900, 5).lightness() < 128) == dark
        ink = window.banner.findChild(QLabel).palette().windowText().color()
        assert (ink.lightness() > 128) == dark
        search = window.workspace.docks["glossary"].pane.search
        assert (search.palette().base().color().lightness() < 128) == dark


def test_enter_exports_a_chart_behind_a_tab_as_it_was_left(qtbot, window, answers, tmp_path):
    window.reveal("curves").unit.choose(Unit.WORDS)
    window.reveal("entities")
    dialog = ExportDialog(window)
    dialog.show()
    dialog.products.setCurrentRow([product.title for product in PRODUCTS].index("Curves"))
    answers.append(tmp_path / "curves.svg")
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert ">Words<" in (tmp_path / "curves.svg").read_text(encoding="utf-8")


def test_a_new_draft_says_that_the_corrections_followed(qtbot, window, settle, write):
    text = window.session.document.text
    window.session.apply(edits.set_note(len(text) // 2, "Tighten this."))
    settle(window.session)
    window.session.replace_source(write(text + "\nThe fog lifts.\n", "2.fountain"))
    settle(window.session)
    assert "All your corrections" in window.banner.messages["loaded"]
    press(qtbot, window.banner, "What changed?")
    settle(window.session)
    assert window.session.comparison.summary == "Scenes: 32 kept, 1 rewritten."
    assert window.session.comparison.new.file_name == "2.fountain"
    assert window.findChild(ComparisonDialog).words.toPlainText().count("The fog lifts") == 1


def test_corrections_whose_words_are_gone_can_be_discarded_at_once(qtbot, window, settle, write):
    assert len(load_draft_without_a_corrected_scene(window, settle, write).state.waiting) == 2
    assert "Of 2 corrections, 2 found no sure place" in window.banner.messages["loaded"]
    press(qtbot, window.banner, "Discard them")
    assert not settle(window.session).state.waiting
    assert not window.banner.messages


def test_a_story_that_has_a_saved_project_says_so(qtbot, launch, settle, write):
    window, path = launch(), write('The gate creaked. "Run."')
    project = narrviz.open(path)
    project.set_speaker(project.analysis.speeches[0].start, "Orla")
    project.save(path.with_suffix(".narrviz"))
    window.files.open(path)
    assert "Orla" not in names(settle(window.session))
    press(qtbot, window.banner, "Open the project")
    assert "Orla" in names(settle(window.session))
    assert not window.banner.messages


def test_an_earlier_draft_is_compared_the_right_way_round(window, settle, answers, write):
    text, later = window.session.document.text, window.session.analysis.scenes[5]
    answers += [write(text[: later.start] + text[later.end :], "0.fountain"), "Earlier"]
    window.tools.compare()
    settle(window.session)
    assert window.session.comparison.summary == "Scenes: 32 kept, 1 added."


def test_no_two_commands_share_a_key(window):
    keys = [key.toString() for a in window.commands.named.values() for key in a.shortcuts()]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("product", PRODUCTS, ids=lambda product: product.title)
def test_everything_on_offer_can_be_exported(qtbot, window, settle, answers, tmp_path, product):
    for index, ending in enumerate(product.endings):
        dialog = ExportDialog(window)
        dialog.show()
        dialog.products.setCurrentRow(PRODUCTS.index(product))
        dialog.format.setCurrentIndex(index)
        answers.append(path := tmp_path / f"out{ending}")
        press(qtbot, dialog, "Export")
        settle(window.session)
        assert window.banner.messages == {"done": f"Exported {path.name} to {tmp_path}."}
        assert path.stat().st_size > 100


def test_a_draft_is_compared_in_a_window_of_its_own(
    qtbot, window, settle, answers, write, tmp_path
):
    analysis = window.session.analysis
    text, gone = analysis.document.text, analysis.scenes[5]
    answers += [
        write(text[: gone.start] + text[gone.end :], "2.fountain"),
        "Later",
        tmp_path / "changes.html",
    ]
    qtbot.keyClick(window, Qt.Key.Key_D, CONTROL)
    settle(window.session)
    dialog = window.findChild(ComparisonDialog)
    assert window.session.comparison.summary == "Scenes: 32 kept, 1 cut."
    assert not dialog.pane.empty
    press(qtbot, dialog, "report")
    assert "1 scene cut" in (tmp_path / "changes.html").read_text(encoding="utf-8")
    press(qtbot, dialog, "Close")
    assert window.session.comparison is None


def test_scores_against_labels_follow_the_edits(window, settle, answers, tmp_path):
    window.session.project.export(labels := tmp_path / "labels.json")
    answers.append(labels)
    window.commands.named["Score against reference labels"].trigger()
    analysis = settle(window.session)
    table = window.findChild(ScoresDialog).table
    assert table.topLevelItem(0).text(1) == "1.00"
    window.session.apply(edits.pin_scenes([scene.start for scene in analysis.scenes], "All"))
    settle(window.session)
    assert table.topLevelItem(0).text(1) == "0.00"


def test_the_guide_opens_from_the_help_menu(window):
    window.commands.named["User guide"].trigger()
    assert "story line" in window.findChild(GuideDialog).pages.toPlainText()


def test_opening_and_closing_fifty_times_keeps_nothing(qtbot, window, settle, write):
    path, kept, widgets = write("INT. MILL - DAY\n\nORLA\nHello.\n\nBRAM\nOrla!\n"), [], []
    for _ in range(50):
        window.files.open(path)
        kept += [weakref.ref(settle(window.session)), weakref.ref(window.session.document)]
        window.files.close()
        qtbot.wait(1)
        widgets.append(len(QApplication.allWidgets()))
    gc.collect()
    assert sum(reference() is not None for reference in kept) <= 2
    assert widgets[-1] <= widgets[5]


QUIT = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from narrviz.cli import main
app = QApplication([])
def quit_if_busy():
    for window in app.topLevelWidgets():
        if hasattr(window, "session") and window.session.analyser.busy:
            window.close()
timer = QTimer(interval=30, timeout=quit_if_busy)
timer.start()
sys.exit(main([sys.argv[1]]))
"""


def test_quitting_during_a_rerun_exits_cleanly(write, story_path):
    long = write(story_path.read_text(encoding="utf-8") * 60)
    done = subprocess.run(
        [sys.executable, "-c", QUIT, long], capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("sample", ["screenplay", "story"])
def test_random_use_raises_nothing_and_leaves_no_pane_stale(request, window, sample):
    window.session.show(request.getfixturevalue(sample))
    monkey = Monkey(window, seed=1)
    monkey.settle()
    for _ in range(250):
        monkey.act()
    monkey.check()
    assert monkey.done["during a rerun"]


def test_an_edit_made_while_another_file_loads_is_not_lost(window, settle, answers, story_path):
    project = window.session.project
    window.files.open(story_path)
    answers.append(None)
    rename(window, settle)
    assert window.session.project is project and not answers


def test_an_import_is_one_step_and_keeps_an_edit_made_meanwhile(window, settle, answers, write):
    start, end = window.session.analysis.annotation.span(0)
    answers.append(write(f"start,end,entity\n{start},{end},Zoë", "mentions.csv"))
    window.files.import_coreference()
    assert {"Orla", "Zoë"} <= names(rename(window, settle))
    window.session.undo()
    assert {"Orla", "Zoë"} & names(settle(window.session)) == {"Orla"}


def test_an_import_and_a_draft_that_load_at_once_both_count(window, settle, answers, write):
    session = window.session
    start, end = session.analysis.annotation.span(0)
    session.replace_source(write(session.document.text + "\n\nRain falls.\n", "later.fountain"))
    answers.append(write(f"start,end,entity\n{start},{end},Zoë", "mentions.csv"))
    window.files.import_coreference()
    assert "Zoë" in names(settle(session))
    assert session.document.text.endswith("Rain falls.\n")


@pytest.mark.parametrize(
    ("table", "said"), [("start,end,entity\n", "changes nothing"), ("from,to\n", "the columns")]
)
def test_an_import_that_does_nothing_says_why(qtbot, window, answers, write, table, said):
    answers.append(write(table, "mentions.csv"))
    with qtbot.waitSignal(window.session.failed) as failure:
        window.files.import_coreference()
    assert failure.args[0].count("mentions.csv") == 1
    assert said in failure.args[0]
    assert not window.session.project.modified


def test_a_note_that_is_being_typed_is_saved(qtbot, window, answers, tmp_path):
    window.session.select(Selection(spans=(Span(*window.session.analysis.scenes[2][:2]),)))
    editor = window.reveal("details").findChild(QPlainTextEdit)
    editor.setFocus()
    qtbot.keyClicks(editor, "Too slow")
    answers.append(tmp_path / "work.narrviz")
    qtbot.keyClick(editor, Qt.Key.Key_S, CONTROL)
    assert narrviz.open(tmp_path / "work.narrviz").analysis.notes == {2: "Too slow"}


def test_the_status_bar_says_what_else_an_edit_changed(launch, story, settle):
    window = launch()
    window.session.show(story)
    before = settle(window.session)
    assert window.status.doing.text() == ""
    lead, second = (before.entities[e] for e in (-before.mention_counts).argsort()[:2])
    window.session.apply(edits.set_similar_mentions(*first_name(before, lead), second.id))
    settle(window.session)
    assert window.status.doing.text().startswith("As a result, ")
    window.session.apply(edits.rename_entity(second.id, "Orla"))
    settle(window.session)
    assert window.status.doing.text() == ""


def first_name(analysis, entity):
    mentions = analysis.mentions
    rows = (mentions.entity == analysis.entity_index[entity.id]) & (mentions.form == Form.NAME)
    return analysis.annotation.span(rows.argmax())


def test_the_next_export_starts_in_the_last_ones_folder(window, monkeypatch, tmp_path):
    offered = []

    def choose(parent, title, suggestion, kind):
        offered.append(suggestion)
        return tmp_path / "figure.svg"

    monkeypatch.setattr(prompts, "file_to_save", choose)
    for ending in (".svg", ".html"):
        window.files.pick_export(window, ending, "")
    assert offered[0].parent != tmp_path
    assert offered[1] == tmp_path / "the-night-ferry.html"


def test_news_leaves_the_banner_by_itself_but_a_problem_stays(qtbot, window, monkeypatch):
    monkeypatch.setattr(banner, "NEWS_MILLISECONDS", 0)
    window.banner.say("problem", "The disk is full.", problem=True)
    window.banner.mention("done", "Exported.")
    qtbot.waitUntil(lambda: list(window.banner.messages) == ["problem"])


def test_panes_built_ahead_stay_out_of_sight_until_a_work_is_open(launch, settle, story_path):
    window = launch()
    window.prepare()
    settle(window.session)
    assert not any(pane.isVisible() for pane in window.findChildren(Pane))
    window.files.open(story_path)
    settle(window.session)
    shown = [pane for pane in window.findChildren(Pane) if pane.isVisible()]
    assert len(shown) > 4 and not any(pane.empty for pane in shown)


def load_draft_without_a_corrected_scene(window, settle, write):
    analysis = window.session.analysis
    text, gone = analysis.document.text, analysis.scenes[5]
    for speech in [s for s in analysis.speeches if gone.start < s.start < gone.end][:2]:
        window.session.apply(edits.set_speaker(speech.start, "Orla"))
    window.session.replace_source(write(text[: gone.start] + text[gone.end :], "2.fountain"))
    return settle(window.session)


def test_the_news_of_a_draft_counts_what_still_waits(window, settle, write):
    waiting = load_draft_without_a_corrected_scene(window, settle, write).state.waiting
    window.session.apply(edits.discard_waiting(waiting[0]))
    assert "Of 1 correction, 1 found no sure place" in window.banner.messages["loaded"]
    for _ in range(2):
        window.session.undo()
    assert not window.banner.messages


def test_waiting_corrections_are_told_of_after_a_comparison_and_on_reopening(
    qtbot, window, settle, write, tmp_path
):
    session = window.session
    session.apply(edits.set_note(0, "Too slow."))
    session.replace_source(write("INT. MILL - DAY\n\nRain.\n\nORLA\nWho is there?\n"))
    settle(session)
    press(qtbot, window.banner, "What changed?")
    assert "1 found no sure place" in window.banner.messages["loaded"]
    settle(session)
    session.project.save(tmp_path / "work.narrviz")
    window.files.open(tmp_path / "work.narrviz")
    settle(session)
    assert window.banner.messages["loaded"].startswith("Of 1 correction, 1 found no sure place")


def test_the_news_of_a_draft_stays_away_once_dismissed(qtbot, window, settle, answers, write):
    load_draft_without_a_corrected_scene(window, settle, write)
    press(qtbot, window.banner, "Not now")
    answers.append(write("", "work.narrviz"))
    assert window.files.save()
    rename(window, settle, "Bram")
    window.session.undo()
    assert not window.banner.messages


def test_only_a_project_of_the_same_story_is_offered(launch, settle, write):
    window, path = launch(), write('The gate creaked. "Run."', "gate/draft.txt")
    other = write("The mill stood still.", "mill/draft.txt")
    narrviz.open(other).save(other.with_suffix(".narrviz"))
    for file in (other.with_suffix(".narrviz"), path):
        window.files.open(file)
        settle(window.session)
    assert not window.banner.messages
    window.files.open(write(other.read_text(encoding="utf-8"), "copy/draft.txt"))
    settle(window.session)
    assert "draft.narrviz" in window.banner.messages["saved"]


def test_the_offer_of_a_project_ends_when_the_story_is_saved(launch, settle, answers, write):
    window, path = launch(), write('The gate creaked. "Run."')
    narrviz.open(path).save(path.with_suffix(".narrviz"))
    window.files.open(path)
    settle(window.session)
    answers.append(path.with_suffix(".narrviz"))
    assert window.banner.messages and window.files.save()
    assert not window.banner.messages


def test_what_an_edit_changed_is_not_said_of_the_next_work(window, settle):
    window.session.set_parameters(story_lines=6)
    settle(window.session)
    assert window.status.doing.text().startswith("As a result, ")
    window.session.show(None)
    assert window.status.doing.text() == ""


def test_the_status_bar_cites_a_plays_scene_as_the_panes_do(launch, settle, write):
    talk = "ORLA.\nThe wheel has stopped.\n\nBRAM.\nThen mend it.\n\n" * 4
    scenes = f"SCENE I. A mill.\n\n{talk}SCENE II. A yard.\n\n{talk}"
    window = launch()
    window.files.open(write(f"ACT I\n\n{scenes}ACT II\n\n{scenes}"))
    last = settle(window.session).scenes[-1]
    window.session.select(Selection(spans=(Span(last.start, last.end),)))
    assert window.status.position.text() == "Scene II.ii, page 1"
