import base64
import csv
import io
import json
import os
import re
import shutil
import subprocess
import zipfile

import pandas as pd
import pypdfium2
import pytest
from lxml import etree, html

import narrviz
from narrviz import NarrvizError
from narrviz.export import tables
from narrviz.export.comparison import export_comparison

HOSTILE = {"Dorrit": "<Echo>", "Fitch": "Salt & Ash", "Kip": "=1+1", "Wenna": "Zoë"}


@pytest.fixture
def hostile(screenplay):
    for old, new in HOSTILE.items():
        screenplay.rename_entity(old, new)
    return screenplay


def figures_of(page):
    return [base64.b64decode(src.split(",")[1]) for src in page.xpath("//img/@src")]


@pytest.mark.parametrize("name", tables.NAMES)
def test_pandas_reads_each_table_as_it_is_in_memory(screenplay, tmp_path, name):
    screenplay.export(tmp_path / "table.csv", name)
    read, held = pd.read_csv(tmp_path / "table.csv"), pd.DataFrame(screenplay.table(name))
    assert len(read) == len(held) > 0
    assert list(read.columns) == list(held.columns)
    numbers = held.select_dtypes("number")
    pd.testing.assert_frame_equal(read[numbers.columns], numbers, check_dtype=False)


def test_the_tables_agree_with_each_other(screenplay):
    scenes, lines, speeches, entities = (
        pd.DataFrame(screenplay.table(name)) for name in ("scenes", "lines", "speeches", "entities")
    )
    shares = scenes.groupby("story_line").words.sum() / scenes.words.sum()
    assert shares[lines.story_line].tolist() == pytest.approx(lines.share.tolist(), abs=0.001)
    assert entities.spoken_words.sum() == speeches.words.sum()


def test_a_spreadsheet_gets_text_not_formulas(hostile, tmp_path):
    hostile.export(tmp_path / "entities.csv", "entities")
    assert (tmp_path / "entities.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    names = set(pd.read_csv(tmp_path / "entities.csv").name)
    assert names >= {"<Echo>", "Salt & Ash", "'=1+1", "Zoë"}


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t", "\r"])
def test_whatever_may_start_a_formula_is_disarmed_and_numbers_are_not(start):
    written = tables.to_csv({"text": [f"{start}1"], "number": [-1]}).decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(written, newline="")))[1] == [f"'{start}1", "-1"]


def test_the_report_stands_alone_and_keeps_names_as_text(hostile, tmp_path):
    hostile.export(tmp_path / "report.html")
    page = html.fromstring((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert set(HOSTILE.values()) <= {cell.text for cell in page.iter("td")}
    assert [line.name for line in hostile.analysis.plot.lines] == [h.text for h in page.iter("h3")]
    assert not page.xpath(
        "//script | //link | //*[@href] | //*[@src][not(starts-with(@src, 'data:'))]"
    )
    assert len([etree.fromstring(svg) for svg in figures_of(page)]) == 5
    assert f"narrviz {narrviz.__version__}" in page.text_content()


@pytest.mark.parametrize(
    ("ending", "view"),
    [
        *((ending, None) for ending in (".zip", ".json", ".html", ".gv", ".graphml", ".gexf")),
        *((".csv", name) for name in ("scenes", "speeches")),
        *((".svg", name) for name in ("flow", "graphviz")),
    ],
)
def test_without_the_text_no_sentence_of_the_work_and_no_note_gets_out(
    qapp, story, tmp_path, ending, view
):
    def content(text):
        path = tmp_path / f"out{ending}"
        story.export(path, view, text=text)
        if ending == ".zip":
            with zipfile.ZipFile(path) as archive:
                return b"".join(map(archive.read, archive.namelist())).decode()
        written = path.read_text(encoding="utf-8")
        figures = figures_of(html.fromstring(written)) if ending == ".html" else []
        return written + b"".join(figures).decode()

    story.set_note(0, note := "Zeppelin")
    phrases = re.findall(r"(?=\b([a-z]+ [a-z]+ [a-z]+ [a-z]+ [a-z]+)\b)", story.state.document.text)
    with_text, without = content(True), content(False)
    assert any(phrase in with_text for phrase in phrases)
    assert not [phrase for phrase in (note, *phrases) if phrase in without]


def test_without_the_text_a_glossary_has_only_the_users_wordings(screenplay, tmp_path):
    screenplay.add_alias("Fitch", "the nipper")
    tags = []
    for text in (True, False):
        screenplay.export(tmp_path / "glossary.xml", text=text)
        tags.append(
            {wording.tag for wording in etree.parse(tmp_path / "glossary.xml").xpath("*/*")}
        )
    assert tags == [{"label", "found"}, {"label"}]


def test_without_the_text_the_coreferenced_text_is_refused(story, tmp_path):
    with pytest.raises(NarrvizError, match="without the text"):
        story.export(tmp_path / "out.txt", text=False)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("ending", [".xml", ".graphml", ".gexf"])
def test_a_control_character_in_a_name_does_not_spoil_the_xml(screenplay, tmp_path, ending):
    screenplay.rename_entity("Fitch", "Bell\x07man")
    screenplay.export(tmp_path / f"out{ending}")
    assert b"Bell man" in etree.tostring(etree.parse(tmp_path / f"out{ending}"))


def test_the_json_is_the_analysis(story, tmp_path):
    story.export(tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_bytes()) == story.analysis.to_dict()


def test_the_coreferenced_text_calls_tracked_entities_by_name(write, tmp_path):
    project = narrviz.open(write("Orla swam. She dived. She rose."))
    project.track("Orla")
    project.export(tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == "Orla swam. Orla dived. Orla rose."


def test_the_coreferenced_text_replaces_the_outer_mention_and_no_cue_or_untracked_one(
    write, tmp_path
):
    text = "INT. MILL - DAY\n\n{} waits for Bram.\n\nORLA\nNow.\n\nBRAM\nNo.\n"
    project = narrviz.open(write(text.format("Orla's sister"), "mill.fountain"))
    start = text.index("{")
    project.set_mention(start, start + len("Orla"), "Orla")
    project.set_mention(start, start + len("Orla's sister"), "Wenna")
    project.rename_entity("Bram", "Abe")
    project.track("Orla", "Wenna")
    project.track("Abe", "Mill", tracked=False)
    project.export(tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == text.format("Wenna")


@pytest.mark.parametrize(
    ("name", "view", "message"),
    [
        ("x.doc", None, "must end in"),
        ("x.gexf", "timeline", "flow, network"),
        ("x.svg", "pie", "curves"),
    ],
)
def test_an_unknown_format_or_view_is_refused_and_writes_nothing(
    story, tmp_path, name, view, message
):
    with pytest.raises(NarrvizError, match=message):
        story.export(tmp_path / name, view)
    assert not list(tmp_path.iterdir())


def test_a_comparison_is_written_as_a_report_and_a_table(hostile, write, tmp_path):
    text, gone = hostile.state.document.text, hostile.analysis.scenes[0]
    comparison = hostile.compare(
        narrviz.open(write(text[: gone.start] + text[gone.end :], "2.fountain"))
    )
    export_comparison(comparison, tmp_path / "changes.html")
    export_comparison(comparison, tmp_path / "changes.csv")
    page = html.fromstring((tmp_path / "changes.html").read_text(encoding="utf-8"))
    assert [cell.text for cell in page.iter("td")][:2] == ["Cut", gone.title]
    remarks = [remark.text_content() for remark in page.find_class("line")]
    assert remarks == [str(remark) for remark in (*comparison.lines, *comparison.characters)]
    assert "Salt & Ash" in [name.text for name in page.iter("b")]
    assert any("<Echo>" in remark for remark in remarks)
    assert pd.read_csv(tmp_path / "changes.csv").change.value_counts().to_dict() == {
        "kept": 32,
        "cut": 1,
    }


@pytest.mark.parametrize("draft", ["old.html", "new.html"])
def test_a_comparison_is_never_written_over_either_draft(write, tmp_path, draft):
    text = "<p>Orla swam.</p>"
    old, new = (narrviz.open(write(text, name)) for name in ("old.html", "new.html"))
    with pytest.raises(NarrvizError, match="the story itself"):
        export_comparison(old.compare(new), tmp_path / draft)
    assert (tmp_path / draft).read_text() == text


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_browser_shows_the_report_with_its_figures(hostile, tmp_path):
    hostile.export(tmp_path / "report.html")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    quiet += ["--disable-quic", "--no-first-run", "--host-resolver-rules=MAP * ~NOTFOUND"]
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    output = [
        f"--user-data-dir={tmp_path / 'profile'}",
        f"--print-to-pdf={tmp_path / 'report.pdf'}",
    ]
    command = ["chromium", "--headless", "--disable-gpu", *quiet, *as_root, *output]
    subprocess.run([*command, (tmp_path / "report.html").as_uri()], check=True, timeout=120)
    pages = pypdfium2.PdfDocument(tmp_path / "report.pdf")
    shown = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert all(name in shown for name in HOSTILE.values())
    assert "Main plot" in shown  # from the timeline's legend


def test_the_report_names_the_line_that_drops_out_for_longest(screenplay, tmp_path):
    screenplay.export(tmp_path / "report.html")
    screenplay.export(tmp_path / "lines.csv", "lines")
    lines = pd.read_csv(tmp_path / "lines.csv")
    away = lines.loc[lines.longest_absence_words.idxmax()]
    page = html.fromstring((tmp_path / "report.html").read_text(encoding="utf-8"))
    first, last = int(away.absent_from_page), int(away.absent_to_page)
    pages = f"{last - first} pages ({first} to {last})"
    assert f"for longest is {away['name']}, for {pages}." in page.text_content()


def test_a_summary_has_no_italics_marks_and_no_broken_word(write):
    project = narrviz.open(write("The twenty-\nyear-old miller _never_ left the mill by day.\n"))
    assert project.table("scenes")["summary"] == [
        "The twenty-year-old miller never left the mill by day."
    ]
