"""What the timeline shows, before it has a size."""

from __future__ import annotations

from collections import Counter
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from narrviz.gui.charts.axis import Axis
from narrviz.gui.charts.colours import distinct_colours
from narrviz.gui.facts import find_line
from narrviz.model.arrays import BoolArray, IntArray
from narrviz.model.entities import Origin
from narrviz.model.plot import DOUBTFUL

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis, Reference
    from narrviz.model.plot import Plot, StoryLine
    from narrviz.model.selection import Selection

MANY_PINS = 6
COLOURED = 7  # places or characters


class Colouring(StrEnum):
    LINE = "Colour by line"
    PLACE = "Colour by place"
    CAST = "Colour by cast"


class Lane(NamedTuple):
    line: StoryLine
    edges: IntArray  # of all the scenes that the next four index
    scenes: IntArray
    touching: IntArray  # scenes of other lines that touch this one
    pinned: IntArray
    doubtful: IntArray
    ours: bool  # rather than the reference's

    @property
    def by_hand(self) -> bool:
        """Whether the user set so much of it, as by a merge, that one mark stands for all."""
        return len(self.pinned) >= max(MANY_PINS, len(self.scenes) / 2)


def build_lanes(axis: Axis, reference: Reference | None, pins: bool) -> list[Lane]:
    """Our lanes, with or without their `pins`, and under them the reference's."""
    lanes = _lanes(axis.analysis.plot, axis.edges, ours=True, pins=pins)
    if reference and reference.plot:
        lanes += _lanes(reference.plot, axis.edges_of(reference.scenes), ours=False, pins=False)
    return lanes


def _lanes(plot: Plot, edges: IntArray, ours: bool, pins: bool) -> list[Lane]:
    pinned = np.array([pins and each.origin is Origin.USER for each in plot.assignments], bool)
    doubtful = np.array([each.confidence < DOUBTFUL for each in plot.assignments], bool)
    touches = [(line, s) for s, each in enumerate(plot.assignments) for line in each.touches]
    lanes = []
    for index, line in enumerate(plot.lines):
        scenes = np.array(line.scenes, int)
        touching = np.array([scene for touched, scene in touches if touched == index], int)
        marked = scenes[pinned[scenes]], scenes[doubtful[scenes]]
        lanes.append(Lane(line, edges, scenes, touching, *marked, ours))
    return lanes


class Stripes(NamedTuple):
    """Scenes coloured by their entities: a stripe for each of the leading ones that is there."""

    names: list[str]
    colours: list[str]
    there: BoolArray  # a row an entity, a column a scene


def stripes(axis: Axis, colouring: Colouring) -> Stripes | None:
    if colouring is Colouring.LINE:
        return None
    analysis = axis.analysis
    if colouring is Colouring.CAST:
        members = [scene.present for scene in analysis.scenes]
    else:
        members = [() if s.location is None else (s.location,) for s in analysis.scenes]
    words: Counter[int] = Counter()
    for entities, length in zip(members, np.diff(axis.edges).tolist(), strict=True):
        for entity in entities:
            words[entity] += length
    colours = distinct_colours(analysis.entities, (e for e, _ in words.most_common(COLOURED)))
    there = np.array([[entity in each for each in members] for entity in colours], bool)
    names = [analysis.entities[entity].name for entity in colours]
    return Stripes(names, list(colours.values()), there.reshape(len(colours), len(members)))


def lit_scenes(analysis: Analysis, selection: Selection) -> BoolArray:
    """The scenes of the selected entities or, with none, of the selected line; else all."""
    known = analysis.entity_index
    lit = np.ones(len(analysis.scenes), bool)
    if chosen := {known[entity] for entity in selection.entities if entity in known}:
        # An actor counts where they are there; a thing, or someone never seen, where it comes up.
        there = [chosen.intersection((s.location, *s.present)) for s in analysis.scenes]
        unseen = chosen.difference(*there)
        named = (not unseen.isdisjoint(scene.mentioned) for scene in analysis.scenes)
        lit[:] = [bool(seen) or up for seen, up in zip(there, named, strict=True)]
    elif line := find_line(analysis, selection.line):
        lit[:] = np.isin(np.arange(len(lit)), line.scenes)
    return lit
