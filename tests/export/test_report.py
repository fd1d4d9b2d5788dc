from dataclasses import replace

import pytest

from narrviz.export.report import report
from narrviz.project import Project

SCRIPT = "".join(
    f"INT. {place} - DAY{number}\n\nOrla mends a net.\n\nORLA\nWe sail.\n\nBRAM\nAt six.\n\n"
    for place, number in [("MILL", " #7#"), ("QUAY", " #A7#"), ("LOFT", ""), ("YARD", " #12#")]
)


@pytest.fixture
def project(tmp_path):
    (tmp_path / "mill.fountain").write_text(SCRIPT, encoding="utf-8")
    return Project.open(tmp_path / "mill.fountain")


def test_scenes_go_by_their_printed_numbers(project):
    assert project.analysis.scene_numbers == ("7", "A7", "A7.2", "12")
    table = project.table("scenes")
    assert table["scene"] == [1, 2, 3, 4] and table["number"] == ["7", "A7", None, "12"]
    assert '<tr><td class="number">A7<' in report(project.analysis, lambda _: "")


def test_a_stray_printed_number_does_not_renumber_the_script(tmp_path):
    (tmp_path / "mill.fountain").write_text(SCRIPT.replace(" #7#", "").replace(" #12#", ""))
    assert Project.open(tmp_path / "mill.fountain").analysis.scene_numbers == ("1", "2", "3", "4")


def test_a_key_sentence_stands_under_its_scenes_heading(project):
    analysis = project.analysis
    scene = analysis.plot.lines[0].key_scenes[0]
    number, title = analysis.scene_numbers[scene], analysis.scenes[scene].title
    assert f"Scene {number}, page 1: <b>{title}</b><br>Orla" in report(analysis, lambda _: "")


def test_notes_have_a_section_and_strays_are_explained(project):
    assert "<h2>Notes" not in report(project.analysis, lambda _: "")
    project.set_note(project.analysis.scenes[1].start, "Too <slow>.")
    analysis = project.analysis
    lines = tuple(line._replace(strays=line.scenes[:1]) for line in analysis.plot.lines)
    page = report(replace(analysis, plot=replace(analysis.plot, lines=lines)), lambda _: "")
    assert "Too &lt;slow&gt;." in page.partition("<h2>Notes")[2].partition("<h2>")[0]
    assert "Not counting 1 tiny, doubtful scene" in page
