"""Scripts whose cues and dialogue are centred, so that no indent marks either."""

import textwrap

import pytest

from narrviz.model.document import Kind, Role
from tests.readers.samples import docx, pdf, pdf_text, speeches, texts

FULL = "I heard it stop in the night, and I lay there and listened a"  # as wide as the page
SAID = [
    ("Orla", "Who is there?"),
    ("Bram", "No."),
    ("Orla", f"{FULL} long while before I came down."),
    ("Night Watchman", "Open up."),
    ("Bram", "It is only a branch that has caught in the wheel, I tell you, and nothing more."),
    ("Orla", "Go."),
]
ACTION = "Rain comes through the roof and runs down over the sacks and the floor."
OPENINGS = {Kind.SCREENPLAY: "INT. MILL - DAY", Kind.PLAY: "ACT ONE"}


def elements(kind):
    """Each paragraph, whether it is centred, and whether it opens an element."""
    yield OPENINGS[kind], False, True
    for _ in range(2):
        for who, words in SAID:
            yield from [(who.upper(), True, True), (words, True, False)]
        yield ACTION, False, True


def as_pdf(kind, spaced, rows_a_page):
    rows = []
    for words, centred, opens in elements(kind):
        rows += [(0, "")] * (spaced and opens)
        rows += [(3.6 * (60 - len(line)) * centred, line) for line in textwrap.wrap(words, 60)]
    pages = (rows[start : start + rows_a_page] for start in range(0, len(rows), rows_a_page))
    return pdf(
        *(
            "".join(pdf_text(90 + x, 72 + 12 * i, line) for i, (x, line) in enumerate(page) if line)
            for page in pages
        )
    )


def check(document, kind):
    assert document.kind is kind
    assert speeches(document) == SAID * 2
    assert texts(document, Role.ACTION) == [ACTION] * 2


@pytest.mark.parametrize("kind", OPENINGS)
@pytest.mark.parametrize("spaced", [True, False])
@pytest.mark.parametrize("rows_a_page", [55, 27, 26, 25])
def test_in_a_pdf_wherever_its_page_turns(read, kind, spaced, rows_a_page):
    check(read(as_pdf(kind, spaced, rows_a_page), ".pdf"), kind)


@pytest.mark.parametrize("kind", OPENINGS)
def test_in_word_with_the_action_taken_out_of_a_centred_style(read, kind):
    style = '<w:style w:styleId="C"><w:pPr><w:jc w:val="center"/></w:pPr></w:style>'
    settings = {True: '<w:ind w:left="0"/>', False: '<w:jc w:val="left"/>'}
    paragraphs = (
        f'<w:p><w:pPr><w:pStyle w:val="C"/>{settings[centred]}</w:pPr>'
        f"<w:r><w:t>{words}</w:t></w:r></w:p>"
        for words, centred, _ in elements(kind)
    )
    check(read(docx(*paragraphs, styles=style), ".docx"), kind)


@pytest.mark.parametrize("kind", OPENINGS)
def test_in_html_by_a_class(read, kind):
    page = "".join(f'<p class="c{centred:d}">{words}</p>' for words, centred, _ in elements(kind))
    check(read(f"<style>.c1 {{ text-align: center }}</style>{page}", ".html"), kind)
