from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import narrviz
from narrviz.model.corrections import AddresseeFix, MentionFix, Note, RoleFix, SpeakerFix, SpeechFix
from narrviz.model.document import Role, Span
from narrviz.model.entities import EntityType, Entry, Origin, Sighting

TEXT = """Orla Tarn came down to the quay. She was cold. She rubbed her hands.

Mr. Bram Holt waited. Mrs. Holt had sent him. The skiff leaked, and the luck of the
house went with it.

"I am late," said Orla.

"You are," said Bram.

Edith laughed at them. Edith always did.
"""
ACTOR = EntityType.ACTOR


@pytest.fixture(scope="module")
def work(prose):
    return prose(TEXT)


def entry(work, words, **changes):
    entity = work.annotation.entities[work.annotation.mentions.entity[work.row(words)]]
    return replace(Entry(entity.id, entity.name, entity.type), **changes)


def test_renaming_and_notes_leave_mentions_and_speeches_the_same_objects(work):
    before = work.edited().annotation
    orla = entry(work, "Orla Tarn", name="=O", colour="#123456", tracked=True)
    edited = work.edited([orla], [Note(Span(0, 1), "cold")])
    assert edited.entities[orla.id][1::3] == ("=O", "#123456")
    assert edited.annotation.mentions is before.mentions
    assert edited.annotation.speeches is before.speeches


def test_an_alias_is_matched_over_a_line_end_though_undetected(work):
    luck = Entry("object:luck", "Luck", EntityType.OBJECT, aliases=("the luck of the house",))
    edited = work.edited([luck])
    assert edited.meant("the luck of the\nhouse") == "Luck"
    assert (
        edited.annotation.mentions.origin[edited.row("the luck of the\nhouse")] == Origin.GLOSSARY
    )


def test_an_alias_does_not_break_into_a_longer_name(work):
    edited = work.edited([entry(work, "Mr. Bram Holt", aliases=("Holt",))])
    assert edited.meant("Mrs. Holt") == "Mrs. Holt"
    assert len(edited.annotation.mentions) == len(work.annotation.mentions)


def test_a_refused_wording_takes_its_pronouns_along(work):
    orla = entry(work, "Orla Tarn", refused=("Orla Tarn",))
    refused = work.edited([orla])
    assert refused.meant("Orla Tarn") is refused.meant("[She] was") is None
    assert refused.entities[orla.id].aliases == ("Orla",)
    split = work.edited([orla, Entry("actor:other", "Other", ACTOR, aliases=("Orla Tarn",))])
    assert split.meant("Orla Tarn") == split.meant("[She] was") == "Other"
    assert split.meant("said [Orla]") == orla.name


def test_a_merge_keeps_ids_colours_and_old_corrections(work):
    orla = entry(work, "Orla Tarn", merged=("actor:edith",))
    edited = work.edited([orla], [SpeakerFix(work.span("You are"), "actor:edith")])
    assert edited.meant("Edith") == edited.speakers[1] == orla.name
    assert "Edith" in edited.entities[orla.id].aliases
    colours = {id_: entity.colour for id_, entity in work.entities.items() if id_ != "actor:edith"}
    assert {id_: entity.colour for id_, entity in edited.entities.items()} == colours


def test_an_entry_claims_the_entity_that_has_its_name_as_an_alias(work):
    assert "actor:bram" not in work.entities
    edited = work.edited([Entry("actor:bram", "The skipper", ACTOR)])
    assert edited.meant("Mr. Bram Holt") == "The skipper"
    assert len(edited.entities) == len(work.entities)


def test_an_entry_with_no_mentions_is_an_entity(work):
    edited = work.edited([Entry("location:atlantis", "Atlantis", EntityType.LOCATION)])
    assert edited.entities["location:atlantis"].origin is Origin.GLOSSARY


def test_what_is_no_actor_is_no_longer_guessed_to_speak(work):
    orla = entry(work, "Orla Tarn", type=EntityType.OBJECT)
    assert orla.name not in work.edited([orla]).speakers


def test_moving_a_pronoun_moves_those_that_hang_on_it(work):
    edited = work.edited(fixes=[MentionFix(work.span("[She] was"), "actor:edith")])
    assert edited.meant("[She] rubbed") == edited.meant("[her] hands") == "Edith"
    assert edited.meant("Orla Tarn") == work.meant("Orla Tarn")


def test_mentions_are_added_and_removed_and_beat_the_glossary(work):
    glossary = [entry(work, "Orla Tarn", aliases=("Edith",))]
    fixes = [
        MentionFix(work.span("cold"), "actor:edith"),
        MentionFix(work.span("[Edith] laughed"), None),
        MentionFix(work.span("[Edith] always"), None),
        MentionFix(work.span("[Edith] always"), "actor:edith"),
    ]
    edited = work.edited(glossary, fixes)
    assert edited.meant("cold") == edited.meant("[Edith] always") == "Edith"
    assert edited.meant("[Edith] laughed") is None
    assert edited.annotation.mentions.origin[edited.row("cold")] == Origin.USER


def test_a_mention_redrawn_with_other_edges_counts_once(work):
    bram = entry(work, "Mr. Bram Holt")
    edited = work.edited([bram], [MentionFix(work.span("Bram Holt"), bram.id)])
    assert edited.meant("Bram Holt") == bram.name
    assert edited.meant("Mr. Bram Holt") is None


IDS = st.sampled_from(["actor:edith", "actor:bram", "actor:orla", "actor:new"])
SPANS = st.builds(
    lambda start, length: Span(start, min(start + length, len(TEXT))),
    st.integers(0, len(TEXT) - 1),
    st.integers(1, 30),
)
WORDINGS = st.lists(st.sampled_from(["Holt", "I", "the", "Orla", "", "..."]), max_size=2).map(tuple)
ENTRIES = st.builds(
    Entry,
    IDS,
    st.just("Name"),
    st.sampled_from(EntityType),
    aliases=WORDINGS,
    refused=WORDINGS,
    merged=st.lists(IDS, max_size=2).map(tuple),
)
FIXES = st.one_of(
    st.builds(MentionFix, SPANS, st.none() | IDS),
    st.builds(SpeakerFix, SPANS, st.none() | IDS),
    st.builds(AddresseeFix, SPANS, st.lists(IDS, max_size=2).map(tuple)),
    st.builds(SpeechFix, SPANS, st.booleans()),
    st.builds(RoleFix, SPANS, st.sampled_from(Role)),
)


@pytest.mark.parametrize("kind", ["prose", "screenplay"])
@given(st.lists(ENTRIES, max_size=3, unique_by=lambda e: e.id), st.lists(FIXES, max_size=6))
def test_any_edits_give_a_sound_result_that_equals_a_cold_one(
    prose, screenplay, kind, glossary, fixes
):
    script = ("INT. QUAY - DAY\n\nORLA\nI see you, Bram.\n\nBRAM\nEdith told me.\n\n" * 9)[
        : len(TEXT)
    ]
    work = prose(TEXT) if kind == "prose" else screenplay(script)
    result = work.edited(glossary, fixes).annotation
    assert result == type(work)(work.text, work.kind, glossary, fixes).annotation
    mentions, entities = result.mentions, range(len(result.entities))
    assert len({entity.id for entity in result.entities}) == len(entities)
    assert np.all(np.diff(mentions.start) >= 0)
    assert set(mentions.entity) <= set(entities)
    for speech, following in zip(result.speeches, (*result.speeches[1:], None), strict=False):
        assert {*speech.speakers, *speech.addressees, *speech.candidates} <= set(entities)
        assert following is None or speech.end <= following.start


def test_sightings_beat_an_id_that_has_passed_to_another(work):
    orla = entry(work, "Orla Tarn")
    starts = (work.span("[Edith] laughed").start, work.span("[Edith] always").start, 2)
    edited = work.edited([replace(orla, name="Mine", sightings=(Sighting(orla.id, starts),))])
    assert (edited.meant("Edith"), edited.meant("Orla Tarn")) == ("Mine", orla.name)
    assert set(edited.entities) ^ set(work.entities) == {"actor:edith", f"{orla.id}-2"}


def test_an_entry_keeps_its_entity_when_a_new_draft_gives_its_id_to_a_namesake(write):
    first = "INT. MILL - DAY\n\nO'HARA\nThe wheel has stopped.\n\nORLA\nStart it again, then.\n"
    added = "\nEXT. QUAY - DAY\n" + "\nO HARA\nFish for sale!\n" * 3
    project = narrviz.open(write(first, "first.fountain"))
    project.rename_entity("actor:o-hara", "Tam")
    project.replace_source(write(first + added, "second.fountain"))
    analysis = project.analysis
    miller, seller = (analysis.entities[analysis.speeches[at].speakers[0]] for at in (0, -1))
    assert (miller.id, miller.name) == ("actor:o-hara", "Tam")
    assert (seller.id, seller.name) == ("actor:o-hara-3", "O Hara")


def test_a_found_name_stays_while_the_text_has_it_in_any_case(prose):
    work = prose("Orla let the visitor in. Then the visitor sat down, and he spoke.")
    entity = work.annotation.entities[work.annotation.mentions.entity[work.row("the visitor")]]
    entry = Entry(entity.id, "THE VISITOR", entity.type, name_found=True)
    assert work.edited([entry]).meant("the visitor") == "THE VISITOR"
    assert work.edited([replace(entry, name="The caller")]).meant("the visitor") == entity.name
