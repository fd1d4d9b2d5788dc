"""Edits to the glossary. An entity is given by its id, its name or one of its aliases."""

import re
from collections.abc import Container, Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from narrviz.edits.base import checked_name, checked_span, correct, edit, restated
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import MentionFix
from narrviz.model.document import Span
from narrviz.model.entities import EntityType, Entry, Origin, Sighting, entity_id
from narrviz.model.errors import NarrvizError
from narrviz.model.palette import COLOUR
from narrviz.model.state import State

SIGHTINGS = 16


def find(state: State, seen: Analysis, entity: str, kind: EntityType | None = None) -> Entry | None:
    """The entity's line of the glossary, or the line that it would get."""
    entries = {entry.id: entry for entry in state.glossary}
    if entity in entries:
        return entries[entity]
    index = seen.entity_index.get(entity)
    if index is None:
        index = seen.find_entity(entity, kind)
    if index is None:
        return next(
            (e for e in state.glossary if e.name == entity and kind in (None, e.type)), None
        )
    found = seen.entities[index]
    if found.id in entries:
        return entries[found.id]
    mentions = seen.mentions
    starts = mentions.start[(mentions.entity == index) & (mentions.origin < Origin.GLOSSARY)]
    some = starts[:: len(starts) // SIGHTINGS + 1].tolist()
    sightings = (Sighting(found.id, tuple(some)),)
    return Entry(found.id, found.name, found.type, sightings=sightings, name_found=True)


def existing(state: State, seen: Analysis, entity: str) -> Entry:
    if entry := find(state, seen, entity):
        return entry
    raise NarrvizError(f"There is no entity called {entity!r}.")


def taken_ids(state: State, seen: Analysis) -> set[str]:
    return {*seen.entity_index, *(i for e in state.glossary for i in (e.id, *e.merged))}


def unused_id(taken: Container[str], name: str, kind: EntityType) -> str:
    stem = entity_id(kind, name)
    ids = (f"{stem}+{number}" for number in count(1))  # no detected id holds a plus
    return next(i for i in ids if i not in taken)


def fresh(state: State, seen: Analysis, name: str, kind: EntityType) -> Entry:
    """An entry that stands for no entity found so far."""
    name = checked_name(name)
    return Entry(unused_id(taken_ids(state, seen), name, kind), name, kind, tracked=True)


def entered(state: State, *entries: Entry) -> State:
    glossary = {entry.id: entry for entry in (*state.glossary, *entries)}
    return replace(state, glossary=tuple(glossary.values()))


def resolve(
    state: State, seen: Analysis, entity: str, kind: EntityType | None
) -> tuple[State, str]:
    """The id by which a correction can name an entity, which is made if it is new."""
    entry = find(state, seen, entity, kind)
    if entry is None:
        entry = fresh(state, seen, entity, kind or EntityType.ACTOR)
        # Should a later draft bring the name, the entity found for it is this one.
        if (natural := entity_id(entry.type, entry.name)) not in taken_ids(state, seen):
            entry = replace(entry, id=natural)
    return entered(state, entry), entry.id


def _changed(state: State, seen: Analysis, entity: str, **changes: Any) -> State:
    return entered(state, replace(existing(state, seen, entity), **changes))


def _without(wordings: tuple[str, ...], wording: str) -> tuple[str, ...]:
    return tuple(other for other in wordings if other.casefold() != wording.casefold())


def _claim(state: State, entry: Entry, alias: str) -> State:
    """Give an alias to one entry, and take it from any other."""
    others = (replace(other, aliases=_without(other.aliases, alias)) for other in state.glossary)
    aliases = (*_without(entry.aliases, alias), alias)
    claimed = replace(entry, aliases=aliases, refused=_without(entry.refused, alias))
    return entered(state, *others, claimed)


def _refuse(state: State, entry: Entry, alias: str) -> State:
    refused = (*_without(entry.refused, alias), alias)
    return entered(state, replace(entry, aliases=_without(entry.aliases, alias), refused=refused))


@edit("Change glossary")
def track(state: State, seen: Analysis, *entities: str, tracked: bool = True) -> State:
    """Take entities into the glossary, or drop them from it."""
    return entered(
        state, *(replace(existing(state, seen, e), tracked=bool(tracked)) for e in entities)
    )


@edit("Rename entity")
def rename_entity(state: State, seen: Analysis, entity: str, name: str) -> State:
    """Show an entity under another name. Its mentions stay as they are."""
    return _changed(state, seen, entity, name=checked_name(name), name_found=False)


@edit("Change entity type")
def retype_entity(state: State, seen: Analysis, entity: str, kind: str) -> State:
    """Make an entity an "actor", a "location" or an "object"."""
    return _changed(state, seen, entity, type=checked_type(kind))


@edit("Recolour entity")
def recolour_entity(state: State, seen: Analysis, entity: str, colour: str) -> State:
    """Give an entity a colour such as "#0072b2"."""
    return _changed(state, seen, entity, colour=checked_colour(colour))


@edit("Add alias")
def add_alias(state: State, seen: Analysis, entity: str, alias: str) -> State:
    """Say that a wording means this entity wherever it stands."""
    return _claim(state, existing(state, seen, entity), checked_name(alias))


@edit("Remove alias")
def remove_alias(state: State, seen: Analysis, entity: str, alias: str) -> State:
    """Say that a wording never means this entity."""
    return _refuse(state, existing(state, seen, entity), checked_name(alias))


@edit("Create entity")
def create_entity(state: State, seen: Analysis, name: str, kind: str = "actor") -> State:
    """Make an entity that its name means wherever it stands."""
    entry = fresh(state, seen, name, checked_type(kind))
    return _claim(state, entry, entry.name)


@edit("Merge entities")
def merge_entities(state: State, seen: Analysis, kept: str, *others: str) -> State:
    """Say that the others are the same as the first, which keeps its name and colour."""
    entry = existing(state, seen, kept)
    gone = {e.id: e for e in (existing(state, seen, other) for other in others) if e.id != entry.id}
    for other in gone.values():
        tracked = seen.entity_index.get(other.id) in seen.tracked
        entry = replace(
            entry,
            tracked=True if tracked else entry.tracked,
            aliases=(*entry.aliases, *other.aliases),
            refused=(*entry.refused, *other.refused),
            merged=(*entry.merged, other.id, *other.merged),
            apart=(*entry.apart, *other.apart),
            sightings=(*entry.sightings, *other.sightings),
        )
        for alias in entry.aliases:
            entry = replace(entry, refused=_without(entry.refused, alias))
    return absorbed(entered(state, entry), entry.id, gone)


def absorbed(state: State, kept: str, gone: Iterable[str]) -> State:
    """Drop some entries, and let the corrections that name them name another."""
    if not (ids := dict.fromkeys(gone, kept)):
        return state
    glossary = tuple(entry for entry in state.glossary if entry.id not in ids)
    return restated(replace(state, glossary=glossary), lambda old: old.renamed(ids))


@edit("Keep entities apart")
def keep_apart(state: State, seen: Analysis, entity: str, other: str) -> State:
    """Turn down a suggested merge."""
    entry = existing(state, seen, entity)
    return entered(state, replace(entry, apart=(*entry.apart, existing(state, seen, other).id)))


@edit("Split entity")
def split_alias(state: State, seen: Analysis, entity: str, alias: str) -> State:
    """Make one of an entity's aliases an entity of its own."""
    entry = existing(state, seen, entity)
    new = fresh(state, seen, alias, entry.type)
    return _claim(_refuse(state, entry, new.name), new, new.name)


@edit("Split entity")
def split_mentions(
    state: State, seen: Analysis, spans: Iterable[tuple[int, int]], name: str, kind: str = "actor"
) -> State:
    """Make a new entity of just these mentions."""
    entry = fresh(state, seen, name, checked_type(kind))
    return assigned(entered(state, entry), {checked_span(seen, *span): entry.id for span in spans})


@edit("Reset entity")
def reset_entity(state: State, seen: Analysis, entity: str) -> State:
    """Forget the entity's line of the glossary and the corrections that name it."""
    entry = existing(state, seen, entity)
    state = replace(state, glossary=tuple(e for e in state.glossary if e.id != entry.id))
    return restated(state, lambda old: None if entry.id in old.entities else old)


def assigned(state: State, meanings: dict[Span, str | None]) -> State:
    """Say what each of some spans means."""
    return correct(
        state,
        *(MentionFix(span, entity) for span, entity in meanings.items()),
        replacing=lambda old: isinstance(old, MentionFix) and old.span in meanings,
    )


def checked_type(kind: str) -> EntityType:
    if kind not in tuple(EntityType):
        raise NarrvizError(f"An entity's type is one of {', '.join(EntityType)}; not {kind!r}.")
    return EntityType(kind)


def checked_colour(colour: str) -> str:
    if not re.fullmatch(COLOUR, colour):
        raise NarrvizError(f"A colour is written like #0072b2; not {colour!r}.")
    return colour.lower()
