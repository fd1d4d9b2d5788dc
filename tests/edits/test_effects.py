from dataclasses import replace

from narrviz.edits.effects import side_effects
from narrviz.model.entities import Origin


def with_lines(analysis, changes):
    """The analysis with some scenes moved on by one line, each by a guess or by the user."""
    plot = analysis.plot
    assignments = list(plot.assignments)
    for scene, origin in changes.items():
        line = (assignments[scene].line + 1) % len(plot.lines)
        assignments[scene] = assignments[scene]._replace(line=line, origin=origin)
    return replace(analysis, plot=replace(plot, assignments=tuple(assignments)))


def test_scenes_that_follow_a_pin_are_named_and_the_pinned_one_is_not(screenplay):
    before = screenplay.analysis
    after = with_lines(before, {3: Origin.USER, 4: Origin.GUESSED})
    number, home = after.scene_numbers[4], after.plot.line_of(4).name
    assert side_effects(before, after) == f"As a result, scene {number} moved to “{home}”."
    assert side_effects(before, with_lines(before, {3: Origin.USER})) == ""


def test_many_scenes_are_counted(screenplay):
    before, count = screenplay.analysis, len(screenplay.analysis.scenes)
    after = with_lines(before, dict.fromkeys(range(count), Origin.GUESSED))
    assert side_effects(before, after) == f"As a result, {count} other scenes changed story line."


def test_a_line_that_goes_or_comes_is_named(screenplay):
    screenplay.set_parameters(story_lines=3)
    three = screenplay.analysis
    screenplay.set_parameters(story_lines=2)
    two = screenplay.analysis
    left = {line.id for line in two.plot.lines}
    (name,) = (line.name for line in three.plot.lines if line.id not in left)
    assert f"the line “{name}” has gone" in side_effects(three, two)
    assert f"the line “{name}” has appeared" in side_effects(two, three)


def test_speeches_and_mentions_are_counted(story):
    before = story.analysis
    speeches, entity = list(before.speeches), before.mentions.entity.copy()
    guess = next(i for i, s in enumerate(speeches) if s.speakers and s.origin is Origin.GUESSED)
    speeches[guess] = speeches[guess]._replace(speakers=())
    rows = (before.mentions.origin == Origin.GUESSED).nonzero()[0][:3]
    entity[rows] = (entity[rows] + 1) % len(before.entities)
    mentions = replace(before.mentions, entity=entity)
    annotation = replace(before.annotation, speeches=tuple(speeches), mentions=mentions)
    assert side_effects(before, replace(before, annotation=annotation)) == (
        "As a result, 1 other speech changed speaker and 3 other mentions changed meaning."
    )


def test_a_merge_is_no_side_effect_of_itself(screenplay):
    before = screenplay.analysis
    kept, gone = [e for e in before.entities if e.type == "object"][:2]
    screenplay.merge_entities(kept.id, gone.id)
    assert "mention" not in side_effects(before, screenplay.analysis)
