"""A sentence to stand for each stretch of text, by TF-IDF (DeBuse and Warnick, section 4.2.4)."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import count

import numpy as np

from narrviz.model.arrays import Columns, FloatArray, IntArray
from narrviz.model.document import Document, Kind, Role, Span
from narrviz.model.entities import Form, Mentions
from narrviz.model.steps import step

WORD = re.compile(r"\w+")
READABLE_WORDS = (7, 40)  # a shorter sentence says little, and a longer one is no summary
TELLING = 3.0
LAST_RESORT = 1e-3


@dataclass(frozen=True, eq=False)
class Terms(Columns):
    """The TF-IDF vectors of a work's sentences, each of length one, as a sparse matrix."""

    spans: IntArray  # a row a sentence: start, end
    words: IntArray  # how many each has
    term: IntArray  # this and the next two have a row an entry, sorted by term, then by sentence
    sentence: IntArray
    weight: FloatArray


def told_sentences(document: Document, sentences: IntArray) -> IntArray:
    """The sentences of action, narration and dialogue: no cue, heading or title."""
    told = [b[:2] for b in document.story if b.role in (Role.ACTION, Role.DIALOGUE)]
    starts, ends = np.array([(-1, -1), *told]).T
    sentences = sentences.reshape(-1, 2)
    found: IntArray = sentences[
        sentences[:, 0] < ends[starts.searchsorted(sentences[:, 0], "right") - 1]
    ]
    return found


@step("Weighing words")
def weigh_terms(document: Document, sentences: IntArray) -> Terms:
    spans = told_sentences(document, sentences)
    vocabulary: dict[str, int] = defaultdict(count().__next__)
    terms: list[int] = []
    lengths = []
    for start, end in spans.tolist():
        found = WORD.findall(document.text[start:end].lower())
        terms.extend(map(vocabulary.__getitem__, found))
        lengths.append(len(found))
    words, size = np.array(lengths, int), max(len(spans), 1)
    cells = np.array(terms, np.int64) * size + np.repeat(np.arange(len(spans)), words)
    cells, frequency = np.unique(cells, return_counts=True)
    term, sentence = (part.astype(np.int32) for part in np.divmod(cells, size))
    weight: FloatArray = frequency * np.log((1 + size) / np.bincount(term)[term])
    weight /= np.sqrt(np.bincount(sentence, weight**2))[sentence]
    return Terms(spans, words, term, sentence, weight)


def likeness(terms: Terms, group: IntArray) -> FloatArray:
    """Each sentence's summed cosine with the others of its group. Groups are consecutive.

    That is its product with the group's sum, less itself, so no matrix of pairs is needed.
    """
    changes = np.diff(terms.term, prepend=-1) | np.diff(group[terms.sentence], prepend=-1)
    run = np.cumsum(changes != 0)
    others = np.bincount(run, terms.weight)[run] - terms.weight
    return np.bincount(terms.sentence, terms.weight * others, len(terms.spans)).astype(float)


@step("Choosing summaries")
def aptness(terms: Terms, mentions: Mentions, kind: Kind) -> FloatArray:
    """How well each sentence would do as a summary, whatever its neighbours say.

    One in which the narration or action names someone tells most, except in a play, where it
    is an entrance or an exit.
    """
    named = mentions.start[(mentions.form == Form.NAME) & ~mentions.spoken]
    naming = np.diff(named.searchsorted(terms.spans)).ravel() > 0
    shortest, longest = READABLE_WORDS
    readable = (shortest <= terms.words) & (terms.words <= longest)
    telling = np.where(naming, 1 / TELLING if kind is Kind.PLAY else TELLING, 1)
    apt: FloatArray = np.where(readable, np.sqrt(terms.words), LAST_RESORT) * telling
    return apt


@step("Choosing summaries")
def summarise(terms: Terms, apt: FloatArray, stretches: tuple[Span, ...]) -> tuple[Span, ...]:
    """For each stretch, the apt sentence that is most like its others; empty if it has none."""
    starts = np.array([stretch.start for stretch in stretches], int)
    ends = np.array([*(stretch.end for stretch in stretches), 0])
    group = starts.searchsorted(terms.spans[:, 0], "right") - 1
    group[terms.spans[:, 0] >= ends[group]] = -1
    score = apt * (likeness(terms, group) + LAST_RESORT)
    ranked = np.lexsort((-score.round(12), group))
    groups, firsts = np.unique(group[ranked], return_index=True)
    best = dict(zip(groups.tolist(), terms.spans[ranked[firsts]].tolist(), strict=True))
    return tuple(Span(*best.get(index, (s.start, s.start))) for index, s in enumerate(stretches))
