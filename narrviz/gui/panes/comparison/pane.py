"""The comparison's pane: what the pointer and the keyboard do to two drafts."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF
from PySide6.QtGui import QKeyEvent, QPainter

from narrviz.drafts.matching import Change, SceneMatch
from narrviz.gui import wording
from narrviz.gui.charts import paint, selecting
from narrviz.gui.charts.axis import FEWEST_WORDS, Axis
from narrviz.gui.charts.input import CONTROL, STEPS, Modifiers
from narrviz.gui.charts.ruler import RULER
from narrviz.gui.charts.stretch import StretchPane
from narrviz.gui.facts import scene_span
from narrviz.gui.panes.comparison.drawing import BAR, CAPTION, WEDGE, Drafts, Drawing, keys
from narrviz.gui.session import Session
from narrviz.model.pages import page_range

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

SIDE = 16


class ComparisonPane(StretchPane):
    """Colour is the story line, and the shade of a ribbon is the change. Both share one scale."""

    name = "comparison"
    title = "Drafts compared"
    help = "What was kept, moved, rewritten, cut or added? Click a scene to read it."
    figure_size = (1100, 300)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._drafts: Drafts | None = None
        self.view.set_margins(SIDE, CAPTION + RULER, SIDE, CAPTION + RULER)
        self.view.setMinimumHeight(2 * (CAPTION + RULER + BAR + WEDGE) + 10)

    @property
    def drafts(self) -> Drafts:
        assert self._drafts is not None
        return self._drafts

    @property
    def open_draft(self) -> Axis:
        """The draft that the other panes show, and that selections are therefore of."""
        _, old, new = self.drafts
        return old if self.analysis.document.text == old.document.text else new

    def open_scenes(self) -> dict[SceneMatch, int]:
        """Each match's scene in the open draft, if it has one there."""
        matches, is_old = self.drafts.comparison.matches, self.open_draft is self.drafts.old
        scenes = (match.old if is_old else match.new for match in matches)
        return {m: scene for m, scene in zip(matches, scenes, strict=True) if scene is not None}

    @property
    def drawing(self) -> Drawing:
        return Drawing(self.drafts, self.scale, self.view.area)

    @property
    def length(self) -> float:
        return max(self.drafts.old.length, self.drafts.new.length)

    @property
    def shortest(self) -> float:
        return FEWEST_WORDS

    def why_empty(self, analysis: Analysis) -> str:
        return "" if self.session.comparison else "Compare with another draft to see it here."

    def prepare(self) -> None:
        comparison = self.session.comparison
        assert comparison is not None
        if self._drafts is None or self._drafts.comparison is not comparison:
            self._drafts = Drafts(comparison, Axis(comparison.old), Axis(comparison.new))
            self.reset_view()
        self.set_legend(keys(comparison, self.theme))

    def clear(self) -> None:
        super().clear()
        self._drafts = None

    def paint_chart(self, painter: QPainter) -> None:
        self.drawing.paint(painter, self.theme)

    def paint_overlay(self, painter: QPainter) -> None:
        drawing, accent, draft = self.drawing, self.theme.accent, self.open_draft.analysis
        selected = {draft.scene_at(span.start) for span in self.session.selection.spans}
        with paint.clipped(painter, self.view.area):
            if self.pointer is not None and (pointed := drawing.match_at(self.pointer)):
                painter.strokePath(drawing.ribbon(pointed), paint.pen(accent))
            painter.setPen(paint.pen(accent))
            painter.setBrush(paint.faded(accent, 0.45))
            for match, scene in self.open_scenes().items():
                if scene in selected:
                    painter.drawPath(drawing.ribbon(match))

    def tooltip_at(self, at: QPointF) -> Sequence[str]:
        if (match := self.drawing.match_at(at)) is None:
            return ()
        title = match.change.capitalize()
        if match.change in (Change.MOVED, Change.REWRITTEN) and match.likeness < 1:
            title += f", {min(match.likeness, 0.99):.0%} the same"
        comparison, lines, line = self.drafts.comparison, [title], ""
        sides = ("Old", comparison.old, match.old), ("New", comparison.new, match.new)
        for name, analysis, scene in sides:
            if scene is not None:
                where = page_range(analysis.document, scene_span(analysis, scene))
                lines.append(f"{name} draft, {where}. {wording.scene_title(analysis, scene)}")
                line = analysis.plot.line_of(scene).name
        return [*lines, f"Story line: {line}"]

    def click(self, at: QPointF, modifiers: Modifiers) -> None:
        if (match := self.drawing.match_at(at)) and match in (scenes := self.open_scenes()):
            self._select(scenes[match])

    def key(self, event: QKeyEvent) -> bool:
        """Left and Right go from one changed scene of the open draft to the next."""
        if not (by := STEPS.get(event.key())) or event.modifiers() & CONTROL:
            return super().key(event)
        draft, selection = self.open_draft, self.session.selection
        changed = (s for match, s in self.open_scenes().items() if match.change is not Change.KEPT)
        if (scene := selecting.next_scene(draft.analysis, selection, changed, by)) is not None:
            self._select(scene)
            self.reveal(*draft.edges[scene : scene + 2])
        return True

    def _select(self, scene: int) -> None:
        self.session.select(selecting.of_scenes(self.open_draft.analysis, [scene]))
