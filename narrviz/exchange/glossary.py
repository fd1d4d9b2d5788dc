"""The glossary as XML, both ways."""

from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree as xml

from narrviz.edits import glossary
from narrviz.edits.base import edit
from narrviz.exchange.files import content
from narrviz.model.analysis import Analysis
from narrviz.model.entities import Entry
from narrviz.model.errors import NarrvizError
from narrviz.model.markup import printable
from narrviz.model.state import State


def glossary_xml(analysis: Analysis, *, found: bool = True) -> str:
    """The tracked entities, and those that the user has said anything about."""
    entries = {entry.id: entry for entry in analysis.state.glossary}
    root = xml.Element("glossary")
    for index, entity in enumerate(analysis.entities):
        if index not in analysis.tracked and entity.id not in entries:
            continue
        entry = entries.get(entity.id) or Entry(entity.id, entity.name, entity.type)
        element = xml.SubElement(root, "entity", id=entity.id, type=entity.type, name=entity.name)
        element.set("colour", entity.colour)
        element.set("tracked", str(index in analysis.tracked).lower())
        detected = [alias for alias in entity.aliases if found and alias not in entry.aliases]
        children = {
            "label": entry.aliases,
            "found": detected,
            "not": entry.refused,
            "same": entry.merged,
        }
        for tag, texts in children.items():
            for text in texts:
                xml.SubElement(element, tag).text = text
    xml.indent(root)
    return printable(xml.tostring(root, "utf-8", xml_declaration=True).decode()) + "\n"


@edit("Import glossary")
def import_glossary(state: State, seen: Analysis, path: str | Path) -> State:
    """Add the entities of a glossary file, which may come from another draft or a sequel."""
    path = Path(path)
    try:
        elements = xml.fromstring(content(path)).findall("entity")
    except (xml.ParseError, ValueError) as error:
        raise NarrvizError(f"{path.name} is not well-formed XML: {error}.") from error
    if not elements:
        raise NarrvizError(f"{path.name} is no glossary: it lists no <entity>.")
    claimed = {element.get("id", "") for element in elements}
    for number, element in enumerate(elements, 1):
        try:
            entry = _entry(state, seen, element, claimed)
        except NarrvizError as error:
            raise NarrvizError(f"{path.name}, entity {number}: {error}") from error
        claimed.add(entry.id)
        state = glossary.entered(state, entry)
        # What the file merges may have a line of its own here.
        state = glossary.absorbed(state, entry.id, entry.merged)
    return state


def _entry(state: State, seen: Analysis, element: xml.Element, claimed: set[str]) -> Entry:
    def texts(tag: str) -> tuple[str, ...]:
        return tuple(filter(None, (" ".join((e.text or "").split()) for e in element.findall(tag))))

    kind = glossary.checked_type(element.get("type", "actor").strip().lower())
    names = [name for name in (element.get("name", "").strip(), *texts("label")) if name]
    if not names:
        raise NarrvizError("it has neither a name nor a <label>.")
    labels, own_id = texts("label"), element.get("id", "")
    entry = (
        glossary.find(state, seen, own_id) if own_id in glossary.taken_ids(state, seen) else None
    )
    proper = [name for name in texts("found") if name[0].isupper() and len(name) > 1]
    alike = (glossary.find(state, seen, name, kind) for name in (*names, *proper))
    entry = entry or next((e for e in alike if e and e.id not in claimed), None)
    if entry is None:
        entry, labels = glossary.fresh(state, seen, names[0], kind), tuple(names)
    colour = element.get("colour")
    return replace(
        entry,
        name=names[0],
        name_found=False,
        type=kind,
        tracked=element.get("tracked", "true").strip().lower() not in ("false", "no", "0"),
        colour=glossary.checked_colour(colour) if colour else entry.colour,
        aliases=tuple(dict.fromkeys((*entry.aliases, *labels))),
        refused=tuple(dict.fromkeys((*entry.refused, *texts("not")))),
        merged=tuple(i for i in dict.fromkeys((*entry.merged, *texts("same"))) if i != entry.id),
    )
