import pytest

from narrviz.model.corrections import SpeechFix


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("‘The twins’ boat won’t float,’ said Orla.", ["‘The twins’ boat won’t float,’"]),
        ("'Give 'em the boys' oars,' said Orla.", ["'Give 'em the boys' oars,'"]),
        ("—Come up, said Orla.", ["—Come up,"]),
        ("—Come up, said Orla. The tide is in.", ["—Come up,", "The tide is in."]),
        ("—Come up —said Orla—. It is late.", ["—Come up", "It is late."]),
        ("« Come up, » said Orla.", ["« Come up, »"]),
        ("„Come up,“ said Orla.", ["„Come up,“"]),
        ('"Yes," said Orla, "but" and stopped.', ['"Yes,"', '"but"']),
        ('"Come up", said Orla.', ['"Come up"']),
        ("“He said ‘never,’ and left,” said Orla.", ["“He said ‘never,’ and left,”"]),
        ('Orla said, "The plank is long enough."', ['"The plank is long enough."']),
        ('The plank was 12" wide. "Good," said Orla.', ['"Good,"']),
    ],
)
def test_speech_is_found_in_any_marks(prose, text, spoken):
    work = prose(text)
    assert work.spoken == spoken
    assert set(work.speakers) == {"Orla"}
    assert set(work.turns) == {0}


@pytest.mark.parametrize(
    "text",
    [
        'The crew called him "Minnow."',
        'Their "captain" had never sailed.',
        '"Minnow" was what they called him.',
        "It was the twins’ boat, and ’twas Bram’s oar.",
        "Orla read ‘The Tide Tables’ twice.",
        'Orla typed "" and stopped.',
    ],
)
def test_names_scare_quotes_and_apostrophes_are_no_speech(prose, text):
    assert prose(text).spoken == []


def test_a_nickname_beside_speech_is_none(prose):
    work = prose(
        '"Is it you, Bram?" Orla asked.\n\n"Yes," said Bram. The crew called him "Minnow".'
    )
    assert work.spoken == ['"Is it you, Bram?"', '"Yes,"']
    assert work.speakers == ["Orla", "Bram"]
    assert work.addressees == ["Bram", "Orla"]


def test_speech_over_paragraphs_is_one_turn(prose):
    work = prose("Bram said, “We sail at six.\n\n“Bring bread.”")
    assert work.speakers == ["Bram", "Bram"]
    assert work.turns == [0, 0]
    assert [speech.words for speech in work.annotation.speeches] == [4, 2]


def test_two_speakers_in_one_paragraph_have_a_turn_each(prose):
    work = prose('"Row," said Orla, and Bram said, "I am rowing."')
    assert work.speakers == ["Orla", "Bram"]
    assert work.turns == [0, 1]


def test_speech_can_be_marked_unmarked_and_trimmed(prose):
    work = prose('Row harder, said Orla.\n\n"No rowing today, the sign ran," said Bram.')
    marked = SpeechFix(work.span("Row harder,"), True)
    assert work.edited(fixes=[marked]).speakers == ["Orla", "Bram"]
    assert work.edited(fixes=[marked, SpeechFix(marked.span, False)]).speakers == ["Bram"]
    trimmed = work.edited(fixes=[SpeechFix(work.span(' the sign ran,"'), False)])
    assert trimmed.spoken == ['"No rowing today,']
    assert (
        work.edited(fixes=[SpeechFix(work.span("No rowing today, the sign ran,"), False)]).spoken
        == []
    )


def test_a_huge_paragraph_of_unclosed_marks_is_read(prose):
    assert prose("Orla rowed 'til the 'Bell tolled. " * 2000).spoken == []
