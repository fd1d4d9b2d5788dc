import pytest

from narrviz.readers import read_file

SCRIPT = "\n\nINT. MILL - DAY\n\nOrla waits.\n\nORLA\nLate again.\n\nBRAM\nThe tide.\n"
STORY = "\n\nChapter 1\n\nOrla waited by the mill.\n\nChapter 2\n\nBram came at last.\n"


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("v3.fountain", "Title: **Low Water**\nAuthor: Orla" + SCRIPT, "Low Water"),
        ("v3.fountain", "Title:\n    _Low Water_\nAuthor: Orla" + SCRIPT, "Low Water"),
        ("v3.fountain", "Title:\nAuthor: Orla" + SCRIPT, "v3"),
        ("v3.txt", "Low Water\n\nby Orla Tarn" + STORY, "Low Water"),
        ("low-water.txt", "Second draft\n\nLOW WATER" + STORY, "LOW WATER"),
        ("v3.txt", "Second draft" + STORY, "v3"),
    ],
)
def test_a_work_goes_by_its_own_title_where_that_is_plain(write, name, text, title):
    assert read_file(write(text, name)).title == title
