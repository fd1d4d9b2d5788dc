"""From vertices to a graph (DeBuse and Warnick, sections 4.2.3 and 4.3.1)."""

from collections import Counter
from collections.abc import Iterable

from narrviz.flow.structures import find_structures
from narrviz.model.document import Span
from narrviz.model.flow import Edge, FlowGraph, Vertex
from narrviz.model.steps import step


def link(involved: Iterable[Iterable[int]]) -> tuple[Edge, ...]:
    """An edge for each entity of each vertex, from the last vertex that involved it (step 3)."""
    last: dict[int, int] = {}
    edges = []
    for target, entities in enumerate(involved):
        for entity in entities:
            if entity in last:
                edges.append(Edge(last[entity], target, entity))
            last[entity] = target
    return tuple(edges)


@step("Building the flow graph")
def graph_of(
    vertices: tuple[Vertex, ...], actors: frozenset[int], scene_summaries: tuple[Span, ...] = ()
) -> FlowGraph:
    edges = link(vertex.entities for vertex in vertices)
    outgoing = Counter(edge.source for edge in edges)
    return FlowGraph(
        vertices=vertices,
        edges=edges,
        structures=find_structures([actors.intersection(vertex.present) for vertex in vertices]),
        density=tuple(outgoing[index] for index in range(len(vertices))),
        scene_summaries=scene_summaries,
    )
