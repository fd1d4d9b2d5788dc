from dataclasses import replace

import pytest

from narrviz.gui.dialogs.export import PRODUCTS, ExportDialog
from narrviz.gui.shell import prompts
from narrviz.gui.shell.window import Window
from narrviz.model.state import Source


@pytest.fixture
def export(qtbot, settle, monkeypatch):
    """Show a project in a window, export something from it, and give the banner's messages."""
    qtbot.addWidget(window := Window())
    window.resize(1366, 768)
    window.show()

    def export_(project, title, path, *, wordless=False):
        window.session.show(project)
        settle(window.session)
        monkeypatch.setattr(prompts, "file_to_save", lambda *_: path)
        dialog = ExportDialog(window)
        dialog.products.setCurrentRow([product.title for product in PRODUCTS].index(title))
        dialog.format.setCurrentIndex(dialog.format.findData(path.suffix))
        dialog.wordless.setChecked(wordless)
        dialog.accept()
        settle(window.session)
        return window.banner.messages

    return export_


@pytest.mark.parametrize(
    ("title", "name"), [("Flow graph", "flow.svg"), ("Table of scenes", "scenes.csv")]
)
def test_a_tick_leaves_the_works_own_words_out(export, reopen, write, tmp_path, title, name):
    scene = "INT. {} - DAY\n\nOrla mends zeppelins.\n\nORLA\nWe sail.\n\nBRAM\nAt six.\n\n"
    project = reopen(write(scene.format("MILL") + scene.format("QUAY"), "mill.fountain"))
    for wordless in (False, True):
        export(project, title, tmp_path / name, wordless=wordless)
        assert (b"zeppelins" in (tmp_path / name).read_bytes()) != wordless


def test_a_panes_figure_is_never_written_over_the_story(export, screenplay, write):
    path = write("The story.", "story.pdf")
    project = screenplay.copy(replace(screenplay.state, source=Source(str(path))))
    assert "the story itself" in export(project, "Timeline", path)["problem"]
    assert path.read_text() == "The story."
