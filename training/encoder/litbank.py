"""LitBank's passages, with the things and animals that it leaves out."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc, Span, Token

from narrviz.language.reading.words import Words
from training.encoder.passages import (
    MOST_WORDS_A_SIDE,
    UNSURE,
    Mention,
    Passage,
    with_genders,
    words_of,
)
from training.encoder.wordnet import WordNet

# The speaker benchmark is scored on the whole of these works.
_HELD_OUT = ("105_", "11_", "1695_", "2641_")
_TYPE_OF_CLASS = {"thing": "object", "animal": "actor", "unsure": UNSURE}
_STRAIGHT = str.maketrans("\n_“”‘’", "  \"\"''")


def load_passages(folder: Path, wordnet: WordNet) -> list[Passage]:
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    passages = []
    for path in sorted(folder.glob("*.txt")):
        if not path.name.startswith(_HELD_OUT):
            text = path.read_text(encoding="utf-8")
            words = words_of(text)
            doc = nlp(text.translate(_STRAIGHT))
            labelled = _labelled(path.with_suffix(".gold.json"), doc, words)
            by_head = {m.head: m for m in (*_things_and_animals(doc, words, wordnet), *labelled)}
            mentions = [by_head[head] for head in sorted(by_head)]
            passages.append(Passage(words.text, words.gap, with_genders(mentions, words.text)))
    return passages


def _labelled(path: Path, doc: Doc, words: Words) -> Iterator[Mention]:
    """LitBank's mentions, the longest first, so that of two with one head the shorter is kept."""
    gold = json.loads(path.read_text(encoding="utf-8"))
    types = {entity["id"]: entity["type"] for entity in gold["entities"]}
    starts = Counter(mention["start"] for mention in gold["mentions"])
    for mention in sorted(gold["mentions"], key=lambda m: m["start"] - m["end"]):
        span = doc.char_span(mention["start"], mention["end"], alignment_mode="expand")
        assert span is not None
        form = "description" if mention["form"] == "nominal" else mention["form"]
        head = _head(span, form)
        joiner = next(
            (t for t in span if t.dep_ == "cc" and head in t.ancestors and t.i > head.i), None
        )
        if joiner is not None and starts[mention["start"]] > 1 and _is_list(span, head):
            head, last, form = joiner, span[-1], "description"
        elif form == "description":
            last = span[min(_last(head).i, span.end - 1) - span.start]
            form = "name" if head.pos_ == "PROPN" and head.text[0].isupper() else form
        else:
            last = span[-1]
        start, end = mention["start"], min(last.idx + len(last), mention["end"])
        yield Mention(
            *_numbers(words, start, head, end), types[mention["entity"]], form, mention["entity"]
        )


def _head(span: Span, form: str) -> Token:
    nouns = [token for token in span if token.pos_ in {"NOUN", "PROPN"}]
    if form == "name" and " of " not in span.text:
        return next((t for t in reversed(span) if t.text[0].isupper()), span.root)
    if span.root.pos_ in {"NOUN", "PROPN", "PRON", "NUM"} or not nouns:
        return span.root
    return next((token for token in nouns if token.dep_ not in {"compound", "poss"}), nouns[-1])


def _is_list(span: Span, head: Token) -> bool:
    return len(span) <= MOST_WORDS_A_SIDE and any(
        span.start <= t.i < span.end for t in head.conjuncts
    )


def _last(head: Token) -> Token:
    """The head, or the end of a short "of" phrase right after it."""
    after = head.doc[head.i + 1 : head.i + 2]
    if after.text == "of":
        noun = next((token for token in after[0].rights if token.dep_ == "pobj"), None)
        if noun is not None and noun.i - head.i <= 4:
            return noun
    return head


def _numbers(words: Words, start: int, head: Token, end: int) -> tuple[int, int, int]:
    first, middle = np.searchsorted(words.end, [start, head.idx], "right").tolist()
    last = int(np.searchsorted(words.start, end)) - 1
    middle = min(max(middle, first), last)
    return max(first, middle - MOST_WORDS_A_SIDE), middle, min(last, middle + MOST_WORDS_A_SIDE)


def _things_and_animals(doc: Doc, words: Words, wordnet: WordNet) -> Iterator[Mention]:
    for chunk in doc.noun_chunks:
        head, lemma = chunk.root, chunk.root.lemma_.lower()
        kind = _TYPE_OF_CLASS.get(wordnet.classify(lemma))
        if kind and head.pos_ == "NOUN":
            start = next(token.idx for token in chunk if not token.is_punct and not token.is_space)
            numbers = _numbers(words, start, head, head.idx + len(head))
            gender = "plural" if head.tag_ == "NNS" else None
            yield Mention(*numbers, kind, "description", f"noun {head.lower_}", gender)
