import pytest

from narrviz.model.document import Kind, Role
from narrviz.model.pages import page_at
from narrviz.script import stage
from tests.readers.samples import pdf, pdf_text, pdf_typed, speeches, story, texts

FIRST = """\
                                                            41.

12A  INT. MILL - DAY                                        12A

     The wheel stops. Orla looks up from the sacks.

                         ORLA
               That is not the wind.                            *
                         (MORE)
"""
SECOND = """\
                                                            42.
12A  CONTINUED:                                             12A

                         ORLA (CONT'D)
               Something is caught in it.

               ORLA                          BRAM
     Get the hook, and be              (from below)
     quick.                        It is only a branch.

     She runs for the ladder, and Bram holds it for her.
"""


def test_a_speech_cut_by_a_page_is_one_and_dual_dialogue_is_two(read):
    document = read(pdf(pdf_typed(FIRST), pdf_typed(SECOND)), ".pdf")
    assert speeches(document) == [
        ("Orla", "That is not the wind. Something is caught in it."),
        ("Orla", "Get the hook, and be quick."),
        ("Bram", "It is only a branch."),
    ]
    [heading] = stage(document).headings
    assert (heading.number, heading.place, heading.time) == ("12A", "Mill", "Day")
    assert [page_at(document, document.text.index(w)) for w in ("wind", "caught")] == ["41", "42"]
    assert "*" not in story(document)


@pytest.mark.parametrize("by_letter", [False, True])
def test_bold_drawn_twice_and_a_watermark_leave_no_trace(read, by_letter):
    heading = "INT. MILL - DAY"
    runs = list(enumerate(heading)) if by_letter else [(0, heading)]
    bold = "".join(pdf_text(72 + 7.2 * i + dx, 72, run) for i, run in runs for dx in (0, 0.4))
    watermark = pdf_text(90, 300, "DRAFT", size=90, matrix=".7 .7 -.7 .7")
    page = watermark + bold + pdf_text(72, 96, "The wheel stops.")
    assert story(read(pdf(page), ".pdf")) == "INT. MILL - DAY The wheel stops."


def test_a_page_turned_on_its_side(read):
    lines = ["INT. MILL - DAY", "The wheel stops."]
    page = "".join(pdf_text(72 + 24 * i, 700, t, matrix="0 1 -1 0") for i, t in enumerate(lines))
    assert story(read(pdf(page), ".pdf")) == " ".join(lines)


def book_page(number, lines):
    rows = [pdf_text(250, 40, "THE MILL", 9, "Times-Roman"), pdf_text(300, 750, str(number), 9)]
    for index, line in enumerate(lines):
        size = 18 if line.istitle() else 11
        left = 90 if line.startswith(" ") else 72
        rows.append(
            pdf_text(left, 90 + 14 * index - (size - 11) * 2, line.strip(), size, "Times-Roman")
        )
    return "".join(rows)


def test_prose_is_joined_across_lines_and_pages_without_its_running_heads(read):
    full = "and the water went on heaping itself against the boards of the old"
    pages = [
        book_page(7, ["The Weir", f"Orla stood there, {full}", f"weir, {full} mill-race, slow-"]),
        book_page(8, [f"ly, {full} mill-", "race.", f" Nobody came, {full}", "weir."]),
        book_page(9, ["The Coat", f"Bram saw it first, {full}", "weir.", " He ran."]),
    ]
    document = read(pdf(*pages), ".pdf")
    assert document.kind is Kind.PROSE
    assert [division.title for division in document.divisions] == ["The Weir", "The Coat"]
    assert texts(document, Role.ACTION) == [
        f"Orla stood there, {full} weir, {full} mill-race, slowly, {full} mill-race.",
        f"Nobody came, {full} weir.",
        f"Bram saw it first, {full} weir.",
        "He ran.",
    ]
    assert [(page.number, document.text[page.start :][:3]) for page in document.pages] == [
        ("7", "The"),
        ("8", "ly,"),
        ("9", "The"),
    ]


def test_a_scenes_number_is_written_once(read):
    assert texts(read(pdf(pdf_typed(FIRST)), ".pdf"), Role.HEADING) == ["12A INT. MILL - DAY"]


def test_a_double_spaced_manuscript_loses_its_running_head(read):
    lines = [f"and the {thing} went on heaping itself against the boards of" for thing in "wxyz"]
    heads = [f"{'Quill / THE MILL / ':>56}{number}" for number in range(1, 5)]
    pages = (pdf_typed(head + f"\n\n{line}" * 6) for head, line in zip(heads, lines, strict=True))
    document = read(pdf(*pages), ".pdf")
    assert story(document) == " ".join(line for line in lines for _ in range(6))
    assert [page.number for page in document.pages] == ["1", "2", "3", "4"]


def test_centred_titles_and_blank_lines_divide_prose(read):
    first, second = "Orla went down to the weir before it was light, and she", "stood there."
    paragraphs = f"    {first}\n{second}\n" * 4
    titles = ["The Weir", "The Coat", "Home"]
    pages = (pdf_typed(f"{title:^59}\n\n{paragraphs}\n{paragraphs}") for title in titles)
    document = read(pdf(*pages), ".pdf")
    assert [division.title for division in document.divisions] == titles
    assert len(texts(document, Role.BREAK)) == 3
    assert texts(document, Role.ACTION) == [f"{first} {second}"] * 24


@pytest.mark.parametrize(("initial", "rest", "whole"), [("W", "e", "We"), ("I", "was", "I was")])
def test_a_drop_capital_opens_its_paragraph(read, initial, rest, whole):
    lines = [f"{rest} there when the", "wheel was stopped by", "the coat in the race."]
    rows = (pdf_text(96, 90 + 12 * index, line) for index, line in enumerate(lines))
    document = read(pdf(pdf_text(72, 114, initial, size=40) + "".join(rows)), ".pdf")
    assert story(document) == " ".join([f"{whole} there when the", *lines[1:]])


def test_a_hyphen_between_two_words_stays(read):
    page = "The folk of the country were true country-\nfolk, and went about their work slow-\nly."
    assert story(read(pdf(pdf_typed(page)), ".pdf")).endswith(
        "country-folk, and went about their work slowly."
    )


def test_two_columns_are_read_one_after_the_other(read):
    lines = [f"and then came the wave numbered {number}" for number in range(12)]
    rows = (
        pdf_text(72 + 200 * (i // 6), 90 + 14 * (i % 6), t, 11, "Times-Roman")
        for i, t in enumerate(lines)
    )
    assert texts(read(pdf("".join(rows)), ".pdf"), Role.ACTION) == [" ".join(lines)]


def test_space_around_a_short_inset_note_parts_nothing(read):
    told = "    Orla went down to the weir before it was light, and she\nstood there.\n" * 6
    document = read(pdf(pdf_typed(f"{told}\n        Come at once.\n\n{told}")), ".pdf")
    assert not texts(document, Role.BREAK)
