"""Give every proper name its entity."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np

from narrviz.language.identities import lexicon
from narrviz.language.identities.mentions import ACTOR, Assignment, Mentions, Referent, Wording
from narrviz.language.identities.names import Name, parse_name
from narrviz.language.identities.people import Person, group_people
from narrviz.model.arrays import FloatArray
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import TYPES, Gender

# "Netherfield Park" is Netherfield, but "Oxford Street" is not Oxford.
_ESTATES = frozenset(
    {"park", "hall", "house", "manor", "abbey", "castle", "lodge", "grange", "court", "farm"}
)
_SAME_NAME = 0.98


def assign_names(mentions: Mentions, assignment: Assignment) -> None:
    """A title alone ("Mamma", "the prince") is left for the linker, unless it has one bearer."""
    parse = cache(lambda wording: parse_name(wording.written, wording.folded))
    rows_of: dict[Name, list[int]] = defaultdict(list)
    for row in mentions.rows(Form.NAME):
        rows_of[parse(mentions.wording[row])[0]].append(row)

    personal, others = {}, {}
    bearers = _title_bearers(rows_of)
    for name, rows in rows_of.items():
        kind = ACTOR if name.title else int(np.bincount(mentions.reading.type[rows]).argmax())
        if kind != ACTOR and name.parts:
            others[name.parts] = TYPES[kind], rows
        elif name.parts or _stands_for_one(name.title, bearers[name.title]):
            personal[name] = rows

    for person in group_people(mentions, personal, _gender_votes(mentions)):
        name = _best_name(person)
        wordings = [mentions.wording[row] for row in personal[name]]
        referent = Referent(
            EntityType.ACTOR, person.gender, _shown(wordings, [parse(w)[1] for w in wordings])
        )
        for name in person.names:
            for row in personal[name]:
                assignment.give(row, referent, _SAME_NAME * person.doubts.get(name, 1))

    referents: dict[tuple[str, ...], Referent] = {}
    for parts, (type_, rows) in sorted(others.items(), key=lambda item: -len(item[1][1])):
        key = parts[:-1] if parts[-1] in _ESTATES and parts[:-1] in others else parts
        if key not in referents:
            wordings = [mentions.wording[row] for row in rows]
            referents[key] = Referent(
                type_, Gender.NEUTER, _shown(wordings, [parse(w)[1] for w in wordings])
            )
        for row in rows:
            assignment.give(row, referents[key], _SAME_NAME)


def _title_bearers(rows_of: dict[Name, list[int]]) -> defaultdict[str, Counter[str]]:
    bearers: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, rows in rows_of.items():
        if name.parts:
            bearers[name.title][name.parts[-1]] += len(rows)
    return bearers


def _stands_for_one(title: str, bearers: Counter[str]) -> bool:
    if (
        not title
        or title in lexicon.FAMILY_TITLES
        or title in {"mr", "mrs", "miss", "sir", "madame", "monsieur"}
    ):
        return False
    return max(bearers.values(), default=0) >= 0.7 * bearers.total()


def _gender_votes(mentions: Mentions) -> FloatArray:
    """What the model makes of each mention, and the pronouns that take it for their antecedent."""
    reading = mentions.reading
    votes = reading.gender.astype(np.float32)
    pronouns = np.array(mentions.rows(Form.PRONOUN), int)
    genders = np.array(
        [lexicon.PRONOUNS.get(mentions.wording[r].noun, Gender.UNKNOWN) for r in pronouns], int
    )
    telling = (genders <= Gender.PLURAL) & (reading.antecedents[pronouns, 0] >= 0)
    rows = pronouns[telling]
    np.add.at(votes, (reading.antecedents[rows, 0], genders[telling]), reading.likelihoods[rows, 0])
    return votes


def _best_name(person: Person) -> Name:
    """The fullest name that is in real use, built on the commonest: "Elizabeth Bennet", "Mr. Darcy"."""
    named = (
        Counter({name: count for name, count in person.names.items() if name.parts}) or person.names
    )
    commonest, most = named.most_common(1)[0]
    fuller = [
        name
        for name, count in named.items()
        if set(commonest.parts) < set(name.parts) and len(name.parts) == 2 and count >= most / 200
        if not commonest.title or count >= most / 10
    ]
    return max(fuller, key=lambda name: (not name.title, named[name]), default=commonest)


def _shown(wordings: list[Wording], spellings: list[str]) -> str:
    """The commonest spelling that is not all capitals, with "The" if it mostly has the article."""
    counts = Counter(spellings)
    best = max(counts, key=lambda spelling: (not spelling.isupper(), counts[spelling]))
    best = best.title() if best.isupper() and len(best) > 3 else best[0].upper() + best[1:]
    with_article = sum(wording.folded[0] == "the" for wording in wordings)
    return (
        f"The {best}"
        if 2 * with_article > len(wordings)
        else best.removesuffix("'s").removesuffix("’s")
    )
