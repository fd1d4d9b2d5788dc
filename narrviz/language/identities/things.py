"""Give each mention of a place or an object its entity, mostly by its noun."""

from collections import Counter, defaultdict

import numpy as np

from narrviz.language.identities.descriptions import describe
from narrviz.language.identities.mentions import ACTOR, Assignment, Mentions, Referent
from narrviz.language.lexicon import POINTERS, VEHICLES
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import TYPES, Gender

LIKELY = 0.4
POSSIBLE = 0.25
_BY_NOUN = 0.7  # the confidence of a link that rests on the noun alone


def assign_things(mentions: Mentions, assignment: Assignment) -> None:
    """Take "the house" for the named place that it links to, or else for every other "house"."""
    reading = mentions.reading
    rows = [r for r in np.flatnonzero(reading.type != ACTOR).tolist() if not assignment.referent[r]]
    nouns = [describe(mentions.wording[row]).kind for row in rows]
    kinds = _kinds(nouns, reading.type[rows].tolist())
    by_noun = _sole_bearers(mentions, assignment, Counter(nouns))
    for row, noun, form in zip(rows, nouns, reading.form[rows].tolist(), strict=True):
        points = form == Form.PRONOUN or noun in POINTERS
        is_place = points or kinds[noun] is EntityType.LOCATION
        if is_place and _follow(mentions, assignment, row, points):
            continue
        if not points and not (is_place and describe(mentions.wording[row]).vague):
            key = noun, assignment.owner(mentions, row) if is_place else None
            if key not in by_noun:
                by_noun[key] = Referent(kinds[noun], Gender.NEUTER)
            assignment.give(row, by_noun[key], _BY_NOUN)


def _kinds(nouns: list[str], types: list[int]) -> dict[str, EntityType]:
    """One type for each noun: the one that the model gave it most often."""
    votes = Counter(zip(nouns, types, strict=True))
    kinds = {noun: TYPES[number] for (noun, number), _ in reversed(votes.most_common())}
    return kinds | dict.fromkeys(VEHICLES, EntityType.LOCATION)


def _sole_bearers(
    mentions: Mentions, assignment: Assignment, uses: Counter[str]
) -> dict[tuple[str, Referent | None], Referent]:
    """Take "the swamp" for Death Swamp, if no other has a name and that one is often named."""
    bearers: defaultdict[str, Counter[Referent]] = defaultdict(Counter)
    for row in mentions.rows(Form.NAME):
        if (referent := assignment.referent[row]) and referent.type is EntityType.LOCATION:
            bearers[describe(mentions.wording[row]).kind][referent] += 1
    return {
        (noun, None): next(iter(places))
        for noun, places in bearers.items()
        if len(places) == 1 and uses[noun] <= 3 * places.total()
    }


def _follow(mentions: Mentions, assignment: Assignment, row: int, points: bool) -> bool:
    """Give "there" to the place that it points at, and a noun to the named place that it means."""
    totals: defaultdict[Referent, float] = defaultdict(float)
    parents: dict[Referent, int] = {}
    reading = mentions.reading
    links = zip(reading.antecedents[row].tolist(), reading.likelihoods[row].tolist(), strict=True)
    for earlier, likelihood in links:
        referent = assignment.referent[earlier] if earlier >= 0 else None
        if referent and (points or referent.name):
            totals[referent] += likelihood
            parents.setdefault(referent, earlier)
    best = max(totals, key=totals.__getitem__, default=None)
    if best is None or totals[best] < (POSSIBLE if points else LIKELY):
        return False
    assignment.give(row, best, totals[best], parents[best])
    return True
