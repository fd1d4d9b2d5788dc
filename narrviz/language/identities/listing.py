"""Choose which of the referents are worth listing, and name those that the text does not."""

from collections import Counter, defaultdict
from functools import lru_cache

import numpy as np

from narrviz.language.identities.descriptions import describe
from narrviz.language.identities.mentions import Assignment, Mentions, Referent, Wording
from narrviz.language.lexicon import POINTERS
from narrviz.model.arrays import BoolArray
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import Gender, Identities, Identity

FEWEST_PRONOUNS = 3  # for someone who is never named or described
SURE = 0.8  # how certain a mention must be to make an entity on its own


def list_identities(
    mentions: Mentions,
    assignment: Assignment,
    addresses: BoolArray,
    alike: list[tuple[Referent, Referent]],
) -> Identities:
    """Pronouns and forms of address are kept even with no entity: speech may give them one."""
    reading = mentions.reading
    rows_of: defaultdict[Referent, list[int]] = defaultdict(list)
    for row, referent in enumerate(assignment.referent):
        if referent:
            rows_of[referent.resolved()].append(row)

    is_worded: list[bool] = (reading.form != Form.PRONOUN).tolist()
    entities: dict[Referent, Identity] = {}
    entity = np.full(len(is_worded), -1, np.int32)
    for referent, rows in rows_of.items():
        worded = [row for row in rows if is_worded[row]]
        if referent.narrator or _is_notable(referent, mentions, rows, worded):
            name = referent.name or _description(
                referent.type, mentions, assignment, worded or rows[:1]
            )
            entity[rows] = len(entities)
            entities[referent] = Identity(name, referent.type, referent.gender, referent.narrator)
    number = {referent: index for index, referent in enumerate(entities)}

    start, end = reading.span.T
    kept = np.flatnonzero((entity >= 0) | (reading.form == Form.PRONOUN) | addresses)
    kept = kept[np.lexsort((-end[kept], start[kept]))]
    new_row = np.full(len(entity) + 1, -1, np.int32)
    new_row[kept] = np.arange(len(kept))
    confidence = np.minimum(assignment.confidence, 1) * reading.certainty * (entity >= 0)
    return Identities(
        entities=tuple(entities.values()),
        start=start[kept],
        end=end[kept],
        form=np.where(addresses, np.int8(Form.DESCRIPTION), reading.form)[kept],
        entity=entity[kept],
        parent=new_row[np.array(assignment.parent, int)[kept]],
        confidence=confidence[kept].astype(np.float32),
        likely_merges=tuple(
            (number[a], number[b]) for a, b in alike if a in number and b in number
        ),
    )


def _is_notable(referent: Referent, mentions: Mentions, rows: list[int], worded: list[int]) -> bool:
    if not worded:
        return len(rows) >= FEWEST_PRONOUNS
    if referent.name or len(rows) > 1:
        return True
    if referent.type is EntityType.OBJECT or referent.gender is Gender.PLURAL:
        return False
    return bool(mentions.reading.certainty[rows[0]] > SURE and not mentions.spoken[rows[0]])


def _description(
    kind: EntityType, mentions: Mentions, assignment: Assignment, rows: list[int]
) -> str:
    """The commonest wording: "The dog", "The old man", "Jane's room"."""
    phrases: Counter[str] = Counter()
    telling = [row for row in rows if describe(mentions.wording[row]).kind not in POINTERS]
    for row in telling or rows:
        owner = assignment.owner(mentions, row) if kind is not EntityType.OBJECT else None
        phrases[_phrase(mentions.wording[row], kind, owner.name if owner else "")] += 1
    name = max(phrases, key=phrases.__getitem__)
    return name[0].upper() + name[1:]


@lru_cache(maxsize=1 << 12)
def _phrase(wording: Wording, kind: EntityType, owner: str) -> str:
    """A person keeps the words that describe them. A place or thing has only its noun."""
    description = describe(wording)
    words = [word.lower() if word.isupper() else word for word in wording.written]
    opening = len(words) - len(description.words)
    if kind is EntityType.ACTOR:
        own = words[opening:]
    else:
        own = words[wording.head - description.compound : wording.head + 1]
    if owner:
        is_family = owner.startswith("The ") and owner.endswith("s")
        return " ".join([owner + ("’" if is_family else "’s"), *own])
    if kind is EntityType.ACTOR and (description.owned or not opening):
        return " ".join(words)
    if kind is EntityType.LOCATION and len(words) == 1:  # "home", "town"
        return words[0]
    return " ".join(["the", own[0] if opening else own[0].lower(), *own[1:]])
