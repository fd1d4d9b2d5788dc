"""From vertices to a graph (DeBuse and Warnick, section 4.2.3)."""

from collections import Counter
from collections.abc import Iterable

from narrviz.model.document import Span
from narrviz.model.flow import Edge, FlowGraph, Vertex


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


def graph_of(vertices: tuple[Vertex, ...], scene_summaries: tuple[Span, ...] = ()) -> FlowGraph:
    edges = link(vertex.entities for vertex in vertices)
    outgoing = Counter(edge.source for edge in edges)
    density = tuple(outgoing[index] for index in range(len(vertices)))
    return FlowGraph(vertices, edges, (), density, scene_summaries)
