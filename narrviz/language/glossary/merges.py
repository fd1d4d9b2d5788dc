"""Pairs of entities that are probably one, to offer to the user."""

import heapq
from collections import defaultdict
from itertools import combinations, islice

import numpy as np
from rapidfuzz.distance import OSA

from narrviz.language.cast.entities import Cast
from narrviz.language.glossary.roster import Roster
from narrviz.language.identities.names import is_short_for
from narrviz.language.lexicon import TITLE_WORDS, WIVES_TITLES
from narrviz.language.tokens import words_of
from narrviz.model.entities import Entity, EntityType, Form
from narrviz.model.reading import Gender
from narrviz.model.script import Script
from narrviz.model.steps import step

MOST_SUGGESTIONS = 12
_COMPARED = 200  # the most mentioned entities that have names
_SHORTEST_MISSPELT = 5  # letters
_RARER = 5  # how many times rarer a slip is than the right spelling
_OTHER_PERSON = frozenset({"sr", "jr", "senior", "junior", "young", "old", "little", "s", "else"})
_AGES = frozenset({"young", "younger", "teenage", "adult", "old", "older"})

Pair = tuple[int, int]


def _misspelt(a: str, b: str) -> bool:
    """One slip apart ("Clauida"), and not in a number or at either end ("Julio", "Julia")."""
    slip = min(len(a), len(b)) >= _SHORTEST_MISSPELT and OSA.distance(a, b, score_cutoff=1) == 1
    return slip and a[0] == b[0] and a[:-1] != b[:-1] and not any(map(str.isdigit, a + b))


def _shortened(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    """One name is the other less a title or surname, or clipped ("Irv Ross", "Irving Ross")."""
    short, long = sorted((a, b), key=lambda words: len("".join(words)))
    if short[1:] == long[1:] and short != long:
        if len(short) > 1:  # the same surname, and forenames that begin alike: "Hetty", "Henrietta"
            return short[0][:2] == long[0][:2] and not TITLE_WORDS & {short[0], long[0]}
        rest = long[0].removeprefix(short[0]).lstrip(short[0][-1])
        return is_short_for(short[0], long[0]) or (len(short[0]) >= 3 and rest in ("y", "ie"))
    extra = set(long) - set(short)
    if not set(short) < set(long) or extra & _OTHER_PERSON or not all(map(str.isalpha, extra)):
        return False
    return long[: len(short)] == short or extra <= TITLE_WORDS - WIVES_TITLES


def _at_another_age(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    """As a script's "Young Orla" is to "Orla"."""
    short, long = sorted((a, b), key=len)
    return long[0] in _AGES and long[1:] == short


def _conversing(cast: Cast, script: Script) -> set[frozenset[int]]:
    """Characters who answer one another, and so are two."""
    speakers = [cast.characters[turn.speakers[0]] for turn in script.turns if turn.speakers]
    exchanges = zip(speakers, speakers[1:], speakers[2:], strict=False)
    return {frozenset((first, second)) for first, second, third in exchanges if first == third}


def _comparable(cast: Cast, script: Script, words: dict[int, tuple[str, ...]]) -> list[Pair]:
    """The pairs of one type that share an initial, and that neither gender nor talk sets apart."""
    two, genders = _conversing(cast, script), cast.genders.tolist()
    initials = {number: {word[0] for word in name} for number, name in words.items()}
    return [
        (a, b)
        for a, b in combinations(islice(words, _COMPARED), 2)
        if not initials[a].isdisjoint(initials[b])
        and cast.entities[a].type is cast.entities[b].type
        and {genders[a], genders[b]} != {Gender.MALE, Gender.FEMALE}
        and frozenset((a, b)) not in two
    ]


@step("Comparing names")
def find_alike(cast: Cast, script: Script) -> tuple[Pair, ...]:
    """The model's doubts in its own order, among like names by how many mentions would move.

    Like names are misspelt, at another age, or short for only one longer name.
    """
    rows, entities = cast.references, cast.entities
    is_name = np.isin(rows.form, (Form.NAME, Form.CUE)) & (rows.entity >= 0)
    counts = np.bincount(rows.entity[is_name], minlength=len(entities)).tolist()
    words = {
        number: words_of(entity.name)
        for number, entity in enumerate(entities)
        if counts[number] and not entity.name.startswith("The ")
    }
    pairs = _comparable(cast, script, words)
    spelt = {number: " ".join(name) for number, name in words.items()}
    slips = [
        (a, b) for a, b in pairs if counts[a] > _RARER * counts[b] and _misspelt(spelt[a], spelt[b])
    ]
    aged = [(a, b) for a, b in pairs if script.turns and _at_another_age(words[a], words[b])]
    fitting: dict[int, list[Pair]] = defaultdict(list)
    for a, b in pairs:
        if entities[a].type is EntityType.ACTOR and _shortened(words[a], words[b]):
            fitting[a if len(spelt[a]) < len(spelt[b]) else b].append((a, b))
    shortened = [found[0] for found in fitting.values() if len(found) == 1]
    mentions = np.bincount(rows.entity[rows.entity >= 0], minlength=len(entities)).tolist()

    def stake(pair: Pair) -> int:
        return int(min(mentions[pair[0]], mentions[pair[1]]))

    like = sorted([*slips, *aged, *shortened], key=stake, reverse=True)
    return tuple(heapq.merge(cast.alike, like, key=stake, reverse=True))


def likely_merges(
    alike: tuple[Pair, ...], roster: Roster, entities: tuple[Entity, ...]
) -> tuple[Pair, ...]:
    """Those that the user has neither made nor turned down."""
    apart = {
        frozenset((number, roster.index.get(other)))
        for number, entry in roster.entries.items()
        for other in entry.apart
    }
    offered: dict[frozenset[int], Pair] = {}
    for pair in alike:
        kept, absorbed = roster.number[list(pair)].tolist()
        both = frozenset((kept, absorbed))
        if len(both) == 2 and both not in apart and entities[kept].type is entities[absorbed].type:
            offered.setdefault(both, (kept, absorbed))
    return tuple(offered.values())[:MOST_SUGGESTIONS]
