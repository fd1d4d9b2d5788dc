"""The character network and the flow graph, for other programs.

With `text=False` the work's own words are left out: summaries, and titles taken from headings.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np

from narrviz.export import dot
from narrviz.model.markup import printable
from narrviz.plot import character_network

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

GRAPHVIZ_SECONDS = 60


def _writable(**attributes: Any) -> dict[str, Any]:
    return {k: printable(v) if isinstance(v, str) else v for k, v in attributes.items()}


def character_graph(analysis: Analysis, scenes: Sequence[int] | None = None) -> nx.Graph[str]:
    """Which tracked characters talk with which. An edge's weight is the words that pass."""
    network = character_network(
        analysis.cast_networks, range(len(analysis.scenes)) if scenes is None else scenes
    )
    actors = [analysis.entities[actor] for actor in network.actors]
    graph: nx.Graph[str] = nx.Graph(**_writable(name=analysis.document.title))
    for i, actor in enumerate(actors):
        attributes = _writable(
            label=actor.name,
            colour=actor.colour,
            centrality=float(network.centrality[i]),
            degree=int(network.degree[i]),
            speeches=int(network.speeches[i, i]),
            words=int(network.words[i, i]),
        )
        graph.add_node(printable(actor.id), **attributes)
    ids, words = list(graph), network.words_between()
    for i, j in np.argwhere(np.triu(words)).tolist():
        graph.add_edge(
            ids[i],
            ids[j],
            weight=int(words[i, j]),
            speeches=int(network.speeches[i, j] + network.speeches[j, i]),
            conversations=int(network.conversations[i, j]),
        )
    return graph


def flow_graph(analysis: Analysis, *, text: bool = True) -> nx.MultiDiGraph[str]:
    """The flow graph. Its nodes are "v1", "v2"... in narrative order."""
    flow, entities, document = analysis.flow, analysis.entities, analysis.document
    shapes: dict[int, list[str]] = {}
    for structure in flow.structures:
        for index in structure.run:
            shapes.setdefault(index, []).append(structure.shape)

    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph(**_writable(name=document.title))
    for index, vertex in enumerate(flow.vertices):
        scene = analysis.scene_at(vertex.start)
        title = analysis.scenes[scene].title
        place = None if vertex.location is None else entities[vertex.location]
        attributes = _writable(
            label=title if text else f"Scene {analysis.scene_numbers[scene]}",
            scene=scene + 1,
            first_offset=int(vertex.start),
            end_offset=int(vertex.end),
            place=place.name if place else "",
            colour=place.colour if place else "",
            story_line=analysis.plot.line_of(scene).name,
            present="; ".join(entities[entity].name for entity in vertex.present),
            mentioned="; ".join(entities[entity].name for entity in vertex.mentioned),
            structures="; ".join(dict.fromkeys(shapes.get(index, ()))),
            outgoing=flow.density[index],
            **({"summary": document.excerpt(*vertex.summary)} if text else {}),
        )
        graph.add_node(f"v{index + 1}", **attributes)
    for number, (source, target, entity) in enumerate(flow.edges, 1):
        attributes = _writable(
            label=entities[entity].name,
            entity=entities[entity].id,
            colour=entities[entity].colour,
            present=entity in flow.vertices[target].present,
        )
        graph.add_edge(f"v{source + 1}", f"v{target + 1}", f"e{number}", **attributes)
    return graph


def write_graph(analysis: Analysis, view: str, path: Path, *, text: bool = True) -> None:
    """Write one of the `GRAPH_VIEWS` in the format that the path's ending names."""
    graph = flow_graph(analysis, text=text) if view == "flow" else character_graph(analysis)
    ending = path.suffix.lower()
    if ending == ".gv":
        source = dot.flow_source(graph) if view == "flow" else dot.network_source(graph)
        path.write_text(source, encoding="utf-8")
    else:
        (nx.write_gexf if ending == ".gexf" else nx.write_graphml)(graph, path)


def write_laid_out(
    analysis: Analysis, path: Path, seconds: float = GRAPHVIZ_SECONDS, *, text: bool = True
) -> None:
    """Have Graphviz draw the flow graph as SVG, PDF or PNG, or give up after some seconds."""
    dot.render(dot.flow_source(flow_graph(analysis, text=text)), path, seconds)
