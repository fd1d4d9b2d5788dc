"""Fine-tune the networks on labelled passages."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from narrviz.language.reading import pairs
from narrviz.language.reading.pieces import Vocabulary
from narrviz.language.reading.windows import FEWEST_WORDS, MOST_WORDS
from narrviz.language.reading.words import sentence_starts
from training.encoder.network import Encoder, Linker, Scores
from training.encoder.passages import FORMS, GENDERS, TYPES, UNSURE, Mention, Passage, excerpt
from training.encoder.variants import Lexicon, vary

HEAD_SPEED = 7.5  # how much faster the new layers learn than the pretrained ones
_IGNORED = -100  # by cross_entropy
WARM_UP = 0.06
DIALOGUES_AN_EPOCH = 180
MODEL_LABEL_WEIGHT = 0.2


def fit(
    encoder: Encoder,
    linker: Linker,
    passages: list[Passage],
    dialogues: list[Passage],
    lexicon: Lexicon,
    vocabulary: Vocabulary,
    epochs: int,
    rate: float,
) -> Iterator[float]:
    """Train, and yield each epoch's mean loss.

    A step reads half a passage or one dialogue. An epoch has all passages and some dialogues.
    """
    chance = Random(0)
    heads = [p for name, p in encoder.named_parameters() if not name.startswith("bert.")]
    groups = [
        {"params": [p for p in encoder.bert.parameters() if p.requires_grad], "lr": rate},
        {"params": [*heads, *linker.parameters()], "lr": HEAD_SPEED * rate},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    sampled = min(len(dialogues), DIALOGUES_AN_EPOCH)
    steps = epochs * (2 * len(passages) + sampled)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * steps), 1 - step / steps)
    )
    for _ in range(epochs):
        encoder.train()
        linker.train()
        halves = [half for p in passages for half in _halves(vary(p, lexicon, chance), chance)]
        halves += (vary(p, lexicon, chance) for p in chance.sample(dialogues, sampled))
        chance.shuffle(halves)
        total = 0.0
        for half in halves:
            loss = passage_loss(encoder, linker, half, vocabulary, chance)
            loss.backward()
            torch.nn.utils.clip_grad_norm_([*encoder.parameters(), *linker.parameters()], 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            total += loss.item()
        encoder.eval()
        linker.eval()
        yield total / len(halves)


def _halves(passage: Passage, chance: Random) -> list[Passage]:
    wanted = len(passage.words) * chance.uniform(0.3, 0.7)
    cut = min(sentence_starts(passage.words, passage.gaps), key=lambda start: abs(start - wanted))
    return [excerpt(passage, 0, cut), excerpt(passage, cut, len(passage.words))]


def _random_windows(sentences: list[int], length: int, chance: Random) -> list[int]:
    starts = [0]
    while length - starts[-1] > MOST_WORDS:
        low, high = starts[-1] + FEWEST_WORDS, starts[-1] + MOST_WORDS
        starts.append(chance.choice([s for s in sentences if low <= s <= high] or [high]))
    return starts


def passage_loss(
    encoder: Encoder, linker: Linker, passage: Passage, vocabulary: Vocabulary, chance: Random
) -> Tensor:
    sentences = sentence_starts(passage.words, passage.gaps)
    windows = _random_windows(sentences, len(passage.words), chance)
    with torch.autocast("cpu", torch.bfloat16):
        parts = []
        for start, end in pairwise([*windows, len(passage.words)]):
            inputs = vocabulary.encode(passage.words[start:end], passage.gaps[start:end])
            parts.append(encoder(*map(torch.from_numpy, inputs.values())))
    scores = Scores(*(torch.cat(column).float() for column in zip(*parts, strict=True)))
    loss = _mention_loss(scores, passage.mentions) * (1 if passage.complete else MODEL_LABEL_WEIGHT)
    for kind in ("actor", "location"):
        linked = [
            m
            for m in passage.mentions
            if m.type == kind and passage.words[m.head].lower() not in pairs.PARTICIPANT_PRONOUNS
        ]
        if linked:
            spans = np.array([(m.first, m.head, m.last) for m in linked])
            places = pairs.locate(passage.words, passage.gaps, sentences, windows, spans)
            loss = loss + _link_loss(linker, scores.vector, linked, places, passage.complete)
    return 10 * loss / len(passage.words)


def _mention_loss(scores: Scores, mentions: list[Mention]) -> Tensor:
    labels = torch.zeros(len(scores.label), dtype=torch.long)
    labels[[m.head for m in mentions if m.type == UNSURE]] = _IGNORED
    mentions = [m for m in mentions if m.type != UNSURE]
    if not mentions:
        return cross_entropy(scores.label, labels, reduction="sum")
    heads = torch.tensor([m.head for m in mentions])
    labels[heads] = torch.tensor(
        [1 + TYPES.index(m.type) * len(FORMS) + FORMS.index(m.form) for m in mentions]
    )
    before = torch.tensor([m.head - m.first for m in mentions]).clamp(
        max=scores.before.shape[1] - 1
    )
    after = torch.tensor([m.last - m.head for m in mentions]).clamp(max=scores.after.shape[1] - 1)
    genders = torch.tensor([GENDERS.index(m.gender) if m.gender else _IGNORED for m in mentions])
    return (
        cross_entropy(scores.label, labels, reduction="sum")
        + 0.5 * cross_entropy(scores.gender[heads], genders, reduction="sum")
        + 0.3 * cross_entropy(scores.before[heads], before, reduction="none").clamp(max=20).sum()
        + 0.3 * cross_entropy(scores.after[heads], after, reduction="none").clamp(max=20).sum()
    )


def _link_loss(
    linker: Linker, vectors: Tensor, mentions: list[Mention], places: pairs.Places, complete: bool
) -> Tensor:
    """The negative log of the probability given to all right antecedents together.

    Where only some mentions are labelled, those compete with one another and with nothing else.
    """
    rows = np.arange(len(mentions))
    candidates = pairs.candidates(rows)
    inputs = (rows, candidates, pairs.pair_features(places, rows))
    logits = linker(vectors[places.word], *map(torch.from_numpy, inputs))
    entities = np.array([m.entity for m in mentions])
    same = (entities[:, None] == entities[np.maximum(candidates, 0)]) & (candidates >= 0)
    right = torch.from_numpy(np.column_stack([~same.any(axis=1), same]))
    if not complete:
        rivals = np.column_stack(
            [np.zeros(len(rows), bool), entities[np.maximum(candidates, 0)] != ""]
        )
        logits = logits.masked_fill(torch.from_numpy(~rivals), -1e4)
        taught = (entities != "") & same.any(axis=1)
        logits, right = logits[taught], right[taught]
    return (logits.logsumexp(-1) - logits.masked_fill(~right, -1e4).logsumexp(-1)).sum()
