"""The entities of a work and their mentions, as the machine alone finds them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from narrviz.language.references import Pronoun, References
from narrviz.model.arrays import Columns, IntArray
from narrviz.model.entities import Entity, EntityType, Form, Origin, entity_id
from narrviz.model.palette import colour
from narrviz.model.reading import Gender


class Draft(NamedTuple):
    """An entity that has no id yet."""

    name: str
    type: EntityType
    origin: Origin = Origin.GUESSED
    aliases: tuple[str, ...] = ()  # known even if no mention has them
    gender: Gender = Gender.UNKNOWN


@dataclass(frozen=True, eq=False)
class Cast(Columns):
    """Untouched by the user, so that ids and colours stay put through every edit."""

    entities: tuple[Entity, ...]
    references: References
    genders: IntArray  # Gender
    characters: tuple[int, ...]  # the entity of each of `Script.characters`
    heading_places: tuple[int | None, ...]


def wordings(text: str, rows: References) -> dict[int, tuple[str, ...]]:
    """Each entity's names and descriptions, commonest first, and "I" for a narrator."""
    narrates = (rows.pronoun == Pronoun.FIRST) & (rows.entity >= 0)
    worded = (rows.form != Form.PRONOUN) & (rows.entity >= 0)
    columns = (column[worded].tolist() for column in (rows.entity, rows.start, rows.end))
    counts = Counter((entity, text[start:end]) for entity, start, end in zip(*columns, strict=True))
    found: dict[int, dict[str, str]] = defaultdict(dict)
    for (entity, written), _ in counts.most_common():
        wording = " ".join(written.replace("_", "").split())
        if found[entity].setdefault(wording.casefold(), wording).isupper():
            found[entity][wording.casefold()] = wording
    for entity in np.unique(rows.entity[narrates]).tolist():
        found[entity]["i"] = "I"
    return {entity: tuple(spellings.values()) for entity, spellings in found.items()}


def christen(
    text: str,
    drafts: list[Draft],
    rows: References,
    characters: int,
    places: tuple[int | None, ...],
) -> Cast:
    """Rank the entities by their mentions, and give each its id, aliases and colour.

    The first drafts are a script's `characters`. Guessed entities with no mention are dropped.
    """
    counts = np.bincount(rows.entity[rows.entity >= 0], minlength=len(drafts))
    ranked = [
        index
        for index in np.argsort(-counts, kind="stable").tolist()
        if counts[index] or drafts[index].origin is Origin.AUTHOR
    ]
    ids: dict[int, str] = {}
    taken: set[str] = set()
    clashes: Counter[str] = Counter()
    for index in sorted(ranked, key=lambda index: -drafts[index].origin):
        ids[index] = plain = entity_id(drafts[index].type, drafts[index].name)
        while ids[index] in taken:
            clashes[plain] += 1
            ids[index] = f"{plain}-{clashes[plain] + 1}"
        taken.add(ids[index])

    aliases = wordings(text, rows)
    rank: Counter[EntityType] = Counter()
    entities = []
    for index in ranked:
        name, kind, origin, known, _ = drafts[index]
        spelt = tuple(dict.fromkeys((*aliases.get(index, ()), *known)))
        entities.append(Entity(ids[index], name, kind, spelt, colour(rank[kind]), origin))
        rank[kind] += 1
    number = np.full(len(drafts), -1)
    number[ranked] = np.arange(len(ranked))
    return Cast(
        tuple(entities),
        rows.renumbered(number),
        np.array([drafts[index].gender for index in ranked], np.int8),
        tuple(number[:characters].tolist()),
        tuple(None if place is None else int(number[place]) for place in places),
    )
