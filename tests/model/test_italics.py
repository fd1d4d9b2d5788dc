from narrviz.readers import read_text


def test_a_chapters_title_is_shown_without_its_marks():
    text = "CHAPTER I. The _Heron_\n\nOrla sailed at dawn.\n\nCHAPTER II. Home\n\nShe came back.\n"
    titles = [division.title for division in read_text(text, "").divisions]
    assert titles == ["CHAPTER I. The Heron", "CHAPTER II. Home"]
