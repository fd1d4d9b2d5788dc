"""What the flow pane says about the thing under the pointer."""

from collections.abc import Sequence

from narrviz.gui.panes.flow.graph import Graph
from narrviz.gui.panes.flow.sheet import Drawing, Sheet
from narrviz.gui.wording import quoted, scene_title
from narrviz.model.flow import Shape, Structure
from narrviz.model.wording import counted, enumerated

NAMED = 8
EDGES = "people and things that come up again later"
GLOSSES = {
    Shape.BRAID: "staying together",
    Shape.PARALLEL: "cross-cutting",
    Shape.BREAK: "new cast",
    Shape.CONVERGENCE: "paths meet",
    Shape.END: "last seen",
}
MEANINGS = {
    Shape.BRAID: "{} go through these together.",
    Shape.PARALLEL: "The story cuts between companies that have nobody in common, and comes back.",
    Shape.BREAK: "Nobody from just before this point is there just after it.",
    Shape.CONVERGENCE: "{} come together here.",
    Shape.END: "The last that is seen of {}.",
}


def _names(graph: Graph, entities: Sequence[int]) -> str:
    return enumerated([graph.entities[entity].name for entity in entities], NAMED)


def of_structure(sheet: Sheet, structure: Structure) -> list[str]:
    span = sheet.graph.span(structure.run)
    meaning = MEANINGS[structure.shape].format(_names(sheet.graph, structure.entities))
    return [structure.shape.capitalize(), sheet.scene_numbers(span), meaning]


def of_thread(sheet: Sheet, graph: Graph, entity: int) -> list[str]:
    visits = graph.visits[entity]
    present = sum(entity in graph.flow.vertices[index].present for index in visits)
    unit = "scene" if sheet.analysis.state.parameters.flow.flow_level == "scenes" else "event"
    return [
        graph.entities[entity].name,
        f"Present in {counted(present, unit)}, only mentioned in {len(visits) - present:,}",
        sheet.scene_numbers(graph.span(range(visits[0], visits[-1] + 1))),
    ]


def of_vertex(sheet: Sheet, graph: Graph, index: int) -> list[str]:
    vertex, analysis = graph.flow.vertices[index], sheet.analysis
    present = [entity for entity in vertex.present if entity != vertex.location]
    own = scene_title(analysis, analysis.scene_at(vertex.start))
    return [
        own if graph is sheet.graph else f"Scene {index + 1:,} of the reference",
        quoted(analysis, vertex.summary),
        "" if vertex.location is None else f"Place: {graph.entities[vertex.location].name}",
        f"Present: {_names(graph, present)}" if present else "",
        f"Only mentioned: {_names(graph, vertex.mentioned)}" if vertex.mentioned else "",
        f"{counted(graph.flow.density[index], 'outgoing edge')} ({EDGES})",
    ]


def of_column(sheet: Sheet, drawing: Drawing, x: float) -> list[str]:
    graph, picture = drawing.graph, drawing.picture
    slot, level = picture.slot_at(x), picture.level
    if len(run := level.run(slot.number)) == 1:
        return of_vertex(sheet, graph, run[0])
    title = level.titles[slot.number] if level.titles else ""
    companies = [_names(graph, node.present) for node in slot.column.nodes]
    return [title, sheet.scene_numbers(graph.span(run)), *companies]


def at(sheet: Sheet, x: float, y: float) -> list[str]:
    if structure := sheet.structure_at(x, y):
        return of_structure(sheet, structure)
    if event := sheet.event_at(x, y):
        return ["Event", quoted(sheet.analysis, event)]
    if not sheet.on_node(x, y) and (thread := sheet.thread_at(x, y)):
        return of_thread(sheet, *thread)
    if x < sheet.scale.left:
        if y <= sheet.band.bottom and sheet.structures:
            return ["Structures", *(f"{s.capitalize()}: {gloss}" for s, gloss in GLOSSES.items())]
        return ["Edges", f"A bar counts a scene's {EDGES}."] if y >= sheet.captions.top else []
    if sheet.density.holds(x, y):
        index = min(int(sheet.scale.position(x)), len(sheet.graph.density) - 1)
        return of_vertex(sheet, sheet.graph, index)
    return of_column(sheet, sheet.drawing_at(y) or sheet.drawings[0], x)
