"""Choose which of the referents are worth listing, and name those that the text does not."""

from collections import Counter, defaultdict

import numpy as np

from narrviz.language.identities.descriptions import describe
from narrviz.language.identities.mentions import Assignment, Mentions, Referent, Wording
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import Gender, Identities, Identity

FEWEST_PRONOUNS = 3  # for someone who is never named or described


def list_identities(
    mentions: Mentions, assignment: Assignment, owners: dict[int, Referent]
) -> Identities:
    reading = mentions.reading
    rows_of: defaultdict[Referent, list[int]] = defaultdict(list)
    for row, referent in enumerate(assignment.referent):
        if referent:
            rows_of[referent.resolved()].append(row)

    forms: list[int] = reading.form.tolist()
    entities: list[Identity] = []
    entity = np.full(len(forms), -1, np.int32)
    for referent, rows in rows_of.items():
        described = [row for row in rows if forms[row] != Form.PRONOUN]
        if referent.name or _is_notable(referent, mentions, rows, described):
            name = referent.name or _description(referent, mentions, described or rows, owners)
            entity[rows] = len(entities)
            entities.append(Identity(name, referent.type, referent.gender, referent.narrator))

    start, end = reading.span.T
    kept = np.flatnonzero((entity >= 0) | (reading.form == Form.PRONOUN))
    kept = kept[np.lexsort((-end[kept], start[kept]))]
    new_row = np.full(len(forms) + 1, -1, np.int32)
    new_row[kept] = np.arange(len(kept))
    confidence = np.minimum(assignment.confidence, 1) * reading.certainty * (entity >= 0)
    return Identities(
        entities=tuple(entities),
        start=start[kept],
        end=end[kept],
        form=reading.form[kept],
        entity=entity[kept],
        parent=new_row[np.array(assignment.parent, int)[kept]],
        confidence=confidence[kept].astype(np.float32),
    )


def _is_notable(
    referent: Referent, mentions: Mentions, rows: list[int], described: list[int]
) -> bool:
    if not described:
        return len(rows) >= FEWEST_PRONOUNS
    if len(rows) > 1:
        return True
    if referent.type is EntityType.OBJECT or referent.gender is Gender.PLURAL:
        return False
    return not mentions.spoken[rows[0]] and not describe(mentions.wording[rows[0]]).vague


def _description(
    referent: Referent, mentions: Mentions, rows: list[int], owners: dict[int, Referent]
) -> str:
    """The commonest wording: "The dog", "The old man", "Jane's room"."""

    def plain(row: int) -> tuple[str, str]:
        owner = (
            owners[row].resolved()
            if row in owners and referent.type is not EntityType.OBJECT
            else None
        )
        return _phrase(mentions.wording[row], referent.type, owner.name if owner else "")

    name = Counter(map(plain, rows)).most_common(1)[0][0]
    phrase = " ".join(filter(None, name))
    return phrase[0].upper() + phrase[1:]


def _phrase(wording: Wording, kind: EntityType, owner: str) -> tuple[str, str]:
    description = describe(wording)
    if kind is EntityType.ACTOR:
        first, last = len(wording.folded) - len(description.words), len(wording.folded)
    else:
        first, last = (
            wording.head - (" " in description.kind and "-" not in description.noun),
            wording.head + 1,
        )
    words = " ".join(
        word.lower() if word.isupper() or first == 0 else word
        for word in wording.written[first:last]
    )
    if owner:
        return f"{owner}’s", words
    keeps_opening = kind is EntityType.ACTOR and (
        description.owned or description.vague or not first
    )
    return " ".join(wording.written[:first]).capitalize() if keeps_opening else "The", words
