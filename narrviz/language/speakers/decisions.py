"""From the network's beliefs to a speaker, or none, and addressees for each turn."""

import numpy as np

from narrviz.language.references import NOBODY, Pronoun
from narrviz.language.speakers.candidates import Candidates
from narrviz.language.speakers.layout import Layout, Meanings, People
from narrviz.language.speakers.network import Belief
from narrviz.language.speech.voices import Voice
from narrviz.model.arrays import BoolArray, FloatArray, IntArray, appended
from narrviz.model.entities import Form, Origin

WILD_GUESS = 0.25  # a speaker less likely than this is left unknown
LIKELY_HEARER, POSSIBLE_HEARER = 0.6, 0.2  # the second will do for the likeliest one
OFFERED = 5
# By `Form`, the weight of "said X" against the network: a name always wins, and a description
# ("the girl") unless the network is sure who that is.
TAG_TRUST = np.array([0.51, 0.3, 0])


def _ranked(entity: IntArray, chance: FloatArray) -> tuple[IntArray, FloatArray]:
    order = (-chance).argsort(axis=1, kind="stable")[:, :OFFERED]
    return np.take_along_axis(entity, order, 1), np.take_along_axis(chance, order, 1)


def _leading(entity: IntArray, kept: BoolArray) -> list[tuple[int, ...]]:
    counts = kept.sum(axis=1).tolist()
    return [tuple(row[:count]) for row, count in zip(entity.tolist(), counts, strict=True)]


def decide(
    belief: Belief,
    candidates: Candidates,
    layout: Layout,
    people: People,
    meanings: Meanings,
    told: dict[int, int],
) -> tuple[Voice, ...]:
    real = candidates.entity != NOBODY
    tagged = real & (candidates.entity == meanings.entity[layout.tag, None])
    trusted = layout.explicit & tagged.any(axis=1) & ~candidates.known.any(axis=1)
    trust = (TAG_TRUST[appended(people.form, Form.PRONOUN)[layout.tag]] * trusted)[:, None]
    chances = (1 - trust) * belief.speaks + trust * tagged
    likely, chance = _ranked(candidates.entity, np.where(real, chances, -1))
    confidence = chance[:, 0].clip(0).astype(float).round(3)
    speaker = np.where(confidence >= WILD_GUESS, likely[:, 0], NOBODY)
    origin = meanings.origin[layout.tag] * candidates.known.any(axis=1)
    decided = list(told)
    speaker[decided], confidence[decided], origin[decided] = list(told.values()), 1, Origin.USER

    hearers, heard = _ranked(
        candidates.entity, belief.hears * (candidates.entity != speaker[:, None])
    )
    enough = heard >= np.where(np.arange(OFFERED), LIKELY_HEARER, POSSIBLE_HEARER)
    third_person = np.isin(appended(people.pronoun, -1)[layout.tag], (Pronoun.HE, Pronoun.SHE))
    origins = list(Origin)
    columns = (
        _leading(speaker[:, None], speaker[:, None] != NOBODY),
        _leading(hearers, enough),
        [False] * len(speaker),
        confidence.tolist(),
        [origins[number] for number in origin.tolist()],
        _leading(likely, likely != NOBODY),
        np.where(third_person, meanings.row[layout.tag], -1).tolist(),
    )
    return tuple(map(Voice._make, zip(*columns, strict=True)))
