"""What the wording around a turn says of its speaker, as categories for the network to embed.

Nothing here depends on whom a mention means. The shipped weights are fitted to these exact columns
and numbers of values.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from narrviz.language.lexicon import ABBREVIATIONS, SPEECH_VERBS
from narrviz.language.references import Pronoun
from narrviz.language.speakers.layout import Layout, People, nearest
from narrviz.language.speakers.tags import can_be_subject
from narrviz.language.tokens import Tokens
from narrviz.model.arrays import BoolArray, Columns, FloatArray, IntArray, appended

# How many mentions are looked at before a turn, and from its start on.
NARRATED, CALLED, TALKED_OF = (12, 7), (3, 3), (1, 2)
CATEGORIES = 512  # the most that one column may have

# The rough classes of words. Known words have the categories after these.
_WORD, _VERB, _PARTICIPLE, _ED, _ING, _LY, _STOP, _QUOTE, _MARK = range(9)
_CLASSES = 9
_ENDINGS = {"ed": _ED, "ing": _ING, "ly": _LY}
_MARKS = {".": _STOP, "!": _STOP, "?": _STOP, '"': _QUOTE}


@dataclass(frozen=True, eq=False)
class Clues(Columns):
    seen: IntArray  # turn x slot: into `People`, or -1
    of_pairs: IntArray  # turn x slot x column
    of_people: IntArray  # a row a mention, and one for none
    of_turns: IntArray
    genders: FloatArray  # turn x slot: 1 for "she", -1 for "he"


class _Facts(NamedTuple):
    # One row a token.
    classes: IntArray
    words: IntArray
    sentence: IntArray
    # One row a mention, and one for none.
    kind: IntArray  # 0 for none, a name, a description, then each kind of pronoun
    tagging: BoolArray  # whether it is some turn's tag


def _crossed(*columns: tuple[IntArray | BoolArray, int]) -> IntArray:
    """One category for each combination of some columns, each given with its number of values."""
    crossed = np.zeros((), np.int16)
    for values, count in columns:
        crossed = crossed * count + np.clip(values, 0, count - 1).astype(np.int16)
    return crossed


def _scale(distance: IntArray) -> IntArray:
    """0, 1, 2-3, 4-7..."""
    return np.frexp(np.abs(distance).astype(np.float32))[1]


def gender_sign(pronoun: IntArray) -> FloatArray:
    """1 for "she", -1 for "he", and otherwise 0."""
    return np.select([pronoun == Pronoun.SHE, pronoun == Pronoun.HE], [1.0, -1.0])


def _rough_class(word: str) -> int:
    if word in SPEECH_VERBS:
        return _PARTICIPLE if word.endswith("ing") else _VERB
    for ending, kind in _ENDINGS.items():
        if word.endswith(ending):
            return kind
    return _WORD if word.isalnum() else _MARKS.get(word, _MARK)


def _word_categories(tokens: Tokens, known: Sequence[str]) -> tuple[IntArray, IntArray]:
    """Each token's rough class, and its own category if it is a known word."""
    classes = np.array([_rough_class(word) for word in tokens.vocabulary], np.int16)
    categories = classes.copy()
    for category, word in enumerate(known, _CLASSES):
        if word in tokens.vocabulary:
            categories[tokens.vocabulary[word]] = category
    return classes[tokens.word], categories[tokens.word]


def _sentences(tokens: Tokens) -> IntArray:
    """Which sentence each token is in. A closing mark stays with it, and so does a tag."""
    stop = tokens.among([".", "!", "?"]) & ~np.roll(tokens.among(ABBREVIATIONS), 1)
    closing = tokens.among(['"', "'"]) & (tokens.start == np.roll(tokens.end, 1))
    ended = np.roll(stop, 1) & ~closing | np.roll(stop, 2) & np.roll(closing, 1) & ~tokens.lower
    return np.cumsum(ended | (np.diff(tokens.block, prepend=-1) != 0))


def _look_around(people: People, layout: Layout) -> tuple[IntArray, IntArray]:
    """The mentions in each turn's slots, and which of the three groups each slot is for."""
    spoken = people.turn >= 0
    groups = ((~spoken, NARRATED), (people.called, CALLED), (spoken & ~people.called, TALKED_OF))
    seen = []
    for members, counts in groups:
        rows = np.flatnonzero(members)
        seen.append(appended(rows, -1)[nearest(people.first[rows], layout.first, *counts)])
    return np.hstack(seen), np.repeat(np.arange(3), [sum(counts) for _, counts in groups])


def gather_clues(tokens: Tokens, people: People, layout: Layout, known: Sequence[str]) -> Clues:
    classes, words = _word_categories(tokens, known)
    kind = appended(np.where(people.pronoun > 0, people.pronoun + 2, people.form + 1), 0)
    tagging = np.zeros(len(kind), bool)
    tagging[layout.tag] = True
    facts = _Facts(classes, words, _sentences(tokens), kind, tagging)
    seen, group = _look_around(people, layout)
    return Clues(
        seen=seen,
        genders=appended(gender_sign(people.pronoun), 0).astype(np.float32)[seen],
        of_pairs=_of_pairs(tokens, people, layout, facts, seen, group),
        of_people=_of_people(tokens, people, facts),
        of_turns=_of_turns(tokens, layout, words, kind[layout.tag]),
    )


def _of_people(tokens: Tokens, people: People, facts: _Facts) -> IntArray:
    """The words around each mention, and its part in its sentence."""
    classes, words, sentence, kind, tagging = facts
    first, last = appended(people.first, 0), appended(people.last, 0)
    subject = can_be_subject(tokens, first, last)

    def leads(unit: IntArray) -> BoolArray:
        """Whether it is the first subject of its sentence or paragraph."""
        rows = np.flatnonzero(subject[:-1] & (people.turn < 0))
        flags = np.zeros(len(first), bool)
        flags[rows] = np.diff(unit[first[rows]], prepend=-1) != 0
        return flags

    nested = np.maximum.accumulate(np.r_[-1, last[:-1]]) >= last
    has_verb = (np.bincount(sentence, classes == _VERB) > 0)[sentence[first]]
    flags = (subject, leads(sentence), leads(tokens.block), tagging, nested, has_verb)
    return np.column_stack(
        [
            *(words.take(at, mode="clip") for at in (first - 1, first, last + 1, last + 2)),
            _crossed(*((flag, 2) for flag in flags), (kind, 8)),
            _crossed(
                (classes[first - 1], _CLASSES), (classes.take(last + 1, mode="clip"), _CLASSES)
            ),
        ]
    )


def _of_pairs(
    tokens: Tokens, people: People, layout: Layout, facts: _Facts, seen: IntArray, group: IntArray
) -> IntArray:
    """How far the mention in each slot is from the turn."""
    first = appended(people.first, 0)
    at, start, end = first[seen], layout.first[:, None], layout.last[:, None]
    side = np.select([at < start, at <= end], [0, 1], 2)
    edge = at.clip(start, end)
    holding = (layout.first.searchsorted(first, "right") - 1).clip(0)
    exchanges = layout.exchange[holding][seen] - layout.exchange[:, None]
    paragraphs = np.abs(tokens.block[at] - tokens.block[edge])
    silent = paragraphs - np.abs(exchanges)
    sentences = np.abs(facts.sentence[at] - facts.sentence[edge])
    slots, is_tag = len(group), seen == layout.tag[:, None]
    columns = [
        _crossed((np.arange(slots), slots), (paragraphs, 4), (is_tag, 2)),
        _crossed((group, 3), (side, 3), (_scale(at - edge), 11), (sentences, 5)),
        _crossed((group, 3), (exchanges + 5, 11), (silent, 3), (facts.tagging[seen], 2)),
    ]
    return np.stack(columns, -1)


def _of_turns(tokens: Tokens, layout: Layout, words: IntArray, tag: IntArray) -> IntArray:
    """Each turn's own words and length, its tag, and the narration around it."""
    first, last = layout.first, layout.last

    def holds(*wanted: str) -> BoolArray:
        places = np.flatnonzero(tokens.among(wanted))
        return places.searchsorted(last) > places.searchsorted(first)

    def with_neighbours(values: IntArray | BoolArray, count: int) -> IntArray:
        return _crossed(*((np.roll(values, shift), count) for shift in (1, 0, -1)))

    before = first - tokens.block[:-1].searchsorted(tokens.block[first])
    after = tokens.block[:-1].searchsorted(tokens.block[last], "right") - last - 1
    silence = _scale(np.diff(layout.silence, prepend=0, append=layout.silence[-1]) // 8)
    ending = tokens.among(["?"]) + 2 * tokens.among(["--", ",", ":"]) + 3 * tokens.among(["!"])
    near = (first - 1, first + 1, last + 1, layout.pause, layout.pause + 1, layout.pause + 2)
    return np.column_stack(
        [
            *(words.take(at, mode="clip") for at in near),
            with_neighbours(tag, 8),
            _crossed((tag, 8), (_scale(before // 2), 6), (_scale(after // 2), 6)),
            _crossed((_scale(np.roll(after, 1) // 2), 6), (silence[:-1], 8), (tag > 0, 2)),
            _crossed((_scale(np.roll(before, -1) // 2), 6), (silence[1:], 8), (tag > 0, 2)),
            with_neighbours(_scale((last - first) // 8), 5),
            with_neighbours(ending[last - 1], 4),
            with_neighbours(holds("sir") + 2 * holds("madam", "ma", "miss"), 3),
        ]
    )
