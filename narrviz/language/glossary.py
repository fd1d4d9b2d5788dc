"""The user's glossary and corrected mentions, laid over what was detected."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from narrviz.language.cast import Cast, unranked, wordings
from narrviz.language.references import (
    NOBODY,
    PRONOUN_OF,
    Pronoun,
    References,
    enclosing,
    overlay,
    span_keys,
    stated,
)
from narrviz.language.tokens import Tokens, folded_tokens, holder
from narrviz.model.arrays import BoolArray, Columns, IntArray
from narrviz.model.corrections import MentionFix
from narrviz.model.document import Document
from narrviz.model.entities import Entity, EntityType, Entry, Form, Origin, entity_id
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
    is_actor: BoolArray
    aliases: tuple[Rule, ...]
    refused: tuple[Rule, ...]

    def carried(self, values: IntArray, default: int) -> IntArray:
        """A column of the detected entities, for these."""
        return np.append(values, default)[self.sources]


@step("Indexing names")
def _by_alias(entities: tuple[Entity, ...]) -> dict[str, int]:
    """The most mentioned entity that has an alias which gives each id."""
    return {
        entity_id(entity.type, alias): index
        for index, entity in reversed(list(enumerate(entities)))
        for alias in entity.aliases
    }


def _claims(entities: tuple[Entity, ...], glossary: tuple[Entry, ...]) -> dict[str, int]:
    """The entity that each id stands for. Numbers past the detected entities are new ones."""
    index = {entity.id: number for number, entity in enumerate(entities)}
    named = [entry.id for entry in glossary] + [id_ for e in glossary for id_ in e.merged]
    claimed = {index[id_] for id_ in named if id_ in index}
    count = len(entities)
    for id_ in named:
        if id_ not in index:
            found = _by_alias(entities).get(id_)
            if found is None or found in claimed:
                found, count = count, count + 1
            index[id_] = found
            claimed.add(found)
    return index


@step("Applying the glossary")
def enrol(entities: tuple[Entity, ...], glossary: tuple[Entry, ...]) -> Roster:
    index = _claims(entities, glossary)
    keeper = np.arange(max(index.values(), default=-1) + 1)
    for entry in glossary:
        for other in entry.merged:
            keeper[keeper == keeper[index[other]]] = keeper[index[entry.id]]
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
        is_actor=np.array([kind is EntityType.ACTOR for kind in types], bool),
        aliases=tuple(Rule(numbers[index[e.id]], w) for e in glossary for w in e.aliases),
        refused=tuple(Rule(numbers[index[e.id]], w) for e in glossary for w in e.refused),
    )


def find_wording(tokens: Tokens, wording: str) -> tuple[IntArray, IntArray]:
    """Where a wording starts and ends. The name "Will" is never found in lower case."""
    first, last = tokens.find(wording)
    if wording.split() and wording.split()[-1][0].isupper():
        first, last = first[~tokens.lower[last]], last[~tokens.lower[last]]
    return tokens.start[first], tokens.end[last]


def _is_narrator(wording: str) -> bool:
    return PRONOUN_OF.get(wording.casefold()) is Pronoun.FIRST


@step("Matching aliases")
def apply_glossary(
    tokens: Tokens,
    detected: References,
    spoken: IntArray,
    number: IntArray,
    aliases: tuple[Rule, ...],
    refused: tuple[Rule, ...],
) -> References:
    """Merge, then refuse wordings, then match aliases. "I" means the first person in narration."""
    rows = detected.renumbered(number)

    def narrating() -> BoolArray:
        return (rows.pronoun == Pronoun.FIRST) & (holder(spoken, rows.start) < 0)

    for entity, wording in refused:
        if _is_narrator(wording):
            found = np.flatnonzero(narrating())
        else:
            found = rows.rows_at(span_keys(*find_wording(tokens, wording)))
        found = found[(found >= 0) & (np.append(rows.entity, NOBODY)[found] == entity)]
        rows = rows.decided(found, NOBODY, Origin.GLOSSARY)

    banned = {(entity, folded_tokens(wording)) for entity, wording in refused}
    matches = []
    for entity, wording in reversed(aliases):  # of two entries with one alias, the later holds
        if (entity, folded_tokens(wording)) in banned:
            continue
        if _is_narrator(wording):
            unclaimed = (rows.origin == Origin.GUESSED) | (rows.entity == NOBODY)
            rows = rows.decided(np.flatnonzero(narrating() & unclaimed), entity, Origin.GLOSSARY)
        else:
            start, end = find_wording(tokens, wording)
            matches.append((start, end, np.full(len(start), entity)))
    if not matches:
        return rows
    start, end, entities = map(np.concatenate, zip(*matches, strict=True))
    return overlay(rows, stated(tokens, start, end, entities, Origin.GLOSSARY), Origin.GLOSSARY)


@step("Reading corrected mentions")
def tabulate(fixes: tuple[MentionFix, ...], index: dict[str, int]) -> IntArray:
    """A row for the last word on each span: start, end, entity."""
    latest = {fix.span: fix.entity for fix in fixes if fix.entity is None or fix.entity in index}
    table = [(*span, index.get(id_ or "", NOBODY)) for span, id_ in latest.items()]
    return np.array(table, np.int32).reshape(-1, 3)


@step("Correcting mentions")
def apply_fixes(tokens: Tokens, rows: References, fixes: IntArray) -> References:
    """A removed mention stays as a row that means nobody, so that nothing resolves it again."""
    if not len(fixes):
        return rows
    start, end, entity = fixes.T
    found = rows.rows_at(span_keys(start, end))
    removed, moved = (found >= 0) & (entity == NOBODY), (found >= 0) & (entity != NOBODY)
    rows = rows.decided(found[moved], entity[moved], Origin.USER)
    rows = rows.decided(found[removed], NOBODY, Origin.USER, alone=True)

    added = (found < 0) & (entity != NOBODY)
    new = stated(tokens, start[added], end[added], entity[added], Origin.USER)
    return rows.without(_redrawn(rows, new)).joined(new)


def _redrawn(rows: References, new: References) -> BoolArray:
    """The rows that a new one repeats with other edges: "Tarn" under "Miss Tarn"."""
    redrawn = np.zeros(len(rows), bool)
    for last_letter in (rows.end - 1, rows.start):
        over = enclosing(new, np.ones(len(new), bool), last_letter, last_letter + 1)
        redrawn |= (over >= 0) & (np.append(new.entity, NOBODY)[over] == rows.entity)
    return redrawn & (rows.origin < Origin.USER) & (rows.form != Form.CUE)


@step("Listing aliases")
def changed_wordings(
    document: Document, detected: References, number: IntArray, rows: References
) -> dict[int, tuple[str, ...]]:
    """The wordings of just those entities that have gained, lost or merged mentions."""
    size = max(number.max(initial=0), rows.entity.max(initial=0)) + 2

    def checksum(of: References) -> IntArray:
        return np.bincount(of.entity + 1, of.start + 3.0 * of.end, size)[1:]

    changed = checksum(detected.renumbered(number)) != checksum(rows)
    changed |= np.bincount(number, minlength=size - 1) > 1
    found = wordings(document.text, rows.without(~np.append(changed, False)[rows.entity]))
    return {entity: found.get(entity, ()) for entity in np.flatnonzero(changed).tolist()}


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
        if entry is None:
            return entity
        refused = {wording.casefold() for wording in entry.refused}
        aliases = dict.fromkeys((*entity.aliases, *entry.aliases))
        kept = tuple(alias for alias in aliases if alias.casefold() not in refused)
        shade = entry.colour or entity.colour
        return Entity(entry.id, entry.name, entry.type, kept, shade, Origin.GLOSSARY)

    return tuple(named(number, source) for number, source in enumerate(roster.sources.tolist()))
