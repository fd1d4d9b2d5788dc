"""Works as their authors type them in a word processor."""

import pytest

from narrviz.model.document import Kind, Role
from narrviz.readers import read_text
from tests.readers.samples import docx, docx_paragraph, epub, roles, speeches, story, texts

TOLD = "Orla went down to the weir before it was light, and stood a long while watching the water."
SAID = "“Is it you?”"
TITLES = ["The Weir", "A coat in the race", "Home"]
EMPTY = "<w:p/>"
BODY = "".join(map(docx_paragraph, [TOLD, SAID] * 3))
ADDRESS = ["Ada Quill", "14 Weir Lane", "ada@example.com", "about 80,000 words"]


def styled(text, paragraph="", run=""):
    return f"<w:p><w:pPr>{paragraph}</w:pPr><w:r><w:rPr>{run}</w:rPr><w:t>{text}</w:t></w:r></w:p>"


def centred(text):
    return styled(text, '<w:jc w:val="center"/>')


def chapters(document):
    return [division.title for division in document.divisions]


@pytest.mark.parametrize(
    "title",
    [
        centred("{}"),
        styled("{}", run="<w:b/>"),
        styled("{}", run='<w:sz w:val="36"/>'),
        styled("{}", "<w:pageBreakBefore/>"),
        docx_paragraph("{}", "MyChapter"),
        docx_paragraph("{}", "Title"),
        '<w:p><w:r><w:br w:type="page"/></w:r></w:p>' + docx_paragraph("{}"),
    ],
    ids=[
        "centred",
        "bold",
        "large",
        "on a new page",
        "own style",
        "title style",
        "after a page break",
    ],
)
def test_chapter_titles_need_no_heading_style(read, title):
    document = read(docx(*(title.format(words) + BODY for words in TITLES)), ".docx")
    assert chapters(document) == TITLES
    assert texts(document, Role.ACTION) == [TOLD, SAID] * 9


def test_a_class_sets_titles_apart_in_html(read):
    body = f"<p>{TOLD}</p><p>{SAID}</p>" * 2
    page = "".join(f'<p class="ct">{title}</p>{body}' for title in TITLES)
    assert chapters(read(page, ".html")) == TITLES


def test_signatures_are_no_titles(read):
    letters = (BODY * 2 + centred(name) for name in ("Your loving Bram", "Ada", "A Friend"))
    assert not chapters(read(docx(*letters, BODY), ".docx"))


def test_chapters_that_word_numbers_by_itself(read):
    heading = styled("", '<w:outlineLvl w:val="0"/><w:numPr><w:numId w:val="1"/></w:numPr>')
    assert chapters(read(docx(heading, BODY, heading, BODY), ".docx")) == ["1", "2"]


@pytest.mark.parametrize("style", ["Heading1", "Heading2"])
def test_a_number_and_a_title_in_two_headings_are_one_chapter(read, style):
    styles = "".join(
        f'<w:style w:styleId="Heading{n}"><w:name w:val="heading {n}"/></w:style>' for n in (1, 2)
    )
    parts = (
        docx_paragraph(f"Chapter {number}", "Heading1") + docx_paragraph(title, style) + BODY
        for number, title in enumerate(TITLES[:2], 1)
    )
    document = read(docx(*parts, styles=styles), ".docx")
    assert chapters(document) == ["Chapter 1 The Weir", "Chapter 2 A coat in the race"]


@pytest.mark.parametrize(
    ("front", "title"),
    [
        ([*map(docx_paragraph, ADDRESS), centred("LOW WATER"), centred("by Ada")], "LOW WATER"),
        ([*map(docx_paragraph, ADDRESS), centred("Low Water"), centred("A Novel")], "work"),
        ([docx_paragraph("Low Water", "Title"), centred("For my mother, who rows.")], "Low Water"),
        ([*map(docx_paragraph, ["© Ada Quill", "This is a work of fiction.", "ISBN 0"])], "work"),
    ],
)
@pytest.mark.parametrize("titles", [TITLES, ["Chapter 1", "Chapter 2"]])
@pytest.mark.parametrize("end", ["END", "# # #"])
def test_the_story_runs_from_the_first_chapter_to_the_end_mark(read, front, title, titles, end):
    parts = (styled(words, "<w:pageBreakBefore/>") + BODY for words in titles)
    document = read(docx(*front, *parts, centred(end)), ".docx")
    assert story(document) == " ".join(
        f"{words} {f'{TOLD} {SAID} ' * 3}".strip() for words in titles
    )
    assert document.title == title


@pytest.mark.parametrize("usual", ["", EMPTY], ids=["close", "spaced"])
def test_more_space_than_usual_parts_scenes(read, usual):
    scene = "".join(docx_paragraph(words) + usual for words in [TOLD, SAID] * 2)
    document = read(docx(scene, EMPTY, scene), ".docx")
    assert [block.role for block in document.blocks].index(Role.BREAK) == 4
    assert len(document.blocks) == 9


def test_space_in_mid_sentence_parts_nothing(read):
    document = read(docx(BODY, docx_paragraph(TOLD[:-1]), EMPTY, BODY), ".docx")
    assert not texts(document, Role.BREAK)


def test_an_epub_saved_by_a_word_processor(read):
    scene = f"<p>{TOLD}</p>" * 3
    contents = '<navPoint><a><text>Section 1</text></a><content src="part%201.xhtml"/></navPoint>'
    book = epub([f"{scene}<p>&nbsp;</p>{scene}"], {"book/toc.ncx": f"<ncx>{contents}</ncx>"})
    told = [("action", TOLD)] * 3
    assert roles(read(book, ".epub")) == [*told, ("break", "* * *"), *told]


SPEECHES = [("Orla", "Who is there?"), ("Bram", "Only me.")] * 3


def test_a_styled_screenplay_loses_its_title_page(read):
    front = map(centred, ["LOW WATER", "written by", "Ada Quill"])
    said = (docx_paragraph(w, "Character") + docx_paragraph(s, "Dialogue") for w, s in SPEECHES)
    document = read(docx(*front, docx_paragraph("INT. MILL - DAY"), *said), ".docx")
    assert (document.title, texts(document, Role.ACTION)) == ("LOW WATER", [])


def test_a_screenplay_with_its_speeches_centred(read):
    said = [*SPEECHES, ("Guard", "Open up.")]
    lines = (EMPTY + centred(who.upper()) + centred(words) for who, words in said)
    opening = map(docx_paragraph, ["INT. MILL - DAY", "", TOLD])
    assert speeches(read(docx(*opening, *lines), ".docx")) == said


def test_a_parenthetical_in_a_paragraph_of_its_own_does_not_end_a_speech(read):
    lines = [line for who, words in SPEECHES for line in (who.upper(), words)]
    lines = ["INT. MILL - DAY", *lines, "(lower)", "Come down.", "She stays."]
    document = read(docx(*map(docx_paragraph, lines)), ".docx")
    assert speeches(document)[-1] == ("Bram", "Only me. Come down.")
    assert texts(document, Role.ACTION) == ["She stays."]


def test_dialogue_typed_after_tabs_wraps_to_the_margin():
    said = "\n\t\t\tORLA\n\tI saw it go under, and I\nthought it was you.\nBram, I did.\n"
    document = read_text(f"INT. MILL - DAY\n\nThe wheel stops.\n{said * 3}\nShe sits.")
    assert texts(document, Role.ACTION) == ["The wheel stops.", "She sits."]


def test_a_play_with_a_tab_after_each_name():
    said = "".join(f"\n{who.upper()}\t{words}\n" for who, words in SPEECHES)
    document = read_text(f"ACT ONE\n{said}")
    assert (document.kind, speeches(document)) == (Kind.PLAY, SPEECHES)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_encodings(read, encoding):
    assert read(f"{SAID} Zoë asked.\r\n".encode(encoding)).text == f"{SAID} Zoë asked.\n"
