"""What a model is asked to do: give the labels, or give the teacher's probabilities."""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from training.encoder.batches import Batch
from training.encoder.network import NEVER, Model

TEMPERATURE = 1.5  # a teacher fitted on few passages is too sure of itself
_HEADS = ("label", "gender", "before", "after")
_GENDER_WEIGHT = 0.5
_EXTENT_WEIGHT = 0.3
_WORST_EXTENT = 20  # the loss of an end that the pointer cannot reach


def label_loss(model: Model, batch: Batch) -> Tensor:
    """An antecedent's loss is that of all right ones together (Lee et al. 2017)."""
    (inputs,) = batch.inputs
    scores, links = model(inputs, batch.chains)
    label, gender, before, after = (
        cross_entropy(getattr(scores, head), getattr(batch.words, head), reduction="none")
        for head in _HEADS
    )
    extent = before.clamp(max=_WORST_EXTENT) + after.clamp(max=_WORST_EXTENT)
    words = batch.words.weight * (label + _GENDER_WEIGHT * gender + _EXTENT_WEIGHT * extent)
    right, rivals = (links.masked_fill(~among, NEVER).logsumexp(-1) for among in batch.links)
    return (words.sum() + (rivals - right).sum()) / len(words)


def imitation_loss(teacher: Model, student: Model, batch: Batch) -> Tensor:
    """Distillation of each word's scores, each antecedent and each entity."""
    student_inputs, teacher_inputs = batch.inputs
    with torch.no_grad():
        taught, taught_links = teacher(teacher_inputs, batch.chains)
    scores, links = student(student_inputs, batch.chains)
    label, gender, before, after = (
        cross_entropy(getattr(scores, head), _softened(getattr(taught, head)), reduction="none")
        for head in _HEADS
    )
    is_mention = 1 - taught.label.softmax(-1)[:, 0]
    words = label + is_mention * (_GENDER_WEIGHT * gender + _EXTENT_WEIGHT * (before + after))
    wanted = _softened(taught_links)
    antecedents = cross_entropy(links, wanted, reduction="sum")
    entities = _entity_loss(links.softmax(-1), wanted, batch.chains.candidates)
    return (words.sum() + antecedents + entities) / len(words)


def _softened(logits: Tensor) -> Tensor:
    return (logits / TEMPERATURE).softmax(-1)


def _entity_loss(given: Tensor, wanted: Tensor, candidates: Tensor) -> Tensor:
    """The cross-entropy of where a link leads, so that any antecedent of the right entity will do.

    `members[i, e]` is the teacher's probability that mention i belongs to the entity which mention
    e introduces. It solves members = new + earlier @ members.
    """
    new, earlier = _square(wanted, candidates)
    members = torch.linalg.solve_triangular(-earlier, new, upper=False, unitriangular=True)
    new, earlier = _square(given, candidates)
    return -(members * (new + earlier @ members + 1e-6).log()).sum()


def _square(probabilities: Tensor, candidates: Tensor) -> tuple[Tensor, Tensor]:
    """Mention by mention: the probabilities of no antecedent, and those of each earlier one."""
    new = probabilities[:, 0].diag()
    return new, torch.zeros_like(new).scatter_add(1, candidates.clamp(min=0), probabilities[:, 1:])
