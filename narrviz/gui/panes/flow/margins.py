"""Paints what surrounds a flow graph: structures above; captions and edge density beneath."""

from collections.abc import Sequence
from math import ceil, log2

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from narrviz.gui.charts import legend, paint
from narrviz.gui.charts.geometry import PARTED, Scale
from narrviz.gui.panes.flow.graph import Graph
from narrviz.gui.panes.flow.sheet import LINE, TITLES_FROM, Sheet
from narrviz.gui.panes.flow.threads import place_colour
from narrviz.gui.panes.flow.tooltips import EDGES, GLOSSES
from narrviz.gui.theme import Theme
from narrviz.gui.wording import quoted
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
NARROWEST_CAPTION, WIDEST_CAPTION = 36, 200


def _bar_colour(theme: Theme) -> QColor:
    return paint.faded(theme.muted, 0.45)


def _glossed(shape: Shape) -> str:
    return f"{shape}: {GLOSSES[shape]}"


def keys(graph: Graph, structures: bool, theme: Theme) -> list[legend.Key]:
    places = [graph.entities[place] for place in graph.coloured_places]
    shapes = {structure.shape for structure in graph.flow.structures} if structures else set()
    return [
        legend.Key("Present", theme.muted, legend.Shape.DOT),
        legend.Key("Mentioned", theme.muted, legend.Shape.RING),
        *(legend.Key(_glossed(s).capitalize(), theme.text, MARKS[s]) for s in MARKS if s in shapes),
        *(legend.Key(place.name, place_colour(place.colour, theme)) for place in places),
        legend.Key("Elsewhere" if places else "Together", theme.grid),
        legend.Key(f"Edges: {EDGES}", _bar_colour(theme)),
    ]


def shade(painter: QPainter, sheet: Sheet, spans: Sequence[Span], colour: str) -> None:
    """Tint the vertices that some spans touch, from top to bottom."""
    if runs := {(run.start, run.stop) for run in map(sheet.graph.run, spans)}:
        lefts, rights = sheet.scale.xs(list(runs)).round().T
        widths, fill = np.maximum(rights - lefts, 2), paint.faded(colour, 0.16)
        with paint.clipped(painter, paint.rect(sheet.density._replace(top=sheet.band.bottom))):
            paint.fill_rects(painter, fill, lefts, 0, widths, sheet.density.bottom)


def _small(painter: QPainter, box: QRectF, text: str, colour: str, align: float = 0) -> float:
    return paint.draw_text(painter, box, text, colour, align, size=paint.SMALL)


def _side_note(painter: QPainter, sheet: Sheet, y: float, text: str, theme: Theme) -> None:
    _small(painter, QRectF(0, y, sheet.scale.left - 5, LINE), text, theme.muted, paint.RIGHT)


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
    if sheet.structures:
        _side_note(painter, sheet, band.top, "Structures", theme)
    taken = [(x - 5, x + 5) for x, _ in points]

    def name(shape: Shape, low: float, high: float, centred: bool) -> None:
        """Between two places, with what it means if there is room for that."""
        for text in (_glossed(shape), shape):
            width = paint.text_width(text, size=paint.SMALL) + 6
            left = (low + high - width) / 2 if centred else low
            clear = not any(start < left + width and left < end for start, end in taken)
            if clear and width <= high - low:
                box = QRectF(left, band.top, width, LINE)
                painter.fillRect(box, theme.background)
                _small(painter, box, text, theme.muted, paint.CENTRE)
                taken.append((left, left + width))
                return

    for start, end, shape in bars:
        tops, thickness = ([y - 1], 2) if shape is Shape.BRAID else ([y - 3, y + 2], 1)
        paint.fill_rects(painter, theme.muted, start, tops, max(end - start, 2), thickness)
    for start, end, shape in bars:
        name(shape, start + 3, end - 3, centred=True)
    taken += [bar[:2] for bar in bars]
    for x, shape in points:
        if band.left <= x <= band.right:
            painter.fillRect(QRectF(x - MARK / 2, band.top, MARK, LINE), theme.background)
            legend.draw_mark(painter, QPointF(x, y), MARKS[shape], theme.text)
            name(shape, x + 5, band.right, centred=False)
            if shape is Shape.BREAK and sheet.picture.level.finest:
                painter.setPen(paint.pen(theme.muted, 1, Qt.PenStyle.DashLine))
                painter.drawLine(QLineF(x, band.bottom, x, sheet.picture.box.bottom))


def _caption_step(sheet: Sheet) -> int:
    """How many columns share a caption. It is a power of two, so that zooming keeps the others."""
    level = sheet.picture.level
    if sheet.scale.unit >= TITLES_FROM:
        return 1
    usual = paint.text_width(sheet.caption(len(level) // 2), size=paint.SMALL) + 16
    needed = min(max(usual, CAPTION_EVERY), WIDEST_CAPTION)
    column = sheet.scale.unit * len(level.vertices) / len(level)
    return 1 << max(ceil(log2(needed / column)), 0)


def draw_captions(painter: QPainter, sheet: Sheet, theme: Theme) -> None:
    """Titles or scene numbers, as many as fit, and summaries close up."""
    box, level, most = sheet.captions, sheet.picture.level, sheet.summary_lines
    step = _caption_step(sheet)
    captioned = [slot for slot in sheet.picture.slots if slot.number % step == 0]
    ends = [*(slot.start for slot in captioned[1:]), box.right]
    with paint.clipped(painter, paint.rect(box)):
        for slot, end in zip(captioned, ends, strict=False):
            left = max(slot.start, box.left) + 3
            if (width := min(end, box.right) - left - 6) < NARROWEST_CAPTION:
                continue
            paint.fill_rects(painter, theme.grid, round(slot.start), box.top, 1, box.height)
            line = QRectF(left, box.top, width, LINE)
            _small(painter, line, sheet.caption(slot.number), theme.text if most else theme.muted)
            if most and level.finest:
                summary = quoted(sheet.analysis, level.vertices[slot.number].summary)
                for text in paint.wrapped(summary, width, most, paint.SMALL):
                    line.translate(0, LINE)
                    _small(painter, line, text, theme.muted)


def density_bars(graph: Graph, scale: Scale) -> tuple[FloatArray, FloatArray, FloatArray]:
    """Left edges, widths and heights from 0 to 1. Vertices within one pixel show their highest."""
    edges = scale.xs(graph.places).clip(scale.left, scale.right).round()
    seen = (graph.places[1:] > scale.low) & (graph.places[:-1] < scale.high)
    lefts, firsts = np.unique(edges[:-1][seen], return_index=True)
    if not len(lefts):
        return lefts, lefts, lefts
    heights = np.maximum.reduceat(graph.density[seen], firsts) / max(graph.density.max(), 1)
    return lefts, np.diff(lefts, append=edges[1:][seen][-1]), heights


def draw_density(painter: QPainter, sheet: Sheet, theme: Theme) -> None:
    """Each vertex's outgoing edges as bars, and a reference's as a line over them."""
    box = sheet.density
    tall = box.height - 1
    lefts, widths, heights = density_bars(sheet.graph, sheet.scale)
    fill, widths = _bar_colour(theme), np.where(widths >= PARTED, widths - 1, widths)
    paint.fill_rects(painter, fill, lefts, box.bottom - heights * tall, widths, heights * tall)
    paint.fill_rects(painter, theme.grid, box.left, box.bottom, box.width, 1)
    notes = [f"Edges, 0–{sheet.graph.density.max()}"]
    if len(sheet.drawings) == 1:  # or else the reference's note has the room
        notes.append("(who returns)")
    for above, note in enumerate(reversed(notes), 1):
        _side_note(painter, sheet, box.bottom - above * LINE, note, theme)
    for drawing in sheet.drawings[1:]:
        picture = drawing.picture
        lefts, widths, heights = density_bars(drawing.graph, sheet.scale)
        ys, stroke = box.bottom - heights * tall, paint.pen(theme.text)
        paint.draw_lines(painter, stroke, lefts, ys, lefts + widths, ys)
        paint.draw_lines(painter, stroke, lefts[1:], ys[:-1], lefts[1:], ys[1:])
        painter.fillRect(paint.rect(picture.box._replace(left=0)), theme.band)
        _side_note(painter, sheet, picture.box.bottom, "Reference ↑", theme)
