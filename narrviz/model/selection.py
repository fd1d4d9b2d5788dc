"""What the user is looking at. Every pane reads the one selection in its own way."""

from dataclasses import dataclass

from narrviz.model.document import Span


@dataclass(frozen=True)
class Selection:
    entities: frozenset[str] = frozenset()  # ids
    spans: tuple[Span, ...] = ()  # the first is the one to bring into view
    line: str | None = None  # a story line's id
