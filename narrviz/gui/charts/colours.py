"""Colours for entities that a chart tells apart by colour alone."""

from collections.abc import Iterable, Sequence

from narrviz.model.entities import Entity
from narrviz.model.palette import PALETTE


def distinct_colours(entities: Sequence[Entity], chosen: Iterable[int]) -> dict[int, str]:
    """Each entity's own colour or, if an earlier one has that, a free one while any is left."""
    own = {index: entities[index].colour for index in chosen}
    free = (colour for colour in PALETTE if colour not in own.values())
    colours: dict[int, str] = {}
    for index, colour in own.items():
        colours[index] = next(free, colour) if colour in colours.values() else colour
    return colours
