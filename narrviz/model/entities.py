"""Who and what a story is about, where it says so, and who speaks."""

import re
import unicodedata
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

import numpy as np

from narrviz.model.arrays import BoolArray, Columns, FloatArray, IntArray
from narrviz.model.document import Span


class EntityType(StrEnum):
    ACTOR = "actor"
    LOCATION = "location"
    OBJECT = "object"


class Origin(IntEnum):
    """Who decided something. A higher one beats a lower."""

    GUESSED = 0
    AUTHOR = 1  # the text states it: a cue, a heading, a chapter
    GLOSSARY = 2
    USER = 3


class Form(IntEnum):
    NAME = 0
    DESCRIPTION = 1
    PRONOUN = 2
    CUE = 3


def entity_id(kind: EntityType, name: str) -> str:
    """The id of the entity that was first known by a name: "actor:mr-bennet"."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return f"{kind}:" + ("-".join(re.findall(r"\w+", folded)) or folded.strip())


class Sighting(NamedTuple):
    """Where some mentions of a detected entity start. It tells namesakes apart in a new draft."""

    id: str
    offsets: tuple[int, ...]


@dataclass(frozen=True)
class Entry:
    """What the user has said of one entity: a line of the glossary.

    It stands for the detected entity that has its id or, failing that, one with an alias that
    gives its id, so it outlives a new draft in which another of the names is the commonest.
    """

    id: str
    name: str
    type: EntityType
    tracked: bool | None = None  # None leaves it to the proposal
    colour: str | None = None
    aliases: tuple[str, ...] = ()  # wordings that mean this entity wherever they stand
    refused: tuple[str, ...] = ()  # wordings that never do
    merged: tuple[str, ...] = ()  # ids of other entities that are this one
    apart: tuple[str, ...] = ()  # ids not to suggest merging with again
    sightings: tuple[Sighting, ...] = ()  # for its own id and the merged ones; they beat the ids
    name_found: bool = False  # not chosen by the user, so it gives way if a new draft drops it


class Entity(NamedTuple):
    id: str
    name: str
    type: EntityType
    aliases: tuple[str, ...]  # names and descriptions, commonest first; "I" for a narrator
    colour: str
    origin: Origin = Origin.GUESSED


@dataclass(frozen=True, eq=False)
class Mentions(Columns):
    """One row a mention, sorted by start. Mentions may nest."""

    start: IntArray
    end: IntArray
    entity: IntArray  # into `Annotation.entities`
    form: IntArray  # Form
    spoken: BoolArray  # inside someone's speech
    confidence: FloatArray
    origin: IntArray  # Origin

    def __len__(self) -> int:
        return len(self.start)

    def of(self, entity: int) -> IntArray:
        """The rows that mean an entity."""
        return np.flatnonzero(self.entity == entity)

    def within(self, start: int, end: int) -> slice:
        """The rows that start in a range."""
        first, last = self.start.searchsorted(np.array([start, end], self.start.dtype))
        return slice(int(first), int(last))


class Speech(NamedTuple):
    """A script's speech without its cue, or one quoted stretch of prose."""

    start: int
    end: int
    speakers: tuple[int, ...]  # none if unknown, several if joint
    addressees: tuple[int, ...]
    words: int
    turn: int  # shared by the stretches of one turn, split by its tag or over paragraphs
    voice_over: bool = False
    confidence: float = 1.0
    origin: Origin = Origin.GUESSED  # of the speaker
    candidates: tuple[int, ...] = ()  # the likely speakers, best first


class Move(NamedTuple):
    """An entrance or exit, as the text states it."""

    offset: int
    actors: tuple[int, ...]  # none for an exit of everyone
    enters: bool


@dataclass(frozen=True, eq=False)
class Annotation(Columns):
    """Everything found in the words, with the glossary and corrections applied."""

    entities: tuple[Entity, ...]
    mentions: Mentions
    speeches: tuple[Speech, ...]  # in order
    sentences: IntArray  # a row a sentence: start, end
    movements: tuple[Move, ...] = ()
    heading_places: tuple[int | None, ...] = ()  # the location of each of `Script.headings`
    likely_merges: tuple[tuple[int, int], ...] = ()  # (kept, absorbed), likeliest first
    notices: tuple[str, ...] = ()

    def span(self, mention: int) -> Span:
        return Span(int(self.mentions.start[mention]), int(self.mentions.end[mention]))
