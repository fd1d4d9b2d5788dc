"""The decisions that are most worth the user's second look."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np

from narrviz.model.analysis import Analysis
from narrviz.review import structure, waiting, words
from narrviz.review.base import Answer, Doubt, Topic

__all__ = ["KINDS", "Answer", "Doubt", "Doubts", "Key", "doubts"]

LEAST_SHARE = 1 / 20_000  # of the work's words: a doubt that weighs less is not worth a question
STAYING = 10  # times as much weighs a doubt of the kind that the user has just answered
WAITING: tuple[Topic, ...] = (waiting.Unplaced(), waiting.Speechless())
KINDS: dict[str, Topic] = {
    "Merges": words.Merges(),
    "Speakers": words.Speakers(),
    "Mentions": words.Meanings(),
    "Story lines": structure.StoryLines(),
    "Scene cuts": structure.Cuts(),
    "Roles of lines": structure.Roles(),
}
TOPICS = (*WAITING, *KINDS.values())


class Key(NamedTuple):
    """What is the same for a doubt in a later analysis."""

    topic: int  # into `TOPICS`
    subject: Hashable


class Doubts:
    """Doubts in order. Only their weights are known at first: each is worded when asked for."""

    def __init__(self, analysis: Analysis, kind: str | None, after: Key | None) -> None:
        self._analysis = analysis
        least = len(analysis.document.words) * LEAST_SHARE
        asked = (*WAITING, KINDS[kind]) if kind else TOPICS
        weights = [np.asarray(t.weigh(analysis) if t in asked else (), float) for t in TOPICS]
        items = [np.flatnonzero(weight > least) for weight in weights]
        kept = np.concatenate([weight[weight > least] for weight in weights])
        topics = np.repeat(range(len(TOPICS)), [len(each) for each in items])
        if after:
            kept[topics == after.topic] *= STAYING
        order = np.argsort(-kept, kind="stable")
        self._topics = topics[order]
        self._items = np.concatenate(items)[order]

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, rank: int) -> Doubt:
        return TOPICS[int(self._topics[rank])].ask(self._analysis, int(self._items[rank]))

    def __iter__(self) -> Iterator[Doubt]:
        return map(self.__getitem__, range(len(self)))

    def keys(self) -> Iterator[Key]:
        for topic, item in zip(self._topics, self._items, strict=True):
            yield Key(int(topic), TOPICS[topic].subject(self._analysis, int(item)))


def doubts(analysis: Analysis, kind: str | None = None, after: Key | None = None) -> Doubts:
    """The doubtful decisions, by how likely each is wrong times how much hangs on it.

    One of the `KINDS` keeps the others out. Waiting corrections are always there. Those like
    the one just answered, `after`, come sooner, so that the user can stay at one task.
    """
    return Doubts(analysis, kind, after)
