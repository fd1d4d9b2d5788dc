import pytest

from narrviz.model.document import Kind, Role
from narrviz.readers import read_text, summary
from narrviz.script import stage
from tests.readers.samples import speeches, story, texts

FRONT = """\
THE MILL

Contents

ACT I
Scene I. The loft.
Scene II. The weir.

Dramatis Personae

Bertram, a miller.
Orlanda, his niece.

SCENE: A valley.

"""
BODY = """\
ACT I

SCENE I. The loft.

[Enter Bertram and Orlanda.]

{B}Who is there?

{O}Only I, uncle. [Sets down the lamp.] The wheel
has stopped.

{B}Then we go down.

[Exeunt.]

SCENE II. The weir.

{O}Here is the cause.

{B}A coat.

{O}And a man in it.
"""
SPEECHES = [
    ("Bertram", "Who is there?"),
    ("Orlanda", "Only I, uncle. The wheel has stopped."),
    ("Bertram", "Then we go down."),
    ("Orlanda", "Here is the cause."),
    ("Bertram", "A coat."),
    ("Orlanda", "And a man in it."),
]
CUES = [
    ("Ber.\n", "Orl.\n"),
    ("BERTRAM.\n", "ORLANDA.\n"),
    ("BERTRAM\n", "ORLANDA\n"),
    ("BERTRAM.\n\n", "ORLANDA.\n\n"),
    ("BERTRAM:\n", "ORLANDA:\n"),
    ("Bertram.  ", "Orlanda.  "),
    ("BERTRAM. ", "ORLANDA [quietly] "),
    ("BERTRAM: ", "ORLANDA: "),
    ("  _Ber._ ", "  _Orl_. "),
    ("*Bertram.* ", "*Orlanda.* "),
    ("Bertram (_gruffly_). ", "Orlanda. "),
    ("BERTRAM [gruffly]. ", "ORLANDA.--"),
    ("                    BERTRAM\n", "                    ORLANDA\n"),
]


@pytest.mark.parametrize("front", ["", FRONT], ids=["bare", "with contents and cast"])
@pytest.mark.parametrize(("first", "second"), CUES)
def test_every_style_of_cue_gives_the_same_play(first, second, front):
    document = read_text(front + BODY.format(B=first, O=second))
    assert document.kind is Kind.PLAY
    assert speeches(document) == SPEECHES
    assert [(h.number, h.place) for h in stage(document).headings] == [
        ("I", "The loft"),
        ("II", "The weir"),
    ]
    assert story(document).startswith("ACT I SCENE I. The loft. [Enter")


@pytest.mark.parametrize(("first", "second"), [CUES[1], CUES[7], ("  Ber. ", "  Orl. ")])
def test_a_play_with_no_blank_lines(first, second):
    text = FRONT + BODY.format(B=first, O=second)
    assert speeches(read_text(text.replace("\n\n", "\n"))) == SPEECHES


def test_three_styles_of_cue_in_one_play():
    text = FRONT + BODY.format(B="Ber.\n", O="ORLANDA.\n") + "\nBertram.  Did you hear him?\n"
    assert speeches(read_text(text)) == [*SPEECHES, ("Bertram", "Did you hear him?")]


def test_the_cast_list_is_kept_apart_from_the_story():
    document = read_text(FRONT + BODY.format(B="Ber.\n", O="Orl.\n"))
    assert texts(document, Role.CAST) == ["Bertram, a miller.", "Orlanda, his niece."]
    assert "valley" not in story(document)


def test_a_speech_goes_on_after_a_direction():
    text = "ACT I\n\nORLA.\nWait (if you can).\n\n [_Knocking._]\n\nI come."
    document = read_text(f"{text}\n\n Enter Bram.\n\nBRAM.\nLate.")
    assert speeches(document) == [("Orla", "Wait (if you can). I come."), ("Bram", "Late.")]
    assert texts(document, Role.ACTION) == ["[_Knocking._]", "Enter Bram."]


def test_a_direction_without_brackets_is_no_speech():
    text = "ACT I\n\nORLA. Wait.\n\nThe rain blows in.\n\nBRAM. Late.\n\nORLA. Yes."
    assert speeches(read_text(text)) == [("Orla", "Wait."), ("Bram", "Late."), ("Orla", "Yes.")]


def test_numbers_that_end_lines_are_no_page_numbers():
    acts = (f"ACT {n}.\n\nGUARD {n}.\nUp.\n\nORLA.\nSee room {9 - n}.\n\n" for n in (1, 2, 3))
    assert texts(read_text("".join(acts)), Role.OMITTED) == []


def test_an_act_and_its_scene_on_one_line():
    document = read_text("ACT II. SCENE 1. The loft.\n\nORLA. Up.\n\nBRAM. Down.")
    assert texts(document, Role.DIVISION) == ["ACT II."]
    assert texts(document, Role.HEADING) == ["SCENE 1. The loft."]


def test_a_play_of_one_act_with_a_cast_list_and_no_headings():
    text = (
        "THE MILL\n\nCHARACTERS\n\nORLA TARN, a miller\nBRAM\n\n[A loft at dusk.]\n\n"
        "ORLA. Up.\n\nBRAM. Down.\n\nORLA. Up, I said.\n\nCURTAIN"
    )
    document = read_text(text)
    assert speeches(document) == [("Orla", "Up."), ("Bram", "Down."), ("Orla", "Up, I said.")]
    assert stage(document).characters[0].aliases == ("Orla Tarn",)


def test_the_summary_counts_no_epilogue_as_an_act():
    said = "ORLA. Who is there?\n\nBRAM. Only me.\n\n" * 3
    document = read_text(f"ACT I\n\n{said}ACT II\n\n{said}EPILOGUE\n\n{said}")
    assert "2 acts, 1 other division" in summary(document).found
