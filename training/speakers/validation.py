"""How well some weights do on works that they did not learn from."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from narrviz.language.speakers.candidates import choose_candidates
from narrviz.language.speakers.clues import gather_clues
from narrviz.language.speakers.decisions import decide
from narrviz.language.speakers.network import Weights, beliefs, weigh_clues
from narrviz.model.arrays import BoolArray, FloatArray
from training.speakers.works import UNLABELLED, Work

_BANDS = (0, 0.25, 0.5, 0.7, 0.9, 1.001)


class Outcome(NamedTuple):
    """One row a labelled turn."""

    tagged: BoolArray
    confidence: FloatArray
    speaker_right: BoolArray  # as the character's chief entity, so a split name counts against it
    addressee_right: BoolArray  # the first one is among those labelled


def judge(work: Work, weights: Weights) -> Outcome:
    people, meanings, layout = work.people, work.meanings, work.layout
    weighed = weigh_clues(
        weights, gather_clues(work.tokens, people, layout, weights["words"].tolist())
    )
    candidates = choose_candidates(people, meanings, layout, weighed.seen, work.genders, {})
    *_, belief = beliefs(weights, weighed, candidates)
    voices = decide(belief, candidates, layout, people, meanings, {})
    speaker = np.array([(*voice.speakers, -1)[0] for voice in voices])
    hearer = np.array([(*voice.addressees, -1)[0] for voice in voices])
    columns = (
        layout.tag >= 0,
        np.array([voice.confidence for voice in voices]),
        (speaker >= 0) & (speaker == work.chief),
        work.addressed[np.arange(len(voices)), work.character[hearer]],
    )
    return Outcome(*(column[work.speaker != UNLABELLED] for column in columns))


def summarise(outcomes: list[Outcome]) -> str:
    tagged, confidence, speaker, addressee = map(np.concatenate, zip(*outcomes, strict=True))
    groups = {"all": np.ones_like(tagged), "tagged": tagged, "untagged": ~tagged}
    for low, high in pairwise(_BANDS):
        groups[f"confidence {low:.2f}-{high:.2f}"] = (low <= confidence) & (confidence < high)
    return "\n".join(
        f"{name:22} turns={rows.sum():<6} speaker={speaker[rows].mean():.3f} "
        f"addressee={addressee[rows].mean():.3f}"
        for name, rows in groups.items()
        if rows.any()
    )
