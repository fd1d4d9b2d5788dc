"""The base of the panes that run along the text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from narrviz.gui.charts import paint
from narrviz.gui.charts.axis import FEWEST_WORDS, Axis, Scale
from narrviz.gui.charts.controls import Button, Choice
from narrviz.gui.charts.input import CONTROL, SHIFT, Drag, Modifiers
from narrviz.gui.charts.pane import STEPS, ChartPane
from narrviz.gui.charts.preview import Preview, StretchDrag
from narrviz.gui.charts.ruler import RULER, paint_ruler
from narrviz.gui.facts import find_line, scene_span
from narrviz.gui.session import Session, Unit
from narrviz.model.document import Span
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

RIGHT_MARGIN = 16
GUTTER_SHARE, NARROWEST_GUTTER, WIDEST_GUTTER = 0.26, 110, 240


class TrackPane(ChartPane):
    """Names in a gutter on the left, a ruler below, and between them the session's viewport.

    The margins depend on nothing but the pane's width, so panes of one width line up.
    """

    figure_size: ClassVar[tuple[int, int]] = (1100, 300)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._axis: Axis | None = None
        self._chosen: tuple[frozenset[str], str | None] = (frozenset(), None)
        self._redrawn = False
        self.pointer: QPointF | None = None
        self.view.add_layer(self._paint_chart, 1)
        self.overlay = self.view.add_layer(self._paint_overlay, 2, keep=False)
        self.unit = Choice("Unit of the axis", {unit: unit.capitalize() for unit in Unit})
        self.unit.setParent(self.view)
        self.unit.setFixedHeight(RULER)
        self.unit.changed.connect(self._set_unit)
        self.whole = Button("Show all", "Zoom out to the whole work (0)")
        self.whole.setParent(self.view)
        self.whole.setFixedHeight(RULER)
        self.whole.clicked.connect(self.reset_view)
        self._follow_viewport()
        self.view.resized.connect(self._lay_out_again)
        session.viewport_changed.connect(self._follow_viewport)
        session.selection_changed.connect(self._reveal_selection)

    @property
    def axis(self) -> Axis:
        assert self._axis is not None
        return self._axis

    @property
    def analysis(self) -> Analysis:
        """What is drawn."""
        return self.axis.analysis

    @property
    def scale(self) -> Scale:
        area = self.view.area
        low, high = self.session.viewport.words or (0, self.axis.length)
        return Scale(low, high, area.left(), area.width())

    def prepare(self) -> None:
        """Work out from a new `axis` all that does not depend on the pane's size."""
        raise NotImplementedError

    def paint_chart(self, painter: QPainter) -> None:
        """Paint all but the ruler. The picture is kept while only the selected spans change."""
        raise NotImplementedError

    def show_chosen(self, selection: Selection, is_new: bool) -> None:
        """Take up the selected entities and line: new ones, or the same after a redraw."""
        raise NotImplementedError

    def paint_selected(self, painter: QPainter, spans: Sequence[Span]) -> None:
        """Mark what the selected spans stand for."""

    def names_width(self) -> float:
        """The gutter that would cut no name short."""
        return 0

    def paint_pointer(self, painter: QPainter, at: QPointF) -> None:
        """Mark what the pointer is on."""

    def draw(self, analysis: Analysis) -> None:
        if isinstance(self.input.drag, Preview):  # it points at scenes or rows that may be gone
            self.input.cancel()
        self._axis, self._redrawn = Axis(analysis), True
        self.prepare()
        self.lay_out()

    def clear(self) -> None:
        self._axis = None
        self.input.cancel()

    def show_selection(self, selection: Selection) -> None:
        chosen = (selection.entities, selection.line)
        if chosen != self._chosen or self._redrawn:
            self.show_chosen(selection, is_new=chosen != self._chosen)
            self.view.repaint_layers()
        self._chosen, self._redrawn = chosen, False
        self.overlay.update()

    def lay_out(self) -> None:
        """Share out the view's pixels. Called when it is drawn or resized."""
        width = self.view.width()
        gutter = min(max(round(width * GUTTER_SHARE), NARROWEST_GUTTER), WIDEST_GUTTER)
        if self.is_figure:  # which has no tooltip to spell a name out
            gutter = max(gutter, min(ceil(self.names_width()), width * 2 // 5))
        self.view.set_margins(gutter, 0, RIGHT_MARGIN, RULER)
        top = round(self.view.area.bottom())
        self.whole.move(2, top)
        self.unit.move(gutter - self.unit.width() - 10, top)

    def compose_figure(self, original: Self | None) -> None:
        """The twin's session has the viewport already."""

    def scene_under(self, at: QPointF) -> int:
        return self.axis.scene_at(self.scale.words(at.x()))

    def show_words(self, low: float, high: float) -> None:
        self.session.set_viewport(self.session.viewport._replace(words=self.axis.fitted(low, high)))

    def zoom_to(self, spans: Sequence[Span]) -> None:
        if spans:
            low, high = self.axis.extents(spans)
            margin = float(high.max() - low.min()) / 20
            self.show_words(low.min() - margin, high.max() + margin)

    def zoom(self, factor: float, at: QPointF) -> None:
        scale = self.scale
        factor = min(factor, (scale.high - scale.low) / FEWEST_WORDS)
        still = min(max(scale.words(at.x()), scale.low), scale.high)
        self.show_words(still - (still - scale.low) / factor, still + (scale.high - still) / factor)

    def pan(self, by: QPointF) -> None:
        scale = self.scale
        words = by.x() * scale.words_a_pixel
        self.show_words(scale.low - words, scale.high - words)

    def reset_view(self) -> None:
        self.session.set_viewport(self.session.viewport._replace(words=None))

    def hover(self, at: QPointF | None) -> None:
        self.pointer = at
        self.overlay.update()

    def drag_from(self, at: QPointF, modifiers: Modifiers) -> Drag | None:
        on_ruler = at.y() >= self.view.area.bottom()
        return StretchDrag(self, at) if on_ruler or modifiers & SHIFT else None

    def keyboard_point(self) -> QPointF:
        area = self.view.area
        low, high = self.axis.extents(self.session.selection.spans[:1])
        x = self.scale.x((low[0] + high[0]) / 2) if len(low) else area.center().x()
        return QPointF(min(max(x, area.left()), area.right() - 1), area.center().y())

    def key(self, event: QKeyEvent) -> bool:
        key, selection = event.key(), self.session.selection
        if key in STEPS and not event.modifiers() & CONTROL:
            self.step(STEPS[key], extend=bool(event.modifiers() & SHIFT))
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.select_scene(0 if key == Qt.Key.Key_Home else len(self.analysis.scenes) - 1)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.zoom_to(selection.spans)
        elif key == Qt.Key.Key_Escape and selection != Selection():
            self.session.select(Selection())
        else:
            return super().key(event)
        return True

    def step(self, by: int, extend: bool) -> None:
        """Select the next or previous scene; of the selected story line, if there is one."""
        analysis, selection = self.analysis, self.session.selection
        line = find_line(analysis, selection.line)
        scenes: Sequence[int] = (line.scenes if line else range(len(analysis.scenes)))[::by]
        if selection.spans:
            current = analysis.scene_at(selection.spans[0].start)
            scenes = [scene for scene in scenes if (scene - current) * by > 0]
        if scenes:
            span = scene_span(self.analysis, scenes[0])
            kept = [other for other in selection.spans if extend and other != span]
            self.session.select(replace(selection, spans=(span, *kept)))

    def select_scene(self, scene: int, modifiers: Modifiers = Modifiers.NoModifier) -> None:
        """Select a scene: with Control as well as the others, with Shift as the end of a run."""
        selected, scenes = self.session.selection.spans, [scene]
        if modifiers & CONTROL:
            others = self.axis.scenes_within(selected)
            scenes = [s for s in others if s != scene] if scene in others else [scene, *others]
        elif modifiers & SHIFT and selected:
            anchor = self.analysis.scene_at(selected[-1].start)
            by = 1 if anchor > scene else -1
            scenes = list(range(scene, anchor + by, by))
        self.session.select(Selection(spans=tuple(scene_span(self.analysis, s) for s in scenes)))

    def shade_scenes(
        self, painter: QPainter, scenes: Sequence[int], box: QRectF, shade: QColor
    ) -> None:
        edges = self.axis.edges
        shown = np.intersect1d(np.array(scenes, int), self.scale.among(edges))
        left, width = self.scale.blocks(edges[shown], edges[shown + 1])
        with paint.clipped(painter, box):
            paint.fill_rects(painter, shade, left, box.top(), width, box.height())

    def paint_stretches(self, painter: QPainter, spans: Sequence[Span]) -> None:
        """Tint some spans of the text, with a solid bar on the ruler."""
        area, accent = self.view.area, self.session.theme.accent
        left, width = self.scale.blocks(*self.axis.extents(spans))
        with paint.clipped(painter, area.adjusted(0, 0, 0, 3)):
            thin = width < 4
            for chosen, opacity in ((thin, 0.55), (~thin, 0.13)):
                tint = paint.faded(accent, opacity)
                paint.fill_rects(painter, tint, left[chosen], 0, width[chosen], area.height())
            paint.fill_rects(painter, accent, left, area.bottom(), np.maximum(width, 2), 3)

    def _paint_chart(self, painter: QPainter) -> None:
        if self._axis:
            self.paint_chart(painter)
            self._paint_ruler(painter)

    def _paint_overlay(self, painter: QPainter) -> None:
        if not self._axis:
            return
        self.paint_stretches(painter, self.session.selection.spans)
        self.paint_selected(painter, self.session.selection.spans)
        if isinstance(self.input.drag, Preview):
            self.input.drag.paint(painter)
        elif self.pointer is not None and self.input.drag is None:
            self.paint_pointer(painter, self.pointer)

    def _paint_ruler(self, painter: QPainter) -> None:
        scale, theme, unit = self.scale, self.session.theme, self.session.viewport.unit
        top = self.view.area.bottom()
        paint_ruler(painter, self.axis.ticks(unit, scale), scale, top, theme)
        if self.is_figure:  # on screen the button names the unit
            name = "Share of the text" if unit is Unit.PERCENT else unit.capitalize()
            if unit is Unit.PAGES and not self.axis.document.pages:
                name += " (estimated)"
            box = QRectF(0, top + 3, scale.left - 16, RULER - 4)
            paint.draw_text(painter, box, name, theme.muted, paint.RIGHT, size=paint.SMALL)

    def _lay_out_again(self) -> None:
        if self._axis:
            self.lay_out()

    def _set_unit(self) -> None:
        self.session.set_viewport(self.session.viewport._replace(unit=self.unit.value))

    def _follow_viewport(self) -> None:
        viewport = self.session.viewport
        self.whole.setVisible(viewport.words is not None)
        if viewport.unit is not self.unit.value:
            self.unit.set_options(self.unit.options, viewport.unit)
            self._lay_out_again()
        self.view.repaint_layers()

    def _reveal_selection(self) -> None:
        spans, words = self.session.selection.spans, self.session.viewport.words
        if spans and words and self._axis and self.isVisible():
            (low,), (high,) = self.axis.extents(spans[:1])
            if high <= words[0] or low >= words[1]:
                width = words[1] - words[0]
                middle = low + min(high - low, 0.9 * width) / 2
                self.show_words(middle - width / 2, middle + width / 2)
