"""Which entities the glossary lists, in what order, and where in the work each comes up."""

from enum import StrEnum

import numpy as np

from narrviz.model.analysis import Analysis
from narrviz.model.arrays import FloatArray
from narrviz.model.entities import EntityType
from narrviz.review.likely import matching_entities
from narrviz.review.search import plain


class Order(StrEnum):
    MENTIONS = "Most mentioned first"
    TRACKED = "Tracked first"
    NAME = "By name"
    APPEARANCE = "By first appearance"


class Only(StrEnum):
    ALL = "Tracked or not"
    TRACKED = "Only tracked"
    DROPPED = "Only untracked"
    EDITED = "Only edited by me"


def edited(analysis: Analysis) -> set[int]:
    """The entities that have a line in the user's glossary."""
    index = analysis.entity_index
    return {index[entry.id] for entry in analysis.state.glossary if entry.id in index}


def listed(
    analysis: Analysis, query: str, kind: EntityType | None, only: Only, order: Order
) -> list[int]:
    entities = matching_entities(analysis, query, kind)
    if only is Only.DROPPED:
        entities = [index for index in entities if index not in analysis.tracked]
    elif only is not Only.ALL:
        among = edited(analysis) if only is Only.EDITED else analysis.tracked
        entities = [index for index in entities if index in among]
    if order is Order.TRACKED:
        entities.sort(key=lambda index: index not in analysis.tracked)
    elif order is Order.NAME:
        entities.sort(key=lambda index: plain(analysis.entities[index].name))
    elif order is Order.APPEARANCE:
        entities.sort(key=analysis.first_mentions.tolist().__getitem__)
    return entities


def density(analysis: Analysis, entity: int, bins: int) -> FloatArray:
    """An entity's mentions in each of some equal stretches, as a share of those in its busiest."""
    words = analysis.document.words
    edges = words[len(words) * np.arange(1, bins) // bins] if len(words) else np.zeros(bins - 1)
    starts = analysis.mentions.start[analysis.mentions.of(entity)]
    counts = np.diff(starts.searchsorted(edges), prepend=0, append=len(starts))
    shares: FloatArray = counts / max(counts.max(), 1)
    return shares
