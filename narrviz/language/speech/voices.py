"""Who speaks each turn and to whom, and what follows from that for speeches and pronouns."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from narrviz.language.references import NOBODY, Pronoun, References
from narrviz.language.speech.quotes import Quotes
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.corrections import AddresseeFix, SpeakerFix
from narrviz.model.entities import Form, Mentions, Origin, Speech
from narrviz.model.steps import step

GUESSED_ADDRESSEE = 0.8  # how much less sure "you" is than "I"
OFFERED = 5  # candidates


class Voice(NamedTuple):
    """A turn's part of `Speech`."""

    speakers: tuple[int, ...]
    addressees: tuple[int, ...] = ()
    voice_over: bool = False
    confidence: float = 1.0
    origin: Origin = Origin.GUESSED
    candidates: tuple[int, ...] = ()
    tag: int = -1  # the row of the pronoun in its tag: "said she"


def told_speakers(
    quotes: Quotes, fixes: tuple[SpeakerFix, ...], index: dict[str, int]
) -> dict[int, int]:
    """The speaker, or NOBODY, of each turn that the user has decided."""
    return {
        turn: index.get(fix.speaker or "", NOBODY)
        for fix in fixes
        if (turn := quotes.turn_overlapping(fix.span)) is not None
    }


def told_addressees(
    quotes: Quotes, fixes: tuple[AddresseeFix, ...], index: dict[str, int]
) -> dict[int, tuple[int, ...]]:
    return {
        turn: tuple(dict.fromkeys(index[id_] for id_ in fix.addressees if id_ in index))
        for fix in fixes
        if (turn := quotes.turn_overlapping(fix.span)) is not None
    }


@step("Listing speeches")
def list_speeches(
    quotes: Quotes, voices: tuple[Voice, ...], told: dict[int, tuple[int, ...]]
) -> tuple[Speech, ...]:
    speeches = []
    for start, end, words, turn in np.c_[quotes.spans, quotes.words, quotes.turn].tolist():
        voice = voices[turn]
        speech = Speech(
            start,
            end,
            voice.speakers,
            told.get(turn, voice.addressees),
            words,
            turn,
            voice.voice_over,
            voice.confidence,
            voice.origin,
            voice.candidates,
        )
        speeches.append(speech)
    return tuple(speeches)


def _first_of_each(people: Iterable[tuple[int, ...]]) -> IntArray:
    return np.array([some[0] if some else NOBODY for some in people], int)


def _with_tags(
    rows: References, tags: IntArray, speaker: IntArray, sureness: FloatArray
) -> References:
    """With the pronoun of each turn's tag, and those that hang on it, given to its speaker."""
    turns = np.flatnonzero((tags >= 0) & (speaker != NOBODY))
    turns = turns[rows.origin[tags[turns]] < Origin.USER]
    entity, confidence = rows.entity.copy(), rows.confidence.copy()
    entity[tags[turns]], confidence[tags[turns]] = speaker[turns], sureness[turns]
    return replace(rows, entity=entity, confidence=confidence).followed(entity != rows.entity)


@step("Resolving I and you")
def list_mentions(
    rows: References, quotes: Quotes, voices: tuple[Voice, ...], told: dict[int, tuple[int, ...]]
) -> Mentions:
    """In speech "I" is the speaker, and "you" and "sir" the addressee. A tag's "she" speaks."""
    speaker = _first_of_each(voice.speakers for voice in voices)
    sureness = np.array([voice.confidence for voice in voices], float)
    hearer = _first_of_each(told.get(turn, voice.addressees) for turn, voice in enumerate(voices))
    hearer_sureness = GUESSED_ADDRESSEE * sureness
    hearer_sureness[list(told)] = 1
    rows = _with_tags(rows, np.array([voice.tag for voice in voices], int), speaker, sureness)

    turn = quotes.turn_at(rows.start)
    undecided = (turn >= 0) & (rows.origin < Origin.USER)
    undecided &= (rows.form == Form.PRONOUN) | (rows.entity == NOBODY)
    first = np.flatnonzero(undecided & (rows.pronoun == Pronoun.FIRST))
    second = np.flatnonzero(undecided & (rows.pronoun == Pronoun.SECOND))
    entity, confidence = rows.entity.copy(), rows.confidence.copy()
    entity[first], confidence[first] = speaker[turn[first]], sureness[turn[first]]
    entity[second], confidence[second] = hearer[turn[second]], hearer_sureness[turn[second]]
    kept = np.flatnonzero(entity != NOBODY)
    return Mentions(
        start=rows.start[kept],
        end=rows.end[kept],
        entity=entity[kept],
        form=rows.form[kept],
        spoken=turn[kept] >= 0,
        confidence=confidence[kept],
        origin=rows.origin[kept],
    )
