from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import narrviz
from benchmarks.revisions import revise
from narrviz import readers
from narrviz.drafts.alignment import align
from narrviz.drafts.matching import Change, match_scenes
from narrviz.drafts.parts import Casting
from narrviz.drafts.remarks import character_remarks
from narrviz.model.entities import Origin
from narrviz.model.scenes import Scene


def scene_texts(project):
    analysis = project.analysis
    text = analysis.document.text
    return text[: analysis.scenes[0].start], [
        text[s.start : s.end].rstrip() + "\n\n" for s in analysis.scenes
    ]


def against(project, write, front, scenes, name="later.fountain"):
    return project.compare(narrviz.open(write(front + "".join(scenes), name)))


def changes(comparison):
    return {change: n for change, n in comparison.counts.items() if n and change != Change.KEPT}


@pytest.mark.parametrize("sample", ["screenplay", "story"])
def test_a_draft_against_itself_shows_no_change(request, sample):
    project = request.getfixturevalue(sample)
    assert str(project.compare(project)) == "No scene has changed."
    assert not project.modified


@pytest.mark.parametrize(("source", "target"), [(3, 20), (20, 3), (7, 8)])
def test_one_moved_scene_is_one_move_and_keeps_its_line(screenplay, write, source, target):
    front, scenes = scene_texts(screenplay)
    scenes.insert(target, scenes.pop(source))
    comparison = against(screenplay, write, front, scenes)
    assert changes(comparison) == {Change.MOVED: 1}
    for match in comparison.matches:
        assert (
            comparison.old.plot.line_of(match.old)[:3] == comparison.new.plot.line_of(match.new)[:3]
        )


def test_a_cut_subplot_is_told_in_plain_words(screenplay, write):
    front, scenes = scene_texts(screenplay)
    line = min(screenplay.analysis.plot.lines, key=lambda line: line.share)
    screenplay.rename_line(line.id, "The audit")
    cut = line.scenes[1:4]
    comparison = against(
        screenplay, write, front, [s for i, s in enumerate(scenes) if i not in cut]
    )
    assert changes(comparison) == {Change.CUT: 3}
    (remark,) = (str(remark) for remark in comparison.lines if remark.id == line.id)
    assert remark.startswith(f"“The audit” falls from {line.share:.0%} to ")
    assert "3 scenes cut" in remark
    assert "is absent on pages" in remark


def test_a_renamed_character_is_the_same_character(screenplay, write):
    front, scenes = scene_texts(screenplay)
    renamed = [scene.replace("FITCH", "MARLOW").replace("Fitch", "Marlow") for scene in scenes]
    comparison = against(screenplay, write, front, renamed)
    assert not changes(comparison) and not comparison.revisions
    remarks = [str(remark) for remark in (*comparison.lines, *comparison.characters)]
    assert remarks == ["Fitch is now called Marlow."]


def test_one_changed_word_in_prose_rewrites_one_scene(story, write):
    front, scenes = scene_texts(story)
    scenes[2] = scenes[2].replace(" the ", " that ", 1)
    assert changes(against(story, write, front, scenes, "later.txt")) == {Change.REWRITTEN: 1}


@settings(max_examples=15)
@given(seed=st.integers(0, 10**6))
def test_scenes_are_matched_through_any_revision(reopen, screenplay_path, seed):
    old = reopen(screenplay_path).analysis
    revision = revise(
        old.document.text,
        [scene.start for scene in old.scenes],
        seed,
        moves=3,
        cuts=3,
        insertions=2,
        rewordings=8,
        rename=("Dorrit", "Ada"),
    )
    new = [Scene(start, start, "", None, (), ()) for start in revision.starts]
    matches = match_scenes(
        align(old.document, readers.read_text(revision.text, "")), old.scenes, new
    )
    found = [match.old for match in matches if match.new is not None]
    assert all(
        f == wanted for f, wanted in zip(found, revision.order, strict=True) if wanted is not None
    )


def test_the_same_words_in_other_mouths_are_a_rewrite(write):
    script = "INT. MILL - DAY\n\n{}\nThe wheel has stopped.\n\n{}\nThen mend it.\n"
    old = narrviz.open(write(script.format("ORLA", "BRAM")))
    assert changes(against(old, write, "", [script.format("BRAM", "ORLA")])) == {
        Change.REWRITTEN: 1
    }


def test_a_scene_that_is_split_or_joined_is_neither_added_nor_cut(write):
    first = "The wheel has stopped, and nobody in the valley knows how to mend it.\n\n"
    second = "Orla climbs down the ladder with a lamp between her teeth and looks.\n\n"
    whole = f"INT. MILL - DAY\n\n{first}{second}{second.replace('Orla climbs', 'Bram falls')}"
    split = whole.replace(first, f"{first}INT. MILL - DAY\n\n")
    for old, new in ((whole, split), (split, whole)):
        drafts = (narrviz.open(write(text, f"{len(text)}.fountain")) for text in (old, new))
        assert changes(next(drafts).compare(next(drafts))) == {Change.REWRITTEN: 2}


def test_a_scenes_opening_moved_to_the_end_leaves_the_rest_of_it_a_scene(story, write):
    front, scenes = scene_texts(story)
    guessed = [i for i, s in enumerate(story.analysis.scenes) if s.cut_origin is Origin.GUESSED]
    index = max(guessed, key=lambda i: len(scenes[i]) * (i < len(scenes) - 2))
    middle = scenes[index].index("\n\n", len(scenes[index]) // 3) + 2
    opening, scenes[index] = scenes[index][:middle], scenes[index][middle:]
    comparison = against(story, write, front, [*scenes, "\n\n", opening], "later.txt")
    assert changes(comparison) == {Change.REWRITTEN: 1, Change.MOVED: 1}
    assert {match.old for match in comparison.matches if match.change is not Change.KEPT} == {index}


@pytest.mark.parametrize("sample", ["screenplay", "story"])
@pytest.mark.parametrize("both_edited", [False, True])
def test_a_correction_of_the_later_draft_alone_is_no_change(request, sample, both_edited):
    old = request.getfixturevalue(sample)
    if both_edited:
        old.set_note(0, "Tighten this.")
    new, analysis = old.copy(), old.analysis
    speakers = dict.fromkeys(analysis.entities[s].id for x in analysis.speeches for s in x.speakers)
    new.merge_entities(*list(speakers)[:2])
    new.set_speaker(analysis.speeches[-1].start, "Orla")
    new.remove_boundary(analysis.scenes[3].start)
    before = old.state
    assert str(old.compare(new)) == "No scene has changed."
    assert old.state is before


def test_an_untouched_earlier_draft_takes_the_later_ones_story_lines(screenplay):
    later = screenplay.copy()
    later.set_parameters(story_lines=5)
    later.pin_scene(later.analysis.scenes[4].start, "The audit")
    assert screenplay.compare(later).old.plot.lines == later.analysis.plot.lines


def test_a_character_whom_only_the_later_draft_has_is_new_though_edited(screenplay, write):
    text = screenplay.state.document.text + "\nINT. MILL - DAY\n\n" + "ORLA\nMend it.\n\n" * 40
    later = narrviz.open(write(text, "later.fountain"))
    later.track("Orla")
    remarks = map(str, screenplay.compare(later).characters)
    assert any(remark.startswith("Orla is new") for remark in remarks)


def test_the_words_that_went_and_came_are_listed_and_those_that_moved_are_not(write):
    gate = "The gate creaked open at last, and the two of them went through it.\n\n"
    bell = "Far away over the water meadows a bell rang for the evening service.\n\n"
    rain = "It had rained all day on the roofs of the sleeping town.\n\n"
    old = narrviz.open(write(gate + bell + rain + "Nobody in the house had noticed them leave."))
    later = bell + gate.replace("creaked", "swung wide") + rain
    comparison = against(old, write, "", [later], "later.txt")
    shown = [comparison.redline(revision) for revision in comparison.revisions]
    assert [(words.cut.strip(), words.added) for words in shown] == [
        ("creaked", "swung wide"),
        ("Nobody in the house had noticed them leave", ""),
    ]
    assert shown[0].before.endswith("The gate ") and shown[0].after.startswith(" open at last")
    assert comparison.headline.endswith("Words: 9 cut, 2 added.")


def test_a_guess_that_tips_in_untouched_prose_is_no_change(story):
    old = story.analysis
    lead = int(old.mention_counts.argmax())
    speeches = tuple(speech._replace(speakers=(lead,)) for speech in old.speeches)
    scenes = tuple(scene._replace(present=()) for scene in old.scenes)
    new = replace(old, annotation=replace(old.annotation, speeches=speeches), scenes=scenes)
    alignment = align(old.document, new.document)
    matches = match_scenes(alignment, old.scenes, new.scenes)
    assert character_remarks(Casting(old, new, alignment), matches) == ()


@pytest.mark.parametrize(("chosen", "shown"), [(None, "Marlow"), ("The purser", "The purser")])
def test_a_name_follows_the_draft_unless_the_user_chose_it(screenplay, write, chosen, shown):
    text = screenplay.analysis.document.text
    screenplay.recolour_entity("Fitch", "#123456")
    if chosen:
        screenplay.rename_entity("Fitch", chosen)
    later = text.replace("FITCH", "MARLOW").replace("Fitch", "Marlow")
    screenplay.replace_source(write(later, "2.fountain"))
    (entity,) = (entity for entity in screenplay.analysis.entities if entity.colour == "#123456")
    assert (entity.name, "Marlow" in entity.aliases) == (shown, True)
