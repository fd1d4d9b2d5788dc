"""Reference labels: JSON with the keys of `analysis.json`, any of which may be missing."""

from pathlib import Path

import msgspec

from narrviz.files import read_bytes, text_digest
from narrviz.flow import graph_of_scenes
from narrviz.model import palette
from narrviz.model.analysis import Analysis, Reference
from narrviz.model.document import Document
from narrviz.model.entities import Entity, EntityType
from narrviz.model.errors import NarrvizError
from narrviz.model.plot import Assignment, Plot, StoryLine
from narrviz.model.scenes import Scene
from narrviz.readers import decode

UNLABELLED = ""  # the id of the line that holds the scenes which have none


class _Entity(msgspec.Struct):
    id: str
    name: str
    type: EntityType
    aliases: tuple[str, ...] = ()


class _Scene(msgspec.Struct):
    start: int
    end: int
    location: str | None = None
    present: tuple[str, ...] = ()
    story_line: str | None = None


class _Line(msgspec.Struct):
    id: str
    name: str = ""
    main: bool = False


class _Labels(msgspec.Struct):
    scenes: list[_Scene] = []
    entities: list[_Entity] = []
    story_lines: list[_Line] = []
    text: str | None = None
    sha256: str | None = None  # of the text, where that is left out


def read_reference(path: Path, analysis: Analysis) -> Reference:
    document, labels = analysis.document, _decoded(path)
    same_text = labels.text in (None, document.text)
    if not same_text or labels.sha256 not in (None, text_digest(document.text)):
        raise NarrvizError("These labels are for another text, so their offsets do not fit.")
    labelled = sorted(labels.scenes, key=lambda scene: scene.start)
    if not labelled or not all(0 <= s.start < s.end <= len(document.text) for s in labelled):
        raise NarrvizError("These labels have no scenes, or scenes that lie outside the text.")
    index = {entity.id: number for number, entity in enumerate(labels.entities)}
    try:
        scenes = tuple(
            Scene(
                scene.start,
                scene.end,
                f"Reference scene {number}",
                None if scene.location is None else index[scene.location],
                tuple(index[actor] for actor in scene.present),
                (),
            )
            for number, scene in enumerate(labelled, 1)
        )
    except KeyError as error:
        raise NarrvizError(f"A scene names the entity {error}, which is not listed.") from error
    entities = tuple(
        Entity(entity.id, entity.name, entity.type, entity.aliases, palette.colour(number))
        for number, entity in enumerate(labels.entities)
    )
    plot = _plot(document, labelled, labels.story_lines)
    return Reference(path.name, entities, scenes, plot, graph_of_scenes(scenes))


def _decoded(path: Path) -> _Labels:
    try:
        return msgspec.json.decode(decode(read_bytes(path)), type=_Labels)
    except msgspec.DecodeError as error:
        raise NarrvizError(f"These are no labels in the form of analysis.json: {error}.") from error


def _plot(document: Document, scenes: list[_Scene], listed: list[_Line]) -> Plot | None:
    ids = [scene.story_line or UNLABELLED for scene in scenes]
    if not any(ids):
        return None
    lines = {line.id: line for line in listed}
    lines |= {i: _Line(i, i or "No line") for i in ids if i not in lines}
    sizes = [document.length(scene.start, scene.end) for scene in scenes]
    story_lines = []
    for number, line in enumerate(lines.values()):
        own = tuple(scene for scene, i in enumerate(ids) if i == line.id)
        share = sum(sizes[scene] for scene in own) / max(len(document.words), 1)
        story_lines.append(
            StoryLine(
                line.id, line.name or line.id, palette.colour(number), line.main, own, share=share
            )
        )
    order = list(lines)
    return Plot(tuple(story_lines), tuple(Assignment(order.index(i)) for i in ids))
