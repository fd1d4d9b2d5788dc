"""Mentions that look like names of people, and are none."""

from collections import defaultdict
from dataclasses import replace
from itertools import compress

import numpy as np

from narrviz.language import lexicon
from narrviz.language.identities.mentions import Mentions, Wording
from narrviz.language.tokens import Tokens
from narrviz.model.arrays import BoolArray
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import TYPES

_INSIDE = ("at", "in")
_WHEREABOUTS = (*_INSIDE, "to", "from", "into", "near")
_FEWEST_INSIDE = 3  # uses
_LEAST_WHEREABOUTS, _MOST_HE_OR_SHE, _MOST_TALK = 0.4, 0.2, 0.05  # for each use of a place's name


def forms_of_address(mentions: Mentions) -> BoolArray:
    """Which are "sir", "my dear" or "your Majesty". Like "you", they mean whoever is spoken to."""
    found = np.zeros(len(mentions), bool)
    for row in mentions.actors(Form.NAME, Form.DESCRIPTION):
        wording = mentions.wording[row]
        if wording.noun in lexicon.HONORIFICS:
            found[row] = wording.folded[0] == "your"
        elif wording.noun in lexicon.ADDRESSES and _has_no_name(wording):
            found[row] = mentions.called[row] or (mentions.spoken[row] and len(wording.folded) == 1)
    return found


def _has_no_name(wording: Wording) -> bool:
    """True of "My dear Sir" but not of "Orla dear" or "Miss Love"."""
    if wording.head and wording.folded[wording.head - 1] in lexicon.STATIONS:
        return False
    words = zip(wording.written, wording.folded, strict=True)
    return all(
        word.islower() or folded in lexicon.EPITHETS or folded in lexicon.ADDRESSES
        for word, folded in words
    )


def false_names(text: str, tokens: Tokens, mentions: Mentions) -> BoolArray:
    """Which are cries ("Alas"), bare initials, or have a capital only to open a line ("Hath")."""
    names = mentions.actors(Form.NAME)
    nouns = [mentions.wording[row].noun for row in names]
    is_sure = (~mentions.spoken | mentions.called)[names]  # narrated, or called
    doubtful = set(nouns) - set(compress(nouns, is_sure)) - lexicon.TITLE_WORDS
    plain = {noun for noun in doubtful if _is_plain_word(text, tokens, noun)}
    worded = mentions.actors(Form.NAME, Form.DESCRIPTION)
    found = np.zeros(len(mentions), bool)
    found[names] = [noun in plain for noun in nouns]
    found[[row for row in names if _is_initial(mentions.wording[row])]] = True
    found[[row for row in worded if mentions.wording[row].noun in lexicon.EXCLAMATIONS]] = True
    return found


def _is_initial(wording: Wording) -> bool:
    return len(wording.folded) == 1 and len(wording.noun) == 1


def _is_plain_word(text: str, tokens: Tokens, word: str) -> bool:
    """Whether the text has it in lower case, and never with a capital in the middle of a line."""
    first, _ = tokens.find(word)
    capitals = first[tokens.capital[first]]
    in_sentence = capitals[tokens.is_word[capitals - 1] | tokens.has(capitals - 1, [","])]
    gaps = (text[tokens.end[at - 1] : tokens.start[at]] for at in in_sentence)
    return bool(tokens.lower[first].any()) and all("\n" in gap for gap in gaps)


def with_places_retyped(tokens: Tokens, mentions: Mentions) -> Mentions:
    """A name is a place's if people are at it and go to it, and it is no "he", "she" or speaker."""
    reading = mentions.reading
    first, last = tokens.at(mentions.start), tokens.at(reading.span[:, 1]) - 1
    owns = tokens.has(last + 1, ["'"]) | tokens.has(last, ["s"])  # "at Orla's"
    whereabouts = tokens.has(first - 1, _WHEREABOUTS) & ~owns
    whereabouts &= ~tokens.has(first - 2, lexicon.AIMED_VERBS)
    inside = whereabouts & tokens.has(first - 1, _INSIDE)
    talks = mentions.called | tokens.has(first - 1, lexicon.SPEECH_VERBS)
    talks |= tokens.has(last + 1, lexicon.SPEECH_VERBS) & ~whereabouts
    antecedents = reading.antecedents[tokens.has(first, lexicon.HE_OR_SHE) & (first == last), 0]
    he_or_she = np.bincount(antecedents[antecedents >= 0], minlength=len(mentions))

    rows_of: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for row in mentions.actors(Form.NAME):
        rows_of[mentions.wording[row].folded].append(row)
    types = reading.type.copy()
    for words, rows in rows_of.items():
        if (
            lexicon.TITLE_WORDS.isdisjoint(words)
            and inside[rows].sum() >= _FEWEST_INSIDE
            and whereabouts[rows].mean() >= _LEAST_WHEREABOUTS
            and he_or_she[rows].mean() <= _MOST_HE_OR_SHE
            and talks[rows].mean() <= _MOST_TALK
        ):
            types[rows] = TYPES.index(EntityType.LOCATION)
    return replace(mentions, reading=replace(reading, type=types))
