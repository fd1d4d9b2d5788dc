"""Merging or deleting a story line leaves the others as they were."""

import random

import pytest


def homes(project):
    plot = project.analysis.plot
    return [plot.line_of(scene).id for scene in range(len(plot.assignments))]


def ids(project):
    return [line.id for line in project.analysis.plot.lines]


@pytest.mark.parametrize("pins", [0, 3, 12])
@pytest.mark.parametrize("merging", [True, False])
def test_the_line_goes_and_no_other_lines_scenes_move(screenplay, pins, merging):
    screenplay.set_parameters(story_lines=3)
    chance, start = random.Random(pins), screenplay.state
    for _ in range(8):
        lines = [*ids(screenplay)[: chance.randrange(3)], "One", "Two", "Three", "Four"]
        for scene in chance.sample(screenplay.analysis.scenes, pins):
            screenplay.pin_scene(scene.start, chance.choice(lines))
        before, lines = homes(screenplay), ids(screenplay)
        kept, gone = chance.sample(lines, 2)
        if merging:
            screenplay.merge_lines(kept, gone)
        else:
            screenplay.delete_line(gone)
        assert ids(screenplay) == [line for line in lines if line != gone]
        for was, now in zip(before, homes(screenplay), strict=True):
            assert now == was or (was == gone and (now == kept or not merging))
        while screenplay.state != start:
            screenplay.undo()


def test_a_deleted_subplot_gives_its_scenes_back(screenplay):
    before = homes(screenplay)
    screenplay.pin_scene(screenplay.analysis.scenes[4].start, "Mine")
    screenplay.delete_line("Mine")
    assert homes(screenplay) == before
    assert not screenplay.state.corrections
