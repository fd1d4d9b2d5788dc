"""Fits the network's weights with PyTorch, through the product's own forward pass."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import fields, replace
from typing import NamedTuple, TypeVar

import numpy as np
import torch

from narrviz.language.speakers.candidates import CANDIDATES, Candidates, choose_candidates
from narrviz.language.speakers.clues import CATEGORIES, Clues, gather_clues
from narrviz.language.speakers.network import HEARD_FROM, Belief, Weights, beliefs, weigh_clues
from narrviz.model.arrays import BoolArray, Columns
from narrviz.model.entities import Form
from training.speakers.variants import in_excerpts, with_fewer_tags
from training.speakers.works import UNLABELLED, Work

TABLES = ("people", "pairs", "turns")
WORDS = 250
SLOT, POOLED, HIDDEN, MIXED, ROUNDS = 24, 16, 48, 24, 5
EPOCHS, RATE, DECAY = 10, 6e-3, 0.1
TABLE_DECAY = 3.0  # without much of it, the embeddings learn the works by heart
BATCH_TURNS = 128
TOLD_SHARES = (0, 0.03, 0.1, 0.2)  # of a work's turns
EXCERPT_SHARE = 0.35  # of the works, in each epoch
FORGOTTEN_SHARE = 0.1  # of the clues, in each batch
WARM_UP = 0.05  # of the training
HEARING_WEIGHT = 0.25  # of the addressees, beside the speaker
EARLY_WEIGHT = 0.2  # of each round before the last
_SHORTEST_BATCH = 32  # turns
_LEAST_PROBABILITY = 1e-5

C = TypeVar("C", bound=Columns)


class Example(NamedTuple):
    clues: Clues
    candidates: Candidates
    labelled: BoolArray  # by turn
    speaks: BoolArray  # turn x candidate
    hears: BoolArray


def common_words(works: list[Work]) -> list[str]:
    """The words that stand beside speech and mentions in the most works, and most often there."""
    score: Counter[str] = Counter()
    for work in works:
        people, layout, vocabulary = work.people, work.layout, list(work.tokens.vocabulary)
        places = np.r_[
            people.first - 1, people.first, people.last + 1, layout.first + 1, layout.pause
        ]
        for word, count in Counter(work.tokens.word[places].tolist()).items():
            score[vocabulary[word]] += float(np.log1p(count)) * min(len(places) / 5000, 1)
    return [word for word, _ in score.most_common(WORDS)]


def example(work: Work, clues: Clues, told: dict[int, int]) -> Example:
    """Of the right character's entities, the one that a tag names is best, then the chief one."""
    layout, meanings = work.layout, work.meanings
    candidates = choose_candidates(work.people, meanings, layout, clues.seen, work.genders, told)
    character = work.character[candidates.entity]
    right = (character == work.speaker[:, None]) & (character != UNLABELLED)
    by_name = np.append(work.people.form, -1)[layout.tag] == Form.NAME
    named = np.where(by_name, meanings.entity[layout.tag], -1)
    named[list(told)] = list(told.values())
    for preferred in (named, work.chief):
        narrowed = right & (candidates.entity == preferred[:, None])
        right = np.where(narrowed.any(axis=1, keepdims=True), narrowed, right)
    hears = np.take_along_axis(work.addressed, character, 1)
    return Example(clues, candidates, work.speaker != UNLABELLED, right, hears)


def _varied(work: Work, clues: Clues, random: np.random.Generator) -> Example:
    """Sometimes in excerpts, and with some speakers given as if a user had corrected them."""
    if random.random() < EXCERPT_SHARE:
        work = in_excerpts(work, random)
    share = random.choice(TOLD_SHARES)
    turns = np.flatnonzero((work.chief >= 0) & (random.random(len(work.chief)) < share))
    return example(work, clues, dict(zip(turns.tolist(), work.chief[turns].tolist(), strict=True)))


def _rows(columns: C, rows: slice) -> C:
    return type(columns)(*(getattr(columns, field.name)[rows] for field in fields(columns)))


def _tensors(columns: C) -> C:
    arrays = (getattr(columns, field.name) for field in fields(columns))
    return type(columns)(
        *(torch.from_numpy(a.astype(int) if a.dtype.kind == "i" else a) for a in arrays)
    )


def _batches(whole: Example, random: np.random.Generator) -> Iterator[Example]:
    """Runs of turns, cut at other places each time."""
    turns = len(whole.labelled)
    first_cut = _SHORTEST_BATCH + random.integers(BATCH_TURNS)
    cuts = np.arange(first_cut, turns - _SHORTEST_BATCH, BATCH_TURNS)
    for start, end in zip([0, *cuts], [*cuts, turns], strict=True):
        rows = slice(start, end)
        used, seen = np.unique(whole.clues.seen[rows], return_inverse=True)
        clues = replace(_rows(whole.clues, rows), seen=seen, of_people=whole.clues.of_people[used])
        forgotten = {
            name: categories * (random.random(categories.shape) > FORGOTTEN_SHARE)
            for name, categories in (("of_people", clues.of_people), ("of_turns", clues.of_turns))
        }
        candidates = _rows(whole.candidates, rows)
        elsewhere = candidates.elsewhere - start * CANDIDATES
        elsewhere[(elsewhere < 0) | (elsewhere >= (end - start) * CANDIDATES)] = -1
        if whole.labelled[rows].any():
            yield Example(
                replace(clues, **forgotten),
                replace(candidates, elsewhere=elsewhere),
                *(labels[rows] for labels in whole[2:]),
            )


def _initial(sample: Example) -> dict[str, torch.Tensor]:
    """Random weights, of the sizes that an example calls for."""
    clues, candidates = sample.clues, sample.candidates
    neighbours = candidates.unbroken.shape[-1]
    tables = {"people": clues.of_people, "pairs": clues.of_pairs, "turns": clues.of_turns}
    matrices = {
        "slots": (SLOT, POOLED),
        "evidence": (POOLED, HIDDEN),
        "gender": (POOLED, HIDDEN),
        "context": (SLOT, HIDDEN),
        "unbroken": (neighbours, HIDDEN),
        "facts": (candidates.facts.shape[-1], HIDDEN),
        "heard": (ROUNDS - 1, 2 * neighbours + HEARD_FROM + 2, HIDDEN),
        "mix": (ROUNDS, HIDDEN, MIXED),
        "verdict": (ROUNDS, MIXED, 2),
    }
    weights = {
        name: 0.05 * torch.randn(t.shape[-1], CATEGORIES, SLOT) for name, t in tables.items()
    }
    weights |= {name: torch.randn(shape) / shape[-2] ** 0.5 for name, shape in matrices.items()}
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def _loss(belief: Belief, batch: Example) -> torch.Tensor:
    labelled, speaks, hears = map(torch.from_numpy, batch[2:])
    right = torch.where(speaks.any(1), (belief.speaks * speaks).sum(1), 1 - belief.speaks.sum(1))
    heard = torch.where(hears, belief.hears, 1 - belief.hears)[hears.any(1)]
    return (_surprise(right[labelled]) + HEARING_WEIGHT * _surprise(heard)) / BATCH_TURNS


def _surprise(probabilities: torch.Tensor) -> torch.Tensor:
    return -probabilities.clip(min=_LEAST_PROBABILITY).log().sum()


def _total_loss(weights: dict[str, torch.Tensor], batch: Example) -> torch.Tensor:
    weighed = weigh_clues(weights, _tensors(batch.clues))
    rounds = beliefs(weights, weighed, _tensors(batch.candidates), torch)
    *early, last = (_loss(belief, batch) for belief in rounds)
    return last + EARLY_WEIGHT * sum(early)


def fit(works: list[Work]) -> Weights:
    """From one epoch to the next, a work is read as written or with fewer tags."""
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    words = common_words(works)
    editions = [(work, with_fewer_tags(work, random)) for work in works]
    clued = [
        [(w, gather_clues(w.tokens, w.people, w.layout, words)) for w in both] for both in editions
    ]
    weights = _initial(example(*clued[0][0], {}))
    groups = [
        {"params": [weight], "weight_decay": TABLE_DECAY if name in TABLES else DECAY}
        for name, weight in weights.items()
    ]
    optimiser = torch.optim.AdamW(groups, RATE, fused=True)
    for epoch in range(EPOCHS):
        examples = (_varied(*both[(epoch + n) % 2], random) for n, both in enumerate(clued))
        batches = [batch for whole in examples for batch in _batches(whole, random)]
        for done, index in enumerate(random.permutation(len(batches))):
            share = (epoch + done / len(batches)) / EPOCHS
            for group in optimiser.param_groups:
                group["lr"] = RATE * min(share / WARM_UP + 0.01, 1 - share)
            optimiser.zero_grad()
            _total_loss(weights, batches[index]).backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 1)
            optimiser.step()
    return {"words": np.array(words)} | {name: w.detach().numpy() for name, w in weights.items()}
