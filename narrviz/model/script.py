"""What a script's blocks say: who speaks, where scenes are set, who comes and goes."""

from dataclasses import dataclass
from typing import NamedTuple

from narrviz.model.document import Span


class Character(NamedTuple):
    name: str  # as it should be shown: "Zoë", "McCrea", "Guard #2"
    aliases: tuple[str, ...]  # the other ways in which cues and the cast list put it


class Heading(NamedTuple):
    """The start of a scene: a heading, or an entrance in an act that has no headings."""

    start: int
    end: int
    title: str
    number: str = ""
    place: str = ""  # as it should be shown, without INT./EXT. or the time: "Mill - Loft"
    place_span: Span | None = None
    time: str = ""


class Turn(NamedTuple):
    """One speech, from its first spoken word to its last."""

    start: int
    end: int
    cue: Span
    speakers: tuple[int, ...]  # into `Script.characters`; none for "ALL"
    words: int  # spoken ones only
    voice_over: bool = False


class Movement(NamedTuple):
    offset: int
    characters: tuple[int, ...]  # none for an exit of everyone
    enters: bool


@dataclass(frozen=True)
class Script:
    """Empty for prose."""

    characters: tuple[Character, ...] = ()
    headings: tuple[Heading, ...] = ()
    turns: tuple[Turn, ...] = ()
    movements: tuple[Movement, ...] = ()
