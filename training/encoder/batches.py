"""Passages as the tensors of one step of training."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from narrviz.language.reading import pairs
from narrviz.language.reading.windows import FEWEST_WORDS, MOST_WORDS
from narrviz.language.reading.words import sentence_starts
from training.encoder.network import Chains, Inputs
from training.encoder.passages import FORMS, GENDERS, MOST_WORDS_A_SIDE, TYPES, UNSURE, Passage
from training.encoder.spelling import Speller, Window, side_by_side

IGNORED = -100  # by cross_entropy
MODEL_LABEL_WEIGHT = 0.2  # of a mention that the teacher found, beside one of LitBank's


class WordLabels(NamedTuple):
    """The right answers, as in `Scores`, and how much each word counts."""

    label: Tensor
    gender: Tensor
    before: Tensor
    after: Tensor
    weight: Tensor


class LinkLabels(NamedTuple):
    """For "no antecedent" and each candidate: whether it is right, and whether it competes."""

    right: Tensor
    rivals: Tensor


class Batch(NamedTuple):
    inputs: list[Inputs]  # one for each speller
    chains: Chains
    words: WordLabels
    links: LinkLabels


def batch_of(passages: Sequence[Passage], spellers: Sequence[Speller], chance: Random) -> Batch:
    """The passages end to end, in windows that are cut at random."""
    windows: list[Window] = []
    chains, links = [], []
    words_before = rows_before = 0
    for passage in passages:
        sentences = sentence_starts(passage.words, passage.gaps)
        starts = _random_windows(sentences, len(passage.words), chance)
        edges = pairwise([*starts, len(passage.words)])
        windows += (Window(passage.words, passage.gaps, start, end) for start, end in edges)
        for (heads, candidates, features), labels in _chains(passage, sentences, starts):
            shifted = candidates.where(candidates < 0, candidates + rows_before)
            chains.append(Chains(heads + words_before, shifted, features))
            links.append(labels)
            rows_before += len(heads)
        words_before += len(passage.words)
    return Batch(
        [side_by_side(speller, windows) for speller in spellers],
        Chains(*_joined(chains)),
        WordLabels(*_joined([_word_labels(passage) for passage in passages])),
        LinkLabels(*_joined(links)),
    )


def _joined(tables: Sequence[tuple[Tensor, ...]]) -> list[Tensor]:
    return [torch.cat(column) for column in zip(*tables, strict=True)]


def _random_windows(sentences: list[int], length: int, chance: Random) -> list[int]:
    starts = [0]
    while length - starts[-1] > MOST_WORDS:
        low, high = starts[-1] + FEWEST_WORDS, starts[-1] + MOST_WORDS
        starts.append(chance.choice([s for s in sentences if low <= s <= high] or [high]))
    return starts


def _word_labels(passage: Passage) -> WordLabels:
    label = np.zeros(len(passage.words), np.int64)
    gender, before, after = np.full((3, len(label)), IGNORED)
    for m in passage.mentions:
        if m.type == UNSURE:
            label[m.head] = IGNORED
            continue
        label[m.head] = 1 + TYPES.index(m.type) * len(FORMS) + FORMS.index(m.form)
        gender[m.head] = GENDERS.index(m.gender) if m.gender else IGNORED
        before[m.head] = min(m.head - m.first, MOST_WORDS_A_SIDE)
        after[m.head] = min(m.last - m.head, MOST_WORDS_A_SIDE)
    weight = np.full(len(label), 1 if passage.complete else MODEL_LABEL_WEIGHT, np.float32)
    return WordLabels(*map(torch.from_numpy, (label, gender, before, after, weight)))


def _chains(
    passage: Passage, sentences: list[int], windows: list[int]
) -> Iterator[tuple[Chains, LinkLabels]]:
    """The passage's actors, and its places."""
    for kind in ("actor", "location"):
        mentions = [
            m
            for m in passage.mentions
            if m.type == kind and passage.words[m.head].lower() not in pairs.PARTICIPANT_PRONOUNS
        ]
        if mentions:
            spans = np.array([(m.first, m.head, m.last) for m in mentions])
            places = pairs.locate(passage.words, passage.gaps, sentences, windows, spans)
            rows = np.arange(len(mentions))
            features = pairs.pair_features(places, rows).astype(np.int8)
            chains = Chains(*map(torch.from_numpy, (places.word, pairs.candidates(rows), features)))
            yield chains, _link_labels([m.entity for m in mentions], passage.complete)


def _link_labels(names: list[str], complete: bool) -> LinkLabels:
    """Where only some mentions are identified, those compete with one another and nothing else."""
    entities = np.array(names)
    candidates = pairs.candidates(np.arange(len(entities)))
    theirs = np.where(candidates >= 0, entities[np.maximum(candidates, 0)], "")
    known = theirs != ""
    same = known & (theirs == entities[:, None])
    is_new = ~same.any(axis=1)
    right = np.column_stack([is_new, same])
    if complete:
        rivals = np.ones_like(right)
    else:
        rivals = right | np.column_stack([is_new, known & ~is_new[:, None]])
    return LinkLabels(torch.from_numpy(right), torch.from_numpy(rivals))
