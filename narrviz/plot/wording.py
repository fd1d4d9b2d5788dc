"""Names for story lines, and reasons for their scenes."""

import re
from itertools import combinations

from narrviz.model.entities import Entity
from narrviz.plot.outline import Part
from narrviz.plot.portraits import Clue, Portrait

_REASONS = {
    Part.PRESENT: "With {}, who is mostly in this line",
    Part.SETTING: "Set where this line often is: {}",
    Part.MENTIONED: "Mentions {}, as this line often does",
}


def short_name(entity: Entity) -> str:
    """The part of a name that the text most often uses alone: "Darcy"."""
    name = f" {entity.name} "
    for alias in entity.aliases:
        if alias[:1].isupper() and (start := name.lower().find(f" {alias.lower()} ")) >= 0:
            return name[start + 1 :][: len(alias)]
    return re.sub(r"^(The|An?) (?=[a-z])", lambda article: article[0].lower(), entity.name)


def fitting_names(portrait: Portrait, entities: tuple[Entity, ...]) -> list[str]:
    """The names that would suit a line, best first."""
    lead = () if portrait.protagonist is None else (portrait.protagonist,)
    cast = [short_name(entities[actor]) for actor in dict.fromkeys((*lead, *portrait.cast))]
    places = [entities[place].name for place in portrait.places]
    names = [f"{first} and {second}" for first, second in combinations(cast[:4], 2)]
    names += [f"{actor}: {place}" for actor in cast[:1] for place in places]
    return [name[:1].upper() + name[1:] for name in (*names, *cast[:1], *places)]


def reason(clue: Clue | None, before: bool, after: bool, entities: tuple[Entity, ...]) -> str:
    """Why a scene is in its line, given whether the scenes before and after it are too."""
    if clue:
        return _REASONS[clue.part].format(short_name(entities[clue.entity]))
    if before and after:
        return "Part of a run of this line's scenes"
    if before or after:
        return "Carries on from the scene before" if before else "Leads into the next scene"
    return "Closest to this line in cast and words"
