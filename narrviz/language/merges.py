"""Pairs of entities that are probably one, to offer to the user."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np
from rapidfuzz.distance import OSA

from narrviz.language.cast import Cast
from narrviz.language.glossary import Roster
from narrviz.language.lexicon import TITLES
from narrviz.language.tokens import words_of
from narrviz.model.entities import Entity, EntityType, Form, Origin
from narrviz.model.script import Script
from narrviz.model.steps import step

MOST_SUGGESTIONS = 12
_COMPARED = 200  # the most mentioned entities that have names
_GENERATIONS = frozenset({"sr", "jr", "senior", "junior", "young", "old", "little", "s"})

Pair = tuple[int, int]


def _misspelt(a: str, b: str) -> bool:
    """One slip apart ("Clauida"), and not in a number or last letter ("Guard 2", "Julia")."""
    return min(len(a), len(b)) >= 5 and a[:-1] != b[:-1] and OSA.distance(a, b, score_cutoff=1) == 1


def _shortened(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    """One name is the other with a title or a surname more, or clipped ("Chuck", "Chuckie")."""
    short, long = sorted((a, b), key=lambda words: len("".join(words)))
    if len(a) == len(b) == 1:
        clipped = len(short[0]) >= 3 and long[0].startswith(short[0])
        return clipped and long[0][len(short[0]) :].lstrip(short[0][-1]) in ("y", "ie")
    extra = set(long) - set(short)
    if not set(short) < set(long) or extra & _GENERATIONS or not all(map(str.isalpha, extra)):
        return False
    return long[: len(short)] == short or extra <= TITLES - {"mrs", "lady", "miss"}


def _conversing(cast: Cast, script: Script) -> set[frozenset[int]]:
    """Characters who answer one another, and so are two."""
    speakers = [cast.characters[turn.speakers[0]] for turn in script.turns if turn.speakers]
    return {
        frozenset(speakers[i : i + 2])
        for i in range(len(speakers) - 2)
        if speakers[i] == speakers[i + 2]
    }


def _by_name(cast: Cast, script: Script) -> Iterator[Pair]:
    """Among the entities that a script states: misspelt names, then shortened ones."""
    rows = cast.references
    stated = [n for n, entity in enumerate(cast.entities) if entity.origin is Origin.AUTHOR]
    names = np.bincount(rows.entity[(rows.form == Form.NAME) & (rows.entity >= 0)], minlength=1)
    named = sorted({*stated, *np.flatnonzero(names >= 3).tolist()})[:_COMPARED]
    words = {number: words_of(cast.entities[number].name) for number in named}
    two = _conversing(cast, script)
    pairs = [
        (a, b)
        for a, b in combinations(named, 2)
        if cast.entities[a].type is cast.entities[b].type and frozenset((a, b)) not in two
        if Origin.AUTHOR in (cast.entities[a].origin, cast.entities[b].origin)
    ]
    yield from ((a, b) for a, b in pairs if _misspelt(" ".join(words[a]), " ".join(words[b])))
    longer: dict[int, list[Pair]] = defaultdict(list)
    for a, b in pairs:
        if (
            cast.entities[a].type is EntityType.ACTOR
            and words[a]
            and words[b]
            and _shortened(words[a], words[b])
        ):
            longer[min(a, b, key=lambda number: len(cast.entities[number].name))].append((a, b))
    yield from (found[0] for found in longer.values() if len(found) == 1)


@step("Comparing names")
def find_alike(cast: Cast, script: Script) -> tuple[Pair, ...]:
    return (*(_by_name(cast, script) if script.turns else ()), *cast.alike)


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
