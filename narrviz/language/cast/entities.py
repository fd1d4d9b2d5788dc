"""The entities of a work and their mentions, as the machine alone finds them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from narrviz.language.lexicon import DETERMINERS
from narrviz.language.references import NOBODY, Pronoun, References
from narrviz.language.tokens import words_of
from narrviz.model.arrays import BoolArray, Columns, IntArray, appended
from narrviz.model.entities import Entity, EntityType, Form, Origin, entity_id
from narrviz.model.palette import colour
from narrviz.model.reading import Gender

_FEW_WORDINGS = 4  # mentions
_NAME_WEIGHT = 100  # descriptions decide only for an entity that has no name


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
    alike: tuple[tuple[int, int], ...]  # pairs that the model thinks may be one


@lru_cache(maxsize=4096)
def name_key(name: str) -> tuple[str, ...]:
    """What "The Mill", "MILL" and "the mill" have in common."""
    words = words_of(name)
    return words[1:] if len(words) > 1 and words[0] in DETERMINERS else words or (name,)


class Register:
    """Drafts, which grow by the names that a script states.

    A name finds a draft that has it, if that draft's origin is `claimable` or higher. Of several,
    it finds the one with the highest origin, and then the first.
    """

    def __init__(self, drafts: list[Draft], claimable: Origin) -> None:
        self.drafts = list(drafts)
        ranked = sorted(enumerate(drafts), key=lambda pair: (pair[1].origin, -pair[0]))
        self._numbers = {
            self._key(draft.name, draft.type): number
            for number, draft in ranked
            if draft.origin >= claimable
        }

    @staticmethod
    def _key(name: str, kind: EntityType) -> tuple[str, ...]:
        return (kind, *name_key(name)) if kind is EntityType.LOCATION else (kind, name.casefold())

    def find(self, name: str, kind: EntityType) -> int | None:
        return self._numbers.get(self._key(name, kind))

    def number(self, name: str, kind: EntityType) -> int:
        number = self._numbers.setdefault(self._key(name, kind), len(self.drafts))
        if number == len(self.drafts):
            self.drafts.append(Draft(name, kind, Origin.AUTHOR))
        return number


class Ids:
    """Hands out ids, with "-2", "-3"... for namesakes."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(taken)
        self._namesakes: Counter[str] = Counter()

    def issue(self, draft: Draft) -> str:
        id_ = plain = entity_id(draft.type, draft.name)
        while id_ in self._taken:
            self._namesakes[plain] += 1
            id_ = f"{plain}-{self._namesakes[plain] + 1}"
        self._taken.add(id_)
        return id_


def unranked(id_: str, name: str, kind: EntityType, origin: Origin) -> Entity:
    """An entity that was not detected. Its id gives its colour, so that stays put too."""
    return Entity(id_, name, kind, (), colour(sum(map(ord, id_))), origin)


def wordings(text: str, rows: References) -> dict[int, tuple[str, ...]]:
    """Each entity's names and descriptions, commonest first, and "I" for a narrator.

    A guessed description that is used once among many others is left out: it is often a slip.
    """
    worded = (rows.form != Form.PRONOUN) & (rows.entity >= 0)
    sure = (rows.form != Form.DESCRIPTION) | (rows.origin > Origin.GUESSED)
    totals = np.bincount(rows.entity[worded]).tolist()
    columns = (column[worded].tolist() for column in (rows.entity, rows.start, rows.end, sure))
    counts = Counter(
        (entity, text[start:end], sure) for entity, start, end, sure in zip(*columns, strict=True)
    )
    spellings: dict[tuple[int, str], str] = {}
    uses: Counter[tuple[int, str]] = Counter()
    for (entity, written, is_sure), count in counts.most_common():
        wording = " ".join(written.replace("_", "").split())
        key = entity, wording.casefold()
        uses[key] += count + 1 if is_sure else count  # so that a sure one is never used "once"
        if spellings.setdefault(key, wording).isupper():
            spellings[key] = wording

    found: dict[int, list[str]] = defaultdict(list)
    for (entity, folded), wording in spellings.items():
        if uses[entity, folded] > 1 or totals[entity] <= _FEW_WORDINGS or entity not in found:
            found[entity].append(wording)
    narrators = rows.entity[(rows.pronoun == Pronoun.FIRST) & (rows.entity >= 0)]
    for entity in np.unique(narrators).tolist():
        found[entity].append("I")
    return {entity: tuple(listed) for entity, listed in found.items()}


def fold_entities(before: References, after: References, names: BoolArray) -> References:
    """An entity most of whose `names` have gone to one other entity goes there whole."""
    now = appended(after.entity, NOBODY)[after.rows_at(before.keys)]
    worded = (before.form != Form.PRONOUN) & (before.entity >= 0) & (now >= 0)
    weight = np.where(names, _NAME_WEIGHT, 1)
    votes: Counter[tuple[int, int]] = Counter()
    for old, new, count in np.c_[before.entity, now, weight][worded].tolist():
        votes[old, new] += count
    total = np.bincount(before.entity[worded], weight[worded])
    number = np.arange(max(before.entity.max(initial=0), after.entity.max(initial=0)) + 1)
    for (old, new), count in votes.items():
        if count > total[old] / 2:
            number[old] = new
    return after.renumbered(number)


def renumbered_pairs(
    pairs: tuple[tuple[int, int], ...], number: IntArray
) -> tuple[tuple[int, int], ...]:
    """Without those that have an entity whose new number is -1."""
    return tuple(
        (int(number[a]), int(number[b])) for a, b in pairs if min(number[a], number[b]) >= 0
    )


def christen(
    text: str,
    drafts: list[Draft],
    rows: References,
    characters: int,
    places: tuple[int | None, ...],
    alike: tuple[tuple[int, int], ...],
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
    issue = Ids().issue
    ids = {index: issue(drafts[index]) for index in sorted(ranked, key=lambda i: -drafts[i].origin)}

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
        renumbered_pairs(alike, number),
    )
