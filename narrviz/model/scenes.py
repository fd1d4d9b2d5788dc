"""Scenes and activity."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from narrviz.model.arrays import Columns, FloatArray, IntArray, stretch_at
from narrviz.model.document import Document, Span
from narrviz.model.entities import Origin
from narrviz.model.settings import setting


@dataclass(frozen=True)
class SceneParameters:
    scene_method: str = setting(
        "changes",
        "Scene method",
        "How prose is cut within the author's chapters and breaks.",
        choices={"changes": "Changes of place, time, company", "activity": "Entity activity"},
        when={"kind": ("prose",)},
    )
    scenes: int = setting(
        0,
        "Number of scenes",
        "Cut prose into exactly this many scenes.",
        bounds=(0, 20_000),
        zero="Automatic",
        when={"kind": ("prose",)},
    )
    scene_detail: float = setting(
        0.0,
        "Fewer or more scenes",
        "Raise it to cut prose at slighter changes too; lower it to keep only the clearest. "
        "A set number of scenes overrides it.",
        bounds=(-3.0, 3.0),
        when={"kind": ("prose",)},
    )
    activity_cuts: str = setting(
        "high",
        "Cut at activity",
        "Whether the entity activity method prefers cuts where mentions crowd or where they thin.",
        choices={"high": "High", "low": "Low"},
        when={"kind": ("prose",), "scene_method": ("activity",)},
    )
    activity_detail: int = setting(
        400,
        "Activity line detail",
        "Raise it for a more jagged line: it is smoothed over the text's length divided by this.",
        bounds=(5, 2000),
        advanced=True,
    )
    heat_detail: int = setting(
        50,
        "Heat map detail",
        "Raise it to see brief bursts in the heat map; lower it to see only broad swells.",
        bounds=(5, 2000),
        advanced=True,
    )


class Scene(NamedTuple):
    """Scenes come in order, and each starts where the last one ends."""

    start: int
    end: int
    title: str  # the heading, or for prose something as short: "Chapter 3: the cellar"
    location: int | None  # into `Annotation.entities`, like the next two
    present: tuple[int, ...]  # the actors who are there, the most prominent first
    mentioned: tuple[int, ...]  # every other entity that comes up
    number: str = ""  # as printed in the script
    cut_origin: Origin = Origin.AUTHOR  # of the boundary at `start`
    cut_confidence: float = 1.0
    location_origin: Origin = Origin.GUESSED
    presence_origin: Origin = Origin.GUESSED


def scenes_at(scenes: Sequence[Scene | Span], offsets: IntArray) -> IntArray:
    """The scene that holds each offset, or the nearest."""
    return stretch_at(np.array([scene.start for scene in scenes]), offsets)


def longest_absence(document: Document, scenes: Sequence[Scene | Span]) -> Span | None:
    """The stretch with the most words between one of some scenes and the next; None if none has."""
    ends, starts = [scene.end for scene in scenes[:-1]], [scene.start for scene in scenes[1:]]
    gaps = document.positions(starts) - document.positions(ends)
    return Span(ends[gaps.argmax()], starts[gaps.argmax()]) if gaps.any() else None


class Peak(NamedTuple):
    position: int  # in words
    label: str


@dataclass(frozen=True, eq=False)
class Activity(Columns):
    """How densely entities are mentioned, sampled at even steps along the text."""

    position: FloatArray  # in words
    line: FloatArray
    heat: FloatArray  # smoothed more widely, from 0 to 1
    peaks: tuple[Peak, ...] = ()
