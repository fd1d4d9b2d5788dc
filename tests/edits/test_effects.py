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


def test_scenes_that_follow_a_pin_are_counted_and_the_pinned_one_is_not(screenplay):
    before = screenplay.analysis
    after = with_lines(before, {3: Origin.USER, 4: Origin.GUESSED, 9: Origin.GUESSED})
    assert side_effects(before, after) == "As a result, 2 other scenes changed story line."
    assert side_effects(before, with_lines(before, {3: Origin.USER})) == ""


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
