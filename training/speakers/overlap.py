"""Keeps passages that are also in held-out works out of training: the corpora share novels."""

import zlib
from dataclasses import replace

import numpy as np

from narrviz.language.tokens import Tokens
from narrviz.model.arrays import IntArray
from training.speakers.works import UNLABELLED, Work

_RUN = 8  # words that must agree in a row
_REACH = 50  # words either side of a turn's start


def fingerprints(tokens: Tokens) -> IntArray:
    """A hash of the run of words that starts at each word."""
    codes = np.array([zlib.crc32(word.encode()) for word in tokens.vocabulary], np.int64)
    words = codes[tokens.word[tokens.is_word]]
    return sum((np.roll(words, -shift) * 13**shift for shift in range(1, _RUN)), words)


def without_overlap(work: Work, held_out: IntArray) -> Work:
    """The work with no labels wherever its words have some `held_out` fingerprints."""
    shared = np.r_[0, np.isin(fingerprints(work.tokens), held_out).cumsum()]
    at = work.tokens.is_word.cumsum()[work.layout.first]
    nearby = shared.take(at + _REACH, mode="clip") - shared.take(at - _REACH, mode="clip")
    copied = nearby > _REACH // 2
    return replace(
        work,
        speaker=np.where(copied, UNLABELLED, work.speaker),
        addressed=work.addressed & ~copied[:, None],
    )
