"""Every edit to one entity or several."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from narrviz import edits
from narrviz.edits.base import together
from narrviz.gui.facts import TYPE_NAMES, find_entities
from narrviz.gui.menus.base import Menu
from narrviz.gui.menus.dialogs import Question
from narrviz.gui.session import Session
from narrviz.model.analysis import Analysis
from narrviz.model.entities import Entity, EntityType

LISTED = 12  # entities to merge into
LISTED_ALIASES = 24
LISTED_MERGES = 3


def entity_renaming(entity: Entity) -> Question:
    return Question("Rename", "Name:", partial(edits.rename_entity, entity.id), entity.name)


def entity_menu(session: Session, ids: Iterable[str], parent: QWidget) -> Menu:
    menu = Menu(session, parent)
    add_entity_edits(menu, ids)
    return menu


def add_entity_edits(menu: Menu, ids: Iterable[str]) -> None:
    analysis = menu.session.analysis
    if analysis is None or not (known := find_entities(analysis, ids)):
        return
    entities = [analysis.entities[index] for index in known]
    ids = [entity.id for entity in entities]
    if not analysis.tracked.issuperset(known):
        menu.add("Track", edits.track(*ids))
    if not analysis.tracked.isdisjoint(known):
        menu.add("Stop tracking", edits.track(*ids, tracked=False))
    menu.addSeparator()
    if len(entities) == 1:
        _add_own_edits(menu, analysis, known[0])
    else:
        merge = menu.sub(f"Merge these {len(ids):,} into")
        for kept in entities[:LISTED]:
            merge.add(kept.name, edits.merge_entities(kept.id, *ids), colour=kept.colour)
    types = menu.sub("Type")
    for kind in EntityType:
        retype = together(*(edits.retype_entity(i, kind) for i in ids))
        types.add(TYPE_NAMES[kind], retype, checked=all(e.type is kind for e in entities))
    if entered := sorted({entry.id for entry in analysis.state.glossary}.intersection(ids)):
        menu.addSeparator()
        menu.add("Reset to what was detected", together(*map(edits.reset_entity, entered)))


def _add_own_edits(menu: Menu, analysis: Analysis, index: int) -> None:
    entity = analysis.entities[index]
    menu.ask(entity_renaming(entity))
    _add_alias_edits(menu.sub("Aliases"), entity)
    menu.pick("Merge into", lambda kept: edits.merge_entities(kept, entity.id), new=False)
    likely = [pair for pair in analysis.annotation.likely_merges if index in pair]
    for pair in likely[:LISTED_MERGES]:
        kept, absorbed = (analysis.entities[one] for one in pair)
        other = absorbed if kept is entity else kept
        menu.add(f"Merge with {other.name}", edits.merge_entities(kept.id, absorbed.id))
    menu.colours(entity.colour, partial(edits.recolour_entity, entity.id))


def _add_alias_edits(menu: Menu, entity: Entity) -> None:
    add = partial(edits.add_alias, entity.id)
    menu.ask(Question("Add an alias", "Words that always mean it:", add))
    menu.addSeparator()
    for alias in entity.aliases[:LISTED_ALIASES]:
        own = menu.sub(alias)
        own.add("Remove", edits.remove_alias(entity.id, alias))
        own.add("Split off as an entity", edits.split_alias(entity.id, alias))
