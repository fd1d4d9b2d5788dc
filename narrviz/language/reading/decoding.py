"""From the encoder's scores for each word to the mentions and sentence meanings of a window."""

from typing import NamedTuple

import numpy as np

from narrviz.language.reading.networks import VECTOR_SCALE, Outputs
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.entities import Form
from narrviz.model.reading import TYPES

FORMS = (Form.NAME, Form.DESCRIPTION, Form.PRONOUN)


class Window(NamedTuple):
    """What was found in one window. The fields are those of `Reading`."""

    words: IntArray
    type: IntArray
    form: IntArray
    certainty: FloatArray
    gender: FloatArray
    vectors: IntArray
    meanings: FloatArray


def decode(outputs: Outputs, words: list[str], sentences: list[int]) -> Window:
    heads = np.flatnonzero(outputs.label[:, 0] < 0.5)
    forms = _labels(outputs, heads).sum(axis=1).argmax(axis=1)
    spans = _spans(outputs, heads, forms, sentences)
    kept = _distinct(spans.tolist(), forms.tolist(), words)
    return describe(outputs, spans[kept], sentences)


def describe(outputs: Outputs, spans: IntArray, sentences: list[int]) -> Window:
    """A window with the mentions whose first, head and last words are the rows of `spans`."""
    heads = spans[:, 1]
    labels = _labels(outputs, heads)
    meanings = np.add.reduceat(outputs.meaning, sentences)
    return Window(
        words=spans.astype(np.int16),
        type=labels.sum(axis=2).argmax(axis=1).astype(np.int8),
        form=labels.sum(axis=1).argmax(axis=1).astype(np.int8),
        certainty=labels.sum(axis=(1, 2)).astype(np.float16),
        gender=outputs.gender[heads].astype(np.float16),
        vectors=np.rint(outputs.vector[heads] * VECTOR_SCALE).astype(np.int8),
        meanings=(meanings / np.linalg.norm(meanings, axis=1, keepdims=True)).astype(np.float16),
    )


def _labels(outputs: Outputs, heads: IntArray) -> FloatArray:
    return outputs.label[heads, 1:].reshape(-1, len(TYPES), len(FORMS))


def _spans(outputs: Outputs, heads: IntArray, forms: IntArray, sentences: list[int]) -> IntArray:
    """Each head's first and last word, within its sentence. A pronoun is one word."""
    edges = np.array([*sentences, len(outputs.label)])
    sentence = edges.searchsorted(heads, "right") - 1
    wide = forms != Form.PRONOUN
    first = np.maximum(heads - wide * outputs.before[heads], edges[sentence])
    last = np.minimum(heads + wide * outputs.after[heads], edges[sentence + 1] - 1)
    return np.column_stack([first, heads, last])


def _distinct(spans: list[list[int]], forms: list[int], words: list[str]) -> list[int]:
    """The rows to keep. Where two words of "Bram Tarn" both claim to be its head, the last is."""
    kept: dict[tuple[int, int], int] = {}
    for row, (first, head, last) in enumerate(spans):
        if row + 1 < len(spans) and forms[row] != Form.PRONOUN:
            next_first, next_head, _ = spans[row + 1]
            between = words[head + 1 : next_head]
            if next_first <= head and between in ([], ["-"], ["."], ["de"], ["von"], ["van"]):
                continue
        if words[head][0].isalnum():
            kept.setdefault((first, last), row)
    return list(kept.values())
