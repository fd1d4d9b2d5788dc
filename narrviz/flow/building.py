"""The flow graph of a work, at the level asked for."""

from narrviz.flow.graph import graph_of
from narrviz.flow.summaries import summarise, weigh_terms
from narrviz.model.document import Document, Span
from narrviz.model.entities import Annotation
from narrviz.model.flow import FlowGraph, FlowParameters, Vertex
from narrviz.model.scenes import Scene


def build_flow(
    document: Document,
    annotation: Annotation,
    scenes: tuple[Scene, ...],
    tracked: frozenset[int],
    parameters: FlowParameters,
) -> FlowGraph:
    terms = weigh_terms(document, annotation.sentences)
    summaries = summarise(terms, tuple(Span(s.start, s.end) for s in scenes))
    vertices = tuple(
        Vertex(
            s.start,
            s.end,
            s.location,
            tuple(e for e in s.present if e in tracked),
            tuple(e for e in s.mentioned if e in tracked and e != s.location),
            summary,
        )
        for s, summary in zip(scenes, summaries, strict=True)
    )
    return graph_of(vertices, summaries)


def graph_of_scenes(scenes: tuple[Scene, ...]) -> FlowGraph:
    """The graph of labelled scenes, which follows every entity that they name."""
    return graph_of(
        tuple(
            Vertex(s.start, s.end, s.location, s.present, s.mentioned, Span(s.start, s.start))
            for s in scenes
        )
    )
