"""The decisions that are most worth the user's second look."""

from collections.abc import Hashable, Iterator

import numpy as np

from narrviz.model.analysis import Analysis
from narrviz.review import structure, waiting, words
from narrviz.review.base import Answer, Doubt, Topic

__all__ = ["KINDS", "Answer", "Doubt", "Doubts", "doubts"]

LEAST_SHARE = 1 / 20_000  # of the work's words: a doubt that weighs less is not worth a question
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


class Doubts:
    """Doubts in order. Only their weights are known at first: each is worded when asked for."""

    def __init__(self, analysis: Analysis, kind: str | None) -> None:
        self._analysis = analysis
        least = len(analysis.document.words) * LEAST_SHARE
        asked = (*WAITING, KINDS[kind]) if kind else TOPICS
        weights = [np.asarray(t.weigh(analysis) if t in asked else (), float) for t in TOPICS]
        items = [np.flatnonzero(weight > least) for weight in weights]
        kept = np.concatenate([weight[weight > least] for weight in weights])
        order = np.argsort(-kept, kind="stable")
        self._topics = np.repeat(range(len(TOPICS)), [len(each) for each in items])[order]
        self._items = np.concatenate(items)[order]

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, rank: int) -> Doubt:
        return TOPICS[int(self._topics[rank])].ask(self._analysis, int(self._items[rank]))

    def __iter__(self) -> Iterator[Doubt]:
        return map(self.__getitem__, range(len(self)))

    def keys(self) -> Iterator[Hashable]:
        """For each doubt, something that is the same for it in a later analysis."""
        for topic, item in zip(self._topics, self._items, strict=True):
            yield int(topic), TOPICS[topic].subject(self._analysis, int(item))


def doubts(analysis: Analysis, kind: str | None = None) -> Doubts:
    """The doubtful decisions, by how likely each is wrong times how much hangs on it.

    One of the `KINDS` keeps the others out. Waiting corrections are always there.
    """
    return Doubts(analysis, kind)
