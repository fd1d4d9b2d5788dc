"""What titles tell of a household: Mr. Tarn's wife, and Orla Tarn's mother, is Mrs. Tarn."""

from collections import Counter

from narrviz.language.identities.mentions import Referent
from narrviz.language.identities.person import Person
from narrviz.model.reading import Gender

_SPOUSE = {Gender.MALE: ("wife", "lady"), Gender.FEMALE: ("husband",)}  # by the owner's gender
_PARENT = {"mr": ("father", "papa"), "mrs": ("mother", "mamma")}

# Whom a noun means when a given person owns it.
Kin = dict[tuple[Referent, str], Referent]


def _elders(people: dict[Referent, Person]) -> dict[tuple[str, str], Referent]:
    """Each plain "Mr. Tarn" and "Mrs. Tarn", by title and surname."""
    return {
        (name.title, name.parts[0]): referent
        for referent, person in people.items()
        for name in person.names
        if name.title in _PARENT and len(name.parts) == 1
    }


def couples(people: dict[Referent, Person]) -> list[tuple[Referent, Referent]]:
    """Each husband with his wife, and each wife with her husband."""
    elders = _elders(people)
    return [
        (elder, spouse)
        for (title, surname), elder in elders.items()
        if (spouse := elders.get(("mrs" if title == "mr" else "mr", surname)))
    ]


def presume_kin(people: dict[Referent, Person]) -> Kin:
    elders = _elders(people)
    kin: Kin = {
        (elder, noun): spouse
        for elder, spouse in couples(people)
        for noun in _SPOUSE.get(elder.gender, ())
    }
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
