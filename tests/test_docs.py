import re
from pathlib import Path

import pytest

import narrviz
from narrviz import edits

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if examples(p, "python")], ids=lambda p: p.name)
def test_the_python_examples_run(qapp, page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(examples(page, "python")), {})
    assert capsys.readouterr().out


def test_the_glossary_example_can_be_imported(write):
    (example,) = examples(ROOT / "docs" / "files.md", "xml")
    project = narrviz.open(write("Miss Tarn swam."))
    project.import_glossary(write(example, "glossary.xml"))
    assert project.table("mentions")["name"] == ["Orla"]


def test_every_edit_is_a_documented_method():
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    for name in set(edits.__all__) - {"Edit"}:
        assert getattr(narrviz.Project, name).__doc__ and f"`{name}`" in reference, name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
