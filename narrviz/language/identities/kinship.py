"""What titles tell of a household: Mr. Tarn's wife, and Orla Tarn's mother, is Mrs. Tarn."""

from collections import Counter

from narrviz.language.identities.mentions import Referent
from narrviz.language.identities.person import Person

_SPOUSE = {"mr": ("mrs", ("wife", "lady")), "mrs": ("mr", ("husband",))}
_PARENT = {"mr": ("father", "papa"), "mrs": ("mother", "mamma")}

# Whom a noun means when a given person owns it.
Kin = dict[tuple[Referent, str], Referent]


def presume_kin(people: dict[Referent, Person]) -> Kin:
    elders = {
        (name.title, name.parts[0]): referent
        for referent, person in people.items()
        for name in person.names
        if name.title in _PARENT and len(name.parts) == 1
    }
    kin: Kin = {}
    for (title, surname), elder in elders.items():
        other, nouns = _SPOUSE[title]
        if spouse := elders.get((other, surname)):
            kin |= {(elder, noun): spouse for noun in nouns}
    for referent, person in people.items():
        if person.titles.isdisjoint(_PARENT):
            for title, nouns in _PARENT.items():
                if parent := elders.get((title, _surname(person))):
                    kin |= {(referent, noun): parent for noun in nouns}
    return kin


def _surname(person: Person) -> str:
    uses: Counter[str] = Counter()
    for name, count in person.names.items():
        if name.surname:
            uses[name.surname] += count
    return max(uses, key=uses.__getitem__, default="")
