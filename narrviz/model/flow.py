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
        "Flow graph shows",
        "What one column of the flow graph stands for, from the coarsest to the finest.",
        choices={"scenes": "Scenes", "events": "Merged events", "sentences": "Single events"},
    )
    homogeneity: float = setting(
        1.0,
        "Homogeneity of merged events",
        "How alike two events' entities must be to merge. Lower it for fewer vertices: "
        "0 gives one for each stay in a place.",
        bounds=(0.0, 1.0),
        when={"flow_level": ("events",)},
    )


class Vertex(NamedTuple):
    start: int
    end: int
    location: int | None  # into `Annotation.entities`
    present: tuple[int, ...]  # tracked entities that are there
    mentioned: tuple[int, ...]  # tracked entities that are only talked about
    summary: Span

    @property
    def entities(self) -> tuple[int, ...]:
        return self.present + self.mentioned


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
    entities: tuple[int, ...] = ()  # whom it concerns
    rank: int = 0  # among those of its shape; the strongest has 0

    @property
    def run(self) -> range:
        return range(self.first, self.last + 1)


@dataclass(frozen=True)
class FlowGraph:
    vertices: tuple[Vertex, ...]  # in narrative order
    edges: tuple[Edge, ...]  # in the order of their targets
    structures: tuple[Structure, ...] = ()
    density: tuple[int, ...] = ()  # each vertex's outgoing edges
    scene_summaries: tuple[Span, ...] = ()  # a sentence a scene, whatever the vertices are
