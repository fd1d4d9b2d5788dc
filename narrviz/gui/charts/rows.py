"""The base of the timeline and the scatter plot: named rows that scroll under the scenes."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import ClassVar, Self

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QScrollBar

from narrviz.gui import wording
from narrviz.gui.charts import paint
from narrviz.gui.charts.cuts import CutDrag, SceneStrip, nudge_cut, strips_height
from narrviz.gui.charts.input import ALT, SHIFT, STEPS, Drag, Modifiers
from narrviz.gui.charts.legend import Key
from narrviz.gui.charts.ruler import RULER
from narrviz.gui.charts.track import TrackPane
from narrviz.gui.menus import Menu, add_scene_edits
from narrviz.gui.session import Session
from narrviz.model.wording import counted

ROWS_A_NOTCH = 2
SELECTED = 0.16  # the strength of a selected row's tint
_SCROLL_BAR = """
    QScrollBar { background: transparent; margin: 0 3px }
    QScrollBar::handle { background: rgba(128, 136, 150, 55%); border-radius: 3px }
    QScrollBar::handle { min-height: 16px }
    QScrollBar::add-line, QScrollBar::sub-line { height: 0 }
    QScrollBar::add-page, QScrollBar::sub-page { background: transparent }
"""
_PAGES: dict[int, int] = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}


class RowsPane(TrackPane):
    """From the top: a header, the strip of scenes, as many whole rows as fit, and the ruler."""

    row_heights: ClassVar[tuple[int, int]]  # the least and the most

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.row_height = self.row_heights[0]
        self.strip = SceneStrip(self, 0)
        self.scroll_bar = QScrollBar(Qt.Orientation.Vertical, self.view)
        self.scroll_bar.setAccessibleName("Rows")
        self.scroll_bar.setStyleSheet(_SCROLL_BAR)
        self.scroll_bar.valueChanged.connect(self.view.repaint_layers)
        self._turned = 0.0  # the part of a row by which a fine wheel has not scrolled yet

    def row_count(self) -> int:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        raise NotImplementedError

    def header_height(self) -> int:
        raise NotImplementedError

    def selected_rows(self) -> list[int]:
        raise NotImplementedError

    @property
    def rows_area(self) -> QRectF:
        return self.view.area.adjusted(0, self.strip.bottom, 0, 0)

    @property
    def shown_rows(self) -> range:
        first = self.scroll_bar.value()
        return range(first, min(first + self.scroll_bar.pageStep(), self.row_count()))

    def row_box(self, row: int) -> QRectF:
        """A row from the left of its name to the right of the plot area."""
        top = self.strip.bottom + (row - self.scroll_bar.value()) * self.row_height
        return QRectF(0, top, self.view.area.right(), self.row_height)

    def row_at(self, at: QPointF) -> int | None:
        row = self.scroll_bar.value() + int((at.y() - self.strip.bottom) // self.row_height)
        return row if row in self.shown_rows else None

    def row_towards(self, at: QPointF) -> int:
        """The row that a drag has reached; past the first or last in view, the rows scroll."""
        if (row := self.row_at(at)) is None:
            above = at.y() < self.strip.bottom
            row = self.shown_rows[0] - 1 if above else self.shown_rows[-1] + 1
            row = min(max(row, 0), self.row_count() - 1)
            self.reveal_row(row)
        return row

    def reveal_row(self, row: int) -> None:
        bar = self.scroll_bar
        bar.setValue(min(max(bar.value(), row + 1 - bar.pageStep()), row))

    def on_names(self, at: QPointF) -> bool:
        return at.x() < self.view.area.left()

    def scene_meant(self, at: QPointF) -> int:
        """The scene that a click is for."""
        return self.scene_under(at)

    def height_for(self, rows: int, row_height: int) -> int:
        return self.header_height() + strips_height(self.session) + rows * row_height + RULER

    def clear(self) -> None:
        super().clear()
        self.scroll_to_top()

    def scroll_to_top(self) -> None:
        self.scroll_bar.setValue(0)

    def lay_out(self) -> None:
        super().lay_out()
        self.strip = SceneStrip(self, self.header_height())
        area, count, bar = self.rows_area, self.row_count(), self.scroll_bar
        least, most = self.row_heights
        fitting = max(int(area.height() // least), 1)
        sharing = min(count, fitting) or 1
        self.row_height = min(max(int(area.height() // sharing), least), most)
        bar.setPageStep(fitting)
        bar.setMaximum(max(count - fitting, 0))
        bar.setGeometry(round(area.right()) + 2, round(area.top()), 12, round(area.height()))
        bar.setVisible(count > fitting)

    def compose_figure(self, original: Self | None) -> None:
        self.scroll_bar.setValue(original.scroll_bar.value() if original else 0)
        keys = self.keys()
        if rest := self.row_count() - len(self.shown_rows):
            keys.append(Key(f"{counted(rest, 'more row')} not shown", self.theme.muted, "+"))
        self.set_legend(keys)

    def reveal_selected_rows(self) -> None:
        rows = self.selected_rows()
        if rows and set(rows).isdisjoint(self.shown_rows):
            self.reveal_row(rows[0])

    def row_after(self, by: int, count: int) -> int:
        """Where an arrow key leads among the first so many rows."""
        rows = self.selected_rows()
        row = rows[0] + by if rows else self.shown_rows[0]
        return min(max(row, 0), count - 1)

    def row_grounds(self) -> dict[int, paint.Colour]:
        """The background of each row in view: tinted if it is selected, and else in stripes."""
        theme, selected = self.theme, self.selected_rows()
        tint = paint.mixed(theme.background, theme.accent, SELECTED)
        stripes = theme.background, theme.band
        return {row: tint if row in selected else stripes[row % 2] for row in self.shown_rows}

    def paint_grounds(self, painter: QPainter) -> None:
        for row, ground in self.row_grounds().items():
            painter.fillRect(self.row_box(row), ground)

    def tint_rows(self, painter: QPainter, rows: Container[int]) -> None:
        """Mark the rows that a drag is about to act on."""
        for row in self.shown_rows:
            if row in rows:
                painter.fillRect(self.row_box(row), paint.faded(self.theme.accent, SELECTED))

    def paint_pointer(self, painter: QPainter, at: QPointF) -> None:
        if cut := self.cut_at(at):
            x, top = round(self.scale.x(self.axis.edges[cut])), self.strip.top
            height = self.view.area.bottom() - top
            paint.fill_rects(painter, self.theme.accent, x - 1, top, 2, height)

    def cut_at(self, at: QPointF) -> int | None:
        return self.strip.cut_at(at) if at.y() < self.view.area.bottom() else None

    def hover(self, at: QPointF | None) -> None:
        super().hover(at)
        on_cut = at is not None and self.cut_at(at)
        shape = Qt.CursorShape.SplitHCursor if on_cut else Qt.CursorShape.ArrowCursor
        self.view.viewport().setCursor(shape)

    def tooltip_at(self, at: QPointF) -> Sequence[str]:
        if cut := self.cut_at(at):
            return self.strip.describe(cut)
        if self.strip.holds(at):
            about = wording.scene_lines(self.analysis, self.scene_under(at))
            return [*about, "Double-click to start a new scene here."]
        return ()

    def menu_at(self, at: QPointF) -> Menu | None:
        if self.on_names(at):
            return None
        menu = Menu(self.session, self)
        self.strip.add_items(menu, at)
        add_scene_edits(menu, self.scenes_with(self.scene_meant(at)))
        return menu

    def scenes_with(self, scene: int) -> list[int]:
        """The scenes that an action on one is meant for: all the selected, if it is among them."""
        selected = self.axis.scenes_within(self.session.selection.spans)
        return selected if scene in selected else [scene]

    def click(self, at: QPointF, modifiers: Modifiers) -> None:
        if not self.on_names(at):
            self.select_scene(self.scene_meant(at), modifiers)

    def double_click(self, at: QPointF) -> None:
        if self.strip.holds(at):
            self.session.apply(self.strip.add_cut(at))

    def drag_from(self, at: QPointF, modifiers: Modifiers) -> Drag | None:
        if drag := super().drag_from(at, modifiers):
            return drag
        travel = self.input.travel
        if abs(travel.y()) > abs(travel.x()) and (row := self.row_at(at)) is not None:
            return self.drag_across_rows(at, row)
        return CutDrag(self, at, cut) if (cut := self.cut_at(at)) else None

    def drag_across_rows(self, at: QPointF, row: int) -> Drag | None:
        """What a drag does that sets out upwards or downwards from a row."""
        raise NotImplementedError

    def wheel(self, at: QPointF, notches: float, modifiers: Modifiers) -> None:
        if self.on_names(at) or at.x() > self.view.area.right() or modifiers & SHIFT:
            self._turned += notches * ROWS_A_NOTCH
            self.scroll_bar.setValue(self.scroll_bar.value() - int(self._turned))
            self._turned -= int(self._turned)
        else:
            super().wheel(at, notches, modifiers)

    def key(self, event: QKeyEvent) -> bool:
        if pages := _PAGES.get(event.key()):
            self.scroll_bar.setValue(self.scroll_bar.value() + pages * self.scroll_bar.pageStep())
        elif event.key() in STEPS and event.modifiers() & ALT:
            nudge_cut(self, STEPS[event.key()])
        else:
            return super().key(event)
        return True
