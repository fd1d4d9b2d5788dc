"""Which entities to track (DeBuse and Warnick, sections 3.4.3 and 4.2.1)."""

import numpy as np

from narrviz.model.document import Document
from narrviz.model.entities import Annotation, EntityType, Entry
from narrviz.model.scenes import Scene
from narrviz.model.steps import step

SHARE = {EntityType.ACTOR: 1.0, EntityType.LOCATION: 0.7, EntityType.OBJECT: 0.5}


@step("Proposing the glossary")
def tracked_entities(
    document: Document,
    annotation: Annotation,
    scenes: tuple[Scene, ...],
    glossary: tuple[Entry, ...],
) -> frozenset[int]:
    entities = annotation.entities
    counts = np.bincount(annotation.mentions.entity, minlength=len(entities))
    proposed: set[int] = set()
    for kind, share in SHARE.items():
        own = [i for i, entity in enumerate(entities) if entity.type is kind and counts[i] >= 3]
        size = round(share * 9 * (len(document.words) / 6000) ** 0.4) + 1
        proposed.update(sorted(own, key=lambda i: -counts[i])[:size])
    decided = {entry.id: entry.tracked for entry in glossary if entry.tracked is not None}
    return frozenset(i for i, e in enumerate(entities) if decided.get(e.id, i in proposed))
