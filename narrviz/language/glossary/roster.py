"""Which detected entity each glossary entry stands for, and the entities that result."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from narrviz.language.cast.entities import Cast, Draft, Ids, unranked
from narrviz.language.references import NOBODY
from narrviz.model.arrays import BoolArray, Columns, IntArray, appended
from narrviz.model.entities import Entity, EntityType, Entry, Origin, entity_id
from narrviz.model.steps import step


class Rule(NamedTuple):
    entity: int
    wording: str


@dataclass(frozen=True, eq=False)
class Roster(Columns):
    """The entities that are left when the glossary has claimed, added and merged."""

    number: IntArray  # what each detected entity has become
    sources: IntArray  # the detected entity behind each; -1 if there is none
    index: dict[str, int]  # by every id, including those merged away
    entries: dict[int, Entry]
    displaced: dict[int, str]  # new ids, where an entry's sightings gave the old one to another
    is_actor: BoolArray
    aliases: tuple[Rule, ...]
    refused: tuple[Rule, ...]

    def carried(self, values: IntArray, default: int) -> IntArray:
        """A column of the detected entities, for these."""
        return appended(values, default)[self.sources]


@step("Indexing names")
def _by_alias(entities: tuple[Entity, ...]) -> dict[str, int]:
    """For the id that each alias would give, the most mentioned entity with that alias."""
    return {
        entity_id(entity.type, alias): index
        for index, entity in reversed(list(enumerate(entities)))
        for alias in entity.aliases
    }


def _sighted(cast: Cast, offsets: tuple[int, ...], bearer: int | None) -> int | None:
    """The `bearer` of the id if it has a mention at any offset; else whoever has most of them."""
    rows = cast.references
    starts = np.array(offsets, rows.start.dtype)
    first, last = (rows.start.searchsorted(starts, side).tolist() for side in ("left", "right"))
    seen: Counter[int] = Counter()
    for low, high in zip(first, last, strict=True):
        seen.update(set(rows.entity[low:high].tolist()))
    if bearer in seen:
        return bearer
    most = (entity for entity, count in seen.most_common() if count > len(offsets) / 2)
    return next((entity for entity in most if entity != NOBODY), None)


def _claims(cast: Cast, glossary: tuple[Entry, ...]) -> dict[str, int]:
    """The entity that each of the glossary's ids stands for: by sightings, id, then alias.

    Numbers past the detected entities are new ones.
    """
    by_id = {entity.id: number for number, entity in enumerate(cast.entities)}
    named = [entry.id for entry in glossary] + [id_ for entry in glossary for id_ in entry.merged]
    listed = set(named)
    claims: dict[str, int] = {}
    claimed: set[int] = set()

    def claim(id_: str, number: int | None) -> None:
        if id_ not in claims and number is not None and number not in claimed:
            claims[id_] = number
            claimed.add(number)

    for id_, offsets in (sighting for entry in glossary for sighting in entry.sightings):
        if id_ in listed:
            claim(id_, _sighted(cast, offsets, by_id.get(id_)))
    for id_ in named:
        claim(id_, by_id.get(id_))
    for id_ in named:
        if id_ not in claims:
            claim(id_, _by_alias(cast.entities).get(id_))
    new = [id_ for id_ in dict.fromkeys(named) if id_ not in claims]
    return claims | {id_: number for number, id_ in enumerate(new, len(cast.entities))}


def _displaced(entities: tuple[Entity, ...], claims: dict[str, int]) -> dict[int, str]:
    """A free id for each unclaimed entity whose own has gone to a namesake."""
    claimed = set(claims.values())
    ids = Ids([*claims, *(entity.id for entity in entities)])
    return {
        number: ids.issue(Draft(entity.name, entity.type))
        for number, entity in enumerate(entities)
        if entity.id in claims and number not in claimed
    }


def _keepers(glossary: tuple[Entry, ...], index: dict[str, int]) -> IntArray:
    """The entity that each is merged into; itself if there is none."""
    keeper = np.arange(max(index.values(), default=-1) + 1)
    for entry in glossary:
        for other in entry.merged:
            keeper[keeper == keeper[index[other]]] = keeper[index[entry.id]]
    return keeper


@step("Applying the glossary")
def enrol(cast: Cast, glossary: tuple[Entry, ...]) -> Roster:
    entities, claims = cast.entities, _claims(cast, glossary)
    displaced = _displaced(entities, claims)
    index = {displaced.get(n, entity.id): n for n, entity in enumerate(entities)} | claims
    keeper = _keepers(glossary, index)
    kept, number = np.unique(keeper, return_inverse=True)
    numbers = number.tolist()
    entries = {numbers[index[e.id]]: e for e in glossary if keeper[index[e.id]] == index[e.id]}
    sources = np.where(kept < len(entities), kept, -1)
    types = [(entries.get(n) or entities[source]).type for n, source in enumerate(sources.tolist())]
    return Roster(
        number=number[: len(entities)],
        sources=sources,
        index={id_: numbers[found] for id_, found in index.items()},
        entries=entries,
        displaced={numbers[found]: id_ for found, id_ in displaced.items()},
        is_actor=np.array([kind is EntityType.ACTOR for kind in types], bool),
        aliases=tuple(Rule(numbers[index[e.id]], w) for e in glossary for w in e.aliases),
        refused=tuple(Rule(numbers[index[e.id]], w) for e in glossary for w in e.refused),
    )


@step("Naming entities")
def name_entities(
    cast: Cast, roster: Roster, changed: dict[int, tuple[str, ...]]
) -> tuple[Entity, ...]:
    def named(number: int, source: int) -> Entity:
        entry = roster.entries.get(number)
        if source >= 0:
            entity = cast.entities[source]
        else:
            new = roster.entries[number]
            entity = unranked(new.id, new.name, new.type, Origin.GLOSSARY)
        if number in changed:
            entity = entity._replace(aliases=changed[number])
        if number in roster.displaced:
            entity = entity._replace(id=roster.displaced[number])
        if entry is None:
            return entity
        refused = {wording.casefold() for wording in entry.refused}
        aliases = dict.fromkeys((*entity.aliases, *entry.aliases))
        kept = tuple(alias for alias in aliases if alias.casefold() not in refused)
        shade = entry.colour or entity.colour
        in_text = entry.name.casefold() in map(str.casefold, entity.aliases)
        name = entity.name if entry.name_found and not in_text else entry.name
        return Entity(entry.id, name, entry.type, kept, shade, Origin.GLOSSARY)

    return tuple(named(number, source) for number, source in enumerate(roster.sources.tolist()))
