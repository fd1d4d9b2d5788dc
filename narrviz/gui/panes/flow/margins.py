"""Paints what surrounds a flow graph: structures above; captions and edge density beneath."""

from collections.abc import Sequence
from math import ceil, log2
from textwrap import wrap

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from narrviz.flow.picture import Axis
from narrviz.gui.charts import legend, paint
from narrviz.gui.charts.wording import quoted
from narrviz.gui.panes.flow.sheet import LINE, TITLES_FROM, Graph, Sheet
from narrviz.gui.panes.flow.threads import NAME_SIZE, place_colour, rect
from narrviz.gui.theme import Theme
from narrviz.model.arrays import FloatArray
from narrviz.model.document import Span
from narrviz.model.flow import Shape

MARKS: dict[Shape, legend.Shape | str] = {
    Shape.BRAID: legend.Shape.LINE,
    Shape.PARALLEL: "=",
    Shape.BREAK: legend.Shape.TICK,
    Shape.CONVERGENCE: legend.Shape.DIAMOND,
    Shape.END: legend.Shape.TRIANGLE,
}
MARK = 8  # pixels wide
CAPTION_EVERY = 90  # pixels, at least, while a column is too narrow for its own
LETTER = 5.3  # the width of an average one


def keys(graph: Graph, structures: bool, theme: Theme) -> list[legend.Key]:
    places = [graph.entities[place] for place in graph.coloured_places]
    shapes = {structure.shape for structure in graph.flow.structures if structures}
    return [
        legend.Key("Present", theme.muted, legend.Shape.DOT),
        legend.Key("Mentioned", theme.muted, legend.Shape.RING),
        *(legend.Key(place.name, place_colour(place.colour, theme)) for place in places),
        legend.Key("Elsewhere", theme.grid),
        *(legend.Key(s.capitalize(), theme.text, MARKS[s]) for s in MARKS if s in shapes),
    ]


def shade(painter: QPainter, sheet: Sheet, spans: Sequence[Span], colour: str) -> None:
    """Tint the vertices that some spans touch, from top to bottom."""
    if runs := {(run.start, run.stop) for run in map(sheet.graph.run, spans)}:
        lefts, rights = sheet.axis.pixels(list(runs)).round().T
        widths, fill = np.maximum(rights - lefts, 2), paint.faded(colour, 0.16)
        with paint.clipped(painter, rect(sheet.density._replace(top=sheet.band.bottom))):
            paint.fill_rects(painter, fill, lefts, 0, widths, sheet.density.bottom)


def _small(painter: QPainter, box: QRectF, text: str, colour: str, align: float = 0) -> float:
    return paint.draw_text(painter, box, text, colour, align, size=NAME_SIZE)


def _side_note(painter: QPainter, sheet: Sheet, y: float, text: str, theme: Theme) -> None:
    _small(painter, QRectF(0, y, sheet.axis.left - 5, LINE), text, theme.muted, paint.RIGHT)


def _side_by_side(points: list[tuple[float, Shape]]) -> list[tuple[float, Shape]]:
    """Move a mark that another would cover one place to the left, or else leave it out."""
    kept: list[tuple[float, Shape]] = []
    for x, shape in sorted(points, reverse=True):
        if (moved := min(x, kept[-1][0] - MARK) if kept else x) >= x - MARK:
            kept.append((moved, shape))
    return kept


def draw_structures(painter: QPainter, sheet: Sheet, theme: Theme) -> None:
    """A mark for each structure, and its name wherever that has room."""
    band, y = sheet.band, round(sheet.band.bottom / 2)
    points: list[tuple[float, Shape]] = []
    bars: list[tuple[float, float, Shape]] = []
    for structure in sheet.structures:
        start, end = sheet.extent(structure)
        if end >= band.left and start <= band.right:
            if structure.shape in (Shape.BRAID, Shape.PARALLEL):
                bars.append((max(start, band.left), min(end, band.right), structure.shape))
            else:
                points.append(((start + end) / 2, structure.shape))
    points = _side_by_side(points)
    taken = [(x - 5, x + 5) for x, _ in points]

    def name(left: float, shape: Shape, width: float) -> None:
        clear = not any(start < left + width and left < end for start, end in taken)
        if clear and band.left <= left <= band.right - width:
            box = QRectF(left, band.top, width, LINE)
            painter.fillRect(box, theme.background)
            _small(painter, box, shape, theme.muted, paint.CENTRE)
            taken.append((left, left + width))

    for start, end, shape in bars:
        tops, thickness = ([y - 1], 2) if shape is Shape.BRAID else ([y - 3, y + 2], 1)
        paint.fill_rects(painter, theme.muted, start, tops, max(end - start, 2), thickness)
    for start, end, shape in bars:
        if (width := paint.text_width(shape, size=NAME_SIZE) + 6) < end - start - 6:
            name((start + end - width) / 2, shape, width)
    taken += [bar[:2] for bar in bars]
    for x, shape in points:
        if band.left <= x <= band.right:
            legend.draw_mark(painter, QPointF(x, y), MARKS[shape], theme.text)
            name(x + 5, shape, paint.text_width(shape, size=NAME_SIZE) + 4)
            if shape is Shape.BREAK and sheet.picture.level.finest:
                painter.setPen(paint.pen(theme.muted, 1, Qt.PenStyle.DashLine))
                painter.drawLine(QLineF(x, band.bottom, x, sheet.picture.box.bottom))


def draw_captions(painter: QPainter, sheet: Sheet, theme: Theme) -> None:
    """Titles or scene numbers, as many as fit, and summaries close up."""
    box, level, scale = sheet.captions, sheet.picture.level, sheet.axis.scale
    room = scale * len(level.vertices) / len(level)
    every = 1 if scale >= TITLES_FROM else 2 ** max(ceil(log2(CAPTION_EVERY / room)), 0)
    captioned = [slot for slot in sheet.picture.slots if slot.number % every == 0]
    ends = [*(slot.start for slot in captioned[1:]), box.right]
    lines = round((box.bottom - box.top) / LINE) - 1
    with paint.clipped(painter, rect(box)):
        for slot, end in zip(captioned, ends, strict=False):
            left = max(slot.start, box.left) + 3
            if (width := min(end, box.right) - left - 3) < 36:
                continue
            paint.fill_rects(
                painter, theme.grid, round(slot.start), box.top, 1, box.bottom - box.top
            )
            line = QRectF(left, box.top, width, LINE)
            _small(painter, line, sheet.caption(slot), theme.text if lines else theme.muted)
            if lines and level.finest:
                summary = quoted(sheet.analysis, level.vertices[slot.number].summary)
                wrapped = wrap(summary[:600], int(width / LETTER), max_lines=lines, placeholder="…")
                for row, text in enumerate(wrapped, 1):
                    _small(painter, line.translated(0, row * LINE), text, theme.muted)


def density_bars(graph: Graph, axis: Axis) -> tuple[FloatArray, FloatArray, FloatArray]:
    """Left edges, widths and heights from 0 to 1. Vertices within one pixel show their highest."""
    edges = axis.pixels(graph.places).clip(axis.left, axis.right).round()
    seen = (graph.places[1:] > axis.first) & (graph.places[:-1] < axis.last)
    lefts, firsts = np.unique(edges[:-1][seen], return_index=True)
    if not len(lefts):
        return lefts, lefts, lefts
    heights = np.maximum.reduceat(graph.density[seen], firsts) / max(graph.density.max(), 1)
    return lefts, np.diff(lefts, append=edges[1:][seen][-1]), heights


def draw_density(painter: QPainter, sheet: Sheet, theme: Theme) -> None:
    """Each vertex's outgoing edges as bars, and a reference's as a line over them."""
    box = sheet.density
    tall = box.bottom - box.top - 1
    lefts, widths, heights = density_bars(sheet.graph, sheet.axis)
    fill, widths = paint.faded(theme.muted, 0.45), widths - (widths > 4)
    paint.fill_rects(painter, fill, lefts, box.bottom - heights * tall, widths, heights * tall)
    paint.fill_rects(painter, theme.grid, box.left, box.bottom, box.right - box.left, 1)
    _side_note(painter, sheet, box.bottom - LINE, f"Edges, 0–{sheet.graph.density.max()}", theme)
    for graph, picture in sheet.drawings[1:]:
        lefts, widths, heights = density_bars(graph, sheet.axis)
        ys, stroke = box.bottom - heights * tall, paint.pen(theme.text)
        paint.draw_lines(painter, stroke, lefts, ys, lefts + widths, ys)
        paint.draw_lines(painter, stroke, lefts[1:], ys[:-1], lefts[1:], ys[1:])
        painter.fillRect(rect(picture.box._replace(left=0)), theme.band)
        _side_note(painter, sheet, picture.box.bottom, "Reference ↑", theme)
