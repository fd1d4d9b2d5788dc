"""The base of the panes that run along the text."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from narrviz.gui.charts import paint, selecting
from narrviz.gui.charts.axis import FEWEST_WORDS, Axis
from narrviz.gui.charts.controls import Button, Choice
from narrviz.gui.charts.geometry import Stretch
from narrviz.gui.charts.input import CONTROL, ENTER, SHIFT, STEPS, Drag, Modifiers
from narrviz.gui.charts.preview import Preview, StretchDrag
from narrviz.gui.charts.ruler import RULER, paint_ruler
from narrviz.gui.charts.stretch import StretchPane
from narrviz.gui.session import Session, Unit
from narrviz.model.document import Span
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

RIGHT_MARGIN = 16
GUTTER_SHARE, NARROWEST_GUTTER, WIDEST_GUTTER = 0.26, 110, 240
FIGURE_GUTTER_SHARE = 0.4  # at most
ZOOM_ROOM = 1.1  # how much longer the view is than what it is zoomed to
THIN = 4  # pixels, under which a selected stretch needs a strong tint to be seen


class TrackPane(StretchPane):
    """Names in a gutter on the left, a ruler below, and between them the session's viewport.

    The margins depend on nothing but the pane's width, so panes of one width line up.
    """

    figure_size: ClassVar[tuple[int, int]] = (1100, 300)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._axis: Axis | None = None
        self._chosen: tuple[frozenset[str], str | None] = (frozenset(), None)
        self._redrawn = False
        self.unit = Choice("Unit of the axis", {unit: unit.capitalize() for unit in Unit})
        self.unit.setParent(self.view)
        self.unit.setFixedHeight(RULER)
        self.unit.changed.connect(self._set_unit)
        self.whole = Button("Show all", "Zoom out to the whole work (0)")
        self.whole.setParent(self.view)
        self.whole.setFixedHeight(RULER)
        self.whole.clicked.connect(self.reset_view)
        self._follow_viewport()
        session.viewport_changed.connect(self._follow_viewport)
        session.selection_changed.connect(self._reveal_selection)

    @property
    def axis(self) -> Axis:
        assert self._axis is not None
        return self._axis

    @property
    def length(self) -> float:
        return self.axis.length

    @property
    def shortest(self) -> float:
        return FEWEST_WORDS

    @property
    def part(self) -> Stretch | None:
        words = self.session.viewport.words
        return Stretch(*words) if words else None

    def set_part(self, part: Stretch | None) -> None:
        self.session.set_viewport(self.session.viewport._replace(words=part))

    def paint_track(self, painter: QPainter) -> None:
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
        self._axis, self._redrawn = Axis(analysis), True
        super().draw(analysis)
        if self.stretch.high > self.length:  # a passage has been left out
            self.show_stretch(self.stretch)
        if isinstance(self.input.drag, Preview) and self.input.drag.outdated:
            self.input.cancel()

    def clear(self) -> None:
        super().clear()
        self._axis = None

    def show_selection(self, selection: Selection) -> None:
        chosen = (selection.entities, selection.line)
        if chosen != self._chosen or self._redrawn:
            self.show_chosen(selection, is_new=chosen != self._chosen)
            self.view.repaint_layers()
        self._chosen, self._redrawn = chosen, False
        super().show_selection(selection)

    def lay_out(self) -> None:
        width = self.view.width()
        gutter = min(max(round(width * GUTTER_SHARE), NARROWEST_GUTTER), WIDEST_GUTTER)
        if self.is_figure:  # which has no tooltip to spell a name out
            gutter = max(gutter, min(ceil(self.names_width()), round(width * FIGURE_GUTTER_SHARE)))
        self.view.set_margins(gutter, 0, RIGHT_MARGIN, RULER)
        top = round(self.view.area.bottom())
        self.whole.move(2, top)
        self.unit.move(gutter - self.unit.width() - 10, top)

    def scene_under(self, at: QPointF) -> int:
        return self.axis.scene_at(self.scale.position(at.x()))

    def zoom_to(self, spans: Sequence[Span]) -> None:
        if spans:
            low, high = self.axis.extents(spans)
            whole = Stretch(low.min(), high.max())
            self.show_stretch(Stretch.around(whole.middle, whole.length * ZOOM_ROOM))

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
        elif key in ENTER:
            self.zoom_to(selection.spans)
        else:
            return super().key(event)
        return True

    def step(self, by: int, extend: bool) -> None:
        self.session.select(selecting.stepped(self.analysis, self.session.selection, by, extend))

    def select_scene(self, scene: int, modifiers: Modifiers = Modifiers.NoModifier) -> None:
        self.session.select(selecting.clicked(self.axis, self.session.selection, scene, modifiers))

    def shade_scenes(
        self, painter: QPainter, scenes: Sequence[int], box: QRectF, shade: QColor
    ) -> None:
        edges = self.axis.edges
        shown = self.scale.among(edges, scenes)
        left, width = self.scale.blocks(edges[shown], edges[shown + 1])
        with paint.clipped(painter, box):
            paint.fill_rects(painter, shade, left, box.top(), width, box.height())

    def paint_stretches(self, painter: QPainter, spans: Sequence[Span]) -> None:
        """Tint some spans of the text, with a solid bar on the ruler."""
        area, accent = self.view.area, self.theme.accent
        left, width = self.scale.blocks(*self.axis.extents(spans))
        with paint.clipped(painter, area.adjusted(0, 0, 0, 3)):
            thin = width < THIN
            for chosen, opacity in ((thin, 0.55), (~thin, 0.13)):
                tint = paint.faded(accent, opacity)
                paint.fill_rects(painter, tint, left[chosen], 0, width[chosen], area.height())
            paint.fill_rects(painter, accent, left, area.bottom(), np.maximum(width, 2), 3)

    def paint_chart(self, painter: QPainter) -> None:
        self.paint_track(painter)
        self._paint_ruler(painter)

    def paint_overlay(self, painter: QPainter) -> None:
        self.paint_stretches(painter, self.session.selection.spans)
        self.paint_selected(painter, self.session.selection.spans)
        if isinstance(self.input.drag, Preview):
            self.input.drag.paint(painter)
        elif self.pointer is not None:
            self.paint_pointer(painter, self.pointer)

    def _paint_ruler(self, painter: QPainter) -> None:
        scale, theme, unit = self.scale, self.theme, self.session.viewport.unit
        top = self.view.area.bottom()
        paint_ruler(painter, self.axis.ticks(unit, scale), scale, top, theme)
        if self.is_figure:  # on screen the button names the unit
            name = "Share of the text" if unit is Unit.PERCENT else unit.capitalize()
            if unit is Unit.PAGES and not self.axis.document.pages:
                name += " (estimated)"
            box = QRectF(0, top + 3, scale.left - 16, RULER - 4)
            paint.draw_text(painter, box, name, theme.muted, paint.RIGHT, size=paint.SMALL)

    def _set_unit(self) -> None:
        self.session.set_viewport(self.session.viewport._replace(unit=self.unit.value))
        self.lay_out_again()

    def _follow_viewport(self) -> None:
        viewport = self.session.viewport
        self.whole.setVisible(viewport.words is not None)
        if viewport.unit is not self.unit.value:
            self.unit.set_options(self.unit.options, viewport.unit)
            self.lay_out_again()
        self.view.repaint_layers()

    def _reveal_selection(self) -> None:
        spans = self.session.selection.spans
        if spans and self.part and self.drawn and self.isVisible():
            (low,), (high,) = self.axis.extents(spans[:1])
            self.reveal(low, high)
