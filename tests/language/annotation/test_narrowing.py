from narrviz.model.corrections import MentionFix, RoleFix
from narrviz.model.document import Role, Span
from narrviz.model.entities import EntityType, Entry, Origin

STORY = """Edith wrote the preface. Edith is sorry. "Read on," said Edith.

"We sail at six. Bring bread," said Orla. Orla smiled at the luck of it.
"""
SCRIPT = """INT. MILL - DAY

Orla waits. Bram comes in, and Bram sits.

ORLA
You are late.

EDITH
So am I.

Bram

Forgive me.

The cellar

Dust settles.
"""


def test_a_passage_left_out_takes_its_mentions_speech_and_entities_along(prose):
    work = prose(STORY)
    preface = Span(0, STORY.index("\n"))
    glossary = [Entry("object:preface", "Preface", EntityType.OBJECT, aliases=("preface",))]
    fixes = [MentionFix(work.span("sorry"), "actor:orla"), RoleFix(preface, Role.OMITTED)]
    edited = work.edited(glossary, fixes)
    assert edited.speakers == ["Orla"]
    assert "actor:edith" not in edited.entities
    assert edited.entities["actor:orla"] == work.entities["actor:orla"]
    assert edited.annotation.mentions.start.min() > preface.end
    assert edited.annotation.sentences.min() > preface.end


def test_speech_that_is_partly_left_out_is_clipped(prose):
    work = prose(STORY)
    edited = work.edited(fixes=[RoleFix(work.span('"We sail at six.'), Role.OMITTED)])
    assert edited.spoken == ['"Read on,"', 'Bring bread,"']


def test_everything_can_be_left_out(prose, screenplay):
    for work in (prose(STORY), screenplay(SCRIPT)):
        result = work.edited(fixes=[RoleFix(Span(0, len(work.text)), Role.OMITTED)]).annotation
        assert (result.entities, result.speeches, len(result.mentions)) == ((), (), 0)


def test_a_new_cue_is_the_actor_of_that_name_and_a_new_heading_is_a_place(screenplay):
    work = screenplay(SCRIPT)
    fixes = [
        RoleFix(work.span("[Bram]\n"), Role.CUE),
        RoleFix(work.span("The cellar"), Role.HEADING),
        RoleFix(work.span("EDITH\nSo am I."), Role.OMITTED),
    ]
    edited = work.edited(fixes=fixes)
    assert edited.speakers == ["Orla", "Bram"]
    assert [id_ for id_ in edited.entities if id_.startswith("actor:")] == [
        "actor:bram",
        "actor:orla",
    ]
    assert edited.entities["actor:bram"].colour == work.entities["actor:bram"].colour
    mill, cellar = (edited.annotation.entities[place] for place in edited.annotation.heading_places)
    assert (mill.name, cellar.type) == ("Mill", EntityType.LOCATION)
    assert edited.meant("The cellar") == cellar.name != mill.name
    assert edited.annotation.mentions.origin[edited.row("The cellar")] == Origin.AUTHOR
