"""Rank each mention's antecedents, within and across windows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from narrviz.language.reading import pairs
from narrviz.language.reading.networks import VECTOR_SCALE, Networks
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.steps import report

KEPT_ANTECEDENTS = 8
_BATCH = 256


class Links(NamedTuple):
    """The fields are those of `Reading`."""

    antecedents: IntArray
    likelihoods: FloatArray
    novelty: FloatArray


def no_links(mentions: int) -> Links:
    """Links that make every mention a new entity."""
    shape = (mentions, KEPT_ANTECEDENTS)
    return Links(
        np.full(shape, -1, np.int32), np.zeros(shape, np.float16), np.ones(mentions, np.float16)
    )


def link(
    networks: Networks, vectors: IntArray, places: pairs.Places, chains: Sequence[IntArray]
) -> Links:
    """Each of `chains` lists the rows that are compared with one another."""
    links = no_links(len(vectors))
    for chain in chains:
        for at in range(0, len(chain), _BATCH):
            report("Linking pronouns")
            context = min(at, pairs.CANDIDATES)  # earlier rows, here only as candidates
            rows = chain[at - context : at + _BATCH]
            mentions = np.arange(context, len(rows))
            candidates = pairs.candidates(mentions)
            near = pairs.Places(*(column[rows] for column in places))
            probabilities = networks.link(
                vectors=vectors[rows].astype(np.float32) / VECTOR_SCALE,
                mentions=mentions,
                candidates=candidates,
                features=pairs.pair_features(near, mentions),
            )
            best = np.argsort(-probabilities[:, 1:], axis=1, kind="stable")[:, :KEPT_ANTECEDENTS]
            chosen = np.take_along_axis(candidates, best, axis=1)
            own = rows[mentions]
            links.antecedents[own] = np.where(chosen >= 0, rows[np.maximum(chosen, 0)], -1)
            links.likelihoods[own] = np.take_along_axis(probabilities[:, 1:], best, axis=1)
            links.novelty[own] = probabilities[:, 0]
    return links
