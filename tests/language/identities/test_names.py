import pytest

from narrviz.language.identities.names import Name, could_be_one, parse_name


def parse(text):
    written = tuple(text.split())
    return parse_name(written, tuple(word.lower().rstrip(".") for word in written))


@pytest.mark.parametrize(
    ("text", "title", "parts", "shown"),
    [
        ("poor Miss Orla Tarn", "miss", "orla tarn", "Miss Orla Tarn"),
        ("Doctor van Marsh", "dr", "marsh", "Doctor van Marsh"),
        ("Dear Bram", "", "bram", "Bram"),
        ("the Count", "count", "", "Count"),
        ("Pat Tarn Jr.", "", "pat tarn_jr", "Pat Tarn Jr."),
        ("Orla's Bram", "", "bram", "Bram"),
    ],
)
def test_a_name_is_taken_apart(text, title, parts, shown):
    expected = tuple(part.replace("_", " ") for part in parts.split())
    assert parse(text) == (Name(title, expected), shown)


@pytest.mark.parametrize(
    ("a", "b", "one"),
    [
        ("Eliza Tarn", "Elizabeth Tarn", True),
        ("B. Tarn", "Bram Tarn", True),
        ("Ivan Petrovitch", "Ivan Orlov", True),
        ("Ivan Petrovitch", "Ivan Petrovitch Orlov", True),
        ("Ivan Petrovitch", "Ivan Pavlovitch", False),
        ("Bram Tarn", "Orla Tarn", False),
        ("Bram Tarn", "Bram Marsh", False),
        ("Tom Tarn", "Sir Thomas Tarn", False),
        ("Pat Tarn Jr.", "Pat Tarn Sr.", False),
    ],
)
def test_which_names_could_be_one_persons(a, b, one):
    a, b = parse(a)[0], parse(b)[0]
    assert could_be_one(a, b) == could_be_one(b, a) == one
