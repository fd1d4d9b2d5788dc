"""The narrative flow graph."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from narrviz.model.document import Span
from narrviz.model.settings import setting


@dataclass(frozen=True)
class FlowParameters:
    flow_level: str = setting(
        "scenes",
        "Flow graph vertices",
        "What one vertex of the flow graph stands for.",
        choices={"scenes": "Scenes", "events": "Merged events"},
    )


class Vertex(NamedTuple):
    start: int
    end: int
    location: int | None  # into `Annotation.entities`
    present: tuple[int, ...]  # tracked entities that are there
    mentioned: tuple[int, ...]  # tracked entities that are only talked about
    summary: Span


class Edge(NamedTuple):
    """An entity's way from one vertex to the next that involves it."""

    source: int
    target: int
    entity: int


class Shape(StrEnum):
    BRAID = "braid"
    PARALLEL = "parallel"
    BREAK = "break"
    CONVERGENCE = "convergent point"
    END = "end"


class Structure(NamedTuple):
    shape: Shape
    first: int  # vertices, both included
    last: int


@dataclass(frozen=True)
class FlowGraph:
    vertices: tuple[Vertex, ...]  # in narrative order
    edges: tuple[Edge, ...]
    structures: tuple[Structure, ...] = ()
    density: tuple[int, ...] = ()  # each vertex's outgoing edges
