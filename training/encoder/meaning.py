"""Recover what sentences mean from the fine-tuned encoder, which was not trained to keep that.

A ridge regression maps a sentence's mean word state to the main components of the embedding that
the base model gives the sentence on its own.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import torch
from torch import Tensor, nn

from narrviz.language.reading.builtin import cut
from training.encoder.network import Encoder
from training.encoder.passages import Passage
from training.encoder.spelling import Speller, Window, side_by_side

_DIMENSIONS = 96
_LAYERS = (0, 2, 4)
_RIDGE = 1e-3


def word_states(layers: list[Tensor], firsts: Tensor) -> Tensor:
    return torch.cat([layers[depth][firsts] for depth in _LAYERS], dim=-1)


@torch.no_grad()
def fit_meaning(
    encoder: Encoder, base: Encoder, passages: Iterable[Passage], speller: Speller
) -> tuple[nn.Linear, float]:
    """The map, and the mean cosine with the base model on a tenth of the sentences, held out."""
    with torch.autocast("cpu", torch.bfloat16):
        states, embeddings = zip(*_sentences(encoder, base, passages, speller), strict=True)
    x, y = torch.stack(states), nn.functional.normalize(torch.stack(embeddings))
    y -= y.mean(0)
    y = y @ torch.linalg.svd(y, full_matrices=False).Vh[:_DIMENSIONS].T
    split = len(x) * 9 // 10
    mean = x[:split].mean(0)
    centred = x[:split] - mean
    spread = centred.T @ centred / split + _RIDGE * torch.eye(len(mean))
    weights = torch.linalg.solve(spread, centred.T @ y[:split] / split)
    meaning = nn.Linear(len(mean), _DIMENSIONS)
    meaning.weight.copy_(weights.T)
    meaning.bias.copy_(-mean @ weights)
    return meaning, nn.functional.cosine_similarity(meaning(x[split:]), y[split:]).mean().item()


def _sentences(
    encoder: Encoder, base: Encoder, passages: Iterable[Passage], speller: Speller
) -> Iterator[tuple[Tensor, Tensor]]:
    """For each sentence, its mean word state in its window, and the base model's embedding."""
    for passage in passages:
        for words, gaps, sentences in cut(passage.words, passage.gaps):
            inputs = side_by_side(speller, [Window(words, gaps, 0, len(words))])
            states = word_states(encoder.layers(inputs), inputs.firsts).float()
            for start, end in pairwise([*sentences, len(words)]):
                alone = side_by_side(speller, [Window(words, gaps, start, end)])
                yield states[start:end].mean(0), base.layers(alone)[-1].float().mean(0)
