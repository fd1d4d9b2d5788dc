import unicodedata

import pytest

from narrviz.model.script import Script
from narrviz.readers import read_text
from narrviz.script import stage


def script_of(*cues, action="The wheel stops."):
    speeches = "".join(f"{cue}\n(softly)\nUp we go.\n\n" for cue in cues)
    return stage(read_text(f"Title: The Mill\n\nINT. MILL - DAY\n\n{action}\n\n{speeches}"))


def names(script):
    return [character.name for character in script.characters]


def test_prose_has_no_script():
    assert stage(read_text("Orla swam.")) == Script()


def test_extensions_make_no_new_speaker_and_parentheticals_are_not_spoken():
    script = script_of(
        "ORLA", "ORLA (V.O.) (CONT’D)", "@Orla", "ORLA'S VOICE", "BRAM ^", "BRAM V.O."
    )
    assert names(script) == ["Orla", "Bram"]
    assert [turn.words for turn in script.turns] == [3] * 6
    assert [turn.voice_over for turn in script.turns] == [False, True, False, False, False, True]


def test_names_of_any_shape_and_joint_speeches():
    decomposed = unicodedata.normalize("NFD", "ZOË")
    script = script_of(
        "ŁUCJA", "ZOË", decomposed, "McCREA", "GUARD #2", "ORLA AND BRAM", "ORLA/BRAM"
    )
    assert names(script) == ["Łucja", "Zoë", "McCrea", "Guard #2", "Orla", "Bram"]
    assert [turn.speakers for turn in script.turns] == [
        (0,),
        (1,),
        (1,),
        (2,),
        (3,),
        (4, 5),
        (4, 5),
    ]


def test_numbered_parts_speak_together_and_everyone_is_nobody():
    script = script_of("GUARD #1", "GUARD 2", "GUARDS #1 & #2", "ALL")
    assert [turn.speakers for turn in script.turns] == [(0,), (1,), (0, 1), ()]


def test_a_disguise_is_no_second_character():
    assert names(script_of("ORLA", *["THE COUNTESS/ORLA"] * 3)) == ["Orla"]


def test_a_misspelling_is_merged():
    [claudia] = script_of(*["CLAUDIA"] * 40, "CLAUIDA").characters
    assert claudia == ("Claudia", ("Clauida",))


@pytest.mark.parametrize(
    ("lead", "other"),
    [
        ("PAT", "PAT SR."),
        ("PAT", "YOUNG PAT"),
        ("TIM", "TOM"),
        ("GUARD", "GUARDS"),
        ("GUARD 1", "GUARD 2"),
        ("MR. TARN", "MRS. TARN"),
        ("TARN", "MRS. TARN"),
        ("CLAUDIA", "CLAUDIO"),
        ("GUARD", "HEAD GUARD"),
    ],
)
def test_like_names_stay_two_people(lead, other):
    script = script_of(*[lead] * 40, "BRAM", other, action="Claudio nods to the head guard.")
    assert len(script.characters) == 3


def test_a_first_name_joins_the_full_one_unless_they_talk_to_each_other():
    assert names(script_of("ORLA TARN", "BRAM", "ORLA")) == ["Orla Tarn", "Bram"]
    assert names(script_of("ORLA TARN", "ORLA")) == ["Orla Tarn", "Orla"]


def test_short_cues_take_the_cast_lists_names():
    cast = (
        "Persons\n\nGideon, King of the Fens.\nFortunata, his heir.\nOld Tarn.\nBram Tarn, his son."
    )
    cues = ["King", "Fort", "For", "Old Tarn", "Tarn", "1 Mess", "Fort. and Tarn"]
    body = "".join(f"{cue}.\nUp we go.\n\n" for cue in cues * 3)
    script = stage(read_text(f"{cast}\n\nACT I\n\n[Enter a Messenger.]\n\n{body}"))
    assert script.characters == (
        ("Gideon", ("King",)),
        ("Fortunata", ("For.", "Fort.")),
        ("Old Tarn", ()),
        ("Tarn", ("Bram Tarn",)),
        ("First Messenger", ("1 Mess.",)),
    )
