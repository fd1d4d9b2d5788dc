import numpy as np
import pytest

import narrviz
from narrviz import NarrvizError
from narrviz.model.document import Role
from narrviz.model.entities import Origin


def at(project, words):
    return project.state.document.text.index(words)


def entity(project, name):
    return project.analysis.entities[project.analysis.find_entity(name)]


def meaning(project, offset):
    analysis = project.analysis
    mention = analysis.mention_at(offset)
    return None if mention is None else analysis.entities[analysis.mentions.entity[mention]].name


def count(project, name):
    return project.analysis.mention_counts[project.analysis.find_entity(name)]


def line_names(project):
    return [project.analysis.plot.line_of(s).name for s in range(len(project.analysis.scenes))]


def test_a_speaker_can_be_set_from_the_cue_and_may_be_new(screenplay):
    speech = screenplay.analysis.speeches[3]
    cue = screenplay.state.document.text.rindex("\n\n", 0, speech.start) + 2
    screenplay.set_speaker(cue, "Orla")
    result = screenplay.analysis.to_dict()
    names = {e["id"]: e["name"] for e in result["entities"]}
    assert names[result["utterances"][3]["speaker"]] == "Orla"
    assert screenplay.analysis.speeches[3].origin is Origin.USER
    assert screenplay.history.undo_label == "Set speaker"


def test_a_second_answer_replaces_the_first(screenplay):
    start = screenplay.analysis.speeches[3].start
    screenplay.set_speaker(start, "Orla")
    screenplay.set_speaker(start, None)
    assert len(screenplay.state.corrections) == 1
    assert screenplay.analysis.speeches[3].speakers == ()


def test_renaming_keeps_id_colour_and_mentions(screenplay):
    before, mentions = entity(screenplay, "Fitch"), screenplay.analysis.mentions
    screenplay.rename_entity("Fitch", "Mr. F")
    after = entity(screenplay, "Mr. F")
    assert (after.id, after.colour) == (before.id, before.colour)
    assert screenplay.analysis.mentions == mentions


def test_merging_joins_mentions_and_takes_corrections_along(screenplay):
    start, kip = screenplay.analysis.speeches[0].start, entity(screenplay, "Kip").id
    screenplay.set_speaker(start, "Kip")
    total = count(screenplay, "Fitch") + count(screenplay, "Kip")
    screenplay.merge_entities("Fitch", "Kip")
    analysis = screenplay.analysis
    assert kip not in analysis.entity_index
    assert count(screenplay, "Fitch") == total
    assert analysis.speeches[0].speakers == (analysis.find_entity("Fitch"),)
    screenplay.reset_entity("Fitch")
    assert kip in screenplay.analysis.entity_index


def test_an_alias_can_be_added_split_off_and_refused(story):
    offset = at(story, "spade")
    story.add_alias("Silas", "spade")
    assert meaning(story, offset) == entity(story, "Silas").name
    story.split_alias("Silas", "spade")
    assert meaning(story, offset) == "spade"
    story.remove_alias(story.state.glossary[-1].id, "spade")
    assert meaning(story, offset) != entity(story, "Silas").name


def test_all_mentions_like_one_move_together(story):
    text, offset = story.state.document.text, at(story, "Noll")
    story.set_similar_mentions(offset, offset + 4, "Bram")
    assert meaning(story, offset) == meaning(story, text.rindex("Noll")) == "Bram"


def test_a_passage_left_out_can_be_put_back_in_part(story):
    first, second = story.analysis.document.story[10:12]
    words = len(story.analysis.document.words)
    story.leave_out(first.start, second.end)
    assert not len(
        story.analysis.mentions.start[story.analysis.mentions.within(first.start, second.end)]
    )
    story.put_back(second.start, second.end)
    lost = len(story.state.document.quote(first.start, first.end).split())
    assert len(story.analysis.document.words) == words - lost


def test_boundaries_are_added_moved_and_removed(screenplay):
    scenes = screenplay.analysis.scenes
    screenplay.remove_boundary(scenes[4].start + 5)
    assert scenes[4].start not in [scene.start for scene in screenplay.analysis.scenes]
    screenplay.add_boundary(scenes[4].start + 5)
    assert [s.start for s in screenplay.analysis.scenes] == [s.start for s in scenes]
    screenplay.move_boundary(scenes[4].start, scenes[4].start + 300)
    moved = screenplay.analysis.scenes
    assert len(moved) == len(scenes)
    assert moved[4].start > scenes[4].start
    assert moved[4].cut_origin is Origin.USER


def test_a_note_stays_with_its_scene_when_the_boundary_moves(screenplay):
    start = screenplay.analysis.scenes[4].start
    screenplay.set_note(start, "Too slow")
    screenplay.move_boundary(start, start + 300)
    assert screenplay.analysis.notes == {4: "Too slow"}


def test_a_note_stays_with_its_scene_when_the_next_boundary_moves_back_over_it(screenplay):
    end = screenplay.analysis.scenes[4].start
    screenplay.set_note(end - 20, "Too slow")
    screenplay.move_boundary(end, end - 200)
    assert screenplay.analysis.scenes[4].start < end - 20
    assert screenplay.analysis.notes == {3: "Too slow"}


def test_a_new_boundary_raises_a_set_number_of_scenes(story):
    story.set_parameters(scenes=8)
    starts = {scene.start for scene in story.analysis.scenes}
    offset = next(b.start for b in story.analysis.document.story[20:] if b.start not in starts)
    story.add_boundary(offset)
    assert len(story.analysis.scenes) == 9
    story.reset_corrections(*story.state.corrections)
    assert len(story.analysis.scenes) == 8


def test_a_line_keeps_its_name_and_colour_through_other_edits(screenplay):
    line = screenplay.analysis.plot.lines[1]
    screenplay.rename_line(line.id, "The audit")
    screenplay.pin_scene(screenplay.analysis.scenes[0].start, "The audit")
    screenplay.set_speaker(screenplay.analysis.speeches[0].start, "Kip")
    assert screenplay.analysis.plot.line_of(0)[:3] == (line.id, "The audit", line.colour)


def test_merged_and_deleted_lines_do_not_form_again(screenplay):
    screenplay.set_parameters(story_lines=3)
    first, second, third = screenplay.analysis.plot.lines
    screenplay.merge_lines(first.id, second.id)
    lines = {line.id: line for line in screenplay.analysis.plot.lines}
    assert set(lines) == {first.id, third.id}
    assert set(lines[first.id].scenes) >= {*first.scenes, *second.scenes}
    screenplay.delete_line(third.id)
    assert [line.id for line in screenplay.analysis.plot.lines] == [first.id]


def test_merging_lines_adds_no_other_when_their_number_is_automatic(screenplay):
    lines = screenplay.analysis.plot.lines
    screenplay.merge_lines(lines[0].id, lines[1].id)
    assert len(screenplay.analysis.plot.lines) == len(lines) - 1


def test_an_added_line_waits_empty_for_its_scenes(screenplay):
    before = line_names(screenplay)
    screenplay.add_line("Weather")
    assert line_names(screenplay) == before
    assert [line.scenes for line in screenplay.analysis.plot.lines if line.name == "Weather"] == [
        ()
    ]


def test_a_drag_is_one_step_and_a_vain_edit_is_none(story):
    for join, value in ((False, 5), (True, 6), (True, 7)):
        story.set_parameters(scenes=value, join=join)
    story.set_parameters(scenes=7)
    story.undo()
    assert story.state.parameters.scenes.scenes == 0
    assert not story.modified


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda p: p.set_speaker(0, "Orla"), "no speech"),
        (lambda p: p.pin_scene(10**9, "A"), "outside the text"),
        (lambda p: p.rename_entity("Nobody at all", "X"), "no entity"),
        (lambda p: p.rename_entity("Fitch", " "), "cannot be empty"),
        (lambda p: p.recolour_entity("Fitch", "red;"), "colour"),
        (lambda p: p.remove_boundary(0), "first scene"),
        (lambda p: p.leave_out(0, len(p.state.document.text)), "nothing to analyse"),
        (lambda p: p.set_mention(9, 9, "Fitch"), "no words"),
    ],
)
def test_a_senseless_edit_is_refused_and_changes_nothing(screenplay, edit, message):
    with pytest.raises(NarrvizError, match=message):
        edit(screenplay)
    assert not screenplay.modified


def test_a_parenthetical_belongs_to_the_speech_under_its_cue(write):
    text = "INT. MILL - DAY\n\nORLA\nHello there.\n(smiles)\n\nBRAM\n(cold)\nGo away.\n"
    project = narrviz.open(write(text))
    project.set_speaker(text.index("smiles"), "Ada")
    project.set_speaker(text.index("cold"), "Ben")
    assert project.table("speeches")["speaker_name"] == ["Ada", "Ben"]


def test_what_was_said_of_a_line_returns_with_it(screenplay):
    line = screenplay.analysis.plot.lines[-1]
    screenplay.recolour_line(line.id, "#123456")
    for count in (1, 0):
        assert screenplay.analysis
        screenplay.set_parameters(story_lines=count)
    assert [s.colour for s in screenplay.analysis.plot.lines if s.id == line.id] == ["#123456"]


def test_values_from_numpy_are_saved_as_plain_ones(story, tmp_path):
    story.track("Silas", tracked=np.False_)
    story.set_parameters(story_lines=np.int64(2))
    story.save(tmp_path / "story.narrviz")
    assert narrviz.open(story.path).state.glossary == story.state.glossary


def test_a_speaker_and_an_addressee_do_not_replace_each_other(screenplay):
    start = screenplay.analysis.speeches[3].start
    screenplay.set_speaker(start, "Orla")
    screenplay.set_addressees(start, "Bram")
    speeches = screenplay.table("speeches")
    assert (speeches["speaker_name"][3], speeches["addressees"][3]) == ("Orla", "Bram")


@pytest.mark.parametrize(
    "reset",
    [lambda p, speech: p.reset_passage(*speech[:2]), lambda p, _: p.reset_entity("Orla")],
    ids=["passage", "entity"],
)
def test_a_reset_leaves_all_other_corrections(screenplay, reset):
    kept, taken_back = screenplay.analysis.speeches[3:5]
    screenplay.set_speaker(kept.start, "Bram")
    before = screenplay.state.corrections
    screenplay.set_speaker(taken_back.start, "Orla")
    reset(screenplay, taken_back)
    assert screenplay.state.corrections == before


def test_a_merge_keeps_the_aliases_and_earlier_merges_of_the_one_that_goes(screenplay):
    screenplay.add_alias("Kip", "the nipper")
    screenplay.merge_entities("Kip", "Gedge")
    total = count(screenplay, "Fitch") + count(screenplay, "Kip")
    screenplay.merge_entities("Fitch", "Kip")
    (entry,) = screenplay.state.glossary
    assert (entry.aliases, count(screenplay, "Fitch")) == (("the nipper",), total)


def test_an_alias_goes_to_whoever_was_given_it_last(story):
    story.add_alias("Silas", "spade")
    for name in ("Noll", "Silas"):
        story.add_alias(name, "spade")
        assert meaning(story, at(story, "spade")) == entity(story, name).name


def test_what_the_reader_left_out_can_be_put_back(write):
    project = narrviz.open(write("INT. MILL - DAY\n\n/* Rain falls. */\n\nWind.\n", "a.fountain"))
    start = at(project, "Rain")
    assert project.analysis.document.block_at(start).role is Role.OMITTED
    project.put_back(start, start + len("Rain falls."))
    assert project.analysis.document.block_at(start).role is Role.ACTION
