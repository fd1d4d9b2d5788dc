"""The numbers that scenes go by, which are those that a reader would look them up under."""

import re
from collections.abc import Iterator, Sequence

from narrviz.model.document import Division, Document
from narrviz.model.scenes import Scene

_NUMBERED = re.compile(r"(?:act|scene) (\d+|[ivxl]+)\b", re.IGNORECASE)


def act_of(document: Document, scene: Scene) -> Division | None:
    """The act within which the author has numbered a scene."""
    acts = (act for act in document.divisions if act.start < scene.end <= act.end)
    return next(acts, None) if scene.title.lower().startswith("scene ") else None


def scene_numbers(document: Document, scenes: Sequence[Scene]) -> tuple[str, ...]:
    """As a play is cited, "III.iv"; as a script prints them, "A45"; or else counted from 1."""
    printed = {scene.number for scene in scenes if scene.number}
    tell_apart = len(printed) > len(scenes) / 2
    plain = _as_printed(scenes) if tell_apart else map(str, range(1, len(scenes) + 1))
    return tuple(_cited(document, s) or number for s, number in zip(scenes, plain, strict=True))


def _cited(document: Document, scene: Scene) -> str:
    act = act_of(document, scene)
    outer, inner = act and _NUMBERED.match(act.title), _NUMBERED.match(scene.title)
    return f"{outer[1].upper()}.{inner[1].lower()}" if outer and inner else ""


def _as_printed(scenes: Sequence[Scene]) -> Iterator[str]:
    """A scene with no number of its own is a further part of the last that had one: "66.2"."""
    last, part = "0", 0
    for scene in scenes:
        if scene.number in ("", last):
            part += 1
            yield f"{last}.{part}"
        else:
            last, part = scene.number, 1
            yield last
