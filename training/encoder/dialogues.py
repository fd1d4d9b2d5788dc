"""Dialogues from PDNC's novels, whose speakers tell whom "said he" and "cried her mother" mean.

A first model finds the mentions. PDNC's aliases and speakers then give some of them their entity.
"""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from narrviz.language.reading.builtin import cut, encode_all
from narrviz.language.reading.networks import Networks
from narrviz.language.reading.words import Words, sentence_starts
from training.encoder.passages import FORMS, TYPES, Mention, Passage, with_genders, words_of

SENTENCES = 50
MOST_WORDS = 1200
DIALOGUES_A_NOVEL = 50

# Their openings are in the part of LitBank that the model is scored on.
_HELD_OUT = ("Emma", "DaisyMiller")


def load_dialogues(folder: Path, networks: Networks) -> list[Passage]:
    novels = (path for path in sorted(folder.glob("*.txt")) if path.stem not in _HELD_OUT)
    return [dialogue for path in novels for dialogue in _dialogues(path, networks)]


def _dialogues(path: Path, networks: Networks) -> Iterator[Passage]:
    """The stretches of a novel that have the most tags without a name."""
    gold = json.loads(path.with_suffix(".gold.json").read_text(encoding="utf-8"))
    words = words_of(path.read_text(encoding="utf-8"))
    names, tags = _names(gold), _tags(gold, words)
    edges = pairwise(sentence_starts(words.text, words.gap)[::SENTENCES])
    stretches = [range(start, min(end, start + MOST_WORDS)) for start, end in edges]
    for stretch in sorted(stretches, key=lambda each: -len(tags.keys() & each))[:DIALOGUES_A_NOVEL]:
        part = slice(stretch.start, stretch.stop)
        text, gaps = words.text[part], words.gap[part]
        mentions = list(_found(text, gaps, networks))
        entities = {
            m: names.get(_letters("".join(text[m.first : m.last + 1])), "")
            for m in mentions
            if m.form == "name"
        }
        longest = {m.first: m for m in sorted(mentions, key=lambda m: m.last) if m.type == "actor"}
        for at in tags.keys() & stretch:
            subject = longest.get(at - stretch.start) or longest.get(at - stretch.start + 1)
            if subject and (subject.form == "description" or text[subject.head] in ("he", "she")):
                entities[subject] = tags[at]
        labelled = [replace(m, entity=entities.get(m, "")) for m in mentions]
        yield Passage(text, gaps, with_genders(labelled, text), complete=False)


def _found(words: list[str], gaps: bytes, networks: Networks) -> Iterator[Mention]:
    passages, shift = cut(words, gaps), 0
    for passage, window in zip(passages, encode_all(networks, passages, None), strict=True):
        for span, kind, form in zip(
            window.words.tolist(), window.local_type, window.form, strict=True
        ):
            first, head, last = (shift + index for index in span)
            yield Mention(first, head, last, TYPES[kind], FORMS[form], "")
        shift += len(passage.words)


def _names(gold: dict[str, Any]) -> dict[str, str]:
    """The character of each name that only one has."""
    names = {
        (_letters(name), entity["id"])
        for entity in gold["entities"]
        for name in (entity["name"], *entity.get("aliases", ()))
    }
    bearers = Counter(name for name, _ in names)
    return {name: entity for name, entity in names if bearers[name] == 1}


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower()))


def _tags(gold: dict[str, Any], words: Words) -> dict[int, str]:
    """The speaker of each quotation that a tag without a name follows, by the tag's first word."""
    speakers = {
        int(words.start.searchsorted(speech["end"])) + 1: speech["speaker"]  # past the closing mark
        for speech in gold["utterances"]
        if speech.get("quote_type") == "anaphoric" and not speech["speaker"].startswith("_")
    }
    return {at: who for at, who in speakers.items() if "".join(words.text[at : at + 1]).islower()}
