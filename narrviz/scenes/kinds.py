"""Entities by their type."""

from dataclasses import dataclass

import numpy as np

from narrviz.model.arrays import BoolArray, Columns
from narrviz.model.entities import Entity, EntityType
from narrviz.model.steps import step


@dataclass(frozen=True, eq=False)
class Kinds(Columns):
    """One row an entity. It is all that most steps need, and renaming leaves it as it is."""

    actor: BoolArray
    location: BoolArray
    thing: BoolArray

    @property
    def masks(self) -> tuple[BoolArray, BoolArray, BoolArray]:
        return self.actor, self.location, self.thing


@step("Sorting the entities")
def sort_entities(entities: tuple[Entity, ...]) -> Kinds:
    kinds = (EntityType.ACTOR, EntityType.LOCATION, EntityType.OBJECT)
    return Kinds(*(np.array([entity.type is kind for entity in entities], bool) for kind in kinds))
