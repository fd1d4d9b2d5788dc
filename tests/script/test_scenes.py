import pytest

from narrviz.readers import read_text
from narrviz.script import stage

TALK = "ORLA. Up.\n\nBRAM. Down.\n\n" * 2


@pytest.mark.parametrize(
    ("line", "number", "place", "time"),
    [
        ("12A INT. MILL - DAY 12A", "12A", "Mill", "Day"),
        ("INT DAY: MILL", "", "Mill", "Day"),
        ("INT. MILL – NIGHT", "", "Mill", "Night"),
        ("INT.MILL", "", "Mill", ""),
        ("I/E CAR", "", "Car", ""),
        ("INT. MILL - LOFT - MOMENTS LATER #2-B#", "2-B", "Mill - Loft", "Moments later"),
        ("3.71 EXT. MR. TARN'S YARD. DUSK.", "3.71", "Mr. Tarn's Yard", "Dusk"),
        ("INT./EXT. McCREA'S VAN (MOVING) -- LATE AFTERNOON", "", "McCrea's Van", "Late afternoon"),
        ("EXT. WEIR - CLOSE ON THE COAT - DAWN (1949)", "", "Weir", "Dawn"),
        ("7   EXT. PIER 4   7", "7", "Pier 4", ""),
        ("EXT. PIER 4", "", "Pier 4", ""),
        ("INT. HALL OF MIRRORS NIGHT", "", "Hall of Mirrors", "Night"),
        ("INT. NIGHT CLUB - DAY", "", "Night Club", "Day"),
        ('INT. PIER 4:30 - "NORTH" \\', "", 'Pier 4:30 - "North" \\', ""),
        ("FLASHBACK - INT. TV ROOM", "", "TV Room", ""),
    ],
)
def test_a_heading_has_its_number_place_and_time_apart(line, number, place, time):
    text = f"{line}\n\nDust settles."
    [heading] = stage(read_text(text)).headings
    assert (heading.number, heading.place, heading.time) == (number, place, time)
    assert text[slice(*heading.place_span)].lower().startswith(place.lower()[:3])


def test_a_sound_is_no_place():
    storm = f"SCENE I.\n\n[A great noise of wind heard.]\n\n{TALK}"
    text = f"ACT I\n\n{storm}SCENE II.\n\n[The loft.]\n\n{TALK}"
    assert [heading.place for heading in stage(read_text(text)).headings] == ["", "The loft"]


def test_the_same_place_is_the_one_before():
    text = f"ACT I\n\nSCENE I. The loft.\n\n{TALK}SCENE II. The same.\n\n{TALK}"
    assert [heading.place for heading in stage(read_text(text)).headings] == ["The loft"] * 2


@pytest.mark.parametrize(
    ("direction", "expected"),
    [
        ("[Enter Orla and Bram.]", [((0, 1), True)]),
        ("[Exit.]", [((1,), False)]),
        ("[Exit Orla.]", [((0,), False)]),
        ("[Exit Servant.]", []),
        ("[Exeunt.]", [((), False)]),
        ("[Exeunt all but Orla.]", [((), False), ((0,), True)]),
        ("[ORLA takes the lamp. She goes out.]", [((0,), False)]),
        ("[ORLA comes in, followed by BRAM.]", [((0, 1), True)]),
        ("[ORLA tries to go out.]", []),
    ],
)
def test_entrances_and_exits(direction, expected):
    script = stage(read_text(f"ACT I\n\n{TALK}{direction}"))
    assert [(move.characters, move.enters) for move in script.movements] == expected


def test_entrances_and_exits_make_the_scenes_of_an_act_that_has_none():
    first = f"ACT I\n\nA low, dark loft. Evening.\n\n{TALK}[Enter Zoë.]"
    first += f"\n\nZOË. Hello.\n\n{TALK}[Exit Zoë.]"
    text = f"{first}\n\n{TALK}ACT II\n\nSCENE I. The weir.\n\n{TALK}[Enter Zoë.]\n\n{TALK}"
    headings = stage(read_text(text)).headings
    assert [(h.title, h.place, text[h.start :][:5]) for h in headings] == [
        ("ACT I", "A low, dark loft", "ACT I"),
        ("ACT I: Enter Zoë", "A low, dark loft", "[Ente"),
        ("ACT I: After the exit of Zoë", "A low, dark loft", "ORLA."),
        ("SCENE I. The weir.", "The weir", "SCENE"),
    ]
