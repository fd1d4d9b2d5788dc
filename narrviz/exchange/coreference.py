"""Coreference as CSV: the table of mentions, read back."""

from dataclasses import replace
from pathlib import Path

from narrviz.edits import glossary
from narrviz.edits.base import edit
from narrviz.exchange.files import Row, read_rows
from narrviz.model.analysis import Analysis
from narrviz.model.document import Document, Span
from narrviz.model.entities import Entry, Origin
from narrviz.model.errors import NarrvizError
from narrviz.model.markup import from_cell
from narrviz.model.state import State
from narrviz.model.wording import shortened
from narrviz.pipeline import Pipeline

Meanings = dict[Span, str | None]  # an entity's id, or None for words that are no mention

_FOUND = {origin.name.lower() for origin in Origin if origin is not Origin.USER}


@edit("Import coreference")
def import_coreference(state: State, seen: Analysis, path: str | Path) -> State:
    """Make each row of a CSV (start, end, text, entity) hold.

    A row is a correction unless its origin says that narrviz found it. Such a row becomes one only
    where the analysis differs, as it may come to do because of the other corrections.
    """
    stated, found, entries = _read(state, seen, Path(path))
    pipeline, due = Pipeline(seen.reading), stated | _at_odds(seen, found)
    while due:
        named = (entries[entity] for entity in dict.fromkeys(due.values()) if entity)
        state = glossary.assigned(glossary.entered(state, *named), due)
        found = {span: entity for span, entity in found.items() if span not in due}
        due = _at_odds(pipeline.run(state), found) if found else {}
    return state


def _read(state: State, seen: Analysis, path: Path) -> tuple[Meanings, Meanings, dict[str, Entry]]:
    """The rows that someone stated, those that narrviz found, and their entities by id."""
    ids: dict[str, str | None] = {"": None}
    own = {entry.id: entry for entry in state.glossary}
    bare, taken = replace(state, glossary=()), glossary.taken_ids(state, seen)
    entries: dict[str, Entry] = {}
    stated: Meanings = {}
    found: Meanings = {}
    for row in read_rows(path, "start", "end", "entity"):
        span = _span(row, seen.document)
        if (entity := from_cell(row.cells["entity"])) not in ids:
            entry = own.get(entity) or glossary.find(bare, seen, entity) or _new(row, entity, taken)
            entries[entry.id], ids[entity] = own.get(entry.id, entry), entry.id
            taken.add(entry.id)
        for earlier in (stated, found):  # of two rows on the same words, the later holds
            earlier.pop(span, None)
        (found if row.cells.get("origin", "").lower() in _FOUND else stated)[span] = ids[entity]
    return stated, found, entries


def _at_odds(analysis: Analysis, meanings: Meanings) -> Meanings:
    mentions, entities = analysis.mentions, analysis.entities
    spans = zip(mentions.start.tolist(), mentions.end.tolist(), strict=True)
    meant = {span: entities[e].id for span, e in zip(spans, mentions.entity.tolist(), strict=True)}
    return {span: entity for span, entity in meanings.items() if meant.get(span) != entity}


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


def _new(row: Row, entity: str, taken: set[str]) -> Entry:
    """An entry for an entity that the project lacks. An id of ours is no name to show."""
    name = (from_cell(row.cells.get("name", "")) if ":" in entity else "") or entity
    try:
        kind = glossary.checked_type(row.cells.get("type", "").lower() or "actor")
    except NarrvizError as error:
        raise NarrvizError(f"{row.where}: {error}") from error
    return Entry(glossary.unused_id(taken, name, kind), name, kind)
