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
    """A drag that shows what it will do, and does it when the button is released.

    A new analysis may arrive meanwhile. The drag goes on only if its `footing` is the same.
    """

    def __init__(self, pane: TrackPane, at: QPointF) -> None:
        self.pane, self.at = pane, at
        self._set_out_on = self.footing()

    def footing(self) -> object:
        """Whatever the drag refers to by its number or its place."""
        return None

    @property
    def outdated(self) -> bool:
        return self.footing() != self._set_out_on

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
        self._from = pane.scale.position(at.x())

    @property
    def _span(self) -> Span:
        return self.pane.axis.span(*sorted((self._from, self.pane.scale.position(self.at.x()))))

    def paint(self, painter: QPainter) -> None:
        self.pane.paint_stretches(painter, [self._span])

    def commit(self) -> None:
        self.pane.session.select(Selection(spans=(self._span,)))
