import pytest

from narrviz.model.corrections import AddresseeFix, MentionFix, SpeakerFix
from narrviz.model.entities import EntityType, Entry, Origin

QUAY = """Orla found Bram on the quay. She had run all the way, and he did not look up.

"Is the boat ready?" asked Orla.

"Not yet," said Bram. "I need an hour."

"You said that yesterday."

"I meant it yesterday."

"Then I will row myself," she said. She took her coat.

"You would drown."
"""
BARE = 'The gate creaked. "Run."\n\nThe bell rang. "Run now."'
TAM = Entry("actor:tam", "Tam", EntityType.ACTOR)


@pytest.fixture
def quay(prose):
    return prose(QUAY)


def test_bare_speeches_take_turns(quay):
    assert quay.speakers == ["Orla", "Bram", "Bram", "Orla", "Bram", "Orla", "Bram"]
    assert quay.addressees == ["Bram", "Orla", "Orla", "Bram", "Orla", "Bram", "Orla"]


def test_a_named_tag_is_surer_than_turn_taking(quay):
    tagged, *_, bare = quay.annotation.speeches
    assert 0.5 < bare.confidence < tagged.confidence <= 1
    assert quay.names(bare.candidates) == "Bram & Orla"


def test_i_and_you_follow_speaker_and_addressee(quay):
    assert quay.meant("[I] need") == quay.meant("[You] said") == "Bram"
    assert quay.meant("[I] will") == quay.meant("[You] would") == "Orla"
    assert quay.annotation.mentions.spoken[quay.row("[I] need")]
    assert not quay.annotation.mentions.spoken[quay.row("[Orla] found")]


def test_a_vocative_names_the_next_speaker(prose):
    work = prose(
        'Orla, Bram and Edith sat in the boat.\n\n"Have you the bread, Edith?" said Orla.\n\n'
        '"Yes, it is here."'
    )
    assert work.speakers == ["Orla", "Edith"]


def test_a_letter_is_spoken_by_whoever_signs_it(prose):
    work = prose(
        'Bram Holt had gone to sea. Orla opened the letter, and she read:\n\n"I sail tonight, and '
        'I shall not be back.\n\n"Sell the boat.\n\n"Bram Holt."'
    )
    assert set(work.speakers) == {work.meant("[I] sail")} == {"Bram Holt"}


def test_a_postscript_may_follow_the_signature(prose):
    work = prose(
        'Orla opened the letter, and Orla said:\n\n"I sail tonight, and I shall not be back.\n\n'
        '"Yours,\n\n"Bram Holt.\n\n"P.S. Sell the boat, and feed the cat before you go."'
    )
    assert set(work.speakers) == {"Bram Holt"}


@pytest.mark.parametrize("byline", ["_Letter, Bram Holt to Orla._", "Telegram from Bram Holt."])
def test_a_letter_is_spoken_by_whoever_its_heading_names(prose, byline):
    work = prose(
        f'"Is there any post?" said Orla. Orla waited.\n\n{byline}\n\n'
        '"I sail tonight.\n\n"Tell Noll to sell the boat."'
    )
    assert work.speakers == ["Orla", "Bram Holt", "Bram Holt"]
    assert work.annotation.speeches[1].confidence > 0.5


def test_the_narrator_speaks(prose):
    work = prose(
        'I went down to the quay, and I waited.\n\n"You are late," I said.\n\n"Am I?" said Bram.'
    )
    narrator = work.annotation.entities[work.annotation.speeches[0].speakers[0]]
    assert "I" in narrator.aliases
    assert "I" not in work.entities["actor:bram"].aliases


def test_with_nobody_about_the_speaker_is_unknown(prose):
    work = prose(BARE)
    assert work.speakers == ["", ""]
    assert all(speech.confidence < 0.25 for speech in work.annotation.speeches)


def test_a_speaker_need_not_be_mentioned(prose):
    work = prose(BARE)
    edited = work.edited([TAM], [SpeakerFix(work.span("Run now."), TAM.id)])
    assert edited.speakers[1] == "Tam"
    assert edited.annotation.speeches[1].origin is Origin.USER


def test_a_corrected_speaker_has_the_whole_turn_and_its_pronouns(quay):
    edited = quay.edited([TAM], [SpeakerFix(quay.span("Not yet"), TAM.id)])
    assert edited.speakers[1:3] == ["Tam", "Tam"]
    assert edited.meant("[I] need") == "Tam"


def test_a_corrected_speaker_steers_bare_neighbours(prose):
    work = prose(
        QUAY + "\nThe tide rose. By dusk the wind had dropped, and the boat was out on the water. "
        'Orla and Bram rowed for an hour.\n\n"It is cold."\n\n"It is March."\n\n'
        '"Shall we go in?"\n\n"Not for a while."'
    )
    for first, second in (("Orla", "Bram"), ("Bram", "Orla")):
        fix = SpeakerFix(work.span("It is cold."), f"actor:{first.lower()}")
        assert work.edited(fixes=[fix]).speakers[-4:] == [first, second, first, second]


def test_the_later_correction_holds_and_may_say_unknown(quay):
    span = quay.span("I meant it")
    edited = quay.edited(fixes=[SpeakerFix(span, "actor:orla"), SpeakerFix(span, None)])
    assert edited.speakers[4] == ""
    assert edited.annotation.speeches[4].origin is Origin.USER
    assert edited.meant("[I] meant") is None


def test_a_speech_follows_its_corrected_tag(quay):
    edited = quay.edited([TAM], [MentionFix(quay.span("[she] said"), TAM.id)])
    assert edited.speakers[5] == edited.meant("[I] will") == "Tam"
    assert edited.annotation.speeches[5].origin is Origin.USER


def test_the_pronoun_of_a_tag_follows_a_corrected_speaker(quay):
    edited = quay.edited([TAM], [SpeakerFix(quay.span("row myself"), TAM.id)])
    assert edited.meant("[she] said") == edited.meant("[She] took") == "Tam"


def test_you_follows_a_corrected_addressee(quay):
    edited = quay.edited([TAM], [AddresseeFix(quay.span("would drown"), (TAM.id, "actor:orla"))])
    assert edited.addressees[-1] == "Tam & Orla"
    assert edited.meant("[You] would") == "Tam"


def test_a_corrected_pronoun_in_speech_stays(quay):
    edited = quay.edited(
        [TAM],
        [MentionFix(quay.span("[You] would"), TAM.id), MentionFix(quay.span("[I] need"), None)],
    )
    assert edited.meant("[You] would") == "Tam"
    assert edited.meant("[I] need") is None
