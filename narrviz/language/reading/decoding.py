"""From the encoder's scores for each word to the mentions and sentence meanings of a window."""

import re
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from narrviz.language.lexicon import HE_OR_SHE
from narrviz.language.reading.networks import VECTOR_SCALE, Outputs
from narrviz.language.reading.pairs import PARTICIPANT_PRONOUNS
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import TYPES

_LABELS = (len(TYPES), Form.PRONOUN + 1)  # each type as a name, a description and a pronoun
_PERSONAL = PARTICIPANT_PRONOUNS | HE_OR_SHE
_BEFORE_NAMES = frozenset(
    {"enter", "exit", "exeunt", "o", "oh", "ah", "hey", "quoth", "said", "says"}
)
_PARTICLES = frozenset(
    {"de", "du", "la", "le", "van", "von", "der", "di", "da", "of", "the", "and"}
)
_TITLES = frozenset({"Mr", "Mrs", "Ms", "Dr", "Mlle", "Mme"})
_AGE = re.compile(r"\d\d?s?")
_JOINING_MARKS = frozenset(".-'&")
_WITHIN_NAMES: tuple[list[str], ...] = ([], ["-"], ["."], ["de"], ["von"], ["van"])
_PLAIN_BAR, _CAPITAL_BAR = 0.5, 0.65


class Window(NamedTuple):
    """What was found in one window. The fields are those of `Reading`."""

    words: IntArray
    local_type: IntArray
    form: IntArray
    certainty: FloatArray
    gender: FloatArray
    vectors: IntArray
    meanings: FloatArray


def decode(outputs: Outputs, words: list[str], sentences: list[int]) -> Window:
    """A window with the mentions that the encoder sees, each within its sentence."""
    heads = np.flatnonzero(outputs.label[:, 0] < _bars(words, sentences))
    _, forms = _classes(outputs, words, heads)
    edges = np.array([*sentences, len(words)])
    sentence = edges.searchsorted(heads, "right") - 1
    firsts = np.maximum(heads - outputs.before[heads], edges[sentence])
    lasts = np.minimum(heads + outputs.after[heads], edges[sentence + 1] - 1)
    rows = np.column_stack([firsts, heads, lasts, forms]).tolist()
    spans = _distinct([_trimmed(words, *row) for row in rows], forms.tolist(), words)
    return describe(outputs, words, np.array(spans, int).reshape(-1, 3), sentences)


def describe(outputs: Outputs, words: list[str], spans: IntArray, sentences: list[int]) -> Window:
    """A window with the mentions whose first, head and last words are the rows of `spans`."""
    heads = spans[:, 1]
    types, forms = _classes(outputs, words, heads)
    meanings = np.add.reduceat(outputs.meaning, sentences)
    return Window(
        words=spans.astype(np.int16),
        local_type=types.astype(np.int8),
        form=forms.astype(np.int8),
        certainty=(1 - outputs.label[heads, 0]).astype(np.float16),
        gender=outputs.gender[heads].astype(np.float16),
        vectors=np.rint(outputs.vector[heads] * VECTOR_SCALE).astype(np.int8),
        meanings=(meanings / np.linalg.norm(meanings, axis=1, keepdims=True)).astype(np.float16),
    )


def _bars(words: list[str], sentences: list[int]) -> FloatArray:
    """For each word, the probability of being no mention up to which it is still taken for one.

    The words of a name may share its probability between them, and some names are beyond doubt.
    """
    padded = ["", "", *words, "", ""]
    bars = np.full(len(words), _PLAIN_BAR)
    for index, word in enumerate(words):
        if word[0].isupper():
            is_certain = _ends_plain_name(*padded[index : index + 5])
            bars[index] = np.inf if is_certain else _CAPITAL_BAR
    bars[_lone_letters(words, sentences)] = 0
    return bars


def _lone_letters(words: list[str], sentences: list[int]) -> list[int]:
    """Letters that make a sentence on their own: a signature's initial, or the label of a part."""
    found = []
    for start, end in pairwise([*sentences, len(words)]):
        worded = list(islice((i for i in range(start, end) if words[i][0].isalnum()), 2))
        if len(worded) == 1 and len(words[worded[0]]) == 1 and words[worded[0]] != "I":
            found += worded
    return found


def _ends_plain_name(title: str, stop: str, word: str, mark: str, age: str) -> bool:
    """Whether a word follows "Mr.", or is a script's introduction with an age: "ORLA, 20"."""
    titled = title in _TITLES and stop == "." and not mark[:1].isupper()
    introduced = word.isupper() and mark in (",", "(") and bool(_AGE.fullmatch(age))
    return len(word) > 2 and (titled or introduced)


def _classes(outputs: Outputs, words: list[str], heads: IntArray) -> tuple[IntArray, IntArray]:
    """The type and the form of the mentions that some words head."""
    labels = outputs.label[heads, 1:].reshape(-1, *_LABELS)
    personal = np.array([words[head].lower() in _PERSONAL for head in heads.tolist()], bool)
    return (
        np.where(personal, TYPES.index(EntityType.ACTOR), labels.sum(axis=2).argmax(axis=1)),
        np.where(personal, Form.PRONOUN, labels.sum(axis=1).argmax(axis=1)),
    )


def _trimmed(words: list[str], first: int, head: int, last: int, form: int) -> list[int]:
    """A pronoun is one word. A name does not reach over a comma, or over a verb to another name."""
    if form == Form.PRONOUN:
        return [head, head, head]
    stops = [i for i in range(first, head) if words[i].lower() in _BEFORE_NAMES]
    if form == Form.NAME:
        stops += (i for i in range(first, last + 1) if i != head and _ends_name(words, first, i))
    first = max((i + 1 for i in stops if i < head), default=first)
    last = min((i - 1 for i in stops if i > head), default=last)
    if form == Form.NAME and first > 1 and words[first - 2] in _TITLES and words[first - 1] == ".":
        first -= 2
    while first < head and not words[first][0].isalnum():
        first += 1
    while last > head and not words[last][0].isalnum():
        last -= 1
    return [first, head, last]


def _ends_name(words: list[str], first: int, index: int) -> bool:
    """Whether a word is a mark that no name has, or a plain word after a capitalised one."""
    word = words[index]
    if not word[0].isalnum():
        return word not in _JOINING_MARKS
    is_plain = word.islower() and word not in _PARTICLES and words[index - 1] not in _JOINING_MARKS
    return is_plain and any(w[0].isupper() and w not in ("The", "A") for w in words[first:index])


def _distinct(spans: list[list[int]], forms: list[int], words: list[str]) -> list[list[int]]:
    """Where two words of "Bram Tarn" both claim to be its head, the last is."""
    kept: dict[tuple[int, int], list[int]] = {}
    for row, (first, head, last) in enumerate(spans):
        if row + 1 < len(spans) and forms[row] != Form.PRONOUN:
            next_first, next_head, _ = spans[row + 1]
            between = words[head + 1 : next_head]
            if next_first <= head and between in _WITHIN_NAMES:
                continue
        if words[head][0].isalnum():
            kept.setdefault((first, last), spans[row])
    return list(kept.values())
