import pytest

from narrviz import NarrvizError
from narrviz.model.document import Block, Document, Kind, Page, Role, Span
from narrviz.model.pages import page_at, page_range
from narrviz.model.parameters import Parameters

TEXT = "Licence here\nPART 1\nI\n🌊 one  two\nII\nthree"
DOCUMENT = Document(
    "",
    Kind.PROSE,
    TEXT,
    (
        Block(0, 12, Role.OMITTED),
        Block(13, 19, Role.DIVISION, 1),
        Block(20, 21, Role.DIVISION, 2),
        Block(22, 32, Role.ACTION),
        Block(33, 35, Role.DIVISION, 2),
        Block(36, 41, Role.ACTION),
    ),
    (Page(0, "iv"), Page(33, "12A")),
)


def test_positions_count_only_the_words_of_the_story():
    assert DOCUMENT.words.tolist() == [13, 18, 20, 22, 24, 29, 33, 36]
    assert DOCUMENT.position(TEXT.index("two")) == 5
    assert [DOCUMENT.offset(p) for p in (-3, 5.7, 99)] == [13, 29, 36]


def test_a_division_lasts_until_the_next_of_its_level_or_above():
    assert [d[:3] for d in DOCUMENT.divisions] == [
        (13, 41, "PART 1"),
        (20, 33, "I"),
        (33, 41, "II"),
    ]


def test_printed_page_numbers_are_kept():
    assert page_at(DOCUMENT, 36) == "12A"
    assert page_range(DOCUMENT, Span(22, 33)) == "page iv"
    assert page_range(DOCUMENT, Span(22, 41)) == "pages iv to 12A"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"scenes": -1}, "from 0 to"),
        ({"scenes": 2.5}, "whole number"),
        ({"scenes": True}, "whole number"),
        ({"scene_method": "magic"}, "one of"),
        ({"colour": 1}, "no parameter"),
    ],
)
def test_a_wrong_parameter_is_refused_in_words(values, message):
    with pytest.raises(NarrvizError, match=message):
        Parameters().changed(**values)
