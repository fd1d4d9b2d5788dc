"""What each row of a table of mentions says, in the terms of the open project."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from narrviz.edits import glossary
from narrviz.exchange.files import Row, read_rows
from narrviz.model.analysis import Analysis
from narrviz.model.document import Document, Span
from narrviz.model.entities import Entity, EntityType, Entry, Origin, entity_id
from narrviz.model.errors import NarrvizError
from narrviz.model.markup import from_cell
from narrviz.model.state import State
from narrviz.model.wording import shortened

Meanings = dict[Span, str | None]  # an entity's id, or None for words that are no mention

_FOUND = {origin.name.lower() for origin in Origin if origin is not Origin.USER}


class MentionTable(NamedTuple):
    stated: Meanings  # by someone
    found: Meanings  # by narrviz, going by their origin
    entries: dict[str, Entry]  # for the ids in both


def meanings_of(analysis: Analysis) -> Meanings:
    mentions, entities = analysis.mentions, analysis.entities
    spans = map(Span, mentions.start.tolist(), mentions.end.tolist())
    return {span: entities[e].id for span, e in zip(spans, mentions.entity.tolist(), strict=True)}


def read_table(state: State, seen: Analysis, path: Path) -> MentionTable:
    rows = {_span(row, seen.document): row for row in read_rows(path, "start", "end", "entity")}
    meant, named = meanings_of(seen), {_label(row) for row in rows.values()}
    own = {id_: entry for entry in state.glossary for id_ in (entry.id, *entry.merged)}
    bare, taken = replace(state, glossary=()), glossary.taken_ids(state, seen)
    table = MentionTable({}, {}, {})
    ids: dict[str, str | None] = {"": None}
    for span, row in rows.items():
        entity, name = _label(row)
        now = seen.entities[seen.entity_index[id_]] if (id_ := meant.get(span)) else None
        if now and entity == now.id and _name_was_changed(row, now, seen, named):
            entity = name
        if entity not in ids:
            entry = own.get(entity) or glossary.find(bare, seen, entity)
            entry = own.get(entry.id, entry) if entry else _new(row, entity, now, taken)
            table.entries[entry.id], ids[entity] = entry, entry.id
            taken.add(entry.id)
        is_found = row.cells.get("origin", "").lower() in _FOUND
        (table.found if is_found else table.stated)[span] = ids[entity]
    return table


def _label(row: Row) -> tuple[str, str]:
    return from_cell(row.cells["entity"]), from_cell(row.cells.get("name", ""))


def _name_was_changed(
    row: Row, entity: Entity, seen: Analysis, named: set[tuple[str, str]]
) -> bool:
    """Whether another name means someone else, rather than that the entity was since renamed."""
    _, name = _label(row)
    if name in ("", entity.name):
        return False
    if (entity.id, entity.name) in named:
        return True
    if entity_id(entity.type, name) == entity.id or name in entity.aliases:
        return False
    if seen.find_entity(name) is None:
        raise NarrvizError(
            f"{row.where}: {entity.id} is called “{entity.name}” here, not “{name}”. If you have "
            "renamed it, delete the column “name”. If someone else is meant, put that name "
            "in the column “entity”."
        )
    return True


def _span(row: Row, document: Document) -> Span:
    """A row's range, which must hold the row's text if it gives one."""
    start, end = row.whole_number("start"), row.whole_number("end")
    if not start < end <= len(document.text):
        raise NarrvizError(f"{row.where}: {start} to {end} is no range of this text.")
    said, there = " ".join(from_cell(row.cells.get("text", "")).split()), document.quote(start, end)
    if said and said.casefold() != there.casefold():
        raise NarrvizError(
            f"{row.where}: the text there is {shortened(there, 40)!r}, "
            f"not {shortened(said, 40)!r}. Was the file made from another draft?"
        )
    return Span(start, end)


def _new(row: Row, entity: str, now: Entity | None, taken: set[str]) -> Entry:
    """An entry for an entity that the project lacks, given by its name or by an id like ours."""
    prefix, _, stem = entity.partition(":")
    if stem and prefix in tuple(EntityType):
        _, name = _label(row)
        if not name or (now and name == now.name):  # left over from the row as it was
            name = stem.replace("-", " ").title()
        return Entry(entity, name, EntityType(prefix))
    try:
        kind = glossary.checked_type(row.cells.get("type", "").lower() or "actor")
    except NarrvizError as error:
        raise NarrvizError(f"{row.where}: {error}") from error
    return Entry(glossary.unused_id(taken, entity, kind), entity, kind)
