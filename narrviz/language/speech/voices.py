"""Who speaks each turn and to whom, and what follows from that for speeches and pronouns."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from narrviz.language.references import NOBODY, Pronoun, References
from narrviz.language.speech.quotes import Quotes
from narrviz.model.corrections import AddresseeFix, SpeakerFix
from narrviz.model.entities import Form, Mentions, Origin, Speech
from narrviz.model.steps import step

GUESSED_ADDRESSEE = 0.8  # how much less sure "you" is than "I"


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
        speakers, guessed, voice_over, confidence, origin, candidates, _ = voices[turn]
        who = speakers, told.get(turn, guessed)
        speeches.append(
            Speech(start, end, *who, words, turn, voice_over, confidence, origin, candidates)
        )
    return tuple(speeches)


@step("Resolving I and you")
def list_mentions(
    rows: References, quotes: Quotes, voices: tuple[Voice, ...], told: dict[int, tuple[int, ...]]
) -> Mentions:
    """In speech "I" is the speaker and "you" the addressee; so is the pronoun of a tag."""
    speaker = np.array([v.speakers[0] if v.speakers else NOBODY for v in voices] + [NOBODY])
    hearer = np.array([v.addressees[0] if v.addressees else NOBODY for v in voices] + [NOBODY])
    hearer[list(told)] = [addressees[0] if addressees else NOBODY for addressees in told.values()]
    sureness = np.array([voice.confidence for voice in voices] + [0.0])
    hearer_sureness = GUESSED_ADDRESSEE * sureness
    hearer_sureness[list(told)] = 1
    tags = np.array([voice.tag for voice in voices], int)

    turn = quotes.turn_at(rows.start)
    free = rows.origin < Origin.USER
    undecided = free & (turn >= 0) & ((rows.form == Form.PRONOUN) | (rows.entity == NOBODY))
    first = np.flatnonzero(undecided & (rows.pronoun == Pronoun.FIRST))
    second = np.flatnonzero(undecided & (rows.pronoun == Pronoun.SECOND))
    tagged = np.flatnonzero((tags >= 0) & (speaker[:-1] != NOBODY))
    tagged = tagged[free[tags[tagged]]]
    entity, confidence = rows.entity.copy(), rows.confidence.copy()
    entity[tags[tagged]], confidence[tags[tagged]] = speaker[tagged], sureness[tagged]
    rows = replace(rows, entity=entity).followed(entity != rows.entity)

    entity = rows.entity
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
