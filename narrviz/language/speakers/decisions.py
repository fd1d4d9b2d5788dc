"""From the network's beliefs to a speaker, or none, and addressees for each turn."""

import numpy as np

from narrviz.language.references import NOBODY, Pronoun
from narrviz.language.speakers.candidates import Candidates
from narrviz.language.speakers.layout import Layout, Meanings, People
from narrviz.language.speakers.network import Belief
from narrviz.language.speech.voices import OFFERED, Voice
from narrviz.model.arrays import BoolArray, FloatArray, IntArray, appended
from narrviz.model.entities import Form, Origin

WILD_GUESS = 0.25  # a speaker less likely than this is left unknown
LIKELY_HEARER, POSSIBLE_HEARER = 0.6, 0.2  # the second will do for the likeliest one
# By `Form`, the weight of "said X" against the network: a name always wins, and a description
# ("the girl") unless the network is sure who that is.
TAG_TRUST = np.array([0.51, 0.3, 0])


def _ranked(entity: IntArray, chance: FloatArray) -> tuple[IntArray, FloatArray]:
    order = (-chance).argsort(axis=1, kind="stable")[:, :OFFERED]
    return np.take_along_axis(entity, order, 1), np.take_along_axis(chance, order, 1)


def _leading(entity: IntArray, kept: BoolArray) -> list[tuple[int, ...]]:
    """The kept entities of each row, which are its first."""
    counts = kept.sum(axis=1).tolist()
    return [tuple(row[:count]) for row, count in zip(entity.tolist(), counts, strict=True)]


def _chances(
    belief: Belief, candidates: Candidates, layout: Layout, people: People, meanings: Meanings
) -> FloatArray:
    """Of each candidate's speaking: the network's, mixed with what an explicit tag says."""
    real = candidates.entity != NOBODY
    tagged = real & (candidates.entity == meanings.entity[layout.tag, None])
    trusted = layout.explicit & tagged.any(axis=1) & ~candidates.known.any(axis=1)
    form = appended(people.form, Form.PRONOUN)[layout.tag]
    trust = np.where(trusted, TAG_TRUST[form], 0)[:, None]
    return np.where(real, (1 - trust) * belief.speaks + trust * tagged, -1)


def decide(
    belief: Belief,
    candidates: Candidates,
    layout: Layout,
    people: People,
    meanings: Meanings,
    told: dict[int, int],
) -> tuple[Voice, ...]:
    chances = _chances(belief, candidates, layout, people, meanings)
    likely, chance = _ranked(candidates.entity, chances)
    confidence = chance[:, 0].clip(0).astype(float).round(3)
    speaker = np.where(confidence >= WILD_GUESS, likely[:, 0], NOBODY)
    origin = np.where(candidates.known.any(axis=1), meanings.origin[layout.tag], Origin.GUESSED)
    decided = list(told)
    speaker[decided], confidence[decided], origin[decided] = list(told.values()), 1, Origin.USER

    is_other = candidates.entity != speaker[:, None]
    hearers, heard = _ranked(candidates.entity, np.where(is_other, belief.hears, 0))
    enough = heard >= [POSSIBLE_HEARER, *[LIKELY_HEARER] * (OFFERED - 1)]
    third_person = np.isin(appended(people.pronoun, -1)[layout.tag], (Pronoun.HE, Pronoun.SHE))
    origins = list(Origin)
    columns = (  # in the order of `Voice`
        _leading(speaker[:, None], speaker[:, None] != NOBODY),
        _leading(hearers, enough),
        [False] * len(speaker),
        confidence.tolist(),
        [origins[number] for number in origin.tolist()],
        _leading(likely, likely != NOBODY),
        np.where(third_person, meanings.row[layout.tag], -1).tolist(),
    )
    return tuple(map(Voice._make, zip(*columns, strict=True)))
