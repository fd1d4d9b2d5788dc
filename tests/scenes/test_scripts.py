import pytest

import narrviz
from narrviz.model.entities import Origin

MILL = """\
FADE IN:

INT. MILL - DAY

Bram hauls a sack. On the wall hangs a photograph of Tilde.

ORLA
Has Tilde written?

NED (V.O.)
She never did.

Orla shuts the hatch.

ORLA
Never mind.

CUT TO:

EXT. PIER - NIGHT

TILDE
I should write.

BRAM
You should.
"""


@pytest.fixture
def mill(write):
    return narrviz.open(write(MILL, "mill.fountain"))


def names(analysis, entities):
    return [analysis.entities[entity].name for entity in entities]


def test_headings_give_scenes_titles_and_places(mill):
    first, second = mill.analysis.scenes
    assert (first.start, first.end, second.end) == (0, MILL.index("EXT."), len(MILL) - 1)
    assert (first.title, second.title) == ("INT. MILL - DAY", "EXT. PIER - NIGHT")
    assert names(mill.analysis, (first.location, second.location)) == ["Mill", "Pier"]
    assert first.location_origin is second.cut_origin is Origin.AUTHOR


def test_who_speaks_or_acts_is_there_but_not_a_voice_a_picture_or_a_topic(mill):
    scene = mill.analysis.scenes[0]
    assert names(mill.analysis, scene.present) == ["Orla", "Bram"]
    assert {"Tilde", "Ned"} <= set(names(mill.analysis, scene.mentioned))


def test_story_before_the_first_heading_is_a_scene(write):
    text = MILL.replace("FADE IN:", "NED (V.O.)\nIt began at the mill.")
    scenes = narrviz.open(write(text, "mill.fountain")).analysis.scenes
    assert [scene.start for scene in scenes] == [0, text.index("INT."), text.index("EXT.")]
    assert scenes[0].location is None


def test_a_scene_that_is_split_goes_on_under_its_heading(mill):
    mill.add_boundary(MILL.index("Orla shuts"))
    first, second, _ = mill.analysis.scenes
    assert second.title == "INT. MILL - DAY (continued)"
    assert (second.location, second.cut_origin) == (first.location, Origin.USER)
    assert names(mill.analysis, second.present) == ["Orla"]


def test_joined_scenes_keep_the_first_heading(mill):
    mill.remove_boundary(MILL.index("EXT."))
    (scene,) = mill.analysis.scenes
    assert scene.title == "INT. MILL - DAY"


def test_the_users_place_and_presence_beat_the_script(mill):
    mill.set_place(20, "Pier")
    mill.set_present(20, "Tilde")
    mill.set_present(20, "Orla", False)
    scene = mill.analysis.scenes[0]
    assert names(mill.analysis, (scene.location, *scene.present)) == ["Pier", "Bram", "Tilde"]
    assert "Orla" in names(mill.analysis, scene.mentioned)
    assert scene.location_origin is scene.presence_origin is Origin.USER


def test_a_number_of_scenes_does_not_override_headings(mill):
    mill.set_parameters(scenes=5)
    assert len(mill.analysis.scenes) == 2
    assert "headings decide" in mill.analysis.notices[-1]


def test_an_acts_title_belongs_to_its_first_scene_and_a_silent_entrance_counts(write):
    talk = "ORLA.\nWho is there?\n\nBRAM.\nOnly the wind.\n\n" * 3
    text = (
        f"ACT I\n\nSCENE I. A mill.\n\nEnter Orla and Bram.\n\n{talk}TILDE.\nHush.\n\nExeunt.\n\n"
        f"ACT II\n\nSCENE I. A pier.\n\nEnter Orla, Bram and Tilde.\n\n{talk}"
    )
    analysis = narrviz.open(write(text)).analysis
    assert [scene.start for scene in analysis.scenes] == [0, text.index("ACT II")]
    assert names(analysis, analysis.scenes[1].present)[-1] == "Tilde"


def test_a_script_without_headings_is_never_cut_inside_a_speech(write):
    text = "ORLA\nIt rains. It pours.\n\nBRAM\nIt does. Come in.\n\n" * 4
    scenes = narrviz.open(write(text, "talk.fountain"), scenes=3).analysis.scenes
    assert len(scenes) == 3
    assert {text[scene.start :][:4] for scene in scenes} <= {"ORLA", "BRAM"}


def test_a_moved_boundary_keeps_its_heading(mill):
    mill.move_boundary(MILL.index("EXT."), MILL.index("BRAM"))
    assert [scene.title for scene in mill.analysis.scenes] == [
        "INT. MILL - DAY",
        "EXT. PIER - NIGHT",
    ]
