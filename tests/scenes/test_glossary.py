import narrviz
from narrviz.model.entities import EntityType


def tracked(project, kind=None):
    entities = [project.analysis.entities[index] for index in project.analysis.tracked]
    return {entity.id for entity in entities if kind in (None, entity.type)}


def test_the_proposal_has_the_leading_actors_and_each_kind_of_entity(story):
    assert {entity.id for entity in story.analysis.entities[:4]} <= tracked(story)
    assert all(tracked(story, kind) for kind in EntityType)
    assert len(tracked(story)) < len(story.analysis.entities) / 2


def test_a_scripts_speakers_and_recurring_sets_are_proposed(screenplay):
    wanted = {"actor:dorrit", "actor:fitch", "actor:kip", "location:wheelhouse"}
    assert wanted <= tracked(screenplay)


def test_a_scripts_speakers_are_proposed_however_little_they_say(write):
    talk = "Orla feeds the cat. Bram watches Orla.\n\nORLA\nWho is there?\n\nBRAM\nOnly me.\n\n"
    text = f"INT. MILL - DAY\n\n{talk * 20}EXT. PIER - DAY\n\nFERRYMAN\nAll aboard.\n"
    assert "actor:ferryman" in tracked(narrviz.open(write(text, "mill.fountain")))


def test_tracking_one_entity_changes_no_other(story):
    before, entities = tracked(story), story.analysis.entities
    dropped = entities[0].id
    added = next(entity.id for entity in reversed(entities) if entity.id not in before)
    story.track(dropped, tracked=False)
    story.track(added)
    assert tracked(story) == before - {dropped} | {added}


def test_even_a_tiny_work_opens_with_its_people_but_without_scenery(write):
    action = "Orla opens the door. Bram shuts the door. Orla locks the door.\n\n"
    talk = "ORLA\nWho is there?\n\nBRAM\nOnly me.\n\n"
    project = narrviz.open(write(f"INT. MILL - DAY\n\n{(action + talk) * 3}", "mill.fountain"))
    assert tracked(project) == {"actor:orla", "actor:bram", "location:mill"}
