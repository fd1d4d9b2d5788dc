"""The loop of training, on a graphics card if there is one."""

import os
from collections.abc import Callable
from random import Random
from typing import Any

import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from training.encoder.batches import Batch
from training.encoder.network import Model

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
HEAD_SPEED = 7.5  # how much faster the new layers learn than the pretrained ones
WARM_UP = 0.06  # of the steps
_LONGEST_GRADIENT = 0.1
_STEPS_A_REPORT = 100

torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles anew for each length of window


def fit(
    model: Model,
    draw: Callable[[Random], Batch],
    loss_of: Callable[[Model, Batch], Tensor],
    *,
    steps: int,
    rate: float,
    linker_rate: float,
) -> None:
    """Train on the batches that `draw` makes, with rates that rise and then fall to nothing."""
    heads = [p for name, p in model.encoder.named_parameters() if not name.startswith("bert.")]
    groups = [
        {"params": [p for p in model.encoder.bert.parameters() if p.requires_grad], "lr": rate},
        {"params": heads, "lr": HEAD_SPEED * rate},
        {"params": list(model.linker.parameters()), "lr": linker_rate},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * steps + 1), 1 - step / steps)
    )
    model.train()
    losses = []
    for step, batch in enumerate(_loader(_Draws(draw, steps)), start=1):
        loss = loss_of(model, on_device(batch))
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(model.parameters(), _LONGEST_GRADIENT)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.detach())
        if step % _STEPS_A_REPORT == 0:
            print(f"step {step} of {steps}: loss {torch.stack(losses).mean():.4f}", flush=True)
            losses.clear()
    model.eval()


class _Draws(Dataset[Batch]):
    """Each batch has its own seed, so it does not matter which process makes it."""

    def __init__(self, draw: Callable[[Random], Batch], count: int) -> None:
        self._draw, self._seeds = draw, torch.randint(1 << 62, (count,)).tolist()

    def __len__(self) -> int:
        return len(self._seeds)

    def __getitem__(self, index: int) -> Batch:
        return self._draw(Random(self._seeds[index]))


def _loader(draws: _Draws) -> DataLoader[Batch]:
    """While a graphics card trains, the idle cores make the batches."""
    if DEVICE.type == "cpu":
        return DataLoader(draws, batch_size=None)
    workers = max(1, (os.cpu_count() or 1) - 2)
    return DataLoader(
        draws, batch_size=None, num_workers=workers, multiprocessing_context="fork", pin_memory=True
    )


def on_device(value: Any) -> Any:
    """A tensor, or lists and named tuples of them, moved to where the models are."""
    if isinstance(value, Tensor):
        return value.to(DEVICE, non_blocking=True)
    parts = [on_device(part) for part in value]
    return parts if isinstance(value, list) else value._make(parts)
