"""Dragging over rows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from narrviz.gui.charts.preview import Preview

if TYPE_CHECKING:
    from narrviz.gui.panes.entities.pane import EntitiesPane


class Sweep(Preview):
    """Takes a run of rows into the glossary, or out of it if the first is in."""

    pane: EntitiesPane

    def __init__(self, pane: EntitiesPane, at: QPointF, row: int) -> None:
        super().__init__(pane, at)
        self._first = self._last = row

    def footing(self) -> object:
        return [self.pane.analysis.entities[entity].id for entity in self.pane.rows]

    @property
    def _rows(self) -> range:
        return range(min(self._first, self._last), max(self._first, self._last) + 1)

    def move(self, at: QPointF) -> None:
        self._last = self.pane.row_towards(at)
        super().move(at)

    def paint(self, painter: QPainter) -> None:
        self.pane.tint_rows(painter, self._rows)

    def commit(self) -> None:
        self.pane.track_rows(self._rows, not self.pane.is_tracked(self._first))
