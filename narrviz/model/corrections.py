"""Corrections: statements about stretches of the text, never about a result.

Entities and story lines are named by id. Of two that disagree, the later holds.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self, TypeVar

from narrviz.model.document import Role, Span


@dataclass(frozen=True, slots=True)
class Correction:
    span: Span

    entity_field: ClassVar[str] = ""  # the field, if any, that holds an entity's id or several

    @property
    def entities(self) -> tuple[str, ...]:
        named = getattr(self, self.entity_field, None) or ()
        return (named,) if isinstance(named, str) else named

    def renamed(self, ids: Mapping[str, str]) -> Self:
        """The same statement about the entities that some ids now stand for."""
        if ids.keys().isdisjoint(self.entities):
            return self
        new = tuple(dict.fromkeys(ids.get(entity, entity) for entity in self.entities))
        named: Any = new[0] if isinstance(getattr(self, self.entity_field), str) else new
        return replace(self, **{self.entity_field: named})


@dataclass(frozen=True, slots=True)
class RoleFix(Correction):
    """These lines are a cue, action..., or left out."""

    role: Role


@dataclass(frozen=True, slots=True)
class MentionFix(Correction):
    """Exactly these words mean an entity, or none."""

    entity: str | None
    entity_field = "entity"


@dataclass(frozen=True, slots=True)
class SpeechFix(Correction):
    """These words are, or are not, speech."""

    spoken: bool


@dataclass(frozen=True, slots=True)
class SpeakerFix(Correction):
    """Who speaks the speech that overlaps the span most; None if nobody knows."""

    speaker: str | None
    entity_field = "speaker"


@dataclass(frozen=True, slots=True)
class AddresseeFix(Correction):
    addressees: tuple[str, ...]
    entity_field = "addressees"


@dataclass(frozen=True, slots=True)
class BoundaryFix(Correction):
    """A scene does, or does not, begin where the span does."""

    cut: bool


@dataclass(frozen=True, slots=True)
class SceneFix(Correction):
    """Speaks of the scene that holds the start of the span."""


@dataclass(frozen=True, slots=True)
class PlaceFix(SceneFix):
    location: str | None
    entity_field = "location"


@dataclass(frozen=True, slots=True)
class PresenceFix(SceneFix):
    actor: str
    present: bool
    entity_field = "actor"


@dataclass(frozen=True, slots=True)
class Pin(SceneFix):
    line: str


@dataclass(frozen=True, slots=True)
class Touch(SceneFix):
    """The scene also touches a second story line."""

    line: str


@dataclass(frozen=True, slots=True)
class Note(SceneFix):
    text: str


@dataclass(frozen=True, slots=True)
class Waiting:
    """A correction whose words could not be found for sure in a new draft, and those words."""

    correction: Correction
    before: str
    quote: str
    after: str


C = TypeVar("C", bound=Correction)


def only(kind: type[C], corrections: tuple[Correction, ...]) -> tuple[C, ...]:
    """The corrections of one kind, so that a step depends on no others."""
    return tuple(c for c in corrections if isinstance(c, kind))
