"""A sentence to stand for each stretch of text, by TF-IDF (DeBuse and Warnick, section 4.2.4)."""

from dataclasses import dataclass

import numpy as np

from narrviz.language.tokens import holder, spans_of, tokenise
from narrviz.model.arrays import Columns, FloatArray, IntArray
from narrviz.model.document import Document, Kind, Role, Span
from narrviz.model.entities import Form, Mentions
from narrviz.model.steps import step

READABLE_WORDS = (7, 40)  # a shorter sentence says little, and a longer one is no summary
NAMING = 3.0  # how many times as apt a name makes a sentence
LAST_RESORT = 1e-3


@dataclass(frozen=True, eq=False)
class Terms(Columns):
    """The TF-IDF vectors of a work's sentences, each of length one, as a sparse matrix."""

    spans: IntArray  # a row a sentence: start, end
    words: IntArray  # how many each has
    term: IntArray  # this and the next two have a row an entry, sorted by term, then by sentence
    sentence: IntArray
    weight: FloatArray


@step("Weighing words")
def weigh_terms(document: Document, sentences: IntArray) -> Terms:
    """Of the sentences of action, narration and dialogue: no cue, heading or title."""
    spans = sentences[document.covers(sentences[:, 0], (Role.ACTION, Role.DIALOGUE))]
    tokens, size = tokenise(document.as_read), max(len(spans), 1)
    within = holder(spans, tokens.start)
    kept = tokens.is_word & (within >= 0)
    words = np.bincount(within[kept], minlength=len(spans))
    cells = tokens.word[kept].astype(np.int64) * size + within[kept]
    cells, frequency = np.unique(cells, return_counts=True)
    term, sentence = (part.astype(np.int32) for part in np.divmod(cells, size))
    weight: FloatArray = np.log((1 + size) / np.bincount(term)[term]) * frequency
    weight /= np.sqrt(np.bincount(sentence, weight**2))[sentence]
    return Terms(spans, words, term, sentence, weight)


def likeness(terms: Terms, group: IntArray) -> FloatArray:
    """Each sentence's summed cosine with the others of its group. Groups are consecutive.

    That is its product with the group's sum, less itself, so no matrix of pairs is needed.
    """
    new_term = np.diff(terms.term, prepend=-1) != 0
    run = np.cumsum(new_term | (np.diff(group[terms.sentence], prepend=-1) != 0))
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
    telling = np.where(naming, 1 / NAMING if kind is Kind.PLAY else NAMING, 1)
    return np.where(readable, np.sqrt(terms.words), LAST_RESORT) * telling


@step("Choosing summaries")
def summarise(terms: Terms, apt: FloatArray, stretches: tuple[Span, ...]) -> tuple[Span, ...]:
    """For each stretch, the apt sentence that is most like its others; empty if it has none."""
    group = holder(spans_of(stretches), terms.spans[:, 0])
    score = apt * (likeness(terms, group) + LAST_RESORT)
    ranked = np.lexsort((-score.round(12), group))
    groups, firsts = np.unique(group[ranked], return_index=True)
    best = dict(zip(groups.tolist(), terms.spans[ranked[firsts]].tolist(), strict=True))
    return tuple(Span(*best.get(index, (s.start, s.start))) for index, s in enumerate(stretches))
