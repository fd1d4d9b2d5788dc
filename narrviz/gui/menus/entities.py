"""Every edit to one entity or several."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from narrviz import edits
from narrviz.edits.base import together
from narrviz.gui.facts import NARRATOR, TYPE_NAMES, find_entities, names, narrators
from narrviz.gui.menus.base import Menu
from narrviz.gui.menus.dialogs import Question, renaming
from narrviz.gui.session import Session
from narrviz.model.analysis import Analysis
from narrviz.model.entities import Entity, EntityType
from narrviz.review.likely import matching_entities

LISTED = 12  # entities to merge into
LISTED_ALIASES = 24
LISTED_MERGES = 3
NAMED = 2  # in the heading


def entity_renaming(entity: Entity) -> Question:
    return renaming(entity.name, partial(edits.rename_entity, entity.id))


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
    menu.heading(names(analysis, known, NAMED))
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
    menu.pick(
        "Merge into",
        lambda kept: edits.merge_entities(kept, entity.id),
        new=False,
        prompt=f"Merge “{entity.name}” into",
    )
    likely = [pair for pair in analysis.annotation.likely_merges if index in pair]
    for pair in likely[:LISTED_MERGES]:
        kept, absorbed = (analysis.entities[one] for one in pair)
        other = absorbed if kept is entity else kept
        menu.add(f"Merge with {other.name}", edits.merge_entities(kept.id, absorbed.id))
    menu.colours(entity.colour, partial(edits.recolour_entity, entity.id))


def add_narrators(menu: Menu, analysis: Analysis) -> None:
    """Who may be the "I" of all the narration: those who are now, and the most mentioned."""
    now, narrate = narrators(analysis), partial(edits.add_alias, alias=NARRATOR)
    likely = dict.fromkeys((*now, *matching_entities(analysis, "", EntityType.ACTOR)))
    for index in list(likely)[:LISTED]:
        entity = analysis.entities[index]
        menu.add(entity.name, narrate(entity.id), checked=index in now, colour=entity.colour)
    menu.addSeparator()
    menu.pick("Someone else", narrate, EntityType.ACTOR, new=False, prompt="The narrator is")


def _add_alias_edits(menu: Menu, entity: Entity) -> None:
    add = partial(edits.add_alias, entity.id)
    menu.ask(Question("Add an alias", f"Words that always mean “{entity.name}”:", add))
    menu.addSeparator()
    for alias in entity.aliases[:LISTED_ALIASES]:
        own = menu.sub(alias)
        own.add("Remove", edits.remove_alias(entity.id, alias))
        own.add("Split off as an entity", edits.split_alias(entity.id, alias))
        own.pick(
            "Give to another", partial(edits.add_alias, alias=alias), prompt=f"“{alias}” means"
        )
