"""Whole novels, cut into stretches, with PDNC's aliases and speakers where it has them."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from narrviz.language.reading.words import Words, sentence_starts
from narrviz.readers import read_file
from training.encoder.passages import Stretch, letters, words_of

WORDS_A_STRETCH = 1200

# Their openings are in the part of LitBank that the model is scored on.
_HELD_OUT = ("Emma", "DaisyMiller")
_UNLABELLED = ("novels/dracula.txt", "novels/war-and-peace.txt", "novel-plots/anna-karenina.txt")


def load_stretches(corpora: Path) -> Iterator[Stretch]:
    for path in sorted((corpora / "pdnc" / "train").glob("*.txt")):
        if path.stem not in _HELD_OUT:
            gold = json.loads(path.with_suffix(".gold.json").read_text(encoding="utf-8"))
            words = words_of(path.read_text(encoding="utf-8"))
            yield from _stretches(words, _characters(gold), _speakers(gold, words))
    for name in _UNLABELLED:
        text = read_file(corpora / name).text
        yield from _stretches(words_of(text), {}, {})


def _stretches(
    words: Words, characters: dict[str, str], speakers: dict[int, str]
) -> Iterator[Stretch]:
    """Runs of whole sentences, of about equal length."""
    starts = {start // WORDS_A_STRETCH: start for start in sentence_starts(words.text, words.gap)}
    for start, end in pairwise([0, *starts.values()]):
        inside = {at - start: speakers[at] for at in range(start, end) if at in speakers}
        yield Stretch(words.text[start:end], words.gap[start:end], characters, inside)


def _characters(gold: dict[str, Any]) -> dict[str, str]:
    """The character of each name that only one has."""
    names = {
        (letters(name), entity["id"])
        for entity in gold["entities"]
        for name in (entity["name"], *entity.get("aliases", ()))
    }
    bearers = Counter(name for name, _ in names)
    return {name: entity for name, entity in names if bearers[name] == 1}


def _speakers(gold: dict[str, Any], words: Words) -> dict[int, str]:
    """The speaker of each quotation that a tag without a name follows, by the tag's first word."""
    speakers = {
        int(words.start.searchsorted(speech["end"])) + 1: speech["speaker"]  # past the closing mark
        for speech in gold["utterances"]
        if speech.get("quote_type") == "anaphoric" and not speech["speaker"].startswith("_")
    }
    return {at: who for at, who in speakers.items() if "".join(words.text[at : at + 1]).islower()}
