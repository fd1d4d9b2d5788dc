from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import narrviz
from benchmarks.random_edits import EDITS, Aim
from narrviz import NarrvizError
from narrviz.model.parameters import SETTINGS
from narrviz.pipeline import Pipeline


def cold(project):
    return Pipeline(project.pipeline.reading).run(project.state)


def steps_run(project):
    doing = []
    project.latest = project.pipeline.run(project.state, lambda what, _: doing.append(what))
    return doing


@pytest.mark.parametrize("sample", ["screenplay_path", "story_path"])
@settings(max_examples=12)
@given(kinds=st.lists(st.sampled_from(list(EDITS)), min_size=4, max_size=10), seed=st.integers())
def test_cached_result_equals_a_cold_one_and_undo_restores_it(
    reopen, screenplay_path, story_path, sample, kinds, seed
):
    project = reopen(screenplay_path if sample == "screenplay_path" else story_path)
    chance, seen = Random(seed), [project.analysis]
    for kind in kinds:
        with suppress(NarrvizError):
            EDITS[kind](project, Aim(project.analysis, chance))
        if project.state is not seen[-1].state:
            seen.append(project.analysis)
    assert project.analysis == cold(project)
    for earlier in reversed(seen[:-1]):
        project.undo()
        assert project.analysis == earlier
    assert project.history.undo_label is None
    for later in seen[1:]:
        project.redo()
        assert project.analysis == later


def test_a_borrowed_reading_changes_nothing(story):
    paragraph = story.analysis.document.story[8]
    story.leave_out(paragraph.start, paragraph.end)
    assert story.analysis == Pipeline().run(story.state)


def test_an_unchanged_state_runs_no_step(screenplay):
    assert steps_run(screenplay)
    assert not steps_run(screenplay)


def test_a_pin_leaves_all_before_the_story_lines_as_they_were(screenplay):
    before = screenplay.analysis
    screenplay.pin_scene(before.scenes[3].start, "A new line")
    after = screenplay.analysis
    assert after.plot != before.plot
    for part in ("document", "mentions", "speeches", "scenes", "networks", "features", "flow"):
        assert getattr(after, part) is getattr(before, part), part


def test_a_glossary_edit_does_not_read_the_text_again(story):
    before, reading = story.analysis, story.pipeline.reading
    story.track("Silas", tracked=False)
    assert story.analysis.flow != before.flow
    assert story.analysis.mentions is before.mentions
    assert story.pipeline.reading is reading


def extremes():
    for name, setting in SETTINGS.items():
        values = setting.choices or setting.bounds or ([False] if setting.default is True else [])
        yield from ((name, type(setting.default)(value)) for value in values)


@pytest.mark.parametrize(("name", "value"), list(extremes()))
def test_corrections_hold_at_every_parameters_extremes(story, name, value):
    speech, offset = story.analysis.speeches[5], story.analysis.document.story[30].start
    story.set_speaker(speech.start, "Orla")
    story.add_boundary(offset)
    story.pin_scene(offset, "B story")
    story.set_place(offset, "the moon")
    story.set_parameters(
        story_line_method="personality", scene_method="activity", flow_level="events"
    )
    story.set_parameters(**{name: value})
    after = story.analysis
    scene = after.scene_at(offset)
    assert after.scenes[scene].start == offset
    assert after.plot.line_of(scene).name == "B story"
    assert after.entities[after.scenes[scene].location].name == "the moon"
    if after.document.kind == "prose":
        speakers = after.speeches[after.speech_at(speech.start)].speakers
        assert [after.entities[speaker].name for speaker in speakers] == ["Orla"]


@pytest.mark.parametrize(
    "text",
    [
        "Word",
        "INT. MILL - DAY\n\nThe wheel turns.\n\nEXT. MILL - NIGHT\n\nIt stops.\n",
        "INT. MILL - DAY\n\nORLA\nHello?\n",
        "INT. MILL - DAY\n",
        '"Run."',
    ],
)
@pytest.mark.parametrize("method", ["affinity", "personality"])
def test_a_scant_work_still_has_a_scene_and_a_line(write, text, method):
    result = narrviz.open(write(text), story_line_method=method).analysis.to_dict()
    assert result["text"] == text
    assert {scene["story_line"] for scene in result["scenes"]} <= {
        line["id"] for line in result["story_lines"]
    }
    assert result["scenes"]
