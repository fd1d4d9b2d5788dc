"""Scenes and activity."""

from dataclasses import dataclass
from typing import NamedTuple

from narrviz.model.arrays import Columns, FloatArray
from narrviz.model.entities import Origin
from narrviz.model.settings import setting


@dataclass(frozen=True)
class SceneParameters:
    scene_method: str = setting(
        "changes",
        "Scene method",
        "How prose is cut within the author's chapters and breaks.",
        choices={"changes": "Changes of place, time, company", "activity": "Entity activity"},
    )
    scenes: int = setting(
        0,
        "Number of scenes",
        "Cut prose into exactly this many scenes.",
        bounds=(0, 20_000),
        zero="Automatic",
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
