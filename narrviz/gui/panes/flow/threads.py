"""Paints a flow graph itself: nodes, threads and their names."""

from collections.abc import Iterable
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from narrviz.gui.charts import paint
from narrviz.gui.charts.geometry import Box
from narrviz.gui.panes.flow.picture import DOT, Stop
from narrviz.gui.panes.flow.sheet import EVENTS_FROM, Drawing, Sheet
from narrviz.gui.theme import Theme

STUB = 7  # of a thread that goes on, but has no row for a while


def lettering(colour: str, theme: Theme) -> QColor:
    """An entity's colour, made strong enough for small type."""
    return paint.mixed(colour, theme.text, 0.3)


def thread_colour(colour: str, theme: Theme) -> QColor:
    """An entity's colour, lightened if a fine line of it would be lost on a dark ground."""
    return paint.mixed(colour, theme.text, 0.2 if theme.dark else 0)


def place_colour(colour: str, theme: Theme) -> QColor:
    """A place's colour, made pale enough for threads to show on it."""
    return paint.mixed(theme.background, colour, 0.42)


def _with_rim(box: Box) -> QRectF:
    """A box with room for the dots of a very narrow first or last column."""
    return paint.rect(box).adjusted(-DOT, 0, DOT, 0)


def _join(path: QPainterPath, before: Stop, after: Stop) -> None:
    """A level line or an S-curve across the gap between two columns."""
    start, end = before.slot.right, after.slot.left
    if path.currentPosition() != QPointF(start, before.y):
        path.moveTo(start, before.y)
    if before.y == after.y:
        path.lineTo(end, after.y)
    else:
        middle = (start + end) / 2
        path.cubicTo(middle, before.y, middle, after.y, end, after.y)


def draw_nodes(painter: QPainter, drawing: Drawing, theme: Theme) -> None:
    graph = drawing.graph
    fills = {p: place_colour(graph.entities[p].colour, theme) for p in graph.coloured_places}
    painter.setPen(Qt.PenStyle.NoPen)
    for _, node, box in drawing.picture.nodes:
        place = graph.flow.vertices[node.vertex].location
        painter.setBrush(fills[place] if place in fills else QColor(theme.grid))
        painter.drawRoundedRect(paint.rect(box), 4, 4)


def draw_thread(
    painter: QPainter, drawing: Drawing, entity: int, theme: Theme, lit: bool = False
) -> None:
    """Bold from one presence to the next in a row, fine while the entity is away."""
    graph, picture = drawing.graph, drawing.picture
    runs, visits = picture.threads.get(entity, []), graph.visits[entity]
    bold, fine, dotted = QPainterPath(), QPainterPath(), QPainterPath()
    for run in runs:
        for before, stop in zip([None, *run], run, strict=False):
            if before:
                _join(bold if before.present and stop.present else fine, before, stop)
            if fine.currentPosition() != QPointF(stop.slot.left, stop.y):
                fine.moveTo(stop.slot.left, stop.y)
            fine.lineTo(stop.slot.right, stop.y)
        first, last = run[0], run[-1]
        if visits[0] < picture.level.bounds[first.slot.number]:
            dotted.moveTo(first.slot.left, first.y)
            dotted.lineTo(first.slot.left - STUB, first.y)
        if visits[-1] >= picture.level.bounds[last.slot.number + 1]:
            dotted.moveTo(last.slot.right, last.y)
            dotted.lineTo(last.slot.right + STUB, last.y)
    if lit:
        for run, following in pairwise(runs):
            _join(dotted, run[-1], following[0])
    colour = thread_colour(graph.entities[entity].colour, theme)
    painter.strokePath(dotted, paint.pen(colour, 1.4 if lit else 1, Qt.PenStyle.DotLine))
    painter.strokePath(fine, paint.pen(colour, 1.8) if lit else paint.pen(paint.faded(colour, 0.7)))
    painter.strokePath(bold, paint.pen(colour, 3 if lit else 2))


def draw_stops(painter: QPainter, drawing: Drawing, entities: Iterable[int], theme: Theme) -> None:
    """A dot where an entity is present, and a ring where it is only mentioned."""
    graph, picture = drawing.graph, drawing.picture
    for entity in entities:
        colour = thread_colour(graph.entities[entity].colour, theme)
        stops = [stop for run in picture.threads.get(entity, []) for stop in run]
        narrow = [stop for stop in stops if stop.slot.right - stop.slot.left < EVENTS_FROM]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        for slot, y, present in narrow:
            if present:
                painter.drawEllipse(QPointF(slot.middle, y), DOT, DOT)
        painter.setPen(paint.pen(colour))
        painter.setBrush(QColor(theme.background))
        for slot, y, _ in narrow:
            if any(entity in node.mentioned for node in slot.column.nodes):
                painter.drawEllipse(QPointF(slot.middle, y), DOT, DOT)


def draw_ties(painter: QPainter, drawing: Drawing, theme: Theme) -> None:
    """Join each node to the threads that it only mentions."""
    picture, ties = drawing.picture, []
    for slot, node, box in picture.nodes:
        if ys := [picture.y(slot, entity) for entity in node.mentioned]:
            x = round((box.left + box.right) / 2) + 0.5
            ties.append(QLineF(x, min(*ys, box.bottom), x, max(*ys, box.top)))
    painter.setPen(paint.pen(paint.faded(theme.muted, 0.55), 1, Qt.PenStyle.DotLine))
    painter.drawLines(ties)


def draw_events(
    painter: QPainter, sheet: Sheet, theme: Theme, only: set[int] | None = None
) -> None:
    """Close up, a tick where the telling names an entity, and a ring where a speech does."""
    mentions = sheet.analysis.mentions
    for x, y, mention in sheet.events:
        entity = int(mentions.entity[mention])
        if only is None or entity in only:
            colour = sheet.graph.entities[entity].colour
            if mentions.spoken[mention]:
                painter.setPen(paint.pen(colour))
                painter.setBrush(QColor(theme.background))
                painter.drawEllipse(QPointF(x, y), 2, 2)
            else:
                painter.fillRect(QRectF(x - 1, y - 3, 2, 6), lettering(colour, theme))


def draw_names(
    painter: QPainter, drawing: Drawing, theme: Theme, only: set[int] | None = None
) -> None:
    graph = drawing.graph
    for entity, box in drawing.labels:
        if only is None or entity in only:
            painter.fillRect(paint.rect(box), theme.background)
            colour, name = lettering(graph.entities[entity].colour, theme), graph.names[entity]
            paint.draw_text(painter, paint.rect(box), name, colour, paint.CENTRE, size=paint.SMALL)


def draw_graph(painter: QPainter, drawing: Drawing, theme: Theme) -> None:
    with paint.clipped(painter, _with_rim(drawing.picture.box)):
        draw_ties(painter, drawing, theme)
        draw_nodes(painter, drawing, theme)
        for entity in drawing.picture.threads:
            draw_thread(painter, drawing, entity, theme)
        draw_stops(painter, drawing, drawing.picture.threads, theme)


def draw_lit(
    painter: QPainter, sheet: Sheet, drawing: Drawing, lit: set[int], theme: Theme
) -> None:
    """Fade a graph but for some entities' paths, and mark one's vertices under the density."""
    graph, picture = drawing.graph, drawing.picture
    if shown := sorted(lit & picture.threads.keys()):
        painter.fillRect(
            _with_rim(picture.box._replace(left=0)), paint.faded(theme.background, 0.68)
        )
        with paint.clipped(painter, _with_rim(picture.box)):
            for entity in shown:
                draw_thread(painter, drawing, entity, theme, lit=True)
            draw_stops(painter, drawing, shown, theme)
            if graph is sheet.graph:
                draw_events(painter, sheet, theme, lit)
        draw_names(painter, drawing, theme, lit)
    if graph is sheet.graph and len(lit) == 1:
        (entity,) = lit
        lefts = sheet.scale.xs(graph.visits[entity]).round()
        width, colour = max(sheet.scale.unit - 1, 1), graph.entities[entity].colour
        with paint.clipped(painter, paint.rect(sheet.density)):
            paint.fill_rects(painter, colour, lefts, sheet.density.bottom - 3, width, 3)
