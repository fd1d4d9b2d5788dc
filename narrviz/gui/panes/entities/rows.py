"""Which entities get a row, in what order, and where their mentions lie."""

from __future__ import annotations

from collections.abc import Collection
from enum import StrEnum
from typing import TYPE_CHECKING

import numpy as np

from narrviz.gui.charts.axis import Axis
from narrviz.gui.charts.geometry import Scale
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.entities import EntityType

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

_TYPE_RANKS = {kind: rank for rank, kind in enumerate(EntityType)}


class Order(StrEnum):
    WEIGHT = "By weight"
    IN_VIEW = "By weight in view"
    APPEARANCE = "By first appearance"
    TYPE = "By type"


class Subset(StrEnum):
    ALL = "All entities"
    GLOSSARY = "Glossary only"
    ACTOR = "Characters"
    LOCATION = "Places"
    OBJECT = "Objects"


class Scatter:
    """The mentions, grouped by entity."""

    def __init__(self, axis: Axis) -> None:
        self.document, self.mentions = axis.document, axis.analysis.mentions
        self._order = np.argsort(self.mentions.entity, kind="stable")
        self._entity = self.mentions.entity[self._order]
        self._position = axis.middles(self.mentions.start)[self._order]

    def fits(self, analysis: Analysis) -> bool:
        return analysis.mentions is self.mentions and analysis.document is self.document

    def of(self, entity: int) -> tuple[IntArray, FloatArray]:
        """An entity's mentions in the order of the text, and their positions."""
        first, stop = self._entity.searchsorted(np.array([entity, entity + 1], self._entity.dtype))
        return self._order[first:stop], self._position[first:stop]

    def within(self, entity: int, low: float, high: float) -> tuple[IntArray, FloatArray]:
        mentions, positions = self.of(entity)
        some = slice(*positions.searchsorted([low, high]))
        return mentions[some], positions[some]

    def nearest(self, entity: int, words: float, reach: float) -> int | None:
        mentions, positions = self.within(entity, words - reach, words + reach)
        return int(mentions[np.abs(positions - words).argmin()]) if len(mentions) else None

    def density(self, entity: int, edges: FloatArray) -> IntArray:
        return np.diff(self.of(entity)[1].searchsorted(edges))

    def counts(self, entities: int, low: float, high: float) -> IntArray:
        """How often each entity is mentioned between two positions."""
        inside = (low <= self._position) & (self._position < high)
        return np.bincount(self._entity[inside], minlength=entities)

    def crowded(self, entity: int, words: float) -> float:
        """How many mentions a stretch of some length holds where the entity is much mentioned."""
        _, positions = self.of(entity)
        counts = positions.searchsorted(positions + words) - np.arange(len(positions))
        return float(np.percentile(counts, 90)) if len(counts) else 0.0


def bin_edges(scale: Scale, pixels: int) -> FloatArray:
    """Bins that cover the view. They are fixed to the text, so they hold still while it pans."""
    size = pixels * scale.a_pixel
    return np.arange(scale.low // size, scale.high // size + 2) * size


def choose_rows(
    analysis: Analysis,
    scatter: Scatter,
    subset: Subset,
    order: Order,
    words: tuple[float, float] | None,
    also: Collection[str] = (),
) -> list[int]:
    """The entities to show; with the glossary, `also` some ids. Tracking one never moves it."""
    entities, counts = analysis.entities, analysis.mention_counts
    if order is Order.IN_VIEW and words:
        counts = scatter.counts(len(entities), *words)
    keys = [analysis.first_mentions]  # the last key counts the most
    if order is not Order.APPEARANCE:
        keys.append(-counts)
    if order is Order.TYPE:
        keys.append(np.array([_TYPE_RANKS[entity.type] for entity in entities]))
    ranked: list[int] = np.lexsort(keys).tolist()
    if subset is Subset.ALL:
        return ranked
    if subset is Subset.GLOSSARY:
        return [row for row in ranked if row in analysis.tracked or entities[row].id in also]
    return [row for row in ranked if entities[row].type is EntityType[subset.name]]
