"""Coreference as CSV: the table of mentions, read back."""

from dataclasses import replace
from pathlib import Path

from narrviz.edits import glossary
from narrviz.edits.base import edit
from narrviz.exchange.files import read_rows, whole_number
from narrviz.model.analysis import Analysis
from narrviz.model.document import Span
from narrviz.model.entities import Entry
from narrviz.model.errors import NarrvizError
from narrviz.model.markup import from_cell
from narrviz.model.state import State


@edit("Import coreference")
def import_coreference(state: State, seen: Analysis, path: str | Path) -> State:
    """Take each row of a CSV (start, end, text, entity) as a correction."""
    document = seen.document
    ids: dict[str, str | None] = {"": None}
    own = {entry.id: entry for entry in state.glossary}
    bare, taken = replace(state, glossary=()), glossary.taken_ids(state, seen)
    entries: dict[str, Entry] = {}
    meanings: dict[Span, str | None] = {}
    for where, row in read_rows(Path(path), "start", "end", "entity"):
        span = Span(whole_number(where, row, "start"), whole_number(where, row, "end"))
        if not span.start < span.end <= len(document.text):
            raise NarrvizError(f"{where}: {span.start} to {span.end} is no range of this text.")
        said, there = " ".join(from_cell(row.get("text", "")).split()), document.quote(*span)
        if said and said.casefold() != there.casefold():
            raise NarrvizError(
                f"{where}: the text there is {there[:40]!r}, not {said[:40]!r}. "
                "Was the file made from another draft?"
            )
        if (entity := from_cell(row["entity"])) not in ids:
            # An id of ours that this project lacks is no name to show.
            name = from_cell(row.get("name", "")) if ":" in entity else ""
            kind = glossary.checked_type(row.get("type", "").lower() or "actor")
            entry = own.get(entity) or glossary.find(bare, seen, entity)
            entry = entry or Entry(
                glossary.unused_id(taken, name or entity, kind), name or entity, kind
            )
            entries[entry.id], ids[entity] = own.get(entry.id, entry), entry.id
            taken.add(entry.id)
        meanings[span] = ids[entity]
    return glossary.assigned(glossary.entered(state, *entries.values()), meanings)
