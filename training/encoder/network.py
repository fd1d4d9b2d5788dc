"""The two networks: one reads a window of words, the other compares mentions across windows.

A mention is found at its head word, which points at its first and last word (Dobrovolskii 2021).
Antecedents are ranked against "none", as in Lee et al. (2017).
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from transformers import AutoModel

from narrviz.language.reading.pairs import FEATURES
from narrviz.language.reading.pieces import SHAPES
from training.encoder.passages import FORMS, GENDERS, MOST_WORDS_A_SIDE, TYPES

VECTOR = 128
NEVER = -1e4  # the logit of a choice that is ruled out
_POSITIONS = 512
_HIDDEN = 384
_PAIR = 64
_POINTER = 32


class Scores(NamedTuple):
    """Logits and vectors, a row for each word."""

    label: Tensor  # no mention, then each type in each form
    gender: Tensor
    before: Tensor  # how many words of the mention stand before this head
    after: Tensor
    vector: Tensor


class Inputs(NamedTuple):
    """Windows side by side, padded to one length."""

    pieces: Tensor
    shapes: Tensor
    firsts: Tensor  # each word's first piece, counted through all windows
    present: Tensor | None = None  # the pieces that are no padding, if there is any


class Chains(NamedTuple):
    """A row for each mention that is given an antecedent."""

    heads: Tensor
    candidates: Tensor  # rows, or -1
    features: Tensor


class Encoder(nn.Module):
    """A pretrained BERT or RoBERTa, with the heads that find mentions."""

    def __init__(self, base: str) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(
            base, add_pooling_layer=False, attention_probs_dropout_prob=0.0
        )
        self.bert.embeddings.word_embeddings.requires_grad_(False)
        width = self.bert.config.hidden_size
        self.shape = nn.Embedding(SHAPES, width)
        nn.init.zeros_(self.shape.weight)
        self.hidden = nn.Sequential(nn.Linear(width, _HIDDEN), nn.GELU())
        self.label = nn.Linear(_HIDDEN, 1 + len(TYPES) * len(FORMS))
        self.gender = nn.Linear(_HIDDEN, len(GENDERS))
        self.before, self.after = _Pointer(-1), _Pointer(1)
        self.vector = nn.Linear(2 * width, VECTOR)

    def layers(self, inputs: Inputs) -> list[Tensor]:
        """Each piece's state after the embeddings and after each layer, window after window."""
        embeddings = self.bert.embeddings
        table = embeddings.position_embeddings.weight[-_POSITIONS:]  # RoBERTa's has two spare rows
        positions = torch.arange(inputs.pieces.shape[1], device=table.device)
        summed = (
            embeddings.word_embeddings(inputs.pieces)
            + table[positions.clamp(max=_POSITIONS - 1)]
            + embeddings.token_type_embeddings.weight[0]
            + self.shape(inputs.shapes)
        )
        mask = None if inputs.present is None else inputs.present[:, None, None]
        states = [embeddings.dropout(embeddings.LayerNorm(summed))]
        for layer in self.bert.encoder.layer:
            states.append(layer(states[-1], mask))
        return [state.flatten(0, 1) for state in states]

    def score(self, layers: list[Tensor], firsts: Tensor) -> Scores:
        state = layers[-1][firsts]
        hidden = self.hidden(state)
        vector = self.vector(torch.cat([state, layers[-3][firsts]], dim=-1)).tanh()
        return Scores(
            self.label(hidden), self.gender(hidden), self.before(hidden), self.after(hidden), vector
        )

    def forward(self, inputs: Inputs) -> Scores:
        with torch.autocast(inputs.pieces.device.type, torch.bfloat16):
            scores = self.score(self.layers(inputs), inputs.firsts)
        return Scores(*(column.float() for column in scores))


class _Pointer(nn.Module):
    """Scores the words on one side of a head as that end of its mention."""

    def __init__(self, direction: int) -> None:
        super().__init__()
        self.steps = nn.Buffer(direction * torch.arange(MOST_WORDS_A_SIDE + 1), persistent=False)
        self.query, self.key = nn.Linear(_HIDDEN, _POINTER), nn.Linear(_HIDDEN, _POINTER)
        self.distance = nn.Linear(_HIDDEN, len(self.steps))

    def forward(self, hidden: Tensor) -> Tensor:
        count = hidden.shape[0]
        targets = torch.arange(count, device=hidden.device)[:, None] + self.steps
        inside = targets.clamp(0, count - 1)
        fit = (self.query(hidden)[:, None] * self.key(hidden)[inside]).sum(-1)
        return (fit + self.distance(hidden)).masked_fill(targets != inside, NEVER)


class Linker(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.later, self.earlier = nn.Linear(VECTOR, 2 * _PAIR), nn.Linear(VECTOR, 2 * _PAIR)
        self.features = nn.Embedding(FEATURES, _PAIR)
        nn.init.normal_(self.features.weight, std=0.1)
        self.mix, self.out = nn.Linear(_PAIR, _PAIR), nn.Linear(_PAIR, 1)
        self.none = nn.Linear(VECTOR, 1)
        self.dropout = nn.Dropout(0.2)

    def forward(
        self, vectors: Tensor, mentions: Tensor, candidates: Tensor, features: Tensor
    ) -> Tensor:
        """Logits of "no antecedent" and of each candidate; both index `vectors`."""
        vectors = self.dropout(vectors)
        own = vectors[mentions]
        query, own_part = self.later(own)[:, None].chunk(2, dim=-1)
        key, other_part = (
            part[candidates.clamp(min=0)] for part in self.earlier(vectors).chunk(2, dim=-1)
        )
        product = query * key
        hidden = (
            self.mix(product) + own_part + other_part + self.features(features).sum(-2)
        ).relu()
        pairs = self.out(hidden)[..., 0] + product.sum(-1) / _PAIR**0.5
        return torch.cat([self.none(own), pairs.masked_fill(candidates < 0, NEVER)], dim=-1)


class Model(nn.Module):
    """Both networks, as they are trained together."""

    def __init__(self, base: str) -> None:
        super().__init__()
        self.encoder, self.linker = Encoder(base), Linker()

    def forward(self, inputs: Inputs, chains: Chains) -> tuple[Scores, Tensor]:
        """The scores of each word, and the logits of each linked mention's antecedent."""
        scores = self.encoder(inputs)
        rows = torch.arange(len(chains.heads), device=chains.heads.device)
        vectors = scores.vector[chains.heads]
        return scores, self.linker(vectors, rows, chains.candidates, chains.features.long())


def answers(scores: Scores, meaning: Tensor) -> tuple[Tensor, ...]:
    """The fields of `Outputs`."""
    return (
        scores.label.softmax(-1),
        scores.gender.softmax(-1),
        scores.before.argmax(-1),
        scores.after.argmax(-1),
        scores.vector,
        meaning,
    )
