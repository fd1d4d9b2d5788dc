"""Everything that the user supplied or decided. All else is a function of it."""

from dataclasses import dataclass
from typing import NamedTuple

from narrviz.model.corrections import Correction, Waiting
from narrviz.model.document import Document
from narrviz.model.entities import Entry
from narrviz.model.parameters import Parameters
from narrviz.model.plot import LineEntry


class Source(NamedTuple):
    """The file that a document was read from, and its SHA-256 then."""

    path: str = ""
    digest: str = ""


@dataclass(frozen=True)
class State:
    document: Document
    parameters: Parameters = Parameters()
    glossary: tuple[Entry, ...] = ()
    lines: tuple[LineEntry, ...] = ()
    corrections: tuple[Correction, ...] = ()
    waiting: tuple[Waiting, ...] = ()
    source: Source = Source()
    colours: tuple[tuple[str, str], ...] = ()  # entity ids, with their colours in an earlier draft

    @property
    def is_bare(self) -> bool:
        """Whether it is a document as it was read, with nothing decided."""
        return self == State(self.document, source=self.source)
