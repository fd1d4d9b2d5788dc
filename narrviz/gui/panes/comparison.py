"""Two drafts' timelines, with a ribbon from each scene to what became of it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPainterPath

from narrviz.drafts.matching import Change, SceneMatch
from narrviz.gui.charts import paint, wording
from narrviz.gui.charts.axis import FEWEST_WORDS, PARTED, Axis, Scale
from narrviz.gui.charts.input import CONTROL, Modifiers
from narrviz.gui.charts.legend import Key, Shape
from narrviz.gui.charts.pane import STEPS, ChartPane
from narrviz.gui.charts.ruler import RULER, paint_ruler
from narrviz.gui.facts import scene_span
from narrviz.gui.session import Session, Unit
from narrviz.model.pages import page_range, pages
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.drafts.comparison import Comparison
    from narrviz.model.analysis import Analysis

SIDE, CAPTION, BAR, WEDGE = 16, 20, 20, 14
MARKS = {Change.CUT: Shape.TRIANGLE, Change.ADDED: Shape.PEAK}
INK = {Change.KEPT: 0.07, Change.REWRITTEN: 0.3, Change.MOVED: 0.62, Change.CUT: 1, Change.ADDED: 1}


class Drafts(NamedTuple):
    comparison: Comparison
    old: Axis
    new: Axis


def _follows(match: SceneMatch, last: SceneMatch) -> bool:
    """Whether two kept scenes are neighbours in both drafts."""
    kept = match.change is last.change is Change.KEPT
    return kept and (match.old, match.new) == ((last.old or 0) + 1, (last.new or 0) + 1)


class ComparisonPane(ChartPane):
    """Colour is the story line, and the shade of a ribbon is the change. Both share one scale."""

    name = "comparison"
    title = "Drafts compared"
    help = (
        "What was kept, moved, rewritten, cut or added? Click a scene to read it in the old draft."
    )
    figure_size = (1100, 300)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._drafts: Drafts | None = None
        self._pointed: SceneMatch | None = None
        self.view.set_margins(SIDE, CAPTION + RULER, SIDE, CAPTION + RULER)
        self.view.setMinimumHeight(2 * (CAPTION + RULER + BAR + WEDGE) + 10)
        self.view.add_layer(self._paint, 1)
        self.overlay = self.view.add_layer(self._paint_marked, 2, keep=False)

    @property
    def drafts(self) -> Drafts:
        assert self._drafts is not None
        return self._drafts

    @property
    def scale(self) -> Scale:
        low, high = self.view.box.viewRange()[0]
        return Scale(low, high, self.view.area.left(), self.view.area.width())

    def why_empty(self, analysis: Analysis) -> str:
        return "" if self.session.comparison else "Compare with another draft to see it here."

    def draw(self, analysis: Analysis) -> None:
        comparison = self.session.comparison
        assert comparison is not None
        if self._drafts is None or self._drafts.comparison is not comparison:
            self._drafts = Drafts(comparison, Axis(comparison.old), Axis(comparison.new))
            self._pointed = None
            self.reset_view()
        lines = {
            line.id: line for draft in (comparison.new, comparison.old) for line in draft.plot.lines
        }
        changes = [
            Key(f"{count:,} {change}", self._shade(change), MARKS.get(change, Shape.BLOCK))
            for change, count in comparison.counts.items()
            if count
        ]
        self.set_legend(changes + [Key(line.name, line.colour) for line in lines.values()])

    def clear(self) -> None:
        self._drafts = self._pointed = None

    def show_selection(self, selection: Selection) -> None:
        self.overlay.update()

    def reset_view(self) -> None:
        longest = max(self.drafts.old.length, self.drafts.new.length)
        self.view.box.setLimits(xMin=0, xMax=longest, minXRange=min(FEWEST_WORDS, longest))
        self.view.box.setXRange(0, longest, padding=0)

    def zoom(self, factor: float, at: QPointF) -> None:
        self.view.box.scaleBy(x=1 / factor, center=(self.scale.words(at.x()), 0))

    def pan(self, by: QPointF) -> None:
        self.view.box.translateBy(x=-by.x() * self.scale.words_a_pixel)

    def match_at(self, at: QPointF) -> SceneMatch | None:
        """The scene of the bar under the pointer, or between the bars of the topmost ribbon."""
        area, words, (comparison, old, new) = self.view.area, self.scale.words(at.x()), self.drafts
        if at.y() < area.top() + BAR:
            found = [m for m in comparison.matches if m.old == old.scene_at(words)]
            return found[0] if 0 <= words < old.length else None
        if at.y() >= area.bottom() - BAR:
            found = [m for m in comparison.matches if m.new == new.scene_at(words)]
            return found[0] if 0 <= words < new.length else None
        single = (run[0] for run in reversed(self._runs()) if len(run) == 1)
        return next((match for match in single if self._ribbon(match).contains(at)), None)

    def hover(self, at: QPointF | None) -> None:
        self._pointed = self.match_at(at) if at and self._drafts else None
        self.overlay.update()

    def tooltip_at(self, at: QPointF) -> Sequence[str]:
        if (match := self.match_at(at)) is None:
            return ()
        title = match.change.capitalize()
        if match.change in (Change.MOVED, Change.REWRITTEN) and match.likeness < 1:
            title += f", {min(match.likeness, 0.99):.0%} the same"
        lines, line = [title], ""
        for name, axis, scene in (
            ("Old", self.drafts.old, match.old),
            ("New", self.drafts.new, match.new),
        ):
            if scene is not None:
                where = page_range(axis.document, scene_span(axis.analysis, scene))
                lines.append(f"{name} draft, {where}. {wording.scene_title(axis.analysis, scene)}")
                line = axis.analysis.plot.line_of(scene).name
        return [*lines, f"Story line: {line}"]

    def click(self, at: QPointF, modifiers: Modifiers) -> None:
        if (match := self.match_at(at)) and match.old is not None:
            self._select(match.old)

    def key(self, event: QKeyEvent) -> bool:
        """Left and Right go from one changed scene of the old draft to the next."""
        if not (by := STEPS.get(event.key())) or event.modifiers() & CONTROL:
            return super().key(event)
        comparison, spans = self.drafts.comparison, self.session.selection.spans
        changed = (m for m in comparison.matches if m.change is not Change.KEPT)
        scenes = sorted(match.old for match in changed if match.old is not None)[::by]
        if spans:
            scenes = [s for s in scenes if (s - comparison.old.scene_at(spans[0].start)) * by > 0]
        if scenes:
            self._select(scenes[0])
        return True

    def _select(self, scene: int) -> None:
        self.session.select(Selection(spans=(scene_span(self.drafts.old.analysis, scene),)))

    def _shade(self, change: Change) -> QColor:
        return paint.faded(self.session.theme.text, INK[change])

    def _sides(self, axis: Axis, first: int, count: int) -> tuple[float, float]:
        left, right = self.scale.xs(axis.edges[[first, first + count]]).round().tolist()
        return left, max(right - (right - left >= PARTED), left + 1)

    def _ribbon(self, match: SceneMatch, count: int = 1) -> QPainterPath:
        """A band from a run of scenes' old place to their new; a wedge if there is only one."""
        area, (_, old, new), path = self.view.area, self.drafts, QPainterPath()
        top, bottom = area.top() + BAR + 2, area.bottom() - BAR - 2
        ends = [(old, match.old, top, WEDGE), (new, match.new, bottom, -WEDGE)]
        sides = [
            (*self._sides(axis, s, count), y, tip) for axis, s, y, tip in ends if s is not None
        ]
        if len(sides) == 1:
            left, right, y, tip = sides[0]
            middle, half = (left + right) / 2, max((right - left) / 2, 2)
            path.addPolygon(paint.polygon([middle - half, middle + half, middle], [y, y, y + tip]))
        else:
            (a, b, _, _), (c, d, _, _), middle = *sides, (top + bottom) / 2
            path.moveTo(a, top)
            path.cubicTo(a, middle, c, middle, c, bottom)
            path.lineTo(d, bottom)
            path.cubicTo(d, middle, b, middle, b, top)
        path.closeSubpath()
        return path

    def _runs(self) -> list[list[SceneMatch]]:
        """What each ribbon in view stands for, the palest first. Crowded kept scenes share one."""
        comparison, old, new = self.drafts
        above, below = (set(self.scale.among(axis.edges).tolist()) for axis in (old, new))
        crowded = len(above) * PARTED / 2 > self.scale.width
        runs: list[list[SceneMatch]] = []
        for match in (m for m in comparison.matches if m.old in above or m.new in below):
            if crowded and runs and _follows(match, runs[-1][-1]):
                runs[-1].append(match)
            else:
                runs.append([match])
        return sorted(runs, key=lambda run: INK[run[0].change])

    def _paint(self, painter: QPainter) -> None:
        if self._drafts is None:
            return
        area, (_, old, new) = self.view.area, self.drafts
        with paint.clipped(painter, area):
            for run in self._runs():
                painter.fillPath(self._ribbon(run[0], len(run)), self._shade(run[0].change))
            self._paint_bar(painter, old, area.top())
            self._paint_bar(painter, new, area.bottom() - BAR)
        for name, axis, above in (("Old draft", old, True), ("New draft", new, False)):
            ticks = [(at, f"p. {page}") for at, page in axis.ticks(Unit.PAGES, self.scale)]
            y = area.top() - 2 if above else area.bottom() + 1
            paint_ruler(painter, ticks, self.scale, y, self.session.theme, above)
            self._paint_caption(painter, name, axis, 0 if above else area.bottom() + RULER)

    def _paint_bar(self, painter: QPainter, axis: Axis, top: float) -> None:
        shown = self.scale.among(axis.edges)
        for line in axis.analysis.plot.lines:
            left, width = self.scale.parted(axis.edges, shown[np.isin(shown, line.scenes)])
            paint.fill_rects(painter, line.colour, left, top, width, BAR)

    def _paint_caption(self, painter: QPainter, name: str, axis: Axis, top: float) -> None:
        analysis, theme = axis.analysis, self.session.theme
        box = QRectF(SIDE, top, self.view.area.width(), CAPTION)
        file = PurePath(analysis.state.source.path).name or analysis.document.title
        taken = paint.draw_text(painter, box, f"{name}: {file}", theme.text, bold=True)
        facts = [(len(analysis.scenes), "scene"), (len(pages(analysis.document)), "page")]
        about = ", ".join(wording.counted(*fact) for fact in facts)
        paint.draw_text(painter, box.adjusted(taken + 8, 0, 0, 0), about, theme.muted)

    def _paint_marked(self, painter: QPainter) -> None:
        if self._drafts is None:
            return
        comparison, spans = self.drafts.comparison, self.session.selection.spans
        selected = {comparison.old.scene_at(span.start) for span in spans}
        accent = self.session.theme.accent
        with paint.clipped(painter, self.view.area):
            painter.setPen(paint.pen(accent))
            for match in comparison.matches:
                if match.old in selected or match is self._pointed:
                    fill = (
                        paint.faded(accent, 0.45)
                        if match.old in selected
                        else Qt.BrushStyle.NoBrush
                    )
                    painter.setBrush(fill)
                    painter.drawPath(self._ribbon(match))
