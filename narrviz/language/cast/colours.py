"""Colours go by rank, which a revision can change. So a new draft keeps those of the last."""

from dataclasses import replace

from narrviz.language.cast.entities import Cast
from narrviz.model.entities import EntityType
from narrviz.model.palette import PALETTE
from narrviz.model.steps import step


@step("Keeping colours")
def keep_colours(cast: Cast, earlier: tuple[tuple[str, str], ...]) -> Cast:
    """Give each id its earlier colour, and a leading newcomer one that no other leader has."""
    if not earlier:
        return cast
    colours = dict(earlier)
    for kind in EntityType:
        leaders = [entity.id for entity in cast.entities if entity.type is kind][: len(PALETTE)]
        taken = {colours.get(id_) for id_ in leaders}
        newcomers = [id_ for id_ in leaders if id_ not in colours]
        colours.update(zip(newcomers, (c for c in PALETTE if c not in taken), strict=False))
    entities = tuple(e._replace(colour=colours.get(e.id, e.colour)) for e in cast.entities)
    return replace(cast, entities=entities)
