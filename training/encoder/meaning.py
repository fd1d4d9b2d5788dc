"""Recover what sentences mean from the fine-tuned encoder, which was not trained to keep that.

A ridge regression maps a sentence's mean word state to the main components of the embedding that
the base model gives the sentence on its own.
"""

from collections.abc import Iterable
from itertools import pairwise

import torch
from torch import Tensor, nn

from narrviz.language.reading.builtin import Passage
from narrviz.language.reading.pieces import Vocabulary
from training.encoder.network import Encoder

DIMENSIONS = 96
LAYERS = (0, 2, 4)
_RIDGE = 1e-3


def word_states(layers: list[Tensor], firsts: Tensor) -> Tensor:
    return torch.cat([layers[depth][firsts] for depth in LAYERS], dim=-1)


@torch.no_grad()
def fit_meaning(
    encoder: Encoder, windows: Iterable[Passage], vocabulary: Vocabulary
) -> tuple[nn.Linear, float]:
    """The map, and the mean cosine with the base model on a tenth of the sentences, held out."""
    base = Encoder().eval()
    states, embeddings = [], []
    with torch.autocast("cpu", torch.bfloat16):
        for words, gaps, sentences in windows:
            pieces, shapes, firsts = map(torch.from_numpy, vocabulary.encode(words, gaps).values())
            in_context = word_states(encoder.layers(pieces, shapes), firsts).float()
            for start, end in pairwise([*sentences, len(words)]):
                alone = vocabulary.encode(words[start:end], gaps[start:end])
                pieces, shapes, _ = map(torch.from_numpy, alone.values())
                states.append(in_context[start:end].mean(0))
                embeddings.append(base.layers(pieces, shapes)[-1].float().mean(0))
    x, y = torch.stack(states), nn.functional.normalize(torch.stack(embeddings))
    y -= y.mean(0)
    y = y @ torch.linalg.svd(y, full_matrices=False).Vh[:DIMENSIONS].T
    split = len(x) * 9 // 10
    mean = x[:split].mean(0)
    centred = x[:split] - mean
    spread = centred.T @ centred / split + _RIDGE * torch.eye(len(mean))
    weights = torch.linalg.solve(spread, centred.T @ y[:split] / split)
    meaning = nn.Linear(len(mean), DIMENSIONS)
    meaning.weight.copy_(weights.T)
    meaning.bias.copy_(-mean @ weights)
    return meaning, nn.functional.cosine_similarity(meaning(x[split:]), y[split:]).mean().item()
