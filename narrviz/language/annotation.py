"""Everything found in the words, with the user's glossary and corrections applied.

Each step takes only what it depends on: a renamed entity reruns none of those that touch mentions
or speeches, and nothing that the user does reruns the detection.
"""

from narrviz.language.cast.colours import keep_colours
from narrviz.language.cast.detection import detect
from narrviz.language.cast.entities import Cast
from narrviz.language.cast.narrowing import clip, in_story, narrow_cast, narrow_quotes
from narrviz.language.glossary.mentions import (
    apply_fixes,
    apply_glossary,
    changed_wordings,
    tabulate,
)
from narrviz.language.glossary.merges import find_alike, likely_merges
from narrviz.language.glossary.roster import enrol, name_entities
from narrviz.language.speakers import prose_voices
from narrviz.language.speech.dialogue import script_voices
from narrviz.language.speech.quotes import Quote, find_quotes, make_turns
from narrviz.language.speech.voices import (
    list_mentions,
    list_speeches,
    told_addressees,
    told_speakers,
)
from narrviz.language.tokens import Tokens, tokenise
from narrviz.model.arrays import IntArray
from narrviz.model.corrections import (
    AddresseeFix,
    Correction,
    MentionFix,
    SpeakerFix,
    SpeechFix,
    only,
)
from narrviz.model.document import Document, Kind
from narrviz.model.entities import Annotation, Entry, Move
from narrviz.model.reading import Gender, Reading
from narrviz.model.script import Script
from narrviz.model.steps import step
from narrviz.script import stage


def _uncorrected(
    document: Document, script: Script, reading: Reading
) -> tuple[Tokens, tuple[Quote, ...], Cast, IntArray]:
    """The tokens, speech, cast and sentences, with no corrections but those of the structure."""
    as_read = document.as_read
    tokens, staged = tokenise(as_read), script if as_read is document else stage(as_read)
    found = find_quotes(as_read, staged)
    cast = detect(as_read, staged, reading, tokens)
    if as_read is document:
        return tokens, found, cast, reading.sentences
    prose = document.kind is Kind.PROSE
    return (
        tokens,
        narrow_quotes(document, found) if prose else find_quotes(document, script),
        narrow_cast(cast, document, script, tokens),
        clip(document, reading.sentences)[:, :2],
    )


@step("Applying your decisions")
def annotate(
    document: Document,
    script: Script,
    reading: Reading,
    glossary: tuple[Entry, ...] = (),
    corrections: tuple[Correction, ...] = (),
    colours: tuple[tuple[str, str], ...] = (),
) -> Annotation:
    tokens, found, cast, sentences = _uncorrected(document, script, reading)
    quotes = make_turns(document, tokens, found, only(SpeechFix, corrections))

    cast = keep_colours(cast, colours)
    roster = enrol(cast, glossary)
    rows = apply_glossary(
        tokens, cast.references, quotes.spans, roster.number, roster.aliases, roster.refused
    )
    rows = apply_fixes(tokens, rows, tabulate(only(MentionFix, corrections), roster.index))
    rows = in_story(document, rows)
    wordings = changed_wordings(document, cast.references, roster.number, rows)
    entities = name_entities(cast, roster, wordings)

    speakers = told_speakers(quotes, only(SpeakerFix, corrections), roster.index)
    addressees = told_addressees(quotes, only(AddresseeFix, corrections), roster.index)
    if document.kind is Kind.PROSE:
        genders = roster.carried(cast.genders, Gender.UNKNOWN)
        voices = prose_voices(tokens, quotes, rows, roster.is_actor, genders, speakers)
    else:
        voices = script_voices(tokens, script, quotes, rows, roster.is_actor, speakers)

    number = roster.number.tolist()
    return Annotation(
        entities=entities,
        mentions=list_mentions(rows, quotes, voices, addressees),
        speeches=list_speeches(quotes, voices, addressees),
        sentences=sentences,
        movements=tuple(
            Move(offset, tuple(dict.fromkeys(number[cast.characters[c]] for c in who)), enters)
            for offset, who, enters in script.movements
        ),
        heading_places=tuple(None if p is None else number[p] for p in cast.heading_places),
        likely_merges=likely_merges(find_alike(cast, script), roster, entities),
        notices=reading.notices,
    )
