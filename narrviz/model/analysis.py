"""Everything derived from one state."""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from narrviz.model.arrays import IntArray
from narrviz.model.corrections import Note, only
from narrviz.model.document import Document
from narrviz.model.entities import Annotation, Entity, EntityType, Mentions, Speech
from narrviz.model.flow import FlowGraph
from narrviz.model.numbering import scene_numbers
from narrviz.model.plot import Features, Networks, Plot
from narrviz.model.reading import Reading
from narrviz.model.scenes import Activity, Scene, scenes_at
from narrviz.model.state import State


@dataclass(frozen=True, repr=False)
class Analysis:
    """A part that an edit left unchanged is the same object as before: compare with `is`."""

    state: State
    document: Document  # the state's, with its kind and roles corrected
    reading: Reading = field(compare=False)  # so that another state of this text is analysed fast
    annotation: Annotation
    tracked: frozenset[int]  # the entities in the glossary
    activity: Activity
    scenes: tuple[Scene, ...]  # at least one
    networks: Networks
    cast_networks: Networks  # among the tracked characters alone
    features: Features
    plot: Plot
    flow: FlowGraph
    notices: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return (
            f"<Analysis of {self.document.title!r}: {len(self.scenes)} scenes, "
            f"{len(self.plot.lines)} story lines, {len(self.entities)} entities>"
        )

    @property
    def file_name(self) -> str:
        return Path(self.state.source.path).name or self.document.title

    @property
    def entities(self) -> tuple[Entity, ...]:
        return self.annotation.entities

    @property
    def mentions(self) -> Mentions:
        return self.annotation.mentions

    @property
    def speeches(self) -> tuple[Speech, ...]:
        return self.annotation.speeches

    @cached_property
    def entity_index(self) -> dict[str, int]:
        """Each entity's index, by id."""
        return {entity.id: index for index, entity in enumerate(self.entities)}

    @cached_property
    def mention_counts(self) -> IntArray:
        return np.bincount(self.mentions.entity, minlength=len(self.entities))

    @cached_property
    def first_mentions(self) -> IntArray:
        """The offset at which each entity first comes up; the text's end if it never does."""
        firsts = np.full(len(self.entities), len(self.document.text), self.mentions.start.dtype)
        np.minimum.at(firsts, self.mentions.entity, self.mentions.start)
        return firsts

    @cached_property
    def scene_numbers(self) -> tuple[str, ...]:
        """What the user knows each scene by."""
        return scene_numbers(self.document, self.scenes)

    @cached_property
    def notes(self) -> dict[int, str]:
        """The user's notes, by scene."""
        notes: dict[int, list[str]] = {}
        for note in only(Note, self.state.corrections):
            notes.setdefault(self.scene_at(note.span.start), []).append(note.text)
        return {scene: "\n\n".join(texts) for scene, texts in notes.items()}

    def find_entity(self, name: str, kind: EntityType | None = None) -> int | None:
        """The most mentioned entity with this name or, failing that, with this alias."""
        bearers = self._by_name.get(" ".join(name.split()).casefold(), ())
        return next((e for e in bearers if kind in (None, self.entities[e].type)), None)

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        order = np.argsort(-self.mention_counts, kind="stable").tolist()
        names = ((self.entities[entity].name, entity) for entity in order)
        aliases = ((alias, entity) for entity in order for alias in self.entities[entity].aliases)
        bearers: dict[str, list[int]] = {}
        for name, entity in (*names, *aliases):
            bearers.setdefault(name.casefold(), []).append(entity)
        return bearers

    def scene_at(self, offset: int) -> int:
        """The scene that holds an offset, or the nearest."""
        return max(bisect_right(self.scenes, offset, key=lambda scene: scene.start) - 1, 0)

    def scenes_at(self, offsets: IntArray) -> IntArray:
        return scenes_at(self.scenes, offsets)

    def extent(self, scene: int) -> tuple[float, float]:
        """Where a scene starts and ends, as shares of the work's words."""
        start, end = self.document.positions(list(self.scenes[scene][:2])).tolist()
        words = max(len(self.document.words), 1)
        return start / words, end / words

    def speech_at(self, offset: int) -> int | None:
        index = bisect_right(self.speeches, offset, key=lambda speech: speech.start) - 1
        return index if index >= 0 and offset < self.speeches[index].end else None

    def mention_at(self, offset: int) -> int | None:
        """The shortest mention that holds an offset."""
        rows = np.flatnonzero((self.mentions.start <= offset) & (offset < self.mentions.end))
        lengths = self.mentions.end[rows] - self.mentions.start[rows]
        return int(rows[lengths.argmin()]) if len(rows) else None

    def to_dict(self) -> dict[str, Any]:
        """What `analysis.json` holds."""
        ids = [entity.id for entity in self.entities]

        def one(entity: int | None) -> str | None:
            return None if entity is None else ids[entity]

        def many(entities: tuple[int, ...]) -> list[str]:
            return [ids[entity] for entity in entities]

        mentions, lines = self.mentions, self.plot.lines
        return {
            "title": self.document.title,
            "kind": self.document.kind.value,
            "text": self.document.text,
            "entities": [
                {
                    "id": entity.id,
                    "name": entity.name,
                    "type": entity.type.value,
                    "aliases": list(entity.aliases),
                    "tracked": index in self.tracked,
                }
                for index, entity in enumerate(self.entities)
            ],
            "mentions": [
                {"start": start, "end": end, "entity": ids[entity]}
                for start, end, entity in np.c_[
                    mentions.start, mentions.end, mentions.entity
                ].tolist()
            ],
            "utterances": [
                {
                    "start": speech.start,
                    "end": speech.end,
                    "speaker": one(speech.speakers[0] if speech.speakers else None),
                    "co_speakers": many(speech.speakers[1:]),
                    "addressees": many(speech.addressees),
                    "confidence": round(speech.confidence, 3),
                }
                for speech in self.speeches
            ],
            "scenes": [
                {
                    "start": scene.start,
                    "end": scene.end,
                    "title": scene.title,
                    "number": scene.number,
                    "location": one(scene.location),
                    "present": many(scene.present),
                    "story_line": lines[assigned.line].id,
                    "touches": [lines[line].id for line in assigned.touches],
                    "confidence": round(assigned.confidence, 3),
                    "reason": assigned.reason,
                    "note": self.notes.get(index, ""),
                }
                for index, (scene, assigned) in enumerate(
                    zip(self.scenes, self.plot.assignments, strict=True)
                )
            ],
            "story_lines": [
                {
                    "id": line.id,
                    "name": line.name,
                    "main": line.main,
                    "protagonist": one(line.protagonist),
                    "share": round(line.share, 4),
                    "longest_absence": line.absence and line.absence._asdict(),
                }
                for line in lines
            ],
            "divisions": [division._asdict() for division in self.document.divisions],
            "parameters": self.state.parameters.values(),
            "notices": list(self.notices),
        }


@dataclass(frozen=True)
class Reference:
    """Someone else's labels for the same text, to show beside the analysis and to score it by."""

    name: str
    entities: tuple[Entity, ...]  # what its scenes and graph index
    scenes: tuple[Scene, ...]
    plot: Plot | None  # None if it has no story lines
    flow: FlowGraph
