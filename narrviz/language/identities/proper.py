"""Give every proper name its entity."""

import re
from collections import Counter, defaultdict
from functools import cache, lru_cache

import numpy as np

from narrviz.language import lexicon
from narrviz.language.identities.mentions import ACTOR, Assignment, Mentions, Referent, Wording
from narrviz.language.identities.names import Name, parse_name
from narrviz.language.identities.people import DOMINANT, group_people
from narrviz.language.identities.person import Person
from narrviz.model.arrays import FloatArray
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import TYPES, Gender

_SAME_NAME = 0.98  # the confidence of a name that only one person could have
_TITLE = re.compile(r"^(?:The )?\S+ ")

Rows = dict[Name, list[int]]
Things = dict[tuple[str, ...], tuple[EntityType, list[int]]]  # by the parts of their names


def assign_names(mentions: Mentions, assignment: Assignment) -> dict[Referent, Person]:
    """A title alone ("Mamma", "the prince") is left for the linker, unless it has one bearer."""
    rows_of = _rows_by_name(mentions)
    bearers: defaultdict[str, Counter[str]] = defaultdict(Counter)
    personal: Rows = {}
    others: Things = {}
    for name, rows in sorted(rows_of.items(), key=lambda item: not item[0].parts):
        kind = ACTOR if name.title else int(np.bincount(mentions.reading.type[rows]).argmax())
        if name.parts and kind != ACTOR:
            others[name.parts] = TYPES[kind], rows
        elif name.parts:
            personal[name] = rows
            bearers[name.title][name.parts[-1]] += len(rows)
        elif _stands_for_one(name.title, bearers[name.title]):
            personal[name] = rows

    people = {}
    for person in group_people(mentions, personal, _gender_votes(mentions)):
        referent = Referent(EntityType.ACTOR, person.gender, _full_name(mentions, person, personal))
        referent.unmarried = person.is_unmarried
        people[referent] = person
        for name in person.names:
            for row in personal[name]:
                assignment.give(row, referent, _SAME_NAME * person.doubts.get(name, 1))

    _assign_places(mentions, assignment, others)
    return people


def _assign_places(mentions: Mentions, assignment: Assignment, named: Things) -> None:
    """Named places and objects: one entity for each name."""
    referents: dict[tuple[str, ...], Referent] = {}
    for parts, (kind, rows) in sorted(named.items(), key=lambda item: -len(item[1][1])):
        key = parts[:-1] if parts[-1] in lexicon.ESTATES and parts[:-1] in named else parts
        if key not in referents:
            referents[key] = Referent(kind, Gender.NEUTER, _spelling(mentions, rows))
        for row in rows:
            assignment.give(row, referents[key], _SAME_NAME)


@lru_cache(maxsize=1 << 13)
def _parse(wording: Wording) -> tuple[Name, str]:
    return parse_name(wording.written, wording.folded)


def _rows_by_name(mentions: Mentions) -> Rows:
    rows_of: Rows = defaultdict(list)
    is_one_name = cache(_is_one_name)
    for row in mentions.rows(Form.NAME):
        if is_one_name(wording := mentions.wording[row]):
            rows_of[_parse(wording)[0]].append(row)
    for row in mentions.rows(Form.DESCRIPTION):  # a known name, which the model took for a noun
        wording = mentions.wording[row]
        if wording.written[wording.head].istitle() or len(wording.written) == 1:
            name = _parse(wording)[0]
            if name.parts and len(rows_of.get(name, ())) > 2:
                rows_of[name].append(row)
    return {name: sorted(rows) for name, rows in _without_openers(mentions, rows_of).items()}


def _is_one_name(wording: Wording) -> bool:
    """Not "Tarn and Holt", "his Majesty", or a mere noun in capitals: "the Old Woman"."""
    name = _parse(wording)[0]
    is_noun = not name.title and len(name.parts) == 1 and name.parts[0] in lexicon.NOUNS
    is_honorific = wording.folded[0] in lexicon.POSSESSIVES and wording.noun in lexicon.HONORIFICS
    return not ("and" in wording.folded or is_noun or is_honorific)


def _without_openers(mentions: Mentions, rows_of: Rows) -> Rows:
    """Give "Even Emma" to Emma, if "Even" is in no other name and only ever opens a sentence."""
    uses = Counter(part for name, rows in rows_of.items() for part in name.parts * len(rows))
    opens = mentions.start - mentions.reading.sentences[mentions.sentence, 0] <= 1
    kept = dict(rows_of)
    for name, rows in rows_of.items():
        rest = Name("", name.parts[1:])
        is_rare = bool(rest.parts) and not name.title and uses[name.parts[0]] <= 2
        if is_rare and len(kept.get(rest, ())) > 5 * len(rows) and opens[rows].all():
            kept[rest] = kept[rest] + kept.pop(name)
    return kept


def _stands_for_one(title: str, bearers: Counter[str]) -> bool:
    if not title or title in lexicon.FAMILY_TITLES or title in lexicon.ADDRESSES:
        return False
    return max(bearers.values(), default=0) >= DOMINANT * bearers.total()


def _gender_votes(mentions: Mentions) -> FloatArray:
    """What the model makes of each mention, and the pronouns that take it for their antecedent."""
    reading = mentions.reading
    votes = reading.gender.astype(np.float32)
    pronouns = np.array(mentions.rows(Form.PRONOUN), int)
    nouns = (mentions.wording[row].noun for row in pronouns.tolist())
    genders = np.array([lexicon.PRONOUNS.get(noun, Gender.UNKNOWN) for noun in nouns], int)
    telling = (genders <= Gender.PLURAL) & (reading.antecedents[pronouns, 0] >= 0)
    rows = pronouns[telling]
    np.add.at(votes, (reading.antecedents[rows, 0], genders[telling]), reading.likelihoods[rows, 0])
    return votes


def _full_name(mentions: Mentions, person: Person, rows_of: Rows) -> str:
    """The commonest name, completed if the text does so: "Elizabeth Bennet", but "Mr. Darcy"."""
    named = Counter({name: uses for name, uses in person.names.items() if name.parts})
    usual, usual_uses = person.names.most_common(1)[0]
    if not usual.parts:  # "the Count" speaks for "Count Dracula" against "Dracula"
        named.update({name: usual_uses for name in named if name.title == usual.title})
    commonest = (named or person.names).most_common(1)[0][0]
    fuller = _completions(commonest, named)
    best = max(fuller, key=lambda name: (bool(name.surname), named[name]), default=commonest)
    spelling = _spelling(mentions, rows_of[best])
    return _TITLE.sub("", spelling) if best.title and not commonest.title else spelling


def _completions(short: Name, uses: Counter[Name]) -> list[Name]:
    """The names of two parts that hold a short one, and are used often enough to stand for it.

    "Mr. Darcy" is a name in itself. "Jane" is completed by a single use, if she is "Miss Bennet".
    """
    fuller = [name for name in uses if len(name.parts) == 2 and set(short.parts) < set(name.parts)]
    if short.title:
        return [name for name in fuller if uses[name] >= uses[short] / 5]
    borne = {name.parts[0] for name in uses if name.title} - set(short.parts)
    least = min(2, uses[short] / 10)
    return [name for name in fuller if uses[name] >= least or name.surname in borne]


def _spelling(mentions: Mentions, rows: list[int]) -> str:
    """The commonest spelling that is not all capitals, with "The" if it mostly has the article."""
    wordings = [mentions.wording[row] for row in rows]
    counts = Counter(_parse(wording)[1] for wording in wordings)
    best = max(counts, key=lambda spelling: (not spelling.isupper(), counts[spelling]))
    best = best.title() if best.isupper() and len(best) > 3 else best[0].upper() + best[1:]
    best = re.sub("['’]s$", "", best)
    articles = sum(wording.folded[0] == "the" for wording in wordings)
    return f"The {best}" if articles > len(wordings) / 2 else best
