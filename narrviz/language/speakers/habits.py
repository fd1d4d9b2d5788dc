"""How like each candidate's other speeches a turn is worded: naive Bayes over the work's words."""

from dataclasses import dataclass

import numpy as np

from narrviz.language.speech.quotes import Quotes
from narrviz.language.tokens import Tokens
from narrviz.model.arrays import Columns, FloatArray, IntArray

_WORDS = 1500  # the commonest in speech
_SPEAKERS = 200  # those with the most stated turns
_PRIOR = 1500.0  # words of the whole work's speech that are mixed into each speaker's


@dataclass(frozen=True, eq=False)
class Usage(Columns):
    """A row for each common word that each turn uses, in the order of the turns."""

    turn: IntArray
    word: IntArray


def list_usage(tokens: Tokens, quotes: Quotes) -> Usage:
    turn = quotes.turn_at(tokens.start)
    spoken, size = turn >= 0, len(tokens.vocabulary)
    turn, word = np.divmod(
        np.unique(turn[spoken].astype(np.int64) * size + tokens.word[spoken]), size
    )
    counts = np.bincount(word, minlength=size)
    rank = np.empty(size, np.int32)
    rank[np.argsort(-counts, kind="stable")] = np.arange(size)
    common = (rank[word] < _WORDS) & (counts[word] > 1)
    return Usage(turn[common], rank[word[common]])


def likeness(usage: Usage, stated: IntArray, entity: IntArray) -> FloatArray:
    """For each turn's candidates, the log odds of its words, leaving the turn itself out.

    `stated` has the entity that each turn's tag means, or -1.
    """
    turns = np.bincount(stated[stated >= 0], minlength=entity.max() + 2)
    chief = np.argsort(-turns, kind="stable")[:_SPEAKERS]
    speaker = np.zeros(len(turns) + 1, np.int32)  # 0 has said nothing
    speaker[chief] = np.arange(1, len(chief) + 1) * (turns[chief] > 0)
    by = speaker[stated]
    said = np.bincount(by[usage.turn] * _WORDS + usage.word, minlength=(len(chief) + 1) * _WORDS)
    said = said.reshape(-1, _WORDS).astype(np.float32)
    expected = (_PRIOR * (said.sum(axis=0) + 0.1) / (said.sum() + 1)).astype(np.float32)
    said[0] = 0

    asked = speaker[entity]
    own = (asked == by[:, None]) & (asked > 0)
    gains = np.log1p(np.stack([said, (said - 1).clip(0)]) / expected).reshape(-1)
    rows = (asked + own * len(said)) * _WORDS
    totals = np.cumsum(gains[rows[usage.turn] + usage.word[:, None]], axis=0, dtype=np.float64)
    edges = usage.turn.searchsorted(np.arange(len(entity) + 1))
    length = np.diff(edges)[:, None]
    gained = np.diff(np.r_[np.zeros((1, entity.shape[1])), totals][edges], axis=0)
    odds = gained - length * np.log1p((said.sum(axis=1)[asked] - own * length) / _PRIOR)
    return np.arcsinh(odds).astype(np.float32)
