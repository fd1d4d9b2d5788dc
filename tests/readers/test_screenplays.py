import re
import textwrap

import pytest

from narrviz.model.document import Kind, Role
from narrviz.readers import read_text
from narrviz.script import stage
from tests.readers.samples import roles, speeches, story, texts

SCRIPT = """\
INT. MILL - DAY

Orla hauls a sack across the floor and drops it by the hoist.

THE WHEEL STOPS DEAD.

                    ORLA
               (listening)
          That’s not the wind. Something is
          caught in the race.

                    BRAM (O.S.)
          It’s “only” a branch!

She takes down the boat hook.

                                        CUT TO:

EXT. MILL RACE - NIGHT

                    ORLA
          It is wearing a coat.
"""
SPEECHES = [
    ("Orla", "That’s not the wind. Something is caught in the race."),
    ("Bram", "It’s “only” a branch!"),
    ("Orla", "It is wearing a coat."),
]
LAYOUTS = {
    "as typed": SCRIPT,
    "wide margin": textwrap.indent(SCRIPT, " " * 15),
    "flush left": re.sub(r"(?m)^ +", "", SCRIPT),
    "tabs": SCRIPT.replace("     ", "\t"),
    "no-break spaces": SCRIPT.replace(" ", "\xa0"),
    "no blank lines": SCRIPT.replace("\n\n", "\n"),
    "only cues indented": re.sub(r"(?m)^ {10}(?! {10})\s*", "", SCRIPT),
    "trailing spaces": SCRIPT.replace("\n", "  \n"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_screenplay_reads_the_same_however_it_is_indented(layout):
    document = read_text(LAYOUTS[layout])
    assert document.kind is Kind.SCREENPLAY
    assert document.text == LAYOUTS[layout]
    assert speeches(document) == SPEECHES
    assert texts(document, Role.HEADING) == ["INT. MILL - DAY", "EXT. MILL RACE - NIGHT"]
    assert texts(document, Role.TRANSITION) == ["CUT TO:"]


@pytest.mark.parametrize("ending", [".txt", ".TXT", ".Fountain", ""])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_line_ends_and_endings_change_nothing(read, encoding, line_end, ending):
    document = read(SCRIPT.replace("\n", line_end).encode(encoding), ending)
    assert document.text == SCRIPT
    assert speeches(document) == SPEECHES


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_forced_heading_is_a_scene_and_an_ellipsis_is_not(read, line_end):
    text = "\ufeffINT. MILL - DAY\n\n...and the wheel stops.\n\n.LOFT\n\nDust settles."
    assert roles(read(text.replace("\n", line_end), ".fountain")) == [
        ("heading", "INT. MILL - DAY"),
        ("action", "...and the wheel stops."),
        ("heading", "LOFT"),
        ("action", "Dust settles."),
    ]


@pytest.mark.parametrize("ending", [".fountain", ".txt"])
def test_the_boneyard_holds_no_scene_and_a_transition_does_not_speak(read, ending):
    text = "INT. MILL - DAY\n\n/* INT. CRYPT - DAY\n\nBRAM\nBoo. */\n\nCUT TO:\nEXT. WEIR - DAY\n"
    document = read(text, ending)
    assert [heading.place for heading in stage(document).headings] == ["Mill", "Weir"]
    assert speeches(document) == []


def test_fountain_title_page_notes_and_outline_are_left_out(read):
    text = (
        "Title: **The Mill**\nAuthor: Orla Tarn\n\n# Act One\n\n## The find\n\n= She finds it.\n\n"
        "!BANG\nBANG\n\nORLA\nWho [[too soon?]] is there?\n  \nAnyone?\n\n> LATER <\n\n>Burn out."
    )
    document = read(text, ".fountain")
    assert document.title == "The Mill"
    assert story(document) == "Act One BANG BANG ORLA Who is there? Anyone? LATER Burn out."
    assert speeches(document) == [("Orla", "Who is there? Anyone?")]


def test_an_omitted_scene_is_none_and_action_in_capitals_is_no_cue():
    text = "12 INT. MILL - DAY 12\n\nTHE ROOF COMES DOWN!\nDust everywhere.\n\n14 OMITTED\n\nQuiet."
    document = read_text(text)
    assert len(stage(document).headings) == 1
    assert texts(document, Role.OMITTED) == ["14 OMITTED"]
    assert speeches(document) == []


def test_page_furniture_is_left_out_and_the_cut_speech_is_one():
    cut = "\n".join(
        [
            "          That’s not the wind.             *",
            "                    (MORE)\n",
            "                                      (CONTINUED)\n",
            "                                             2.",
            "12A   CONTINUED: (2)                          12A\n",
            "                    ORLA (CONT'D)",
            "          Something is",
        ]
    )
    document = read_text(SCRIPT.replace("          That’s not the wind. Something is", cut))
    assert speeches(document) == SPEECHES
    assert story(document).count("CONT") == 1


def test_running_heads_are_left_out():
    pages = [f"{SCRIPT}\nThe Mill - Blue Draft 3/4/21          {page}.\n\n" for page in (2, 3, 4)]
    document = read_text("".join(pages))
    assert "Draft" not in story(document)
    assert speeches(document) == SPEECHES * 3


def test_a_spoken_number_is_no_page_number():
    document = read_text(f"{SCRIPT}\n                    BRAM\n          42.\n")
    assert speeches(document)[-1] == ("Bram", "42.")


def test_the_title_page_is_left_out_and_its_lines_are_no_speech():
    front = (
        "                    THE MILL\n               by\n          Orla Tarn\n\nSecond Draft\n\n"
    )
    document = read_text(front + SCRIPT)
    assert story(document).startswith("INT. MILL")
    assert speeches(document) == SPEECHES


def test_a_name_that_opens_a_shot_is_action():
    document = read_text(f"{SCRIPT}\nORLA\n\nwades in up to her waist.\n")
    assert speeches(document) == SPEECHES
    assert [document.quote(*b[:2]) for b in document.blocks if b.doubtful] == ["ORLA"]


def test_action_that_runs_on_from_dialogue_is_told_by_its_width():
    exchange = (
        "               ORLA\nHold the lamp up.\n"
        "She leans out over the water as far as the rail will let her.\n\n"
        "               BRAM\nI am.\nOrla sighs.\n\n"
    )
    document = read_text("EXT. WEIR - NIGHT\n\n" + exchange * 5)
    assert speeches(document) == [("Orla", "Hold the lamp up."), ("Bram", "I am.")] * 5


def test_a_blank_line_after_every_cue():
    text = "INT. MILL - DAY\n\n" + "ORLA\n\nUp.\n\nBRAM\n\nDown.\n\nThe sack swings.\n\n" * 2
    assert speeches(read_text(text)) == [("Orla", "Up."), ("Bram", "Down.")] * 2


def test_places_in_capitals_open_the_scenes_of_a_script_without_sluglines():
    talk = "          ORLA\n     Up.\n\n          BRAM\n     Down.\n\n" * 20
    document = read_text(
        f"THE LOFT\n\nDust.\n\n{talk}CLOSE ON THE ROPE\n\nTHE WEIR\n\nFoam.\n\n{talk}"
    )
    assert texts(document, Role.HEADING) == ["THE LOFT", "THE WEIR"]


def test_a_script_in_another_language():
    text = "ИНТ. МЕЛЬНИЦА - ДЕНЬ\n\nКолесо стоит.\n\nОЛЬГА\nКто там?\n\nБОРИС\nЭто я."
    document = read_text(text)
    assert speeches(document) == [("Ольга", "Кто там?"), ("Борис", "Это я.")]
    assert stage(document).headings[0].place == "Мельница"


@pytest.mark.parametrize(
    ("text", "scenes", "speakers"),
    [
        ("INT. MILL - DAY\n\nThe wheel turns.\n\nEXT. WEIR - DAY\n\nFoam.", 2, 0),
        ("INT. MILL - DAY\n\nORLA\nAnyone?", 1, 1),
        ("ORLA\nAnyone?\n\nBRAM\nOnly me.", 0, 2),
    ],
)
def test_the_smallest_scripts(text, scenes, speakers):
    document = read_text(text)
    script = stage(document)
    assert document.kind is Kind.SCREENPLAY
    assert (len(script.headings), len(script.characters)) == (scenes, speakers)


def test_a_transcript():
    text = (
        "[Scene: Orla's kitchen, Bram is at the stove.]\n\nOrla: (sniffing) What is that?\n\n"
        "Mr. Tarn: Soup. Note: it is hot.\n\n(Bram drops the pot.)\n\nAll: Oh no!\n\n"
        "Orla and Bram: Sorry.\n\n[Cut to the hall.]\n\nBram (whispering): Run.\n\n"
        "[Scene: The yard.]\nOrla: Safe.\nGuard 2: Halt."
    )
    document = read_text(text)
    assert document.kind is Kind.SCREENPLAY
    assert [heading.place for heading in stage(document).headings] == ["Orla's kitchen", "The yard"]
    assert speeches(document) == [
        ("Orla", "What is that?"),
        ("Mr. Tarn", "Soup. Note: it is hot."),
        ("", "Oh no!"),
        ("Orla+Bram", "Sorry."),
        ("Bram", "Run."),
        ("Orla", "Safe."),
        ("Guard 2", "Halt."),
    ]
