"""Coreference as CSV: the table of mentions, read back."""

from dataclasses import replace
from pathlib import Path

from narrviz.edits import glossary
from narrviz.edits.base import edit
from narrviz.exchange.files import Row, read_rows
from narrviz.model.analysis import Analysis
from narrviz.model.document import Document, Span
from narrviz.model.entities import Entry
from narrviz.model.errors import NarrvizError
from narrviz.model.markup import from_cell
from narrviz.model.state import State
from narrviz.model.wording import shortened


@edit("Import coreference")
def import_coreference(state: State, seen: Analysis, path: str | Path) -> State:
    """Take each row of a CSV (start, end, text, entity) as a correction."""
    ids: dict[str, str | None] = {"": None}
    own = {entry.id: entry for entry in state.glossary}
    bare, taken = replace(state, glossary=()), glossary.taken_ids(state, seen)
    entries: dict[str, Entry] = {}
    meanings: dict[Span, str | None] = {}
    for row in read_rows(Path(path), "start", "end", "entity"):
        span = _span(row, seen.document)
        if (entity := from_cell(row.cells["entity"])) not in ids:
            entry = own.get(entity) or glossary.find(bare, seen, entity) or _new(row, entity, taken)
            entries[entry.id], ids[entity] = own.get(entry.id, entry), entry.id
            taken.add(entry.id)
        meanings[span] = ids[entity]
    return glossary.assigned(glossary.entered(state, *entries.values()), meanings)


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
