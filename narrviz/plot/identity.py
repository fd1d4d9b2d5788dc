"""Story lines keep their ids, names and colours from one run to the next."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase

import numpy as np

from narrviz.model.arrays import IntArray
from narrviz.model.palette import PALETTE
from narrviz.model.plot import LineEntry
from narrviz.plot.outline import Outline

# Characters take the palette from its start, and the two are shown side by side.
COLOURS = PALETTE[7:] + PALETTE[6::-1]


def new_line(entries: Iterable[LineEntry], name: str) -> LineEntry:
    """A line of the user's, with the first id that is free and the colour that is least used."""
    entries = tuple(entries)
    taken, uses = {entry.id for entry in entries}, Counter(entry.colour for entry in entries)
    free = next(letters for letters in _ids() if letters not in taken)
    return LineEntry(free, name, min(COLOURS, key=lambda colour: uses[colour]), named=True)


def _ids() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def identify(
    groups: IntArray, outline: Outline, remembered: tuple[LineEntry, ...], used: set[str]
) -> tuple[LineEntry, ...]:
    """An entry for each automatic group, in order; then the user's lines that stand for none.

    A line is the user's if they named it or a correction uses its id.
    """
    matched = _match(groups, outline, remembered)
    spare = [
        entry
        for entry in remembered
        if (entry.named or entry.id in used) and entry not in matched.values()
    ]
    for group in range(groups.max() + 1):
        # Ids and colours of lines that have just gone are not reused, lest they seem to have moved.
        entry = matched.get(group) or replace(
            new_line((*remembered, *matched.values()), ""), named=False
        )
        matched[group] = replace(entry, offsets=tuple(outline.middles[groups == group].tolist()))
    return (*(matched[group] for group in sorted(matched)), *spare)


def _match(
    groups: IntArray, outline: Outline, remembered: tuple[LineEntry, ...]
) -> dict[int, LineEntry]:
    """Pair groups with remembered lines, the pairs whose scenes overlap best (Jaccard) first."""
    sizes = np.bincount(groups)
    pairs = []
    for index, entry in enumerate(remembered):
        scenes = np.unique(outline.scenes_at(entry.offsets))
        shared = np.bincount(groups[scenes], minlength=len(sizes))
        overlap = shared / (len(scenes) + sizes - shared)
        pairs += [(-overlap[group], index, int(group)) for group in np.flatnonzero(shared)]
    matched: dict[int, int] = {}
    for _, index, group in sorted(pairs):
        if group not in matched and index not in matched.values():
            matched[group] = index
    return {group: remembered[index] for group, index in matched.items()}


def settle_names(entries: list[LineEntry], fitting: list[list[str]]) -> list[LineEntry]:
    """Keep each name that is the user's or still fits; give other lines the best that is free."""
    settled = {entry.id: entry.name for entry in entries if entry.named}

    def is_free(name: str) -> bool:
        return _parties(name) not in map(_parties, settled.values())

    for entry, names in zip(entries, fitting, strict=True):
        if not entry.named and entry.name in names and is_free(entry.name):
            settled[entry.id] = entry.name
    for entry, names in zip(entries, fitting, strict=True):
        if entry.id not in settled:
            settled[entry.id] = next(filter(is_free, names), f"Line {entry.id}")
    return [replace(entry, name=settled[entry.id]) for entry in entries]


def _parties(name: str) -> set[str]:
    """Whom a name names, so that "Orla and Bram" and "Bram and Orla" are one name."""
    return set(name.casefold().split(" and "))
