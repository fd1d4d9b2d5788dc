"""The base of the panes that zoom and pan sideways."""

from __future__ import annotations

from typing import Self

from PySide6.QtCore import QPointF

from narrviz.gui.charts.geometry import Scale, Stretch
from narrviz.gui.charts.pane import ChartPane
from narrviz.gui.session import Session

REVEALED = 0.9  # the share of the view that the start of something longer is given


class StretchPane(ChartPane):
    """Shows a stretch of something long across the plot area."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._part: Stretch | None = None

    @property
    def length(self) -> float:
        """Of the whole."""
        raise NotImplementedError

    @property
    def shortest(self) -> float:
        """How little of it may be in view."""
        raise NotImplementedError

    @property
    def part(self) -> Stretch | None:
        """What is in view, unless all of it is."""
        return self._part

    def set_part(self, part: Stretch | None) -> None:
        self._part = part
        self.view.repaint_layers()

    @property
    def stretch(self) -> Stretch:
        return self.part or Stretch(0, self.length)

    @property
    def scale(self) -> Scale:
        area = self.view.area
        return Scale(*self.stretch, area.left(), area.width())

    def show_stretch(self, wanted: Stretch) -> None:
        fitted = wanted.fitted(self.length, self.shortest)
        self.set_part(fitted if fitted.length < self.length else None)

    def reveal(self, low: float, high: float) -> None:
        """Pan to something, if none of it is in view."""
        shown = self.stretch
        if high <= shown.low or low >= shown.high:
            middle = low + min(high - low, REVEALED * shown.length) / 2
            self.show_stretch(Stretch.around(middle, shown.length))

    def zoom(self, factor: float, at: QPointF) -> None:
        self.show_stretch(self.stretch.zoomed(factor, self.scale.position(at.x()), self.shortest))

    def pan(self, by: QPointF) -> None:
        if self.part:
            self.show_stretch(self.part.shifted(-by.x() * self.scale.a_pixel))

    def reset_view(self) -> None:
        self.set_part(None)

    def compose_figure(self, original: Self | None) -> None:
        if original and original.part:
            self.show_stretch(original.part)
