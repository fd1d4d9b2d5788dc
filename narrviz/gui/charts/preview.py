"""Drags that show what they will do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from narrviz.model.document import Span
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.gui.charts.track import TrackPane


class Preview:
    """A drag that shows what it will do, and does it when the button is released."""

    def __init__(self, pane: TrackPane, at: QPointF) -> None:
        self.pane, self.at = pane, at

    def move(self, at: QPointF) -> None:
        self.at = at
        self.pane.overlay.update()

    def finish(self, at: QPointF) -> None:
        self.at = at
        self.commit()

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def commit(self) -> None:
        raise NotImplementedError


class StretchDrag(Preview):
    """Selects the text between where it starts and ends."""

    def __init__(self, pane: TrackPane, at: QPointF) -> None:
        super().__init__(pane, at)
        self._from = pane.scale.words(at.x())

    @property
    def _span(self) -> Span:
        return self.pane.axis.span(*sorted((self._from, self.pane.scale.words(self.at.x()))))

    def paint(self, painter: QPainter) -> None:
        self.pane.paint_stretches(painter, [self._span])

    def commit(self) -> None:
        self.pane.session.select(Selection(spans=(self._span,)))
