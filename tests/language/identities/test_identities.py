import re
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest

from narrviz.language.identities import identify
from narrviz.language.identities.mentions import ACTOR
from narrviz.language.reading import read
from narrviz.language.tokens import spans_of, tokenise
from narrviz.model.entities import Form
from narrviz.model.reading import Gender
from narrviz.readers import read_file, read_text


def identities(document, pipeline=""):
    quotes = [match.span() for match in re.finditer('[“"][^”"]*[”"]', document.text)]
    return identify(document, tokenise(document), read(document, pipeline), spans_of(quotes))


def cast(text, kind="actor", pipeline=""):
    """The mentions of each entity of a type, by the entity's name."""
    found, wordings = identities(read_text(text), pipeline), defaultdict(list)
    for start, end, entity in zip(found.start, found.end, found.entity, strict=True):
        if entity >= 0 and found.entities[entity].type == kind:
            wordings[found.entities[entity].name].append(text[start:end])
    return dict(wordings)


def test_a_bare_surname_does_not_fuse_man_and_wife():
    text = "Mr. Bram Tarn bowed. Mrs. Tarn laughed. Bram sat. Mrs. Tarn stood. Tarn sighed."
    assert list(cast(text).values()) == [["Mr. Bram Tarn", "Bram", "Tarn"], ["Mrs. Tarn"] * 2]


def test_a_pet_name_joins_the_full_name_and_the_mother_stays_apart():
    text = (
        "Elizabeth Marsh came in. Jane Marsh followed. Mrs. Marsh frowned. Elizabeth sat down. "
        '"Lizzy, you are late," said Mrs. Marsh. Elizabeth smiled. Miss Eliza Marsh was never late.'
    )
    assert cast(text) == {
        "Elizabeth Marsh": [
            *("Elizabeth Marsh", "Elizabeth", "Lizzy", "Elizabeth", "Miss Eliza Marsh")
        ],
        "Jane Marsh": ["Jane Marsh"],
        "Mrs. Marsh": ["Mrs. Marsh"] * 2,
    }


def test_names_that_keep_meeting_in_one_sentence_are_two_people():
    text = "Bram Tarn rose. " + "Mr. Tarn scolded Bram. " * 6
    assert sorted(map(len, cast(text).values())) == [6, 7]


def test_titles_tell_whom_a_wife_or_a_mother_means():
    text = "Mrs. Tarn slept. Jane Marsh sang. Mr. Tarn woke his wife. Orla Tarn kissed her mother."
    assert cast(text)["Mrs. Tarn"] == ["Mrs. Tarn", "his wife", "her mother"]


def test_a_father_and_son_who_share_a_scene_are_two():
    text = "Bram Tarn came home. " + "Mr. Tarn looked up from his book. Bram took a chair. " * 6
    assert set(cast(text)) == {"Bram Tarn", "Mr. Tarn"}


def test_a_man_who_is_also_called_by_title_and_whole_name_is_one():
    text = "Mr. Bram Tarn came. " + "Mr. Tarn looked up from his book. Bram took a chair. " * 6
    assert len(cast(text)) == 1


def test_a_bare_surname_is_not_anothers_given_name():
    text = "Holt Tarn wrote. " + "Mr. Tarn rose. " * 9 + "Colonel Holt sat. " * 3 + "Holt smiled."
    assert "Holt" in cast(text)["Colonel Holt"]


def test_a_stated_alias_is_believed():
    text = "Bram Tarn, alias Captain Marsh, came in. Captain Marsh sat. Captain Marsh slept."
    assert list(cast(text)) == ["Captain Marsh"]


def test_pronouns_follow_gender_and_hang_on_an_earlier_mention():
    text = "Mrs. Tarn met Mr. Marsh. She smiled, and he bowed. Then she left."
    assert cast(text) == {
        "Mrs. Tarn": ["Mrs. Tarn", "She", "she"],
        "Mr. Marsh": ["Mr. Marsh", "he"],
    }
    found = identities(read_text(text))
    assert [entity.gender for entity in found.entities] == [Gender.FEMALE, Gender.MALE]
    assert found.parent.tolist()[:4] == [-1, -1, 0, 1]


def test_recurring_descriptions_are_entities():
    text = (
        "The man walked along the creek, and the dog followed. The man built a fire. "
        "The dog lay by the fire while the man watched the creek."
    )
    assert {name: len(uses) for name, uses in cast(text).items()} == {"The man": 3, "The dog": 2}
    assert cast(text, "location") == {"The creek": ["the creek"] * 2}
    assert cast(text, "object") == {"The fire": ["a fire", "the fire"]}


def test_a_name_in_passing_does_not_take_over_the_man():
    text = "The man walked on. The man slept. " * 10 + "Bud had once told him of the cold."
    assert len(cast(text)["The man"]) >= 20


def test_a_title_alone_means_its_bearer():
    text = "General Marsh rose. Orla waited. The general coughed. Orla left. The general sat."
    assert cast(text)["General Marsh"] == ["General Marsh", "The general", "The general"]


def test_rooms_are_told_apart_by_their_kind_and_their_owner():
    text = (
        "Orla left the dining room. Bram sat in the drawing room. "
        "Later Bram went up to Orla's room, and then back to the dining room."
    )
    assert set(cast(text, "location")) == {"The dining room", "The drawing room", "Orla’s room"}


def test_a_place_has_one_entity_however_it_is_written():
    text = "Orla lived in Paris. Bram came to PARIS in May. They left Paris together."
    assert cast(text, "location") == {"Paris": ["Paris", "PARIS", "Paris"]}


def test_the_narrator_is_unnamed_until_others_address_them():
    told = 'I opened my door. "I am cold," said Bram. I let him in. '
    assert cast(told)["Narrator"] == ["I", "my", "I"]
    addressed = told + '"Thank you, Orla," he said. I nodded. "You are kind, Orla."'
    assert cast(addressed)["Orla"] == ["I", "my", "I", "Orla", "I", "Orla"]


def test_headings_say_who_narrates():
    text = (
        "Orla’s Journal\n\nI met Bram at the mill today, and I was glad.\n\n"
        "Bram’s Diary\n\nOrla gave me bread this morning.\n"
    )
    pronouns = {name: [w for w in uses if w in ("I", "me")] for name, uses in cast(text).items()}
    assert pronouns == {"Orla": ["I", "I"], "Bram": ["me"]}


def test_a_spacy_pipeline_gives_entities_too():
    pytest.importorskip("en_core_web_sm")
    text = "Mary Smith flew to Paris. She slept. Then Mary woke."
    assert cast(text, pipeline="en_core_web_sm") == {"Mary Smith": ["Mary Smith", "She", "Mary"]}


@pytest.mark.parametrize("text", ["Rain.", "He.", "I", "Mr.", "Mrs. and Mr.", "The. Of. O's 's"])
def test_any_text_has_identities(text):
    found = identities(read_text(text))
    assert all(entity.name for entity in found.entities)
    assert (found.entity < len(found.entities)).all()


def test_rows_are_ordered_and_chains_stay_within_an_entity(story_path):
    found = identities(read_file(story_path))
    spans = list(zip(found.start.tolist(), (-found.end).tolist(), strict=True))
    assert spans == sorted(set(spans))
    hanging = np.flatnonzero((found.parent >= 0) & (found.form == Form.PRONOUN))
    assert len(hanging) > 50
    assert (found.entity[found.parent[hanging]] == found.entity[hanging]).all()
    assert (found.start[found.parent[hanging]] <= found.start[hanging]).all()
    assert ((found.confidence >= 0) & (found.confidence <= 1)).all()


def test_a_given_name_is_not_that_of_a_namesake_who_is_named_in_passing():
    home, silence = "Orla read a book. Orla sighed. " * 5, "Rain fell. " * 40
    gossip = "He was to marry Orla Holt. Miss Holt was rich. "
    assert cast(home + silence + gossip)["Orla"].count("Orla") == 10
    assert "Miss Holt" not in cast(home + silence + gossip)["Orla"]
    assert "Orla" not in cast(home + gossip)


def test_the_name_that_a_wife_calls_is_her_husbands():
    text = (
        'Mr. Tarn sat by the fire. Mrs. Tarn came in.\n\n"Sit up, Edward," said Mrs. Tarn.\n\n'
        'Mr. Tarn nodded.\n\n"Listen to me, Edward," said Mrs. Tarn.\n\n'
    )
    assert cast(text)["Mr. Tarn"].count("Edward") == 2
    assert "Edward" in cast(text + "Edward ran off to school.")


def test_forms_of_address_and_cries_are_nobody():
    text = '"Sir, you are late," said Orla. "Alas, Madam, I am," said Bram. "Sir, by Jove, go."'
    assert set(cast(text)) == {"Orla", "Bram"}


def test_a_common_noun_in_capitals_is_no_surname():
    text = (
        "The Teller Woman counted coins. "
        + "Rain fell. Orla sat. " * 70
        + "The Old Woman slept. " * 6
    )
    assert "The Teller Woman" not in cast(text)["The Old Woman"]


def test_a_name_in_apposition_is_not_the_narrators():
    text = 'I sat down. I listened. "My employer, Mrs. Orla Tarn, sent me," said Bram. ' * 2
    assert cast(text)["Narrator"] == ["I"] * 4


def test_a_place_is_never_named_here():
    text = 'They rowed to the island. "It is cold here," said Orla. "Nobody lives here."'
    assert list(cast(text, "location")) == ["The island"]


def test_someones_former_clerk_is_not_that_person():
    text = "Captain Marsh, formerly Tarn’s clerk, came in. Tarn sat. Captain Marsh slept."
    assert {"Captain Marsh", "Tarn"} <= set(cast(text))


def test_an_initial_alone_is_nobody():
    assert list(cast("Orla wrote to L. in May. Then L. wrote back. L. was well.")) == ["Orla"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (
            "We dined at Marlow. We slept at Marlow. We were at Marlow. We rode to Marlow.",
            "location",
        ),
        ("We looked at Marlow. We stared at Marlow. We smiled at Marlow.", "actor"),
        ("We dined at Marlow’s. We slept at Marlow’s. We were at Marlow’s.", "actor"),
        ('We aimed at Marlow. We shot at Marlow. We ran at Marlow. "Ha," said Marlow.', "actor"),
    ],
)
def test_a_name_that_people_are_at_is_a_place_whatever_the_encoder_took_it_for(text, kind):
    document = read_text(text)
    reading = read(document)
    mistaken = replace(reading, type=np.full_like(reading.type, ACTOR))
    found = identify(document, tokenise(document), mistaken, spans_of([]))
    assert [entity.type for entity in found.entities if entity.name == "Marlow"] == [kind]
