"""Fit one of the networks of `narrviz.scenes.neural`."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from narrviz.scenes.neural import Array, Bags, Weights, log_odds, read_items, word_tables

BAGS_A_STEP = 200  # what a step's loss is divided by


class Example(NamedTuple):
    """One text. `target` is each bag's true chance, and `weight` how much it counts."""

    items: Bags
    clues: Array
    neighbours: Array
    target: Array
    weight: Array
    rivals: Array | None = None  # if only one bag of a group is to be chosen, each bag's group


class Recipe(NamedTuple):
    item_width: int
    width: int
    epochs: int
    rate: float = 4e-3
    decay: float = 0.4
    dropout: float = 0.3


def fit(examples: Sequence[Example], recipe: Recipe, seed: int = 0) -> Weights:
    torch.manual_seed(seed)
    learnt = _initial(examples[0], recipe)
    clues = np.concatenate([example.clues for example in examples])
    fixed = _tensors({"clue_mean": clues.mean(axis=0), "clue_spread": clues.std(axis=0) + 0.01})
    weights = learnt | fixed
    steps = recipe.epochs * len(examples)
    optimiser = torch.optim.AdamW(learnt.values(), weight_decay=recipe.decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.rate, steps, pct_start=0.15)
    noise = partial(functional.dropout, p=recipe.dropout)
    batches = [_tensors(example) for example in examples]
    for _ in range(recipe.epochs):
        for index in torch.randperm(len(batches)):
            example = batches[index]
            digests = _digest(weights, example.items)
            odds = log_odds(weights, digests, example.clues, example.neighbours, torch, noise)
            optimiser.zero_grad()
            (_loss(odds, example) / BAGS_A_STEP).backward()
            optimiser.step()
            schedule.step()
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}


def _loss(odds: torch.Tensor, example: Example) -> torch.Tensor:
    target, weight, rivals = example.target, example.weight, example.rivals
    if rivals is None:
        return functional.binary_cross_entropy_with_logits(odds, target, weight, reduction="sum")
    # The odds of any right choice, against those of all choices and of choosing none.
    strength, groups = odds.exp(), int(rivals.max()) + 1
    sums = _add_up(torch.stack([strength * target, strength, target], dim=1), rivals, groups)
    right, whole, answers = sums.T
    group_weight = torch.zeros(groups).scatter(0, rivals, weight)
    none_is_right = answers == 0
    losses = (whole + 1).log() - (right + none_is_right).log()
    return (losses * group_weight * torch.where(none_is_right, 0.2, 1)).sum()


def _initial(example: Example, recipe: Recipe) -> dict[str, torch.Tensor]:
    items, item, own = example.items, recipe.item_width, recipe.width
    clues, reach = example.clues.shape[1], len(items.context)
    shapes = {
        "context": (reach, items.vectors.shape[1], item),
        "facts": (items.facts.shape[1], item),
        "digest": (item, own),
        "clues": (clues, own),
        "own": (own, own),
        "around": (len(example.neighbours), own, own),
        "own_verdict": (own,),
        "around_verdict": (own,),
        "clue_verdict": (clues,),
    }
    inputs = {name: np.prod(shape[:-1] or shape) for name, shape in shapes.items()}
    weights = {
        name: 0.4 * torch.randn(shape) / inputs[name] ** 0.5 for name, shape in shapes.items()
    }
    biases = {"item_bias": item, "own_bias": own, "around_bias": own}
    weights |= {name: torch.zeros(size) for name, size in biases.items()}
    weights["bias"] = torch.tensor(-2.5)
    return {name: tensor.requires_grad_() for name, tensor in weights.items()}


def _digest(weights: Weights, bags: Bags) -> torch.Tensor:
    return _add_up(read_items(weights, word_tables(weights, bags), bags), bags.bag, bags.bags)


def _add_up(rows: torch.Tensor, bag: torch.Tensor, bags: int) -> torch.Tensor:
    return torch.zeros(bags, rows.shape[1]).index_add(0, bag, rows)


def _tensors(value: Array) -> Array:
    if isinstance(value, dict):
        return {name: _tensors(part) for name, part in value.items()}
    if isinstance(value, tuple):
        return type(value)(*map(_tensors, value))
    if isinstance(value, np.ndarray):
        kind = torch.long if value.dtype.kind == "i" else torch.float32
        return torch.tensor(np.ascontiguousarray(value), dtype=kind)
    return value
