from itertools import pairwise

import numpy as np
import pytest

import narrviz
from narrviz.model.entities import Origin
from narrviz.scenes.sightings import Evidence
from narrviz.scenes.staging import with_neighbours

METHODS = pytest.mark.parametrize("method", ["changes", "activity"])

KITCHEN = """\
Orla sat in the kitchen with her brother Bram, shelling peas into a bowl. She worked quickly, \
and he watched her hands and did nothing at all to help.

"Tilde has gone to Lisbon," said Orla. "She will not come back before the spring."

"I should like to see Lisbon," said Bram. "They say that Tilde has a whole house there."

"They say all sorts of things," said Orla. She pushed the bowl across the table, and Bram took \
it with a sigh and began on the peas.

"""
GARDEN = """\
Early the next morning Ned walked down to the garden, where Mrs. Tarn was tying up the beans. \
He stood at the gate until she noticed him, and then he took off his cap.

"You are late," said Mrs. Tarn. "Orla told me that you would be here at six."

"The ferry was held up," said Ned. "There was fog all over the harbour."

"There is always something," said Mrs. Tarn. She gave him the ball of string, and Ned set to \
work on the second row without another word.
"""


def starts(project):
    return [scene.start for scene in project.analysis.scenes]


def test_a_change_of_place_time_and_company_is_found_unasked(write):
    analysis = narrviz.open(write(KITCHEN + GARDEN)).analysis
    first, second = analysis.scenes
    assert (second.start, second.cut_origin) == (len(KITCHEN), Origin.GUESSED)

    def names(entities):
        return {analysis.entities[entity].name for entity in entities}

    assert (first.title, second.title) == ("The kitchen", "The garden")
    assert names(first.present) == {"Orla", "Bram"}
    assert names(second.present) == {"Ned", "Mrs. Tarn"}
    assert {"Tilde", "Lisbon"} <= names(first.mentioned)


def test_someone_who_is_alone_and_silent_is_there(write):
    walk = (
        "The man went on up the frozen creek. He watched his feet, and he beat his hands against "
        "his sides. The man was cold, and he knew that he must not stop before he found wood.\n\n"
    )
    analysis = narrviz.open(write(walk * 30), scenes=2).analysis
    assert [scene.present[:1] for scene in analysis.scenes] == [(0,), (0,)]


@pytest.mark.parametrize(("authors", "place"), [([True, False], 7), ([True, True], 8)])
def test_a_doubtful_scene_stays_where_the_last_was_unless_the_author_cut(authors, place):
    scene, entity, odds = np.array([0, 1, 1]), np.array([7, 7, 8]), np.array([9.0, 1.0, 2.0])
    evidence = Evidence(scene, entity, None, None, None, np.array([[-1, 0, -1], [1, -1, -1]]))
    support = with_neighbours(odds, evidence, np.array(authors))
    assert entity[1:][support[1:].argmax()] == place


@METHODS
def test_chapters_and_breaks_always_cut(write, method):
    text = f"CHAPTER I. Peas\n\n{KITCHEN}* * *\n\n{KITCHEN}CHAPTER II. Beans\n\n{GARDEN}\n* * *\n"
    project = narrviz.open(write(text), scene_method=method, scenes=2)
    assert starts(project) == [0, text.index("* * *"), text.index("CHAPTER II")]
    assert project.analysis.scenes[2].title == "Chapter II: the garden"
    assert "is 3, not 2" in project.analysis.notices[-1]


def test_a_long_chapter_title_is_cut_after_a_word_that_matters(write):
    text = f"# The Shelling of the Peas\n\n{KITCHEN}# Beans\n\n{GARDEN}"
    scenes = narrviz.open(write(text, "story.md")).analysis.scenes
    assert scenes[0].title == "The Shelling…: the kitchen"


@METHODS
def test_scenes_tile_the_story(story, method):
    story.set_parameters(scene_method=method)
    scenes, blocks = story.analysis.scenes, story.analysis.document.story
    assert (scenes[0].start, scenes[-1].end) == (blocks[0].start, blocks[-1].end)
    assert all(a.start < a.end == b.start for a, b in pairwise(scenes))


def test_asking_for_one_more_scene_moves_no_cut(story):
    before = set()
    for count in (5, 6, 7, 12, 150):  # the last is more than there are paragraphs
        story.set_parameters(scenes=count)
        assert len(starts(story)) == count
        assert before < set(starts(story))
        before = set(starts(story))


def test_more_scenes_than_sentences_are_refused_with_a_notice(write):
    analysis = narrviz.open(write("It rained. It stopped."), scenes=3).analysis
    assert [scene.start for scene in analysis.scenes] == [0, 11]
    assert "is 2, not 3" in analysis.notices[-1]


@METHODS
def test_detail_gives_fewer_or_more_scenes(story, method):
    counts = []
    for detail in (-3, 0, 3):
        story.set_parameters(scene_method=method, scene_detail=detail)
        counts.append(len(starts(story)))
    assert counts[0] < counts[1] < counts[2]


def test_the_activity_method_meets_a_count_under_both_hypotheses(story):
    for hypothesis in ("high", "low"):
        story.set_parameters(scene_method="activity", scenes=9, activity_cuts=hypothesis)
        assert len(starts(story)) == 9


@METHODS
@pytest.mark.parametrize("count", [0, 9])
def test_adding_or_removing_a_cut_changes_no_other(story, method, count):
    story.set_parameters(scene_method=method, scenes=count)
    before, scenes = starts(story), story.analysis.scenes
    guessed, stated = (
        next(scene.start for scene in scenes[1:] if scene.cut_origin is origin)
        for origin in (Origin.GUESSED, Origin.AUTHOR)
    )
    added = story.analysis.document.text.index("“You are paid to pick")
    story.add_boundary(added)
    story.remove_boundary(guessed)
    story.remove_boundary(stated)
    assert starts(story) == sorted({*before, added} - {guessed, stated})


@METHODS
def test_corrections_outlast_a_change_of_count(story, method):
    offset = story.analysis.document.text.index("“You are paid to pick")
    story.add_boundary(offset)
    story.set_place(offset, "The moon")
    story.set_present(offset, "Silas")
    for count in (1, 20):
        story.set_parameters(scene_method=method, scenes=count)
        analysis = story.analysis
        scene = analysis.scenes[analysis.scene_at(offset)]
        assert (scene.start, scene.cut_origin) == (offset, Origin.USER)
        assert analysis.entities[scene.location].name == "The moon"
        assert any("Silas" in analysis.entities[actor].name for actor in scene.present)


def test_a_speaker_correction_moves_no_distant_cut(story):
    story.set_parameters(scene_detail=3)
    distant = story.analysis.document.offset(1500)
    before = [start for start in starts(story) if start > distant]
    story.set_speaker(story.analysis.speeches[0].start, "A passer-by")
    assert [start for start in starts(story) if start > distant] == before


def test_no_cut_falls_in_a_passage_that_is_left_out(story):
    scenes = story.analysis.scenes
    gone = next(scene for scene in scenes if scene.cut_origin is Origin.GUESSED)
    story.leave_out(gone.start, gone.end - 1)
    assert not [start for start in starts(story) if gone.start <= start < gone.end]


def test_one_endless_paragraph_is_cut_at_sentences(write):
    text = " ".join((KITCHEN + GARDEN).split() * 8)
    project = narrviz.open(write(text), scenes=4)
    assert len(starts(project)) == 4
    assert set(starts(project)) <= set(project.analysis.annotation.sentences[:, 0].tolist())


def vanishing_cut(story):
    """The starts of two scenes that are one when there is less detail."""
    coarse = story.copy()
    coarse.set_parameters(scene_detail=-3)
    return next(pair for pair in pairwise(starts(story)) if pair[1] not in starts(coarse))


def test_scenes_that_were_given_different_lines_or_places_never_run_together(story):
    first, second = vanishing_cut(story)
    story.add_boundary((first + second) // 2)
    story.remove_boundary((first + second) // 2)  # which says nothing of the later decisions
    pinned, placed = story.copy(), story.copy()
    for start, name in ((first, "Orchard"), (second, "Lisbon")):
        pinned.pin_scene(start, name)
        placed.set_place(start, name)
    for project in (pinned, placed):
        project.set_parameters(scene_detail=-3)
        assert second in starts(project)
    analysis = pinned.analysis
    lines = [analysis.plot.line_of(analysis.scene_at(start)).name for start in (first, second)]
    assert lines == ["Orchard", "Lisbon"]

    pinned.remove_boundary(second)
    assert second not in starts(pinned)


def test_scenes_pinned_to_one_line_may_run_together(story):
    first, second = vanishing_cut(story)
    story.pin_scenes([first, second], "Orchard")
    story.set_parameters(scene_detail=-3)
    assert second not in starts(story)
