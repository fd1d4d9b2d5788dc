"""Dragging scenes across the lanes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from narrviz.gui.charts.preview import Preview

if TYPE_CHECKING:
    from narrviz.gui.panes.timeline.pane import TimelinePane


class SceneDrag(Preview):
    """Carries scenes to another lane."""

    pane: TimelinePane

    def __init__(self, pane: TimelinePane, at: QPointF, scenes: list[int]) -> None:
        super().__init__(pane, at)
        self._scenes, self._row = scenes, 0

    def footing(self) -> object:
        analysis = self.pane.analysis
        return [scene.start for scene in analysis.scenes], [line.id for line in analysis.plot.lines]

    def move(self, at: QPointF) -> None:
        self._row = min(self.pane.row_towards(at), len(self.pane.analysis.plot.lines) - 1)
        super().move(at)

    def paint(self, painter: QPainter) -> None:
        self.pane.tint_rows(painter, [self._row])
        self.pane.outline(painter, self._scenes, self.pane.theme.accent, self._row)

    def commit(self) -> None:
        self.pane.move_scenes(self._scenes, self._row)
