"""How each of the two base models is given a window of words."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Protocol

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer

from narrviz.language.reading.pieces import Vocabulary, window_inputs, word_shapes
from narrviz.language.reading.windows import MOST_WORDS
from narrviz.language.reading.words import Gap
from narrviz.model.arrays import IntArray
from training.encoder.network import Inputs


class Window(NamedTuple):
    """The words from `start` to `end` of a longer text."""

    words: list[str]
    gaps: bytes
    start: int
    end: int


class Speller(Protocol):
    def encode(self, window: Window) -> dict[str, IntArray]: ...


class StudentSpeller:
    """A window on its own, exactly as narrviz reads it."""

    def __init__(self, base: str) -> None:
        ids = AutoTokenizer.from_pretrained(base).get_vocab()
        self.pieces = sorted(ids, key=ids.__getitem__)
        self._vocabulary = Vocabulary(self.pieces)

    def encode(self, window: Window) -> dict[str, IntArray]:
        words, gaps, start, end = window
        return self._vocabulary.encode(words[start:end], gaps[start:end])


class TeacherSpeller:
    """RoBERTa's pieces, with as much of the text before the window as there is room for."""

    def __init__(self, base: str) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(base)
        self._spell = cache(lambda text: self._tokenizer.encode(text, add_special_tokens=False))
        self.mask: str = self._tokenizer.mask_token

    def encode(self, window: Window) -> dict[str, IntArray]:
        read = slice(max(0, window.end - MOST_WORDS), window.end)
        words, gaps = window.words[read], window.gaps[read]
        pieces, firsts = [self._tokenizer.cls_token_id], []
        for word, gap in zip(words, gaps, strict=True):
            if gap == Gap.PARAGRAPH:
                pieces += self._spell("\n")
            firsts.append(len(pieces))
            pieces += self._spell(" " + word if gap == Gap.SPACE and word != self.mask else word)
        pieces.append(self._tokenizer.sep_token_id)
        inputs = window_inputs(pieces, firsts, word_shapes(words, gaps))
        return inputs | {"firsts": inputs["firsts"][window.start - read.start :]}


def side_by_side(speller: Speller, windows: Sequence[Window]) -> Inputs:
    encoded = [speller.encode(window) for window in windows]
    pieces, shapes, firsts = (
        [torch.from_numpy(each[name]) for each in encoded]
        for name in ("pieces", "shapes", "firsts")
    )
    length = max(map(len, pieces))
    return Inputs(
        pieces=_padded(pieces),
        shapes=_padded(shapes),
        firsts=torch.cat([row * length + each for row, each in enumerate(firsts)]),
        present=_padded([torch.ones_like(each, dtype=torch.bool) for each in pieces]),
    )


def _padded(rows: list[Tensor]) -> Tensor:
    return pad_sequence(rows, batch_first=True)
