"""Names for story lines, and reasons for their scenes."""

import re
from itertools import pairwise, permutations

from narrviz.model.arrays import IntArray
from narrviz.model.entities import Entity
from narrviz.model.steps import step
from narrviz.plot.outline import Part
from narrviz.plot.portraits import Clue, Portrait

MOST_CHOICES = 4  # of a line's cast, from whom the two in its name are taken
_REASONS = {
    Part.PRESENT: "With {}, who is mostly in this line",
    Part.SETTING: "Set where this line often is: {}",
    Part.MENTIONED: "Mentions {}, as this line often does",
}


def short_name(entity: Entity) -> str:
    """The part of a name that the text most often uses alone: "Darcy", "the Dodger"."""
    for alias in entity.aliases:
        article, words = ("the ", alias[4:]) if alias.startswith("the ") else ("", alias)
        part = re.search(rf"(?i)(?<!\S){re.escape(words)}(?!\S)", entity.name)
        if part and words[:1].isupper() and part[0][:1].isupper():
            return within_sentence(article + part[0])
    return within_sentence(entity.name)


def within_sentence(name: str) -> str:
    return re.sub(r"^(The |An? (?=[a-z]))", lambda article: article[0].lower(), name)


def fitting_names(portrait: Portrait, entities: tuple[Entity, ...]) -> list[str]:
    """The names that would suit a line, best first."""
    cast = list(dict.fromkeys(short_name(entities[actor]) for actor in portrait.cast))
    places = [within_sentence(entities[place].name) for place in portrait.places]
    names = [f"{first} and {second}" for first, second in permutations(cast[:MOST_CHOICES], 2)]
    names += [f"{actor}: {place}" for actor in cast[:1] for place in places]
    return [name[:1].upper() + name[1:] for name in (*names, *cast[:1], *places)]


@step("Naming the story lines")
def give_reasons(
    labels: IntArray, clues: tuple[Clue | None, ...], entities: tuple[Entity, ...]
) -> tuple[str, ...]:
    goes_on = [False, *(labels[1:] == labels[:-1]).tolist(), False]
    return tuple(
        _reason(clue, before, after, entities)
        for clue, (before, after) in zip(clues, pairwise(goes_on), strict=True)
    )


def _reason(clue: Clue | None, before: bool, after: bool, entities: tuple[Entity, ...]) -> str:
    """Why a scene is in its line, given whether the scenes before and after it are too."""
    if clue:
        return _REASONS[clue.part].format(short_name(entities[clue.entity]))
    if before and after:
        return "Part of a run of this line's scenes"
    if before or after:
        return "Carries on from the scene before" if before else "Leads into the next scene"
    return "Closest to this line in cast and words"
