"""Graphs in Graphviz's DOT language, and Graphviz's drawing of them."""

from __future__ import annotations

import subprocess
import sys
from itertools import pairwise
from math import sqrt
from pathlib import Path
from textwrap import fill, shorten
from typing import TYPE_CHECKING

from narrviz.model.errors import NarrvizError

if TYPE_CHECKING:
    import networkx as nx

CHILD_FLAG = "--graphviz-child"
LABEL_COLUMNS = 32
LONGEST_LABEL = 240
PALE = "33"  # the opacity of a vertex's fill, in hexadecimal
NO_PLACE = "#999999"
FONT = "Helvetica"
# A backslash starts an escape in a label, and an ampersand an HTML entity.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})


def quoted(value: object) -> str:
    """Anything as a DOT string that Graphviz shows as it is."""
    return f'"{str(value).translate(_ESCAPES)}"'


def _statement(subject: str, **attributes: object) -> str:
    return f"  {subject} [{', '.join(f'{k}={quoted(v)}' for k, v in attributes.items())}];\n"


def _label(*paragraphs: str) -> str:
    short = (shorten(text, LONGEST_LABEL, placeholder="…") for text in paragraphs if text)
    return "\n".join(fill(text, LABEL_COLUMNS) for text in short)


def flow_source(graph: nx.Graph[str]) -> str:
    """Left to right, vertices coloured by place and edges by entity (DeBuse and Warnick, 4.2.4).

    An edge is dashed where it leads to a mere mention. Its name is an `xlabel`, since a `label`
    doubles the ranks and makes `dot` many times slower.
    """
    lines = [
        _statement("graph", rankdir="LR", nodesep=0.25, ranksep=1.3, nslimit=2, mclimit=0.5),
        _statement("node", shape="box", style="rounded,filled", fontname=FONT, fontsize=10),
        _statement("edge", fontname=FONT, fontsize=9, arrowsize=0.6),
    ]
    for name, vertex in graph.nodes(data=True):
        title, colour = vertex["label"], vertex["colour"] or NO_PLACE
        place = "" if vertex["place"].casefold() in title.casefold() else vertex["place"]
        label = _label(title, place, vertex.get("summary", ""))
        lines.append(_statement(name, label=label, color=colour, fillcolor=colour + PALE))
    for source, target, edge in graph.edges(data=True):
        lines.append(
            _statement(
                f"{source} -> {target}",
                xlabel=_label(edge["label"]),
                color=edge["colour"],
                fontcolor=edge["colour"],
                style="solid" if edge["present"] else "dashed",
            )
        )
    # Each vertex stands to the right of the one before, even with no entity in common.
    unlinked = (pair for pair in pairwise(graph) if not graph.has_edge(*pair))
    lines += [_statement(f"{a} -> {b}", style="invis", weight=0) for a, b in unlinked]
    return f"digraph flow {{\n{''.join(lines)}}}\n"


def network_source(graph: nx.Graph[str]) -> str:
    names = {actor: f"a{number}" for number, actor in enumerate(graph, 1)}
    heaviest = max((edge["weight"] for *_, edge in graph.edges(data=True)), default=0) or 1
    lines = [
        _statement("graph", layout="neato", overlap="false", outputorder="edgesfirst"),
        _statement("node", style="filled", fillcolor="white", penwidth=2, fontname=FONT),
        _statement("edge", color=NO_PLACE),
    ]
    for actor, data in graph.nodes(data=True):
        size = round(10 + 24 * sqrt(data["centrality"]), 1)
        label = _label(data["label"])
        lines.append(_statement(names[actor], label=label, color=data["colour"], fontsize=size))
    for a, b, edge in graph.edges(data=True):
        width = round(0.5 + 6 * sqrt(edge["weight"] / heaviest), 2)
        lines.append(_statement(f"{names[a]} -- {names[b]}", penwidth=width, words=edge["weight"]))
    return f"graph network {{\n{''.join(lines)}}}\n"


def draw_in_place(name: str) -> None:
    """The child's work: replace a file's DOT with the drawing that the file's ending names."""
    from pygraphviz import AGraph

    path = Path(name)
    graph = AGraph(string=path.read_text(encoding="utf-8"))
    path.write_bytes(graph.draw(format=path.suffix[1:].lower(), prog="dot"))


def render(source: str, path: Path, seconds: float) -> None:
    """Draw with `dot` in a child process, since nothing else can stop it once it has begun.

    A frozen program has no interpreter to start, so it starts itself with `CHILD_FLAG`.
    """
    entry = [CHILD_FLAG] if getattr(sys, "frozen", False) else ["-P", "-m", __name__]
    advice = "Track fewer entities, or export the flow view as a figure."
    path.write_text(source, encoding="utf-8")
    command = [sys.executable, *entry, str(path)]
    try:
        subprocess.run(command, capture_output=True, timeout=seconds, check=True)
    except subprocess.TimeoutExpired:
        raise NarrvizError(f"Graphviz took more than {seconds:g} seconds. {advice}") from None
    except subprocess.CalledProcessError as error:
        raise NarrvizError(f"Graphviz could not draw this graph. {advice}") from error


if __name__ == "__main__":
    draw_in_place(sys.argv[1])
