"""The flow graph of a work, at the level asked for."""

from collections.abc import Sequence

import numpy as np

from narrviz.flow.events import find_events, infer_locations, merge_events
from narrviz.flow.graph import graph_of
from narrviz.flow.summaries import aptness, summarise, weigh_terms
from narrviz.model.document import Document, Span
from narrviz.model.entities import Annotation, EntityType, Mentions
from narrviz.model.flow import FlowGraph, FlowParameters, Vertex
from narrviz.model.scenes import Scene, scenes_at
from narrviz.model.steps import step


def _spans(stretches: Sequence[Scene | Vertex]) -> tuple[Span, ...]:
    return tuple(Span(stretch.start, stretch.end) for stretch in stretches)


@step("Finding objects in scenes")
def objects_at_hand(
    mentions: Mentions, scenes: tuple[Span, ...], objects: frozenset[int]
) -> frozenset[tuple[int, int]]:
    """The (scene, object) pairs in which action or narration, not only speech, names the object."""
    shown = ~mentions.spoken & np.isin(mentions.entity, list(objects))
    scene = scenes_at(scenes, mentions.start[shown])
    return frozenset(zip(scene.tolist(), mentions.entity[shown].tolist(), strict=True))


@step("Making a vertex of each scene")
def scene_vertices(
    scenes: tuple[Scene, ...],
    summaries: tuple[Span, ...],
    tracked: frozenset[int],
    at_hand: frozenset[tuple[int, int]],
) -> tuple[Vertex, ...]:
    """A scene's actors, the objects at hand and its place are present; the rest are mentioned."""
    vertices = []
    for index, (scene, summary) in enumerate(zip(scenes, summaries, strict=True)):
        objects = (entity for entity in scene.mentioned if (index, entity) in at_hand)
        there = dict.fromkeys((*scene.present, *objects, scene.location))
        present = tuple(e for e in there if e is not None and e in tracked)
        mentioned = tuple(e for e in scene.mentioned if e in tracked and e not in there)
        vertices.append(Vertex(scene.start, scene.end, scene.location, present, mentioned, summary))
    return tuple(vertices)


def build_flow(
    document: Document,
    annotation: Annotation,
    scenes: tuple[Scene, ...],
    tracked: frozenset[int],
    parameters: FlowParameters,
) -> FlowGraph:
    def tracked_as(kind: EntityType) -> frozenset[int]:
        return frozenset(e for e in tracked if annotation.entities[e].type is kind)

    mentions, spans = annotation.mentions, _spans(scenes)
    terms = weigh_terms(document, annotation.sentences)
    apt = aptness(terms, mentions, document.kind)
    summaries = summarise(terms, apt, spans)
    if parameters.flow_level == "scenes":
        at_hand = objects_at_hand(mentions, spans, tracked_as(EntityType.OBJECT))
        vertices = scene_vertices(scenes, summaries, tracked, at_hand)
    else:
        places = tracked_as(EntityType.LOCATION)
        events = find_events(terms.spans, mentions, annotation.speeches, scenes, tracked, places)
        vertices = infer_locations(events)
        if parameters.flow_level == "events":
            merged = merge_events(vertices, parameters.homogeneity)
            chosen = zip(merged, summarise(terms, apt, _spans(merged)), strict=True)
            vertices = tuple(vertex._replace(summary=summary) for vertex, summary in chosen)
    return graph_of(vertices, tracked_as(EntityType.ACTOR), summaries)


def graph_of_scenes(scenes: tuple[Scene, ...]) -> FlowGraph:
    """The graph of labelled scenes. It follows all that they name, and has no summaries."""
    actors = frozenset(actor for scene in scenes for actor in scene.present)
    named = {e for scene in scenes for e in (*scene.mentioned, scene.location) if e is not None}
    blank = tuple(Span(scene.start, scene.start) for scene in scenes)
    return graph_of(scene_vertices(scenes, blank, actors | named, frozenset()), actors)
