import pytest

import narrviz
from narrviz.model.corrections import MentionFix, SpeakerFix, SpeechFix
from narrviz.model.entities import EntityType, Entry, Form, Origin

MILL = """INT. MILL - DAY

WILL HUNTING, 20, sweeps the floor. He stops. ORLA and BRAM come in.

ORLA (V.O.)
Will you ever finish?

WILL
I will when you help.

BRAM
Orla, leave him be.

ORLA AND BRAM
Good night!

INT. MILL - ATTIC - NIGHT

Will climbs into the attic. A GUARD follows.

GUARD
(to Will)
Come down.

EXT. MILL - DAY

The guard locks the door.

WILL
So be it.
"""


@pytest.fixture
def mill(screenplay):
    return screenplay(MILL)


def test_speeches_come_from_cues(mill):
    assert mill.speakers == ["Orla", "Will", "Bram", "Orla & Bram", "Guard", "Will"]
    assert {speech.origin for speech in mill.annotation.speeches} == {Origin.AUTHOR}
    assert [speech.voice_over for speech in mill.annotation.speeches[:2]] == [True, False]
    assert mill.annotation.mentions.form[mill.row("[ORLA] (V.O.)")] == Form.CUE
    assert mill.meant("AND [BRAM]") == "Bram"


def test_the_addressee_is_whoever_is_called_or_spoke_last_in_the_scene(mill):
    assert mill.addressees[:3] == ["Will", "Orla", "Orla"]
    assert mill.addressees[4:] == ["Will", ""]
    assert (mill.meant("[I] will"), mill.meant("[you] help")) == ("Will", "Orla")


def test_action_is_tied_to_cues(mill):
    for words in ("WILL HUNTING", "[He] stops", "[Will] climbs"):
        assert mill.meant(words) == "Will"
    assert mill.meant("The guard") == "Guard"
    assert mill.meant("[Will] you") is mill.meant("I [will]") is None


def test_headings_give_places(mill):
    places = [mill.names([place]) for place in mill.annotation.heading_places]
    assert places == ["Mill", "Mill - Attic", "Mill"]
    assert mill.meant("MILL - ATTIC") == mill.meant("the attic") == "Mill - Attic"
    assert mill.meant("[MILL] - ATTIC") == "Mill"


def test_a_script_in_another_language_works_from_its_cues(screenplay):
    work = screenplay(
        "INT. MŁYN - DZIEŃ\n\nŁucja zamiata podłogę, a potem długo patrzy przez okno.\n\n"
        "ŁUCJA\nGdzie jesteś?\n\nBOREK\nTutaj, przy żarnach. Łucja nigdy mnie nie widzi.\n"
    )
    assert work.speakers == ["Łucja", "Borek"]
    assert work.meant("[Łucja] zamiata") == work.meant("[Łucja] nigdy") == "Łucja"


def test_a_speech_follows_its_corrected_cue_or_speaker(mill):
    by_cue = mill.edited(fixes=[MentionFix(mill.span("[WILL]\nI will"), "actor:bram")])
    by_speech = mill.edited(fixes=[SpeakerFix(mill.span("when you"), "actor:bram")])
    for edited in (by_cue, by_speech):
        assert edited.speakers[1] == edited.meant("[I] will") == "Bram"
        assert edited.annotation.speeches[1].origin is Origin.USER


def test_speech_can_be_unmarked_and_marked(mill):
    fixes = [SpeechFix(mill.span("Come down."), False), SpeechFix(mill.span("He stops."), True)]
    edited = mill.edited(fixes=fixes)
    assert edited.speakers == ["", "Orla", "Will", "Bram", "Orla & Bram", "Will"]


def test_merged_speakers_of_a_joint_speech_count_once(mill):
    edited = mill.edited([Entry("actor:orla", "Orla", EntityType.ACTOR, merged=("actor:bram",))])
    assert edited.speakers[2:4] == ["Orla", "Orla"]


def scenes_of(*cues):
    return "".join(f"INT. MILL - DAY\n\n{cue}\nHello there.\n\n" for cue in cues)


def merges(work):
    return [work.names(pair) for pair in work.annotation.likely_merges]


def test_a_clipped_name_is_offered_for_merging_until_it_is_turned_down(screenplay):
    work = screenplay(scenes_of("CHUCKIE", "CHUCKIE", "CHUCK"))
    assert merges(work) == ["Chuckie & Chuck"]
    apart = Entry("actor:chuck", "Chuck", EntityType.ACTOR, apart=("actor:chuckie",))
    assert merges(work.edited([apart])) == []


def test_a_misspelt_cue_is_merged_or_offered(screenplay):
    work = screenplay(scenes_of(*["CLAUDIA"] * 40, "CLAUIDA"))
    assert set(work.speakers) == {"Claudia"} or merges(work) == ["Claudia & Clauida"]


def test_a_pet_name_in_dialogue_is_the_cued_characters(write):
    script = "INT. MILL - DAY\n\nKATHERINA\nGo away.\n\nBRAM\nI will not, Kate. I love Kate.\n"
    mentions = narrviz.open(write(script)).table("mentions")
    named = zip(mentions["text"], mentions["entity"], strict=True)
    assert len({entity for text, entity in named if text in ("Kate", "KATHERINA")}) == 1


def test_namesakes_are_not_offered(screenplay):
    assert merges(screenplay(scenes_of("PAT", "PAT SR.", "GUARD #1", "GUARD #2"))) == []


def test_a_character_at_another_age_is_offered(screenplay):
    assert merges(screenplay(scenes_of("ORLA", "ORLA", "YOUNG ORLA"))) == ["Orla & Young Orla"]


@pytest.mark.parametrize(("action", "people"), [("Mrs. Tarn sits.", 1), ("Tarn sits by her.", 2)])
def test_a_wife_is_the_cued_character_only_if_the_action_shows_no_other(write, action, people):
    script = f"INT. MILL - DAY\n\nMRS. TARN, 60, comes in.\n\nTARN\nGood day.\n\n{action}\n"
    mentions = narrviz.open(write(script)).table("mentions")
    named = zip(mentions["text"], mentions["entity"], strict=True)
    assert len({entity for text, entity in named if "tarn" in text.lower()}) == people


@pytest.mark.parametrize(
    ("cue", "own", "other"),
    [("TARN", "Mr. Tarn", "Miss Tarn"), ("LADY TARN", "Lady Tarn", "Lord Tarn")],
)
def test_a_title_of_the_other_sex_is_a_relatives(screenplay, cue, own, other):
    speech = f"BRAM\nGood day, {own}. I saw {other} at the fair."
    work = screenplay(f"INT. MILL - DAY\n\n{speech}\n\n{cue}\nDid you?\n")
    assert work.meant(own) == work.speakers[1] != work.meant(other)


COURT = """Dramatis Personae

BRAM, King of the Isles.
DUKE of MARSH.
EARL OF HOLT.

ACT I

SCENE I. A hall.

Enter Bram, Marsh and Holt.

HOLT.
I thought the King had more affected the Duke of Marsh.
He hath a son. His father's house
Hath many rooms, and all the roof
Hath fallen in.

MARSH.
Sir, I know not. The King is coming.

BRAM.
Attend me, gentlemen.
"""


def test_a_plays_ranks_and_forms_of_address_are_its_characters(write):
    analysis = narrviz.open(write(COURT)).analysis
    mentions = analysis.annotation.mentions
    meant = {
        analysis.document.text[start:end]: analysis.entities[entity].name
        for start, end, entity in zip(mentions.start, mentions.end, mentions.entity, strict=True)
    }
    assert meant["the King"] == meant["The King"] == "Bram"
    assert (meant["the Duke of Marsh"], meant["Sir"]) == ("Marsh", "Holt")
    assert "Hath" not in meant.values()


def test_a_rank_is_his_whom_the_text_gives_it_to_and_no_envoy_is_his_land(screenplay):
    hall = "INT. HALL - DAY\n\nKing Bram sits.\n\n" + "BRAM\nAttend me.\n\n" * 12
    work = screenplay(
        f"{hall}KING OF MARSH\nI bow.\n\nENVOY FROM ORKNEY\nI see the King is angry with Orkney.\n"
    )
    assert work.meant("the King") == "Bram"
    assert work.meant("with [Orkney]") in ("Orkney", None)


def test_a_place_in_the_action_is_the_headings_place_of_that_name(screenplay):
    action = "Orla sees a tiny town. It is a small town. The town sleeps."
    work = screenplay(f"EXT. TOWN - DAY\n\n{action}\n\nORLA\nHello.\n")
    assert work.meant("a tiny town") == work.meant("The town") == "Town"


def test_a_spoken_here_is_the_scenes_place(screenplay):
    speech = "ORLA\nWe rowed to the island. It is cold here. Nobody lives here."
    assert screenplay(f"EXT. QUAY - DAY\n\n{speech}\n").meant("cold [here]") == "Quay"


def test_a_shot_is_no_character(screenplay):
    work = screenplay(
        "INT. MILL - DAY\n\nA very tight shot of BRAM sitting. He sighs.\n\nBRAM\nOh.\n"
    )
    assert work.meant("A very tight shot of BRAM") is None
    assert work.meant("of [BRAM]") == work.meant("He") == "Bram"


def test_colours_stay_put_when_a_new_draft_changes_who_leads(write, tmp_path):
    def colours(project):
        return {e.name: e.colour for e in project.analysis.entities if e.type is EntityType.ACTOR}

    first = scenes_of("ORLA", "ORLA", "BRAM")
    before = colours(narrviz.open(write(first, "first.fountain")))
    project = narrviz.open(tmp_path / "first.fountain")
    project.replace_source(write(first + scenes_of(*["BRAM"] * 3, *["EDITH"] * 5), "new.fountain"))
    project.save(tmp_path / "saved.narrviz")
    after = colours(narrviz.open(tmp_path / "saved.narrviz"))
    assert before.items() <= after.items()
    assert len(set(after.values())) == 3
