"""The labelled prose: short stories, and passages of novels."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from narrviz import readers
from narrviz.language.annotation import annotate
from narrviz.model.document import Document
from narrviz.model.entities import Annotation, Entity, EntityType
from narrviz.model.reading import Reading
from narrviz.model.scenes import Scene
from narrviz.model.script import Script
from training.readings import cached_reading

PASSAGES = Path(__file__).parents[1] / "labels" / "scenes.json"
_QUALIFIER = re.compile(r" (?:of|in|at|on|by|near|to|above|outside|behind|before|under) .*|,.*")


class Labels(NamedTuple):
    entities: tuple[Entity, ...]  # of a story, its glossary
    scenes: tuple[Scene, ...]


@dataclass(frozen=True)
class Work:
    name: str  # passages of one novel share it
    is_story: bool
    labels: Labels
    document: Document
    reading: Reading
    annotation: Annotation


def load_works(corpora: Path, cache: Path | None = None) -> list[Work]:
    """Every labelled text, read and annotated. Readings are kept in the `cache` folder."""
    works = []
    for name, is_story, text, labels in (*_stories(corpora), *_passages(corpora)):
        document = readers.read_text(text, name)
        reading = cached_reading(document, cache)
        annotation = annotate(document, Script(), reading)
        works.append(Work(name, is_story, labels, document, reading, annotation))
    return works


def folds(works: list[Work], count: int) -> Iterator[tuple[list[Work], list[Work]]]:
    """What to fit on and what to test on, with no work in both."""
    names = list(dict.fromkeys(work.name for work in works))
    for fold in range(count):
        held = names[fold::count]
        yield [w for w in works if w.name not in held], [w for w in works if w.name in held]


def _stories(corpora: Path) -> Iterator[tuple[str, bool, str, Labels]]:
    for path in sorted((corpora / "stories").glob("*.txt")):
        gold = json.loads(path.with_suffix(".gold.json").read_text(encoding="utf-8"))
        yield path.stem, True, path.read_text(encoding="utf-8"), _story_labels(gold)


def _story_labels(gold: dict[str, Any]) -> Labels:
    index = {entity["id"]: number for number, entity in enumerate(gold["entities"])}

    def entity(given: dict[str, Any]) -> Entity:
        kind = EntityType(given["type"])
        return Entity(given["id"], given["name"], kind, tuple(given["aliases"]), "")

    def scene(given: dict[str, Any]) -> Scene:
        present = tuple(index[actor] for actor in given["present"])
        return Scene(given["start"], given["end"], "", index.get(given["location"]), present, ())

    return Labels(tuple(map(entity, gold["entities"])), tuple(map(scene, gold["scenes"])))


def _passages(corpora: Path) -> Iterator[tuple[str, bool, str, Labels]]:
    for passage in json.loads(PASSAGES.read_text(encoding="utf-8"))["passages"]:
        path, first = corpora / passage["file"], passage["scenes"][0][0]
        text = path.read_text(encoding="utf-8-sig")[first : passage["end"]]
        yield _novel(path), False, text, _passage_labels(passage)


def _novel(path: Path) -> str:
    """The same for a novel and for its opening: "45_anne_of_green_gables", "AnneOfGreenGables"."""
    return re.sub(r"[\d_-]", "", path.stem).lower()


def _passage_labels(passage: dict[str, Any]) -> Labels:
    index: dict[Entity, int] = {}

    def number(name: str, kind: EntityType) -> int:
        return index.setdefault(
            Entity(name, name, kind, (_QUALIFIER.sub("", name),), ""), len(index)
        )

    first = passage["scenes"][0][0]
    ends = [start for start, _, _ in passage["scenes"][1:]] + [passage["end"]]
    scenes = tuple(
        Scene(
            start - first,
            end - first,
            "",
            place and number(place, EntityType.LOCATION),
            tuple(number(name, EntityType.ACTOR) for name in present),
            (),
        )
        for (start, place, present), end in zip(passage["scenes"], ends, strict=True)
    )
    return Labels(tuple(index), scenes)
