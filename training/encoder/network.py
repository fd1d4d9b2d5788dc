"""The two networks: one reads a window of words, the other compares mentions across windows.

A mention is found at its head word, which points at its first and last word (Dobrovolskii 2021).
Antecedents are ranked against "none", as in Lee et al. (2017).
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from transformers import BertModel

from narrviz.language.reading.pairs import FEATURES
from narrviz.language.reading.pieces import SHAPES
from training.encoder.passages import FORMS, GENDERS, MOST_WORDS_A_SIDE, TYPES

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH = 384
VECTOR = 128
_PAIR = 64
_POINTER = 32


class Scores(NamedTuple):
    """Logits and vectors, a row for each word."""

    label: Tensor  # no mention, then each type in each form
    gender: Tensor
    before: Tensor  # how many words of the mention stand before this head
    after: Tensor
    vector: Tensor


class Encoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.bert = BertModel.from_pretrained(
            BASE_MODEL, add_pooling_layer=False, attention_probs_dropout_prob=0.0
        )
        self.bert.embeddings.word_embeddings.requires_grad_(False)
        self.shape = nn.Embedding(SHAPES, WIDTH)
        nn.init.zeros_(self.shape.weight)
        self.hidden = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU())
        self.label = nn.Linear(WIDTH, 1 + len(TYPES) * len(FORMS))
        self.gender = nn.Linear(WIDTH, len(GENDERS))
        self.before, self.after = _Pointer(-1), _Pointer(1)
        self.vector = nn.Linear(2 * WIDTH, VECTOR)

    def layers(self, pieces: Tensor, shapes: Tensor) -> list[Tensor]:
        """Each piece's state after the embeddings and after each layer."""
        embeddings = self.bert.embeddings
        positions = torch.arange(pieces.shape[0]).clamp(
            max=self.bert.config.max_position_embeddings - 1
        )
        summed = (
            embeddings.word_embeddings(pieces)
            + embeddings.position_embeddings(positions)
            + embeddings.token_type_embeddings.weight[0]
            + self.shape(shapes)
        )
        states = [embeddings.dropout(embeddings.LayerNorm(summed[None]))]
        for layer in self.bert.encoder.layer:
            states.append(layer(states[-1]))
        return [state[0] for state in states]

    def score(self, layers: list[Tensor], firsts: Tensor) -> Scores:
        state = layers[-1][firsts]
        hidden = self.hidden(state)
        vector = self.vector(torch.cat([state, layers[-3][firsts]], dim=-1)).tanh()
        return Scores(
            self.label(hidden), self.gender(hidden), self.before(hidden), self.after(hidden), vector
        )

    def forward(self, pieces: Tensor, shapes: Tensor, firsts: Tensor) -> Scores:
        return self.score(self.layers(pieces, shapes), firsts)


class _Pointer(nn.Module):
    """Scores the words on one side of a head as that end of its mention."""

    def __init__(self, direction: int) -> None:
        super().__init__()
        self.steps = direction * torch.arange(MOST_WORDS_A_SIDE + 1)
        self.query, self.key = nn.Linear(WIDTH, _POINTER), nn.Linear(WIDTH, _POINTER)
        self.distance = nn.Linear(WIDTH, len(self.steps))

    def forward(self, hidden: Tensor) -> Tensor:
        count = hidden.shape[0]
        targets = torch.arange(count)[:, None] + self.steps
        inside = targets.clamp(0, count - 1)
        fit = (self.query(hidden)[:, None] * self.key(hidden)[inside]).sum(-1)
        return (fit + self.distance(hidden)).masked_fill(targets != inside, -1e4)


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
        return torch.cat([self.none(own), pairs.masked_fill(candidates < 0, -1e4)], dim=-1)
