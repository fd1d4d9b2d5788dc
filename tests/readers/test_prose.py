import textwrap

import pytest

from narrviz.model.document import Kind, Role
from narrviz.readers import read_text
from tests.readers.samples import story, texts

PARAGRAPHS = [
    "Orla went down to the weir before it was light, and stood a long while watching the water "
    "heap itself against the boards. Nothing moved.",
    "“Is it you, Bram?”",
    "Nobody answered her. She took the boat hook from its nail and began, very slowly, to feel "
    "along the bottom of the race for whatever had stopped the wheel.",
    "It was a coat.",
]
FIRST, _, SECOND, _ = PARAGRAPHS
HEADER = (
    "The Project Gutenberg eBook of The Mill\n\n*** START OF THE PROJECT GUTENBERG EBOOK MILL ***"
)
FOOTER = "*** END OF THE PROJECT GUTENBERG EBOOK MILL ***\n\nThe Foundation lies in Utah."


def chapters(document):
    return [(division.level, division.title) for division in document.divisions]


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(textwrap.fill(p, 60) for p in PARAGRAPHS),
        "\n\n".join(PARAGRAPHS),
        "\n".join(PARAGRAPHS),
        "\n".join(f"\t{p}" for p in PARAGRAPHS),
        "\n".join(textwrap.fill(p, 60, initial_indent="    ") for p in PARAGRAPHS),
        "\n".join(textwrap.fill(p, 60) for p in PARAGRAPHS),
        "\n\n".join(textwrap.indent(textwrap.fill(p, 60), "    ") for p in PARAGRAPHS),
    ],
    ids=["wrapped", "spaced", "one a line", "tabbed", "indented", "bare", "with a margin"],
)
def test_paragraphs_are_the_same_however_they_are_laid_out(text):
    document = read_text(text)
    assert document.kind is Kind.PROSE
    assert texts(document, Role.ACTION) == PARAGRAPHS


@pytest.mark.parametrize(
    "contents",
    [
        "",
        "CONTENTS\n\nChapter 1\nChapter 2",
        "Contents\n\nChapter 1\n\nChapter 2",
        "Table of Contents\nChapter 1. The Weir ....... 1\nChapter 2. The Coat ....... 9",
        "CONTENTS\n\n I. The Weir\nII. The Coat",
        "Chapter 1\nChapter 2",
    ],
)
@pytest.mark.parametrize(("first", "second"), [(FIRST, SECOND), ("Orla swam.", "Bram sat.")])
def test_licence_title_page_and_contents_are_left_out(contents, first, second):
    parts = [HEADER, "THE MILL", "by Ada Quill", contents, "Chapter 1", first, "Chapter 2", second]
    document = read_text("\n\n".join([*parts, "THE END", FOOTER]))
    assert chapters(document) == [(1, "Chapter 1"), (1, "Chapter 2")]
    assert story(document) == f"Chapter 1 {first} Chapter 2 {second}"
    assert "Utah" in texts(document, Role.OMITTED)[-1]


@pytest.mark.parametrize("mark", ["* * *", "#", "⁂", "-----", "———", "***", "~", "\t*\xa0*\xa0*"])
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_scene_breaks(mark, gap):
    document = read_text(gap.join([FIRST, mark, SECOND]))
    assert [block.role for block in document.blocks] == [Role.ACTION, Role.BREAK, Role.ACTION]


@pytest.mark.parametrize(
    "titles",
    [
        ("I.", "II."),
        ("1", "2"),
        ("Chapter One", "Chapter Twenty-Two"),
        ("CHAPTER I.\nThe Weir", "CHAPTER II.\nThe Coat"),
        ("CHAPTER THE FIRST", "CHAPTER THE LAST"),
        ("I. The Weir", "II. The Coat"),
        ("Chapter 1: The weir", "Chapter 2: The coat"),
        ("Prologue", "Epilogue"),
        ("Kapitel 1", "Zweites Kapitel"),
    ],
)
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_chapter_titles(titles, gap):
    text = f"{titles[0]}{gap}{FIRST}\n\n{titles[1]}{gap}{SECOND}"
    document = read_text(text)
    assert chapters(document) == [(1, " ".join(title.split())) for title in titles]
    assert texts(document, Role.ACTION) == [FIRST, SECOND]


def test_titles_in_capitals_with_room_above_them():
    text = f"THE WEIR\n\n{FIRST}\n\nKEEP OUT\n\n{FIRST}\n\n\nTHE COAT\n\n{SECOND}"
    assert chapters(read_text(text)) == [(1, "THE WEIR"), (1, "THE COAT")]


def test_parts_hold_chapters():
    text = "\n\n".join(["PART ONE", "Chapter 1", FIRST, "PART TWO", "Chapter 1", SECOND])
    assert [level for level, _ in chapters(read_text(text))] == [1, 2, 1, 2]


def test_the_contents_list_names_chapters_that_have_no_numbers():
    text = "\n\n".join(["Contents", "The Weir\nA Coat", "The Weir", FIRST, "A Coat", SECOND])
    assert chapters(read_text(text)) == [(1, "The Weir"), (1, "A Coat")]


@pytest.mark.parametrize(
    "text",
    [
        "Orla",
        "Orla Tarn.\n\nShe rows.\n\nBram.\n\nHe sits.\n\nRain.",
        "The gate creaked.\n\nOrla. Bram. Neither came.",
        "Mr. Bram Tarn bowed. Mrs. Tarn laughed. Bram sat. Mrs. Tarn stood. Tarn sighed.",
        'The gate creaked. "Run."\n\nThe bell rang. "Run."',
        "—Come up, said Orla.\n\n—No.",
        "Yes. She knew.\n\nNo. He did not.\n\nWell. That was that.",
        "By Monday he had left.\n\nPart one of the plan had failed.\n\nI did not mind.",
        "Book me a room, she said.\n\nChapter and verse were not enough.",
        "Exterior walls were damp.\n\nShe felt a draft.",
        f"THE MILL\n{FIRST}\n\n{SECOND}",
        f"{FIRST}\n\nNote: the door sticks.\n\nWarning: it bites.\n\n{SECOND * 4}",
    ],
)
def test_prose_is_not_mistaken_for_anything_else(text):
    document = read_text(text)
    assert document.kind is Kind.PROSE
    assert {block.role for block in document.blocks} == {Role.ACTION}
    assert story(document) == " ".join(text.split())


def test_notes_and_pictures_are_left_out():
    text = "\n\n".join([FIRST, "[Illustration: THE WEIR]", "[1] A kind of dam.", SECOND])
    assert story(read_text(text)) == f"{FIRST} {SECOND}"


def test_one_paragraph_of_any_length():
    text = "Orla swam. " * 110_000
    assert [block[:2] for block in read_text(text).blocks] == [(0, len(text) - 1)]


def test_markdown(read):
    text = (
        f"---\ntitle: The Mill\n---\n\n# The Weir\n\n{FIRST}\n\n#\n\nShe ran.\n---\n\n"
        f"<!-- too slow? -->\n\nThe Coat\n========\n\n{SECOND}\n\n[^1]: A dam.\n"
    )
    document = read(text, ".md")
    assert document.text == text
    assert chapters(document) == [(1, "The Weir"), (1, "The Coat")]
    assert texts(document, Role.BREAK) == ["#"]
    assert texts(document, Role.ACTION) == [FIRST, "She ran.", SECOND]
