"""Paints the entities' rows: dots when there is room for them, and density when there is not."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from narrviz.gui.charts import paint
from narrviz.gui.charts.geometry import Scale
from narrviz.gui.charts.legend import Key, Shape, draw_mark, mark_by_hand
from narrviz.gui.facts import TYPE_NAMES
from narrviz.gui.panes.entities.rows import Scatter, bin_edges
from narrviz.gui.theme import Theme
from narrviz.model.entities import EntityType, Form, Origin

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

SHAPES = {
    EntityType.ACTOR: Shape.DOT,
    EntityType.LOCATION: Shape.SQUARE,
    EntityType.OBJECT: Shape.DIAMOND,
}
DOTS_UP_TO = 8.0  # words a pixel
BIN = 2  # pixels
UNTRACKED_OPACITY = 0.42


def shows_dots(scale: Scale) -> bool:
    return scale.a_pixel <= DOTS_UP_TO


def tracked_by_hand(analysis: Analysis) -> set[str]:
    return {entry.id for entry in analysis.state.glossary if entry.tracked is not None}


def figure_keys(scale: Scale, theme: Theme) -> list[Key]:
    """What a figure must spell out, since it has no tooltips."""
    marks = "Small dot: a pronoun" if shows_dots(scale) else "Thicker: more mentions"
    return [Key("Count of mentions", theme.muted, "#"), Key(marks, theme.muted, "•")]


def row_keys(analysis: Analysis, entities: Sequence[int], theme: Theme) -> list[Key]:
    keys = [
        Key(TYPE_NAMES[kind], theme.muted, shape)
        for kind, shape in SHAPES.items()
        if any(analysis.entities[entity].type is kind for entity in entities)
    ]
    if not analysis.tracked.issuperset(entities):
        keys.append(Key("Not in glossary", paint.faded(theme.muted, UNTRACKED_OPACITY)))
    return keys


class RowPainter(NamedTuple):
    painter: QPainter
    analysis: Analysis
    scatter: Scatter
    scale: Scale
    theme: Theme
    marked: bool  # whether the user's own decisions are

    def paint(self, rows: dict[int, QRectF], area: QRectF) -> None:
        """Paint each entity in its box."""
        decided = tracked_by_hand(self.analysis) if self.marked else ()
        for entity, box in rows.items():
            self._name(entity, box, self.analysis.entities[entity].id in decided)
        with paint.clipped(self.painter, area.adjusted(-3, -3, 3, 0)):
            if shows_dots(self.scale):
                for entity, box in rows.items():
                    self._dots(entity, box)
            else:
                self._densities(rows)

    def _colour(self, entity: int) -> QColor:
        if entity in self.analysis.tracked:
            return QColor(self.analysis.entities[entity].colour)
        return paint.mixed(self.theme.background, self.theme.muted, UNTRACKED_OPACITY)

    def _name(self, index: int, row: QRectF, by_hand: bool) -> None:
        painter, theme, entity = self.painter, self.theme, self.analysis.entities[index]
        middle = row.center().y()
        draw_mark(painter, QPointF(10, middle), SHAPES[entity.type], self._colour(index))
        box = QRectF(19, row.top(), self.scale.left - 27, row.height())
        count = f"{self.analysis.mention_counts[index]:,}"
        taken = paint.draw_text(painter, box, count, theme.muted, paint.RIGHT, size=paint.SMALL)
        box.setWidth(box.width() - taken - (16 if by_hand else 4))
        faint = paint.mixed(theme.background, theme.muted, 0.85)
        ink = theme.text if index in self.analysis.tracked else faint
        taken = paint.draw_text(painter, box, entity.name, ink)
        if by_hand:
            mark_by_hand(painter, QPointF(box.left() + taken + 8, middle), theme)

    def _dots(self, entity: int, row: QRectF) -> None:
        mentions, positions = self.scatter.within(entity, self.scale.low, self.scale.high)
        table, xs, y = self.analysis.mentions, self.scale.xs(positions), row.center().y()
        large = min(row.height() * 0.42, 7)
        pronoun = table.form[mentions] == Form.PRONOUN
        colour = self._colour(entity)
        paint.draw_dots(self.painter, paint.faded(colour, 0.7), xs[pronoun], y, max(large * 0.6, 3))
        paint.draw_dots(self.painter, colour, xs[~pronoun], y, large)
        if self.marked:
            for x in xs[table.origin[mentions] == Origin.USER].tolist():
                mark_by_hand(self.painter, QPointF(x, row.top() + 3), self.theme)

    def _densities(self, rows: dict[int, QRectF]) -> None:
        """A bar a bin, as tall as the root of its count: a lone mention still shows."""
        edges = bin_edges(self.scale, BIN)
        lefts = np.round(self.scale.x(edges[0])) + BIN * np.arange(len(edges) - 1)
        counts = {entity: self.scatter.density(entity, edges) for entity in rows}
        # The most mentioned entity sets the scale, so neither scrolling nor panning changes it.
        leading = int(self.analysis.mention_counts.argmax())
        most = max(self.scatter.crowded(leading, edges[1] - edges[0]), 4.0)
        for entity, row in rows.items():
            some, tallest = counts[entity] > 0, row.height() // 2 - 1
            reach = np.round(np.sqrt(counts[entity][some] / most) * tallest).clip(1, tallest)
            top = int(row.center().y()) - reach
            paint.fill_rects(self.painter, self._colour(entity), lefts[some], top, BIN, 2 * reach)
