"""Where two drafts' scenes and the ribbons between them fall, and how they are painted."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from narrviz.drafts.matching import Change, SceneMatch
from narrviz.gui.charts import paint
from narrviz.gui.charts.axis import Axis
from narrviz.gui.charts.geometry import PARTED, Scale
from narrviz.gui.charts.legend import Key, Shape
from narrviz.gui.charts.ruler import RULER, paint_ruler
from narrviz.gui.session import Unit
from narrviz.gui.theme import Theme
from narrviz.model.pages import pages
from narrviz.model.wording import counted

if TYPE_CHECKING:
    from narrviz.drafts.comparison import Comparison

CAPTION, BAR, WEDGE = 20, 20, 14  # heights
MARKS = {Change.CUT: Shape.TRIANGLE, Change.ADDED: Shape.PEAK}
INK = {Change.KEPT: 0.07, Change.REWRITTEN: 0.3, Change.MOVED: 0.62, Change.CUT: 1, Change.ADDED: 1}


class Drafts(NamedTuple):
    comparison: Comparison
    old: Axis
    new: Axis


def keys(comparison: Comparison, theme: Theme) -> list[Key]:
    changes = [
        Key(f"{count:,} {change}", _shade(change, theme), MARKS.get(change, Shape.BLOCK))
        for change, count in comparison.counts.items()
        if count
    ]
    lines = {line.id: line for line in (*comparison.new.plot.lines, *comparison.old.plot.lines)}
    return changes + [Key(line.name, line.colour) for line in lines.values()]


def _shade(change: Change, theme: Theme) -> QColor:
    return paint.faded(theme.text, INK[change])


def _follows(match: SceneMatch, last: SceneMatch) -> bool:
    """Whether two kept scenes are neighbours in both drafts."""
    if last.old is None or last.new is None or not match.change is last.change is Change.KEPT:
        return False
    return (match.old, match.new) == (last.old + 1, last.new + 1)


class Drawing(NamedTuple):
    """The old draft's bar along the top of an area, and the new one's along its foot."""

    drafts: Drafts
    scale: Scale
    area: QRectF

    def match_at(self, at: QPointF) -> SceneMatch | None:
        """The scene of the bar under the pointer, or between the bars of the topmost ribbon."""
        (comparison, old, new), words = self.drafts, self.scale.position(at.x())
        if at.y() < self.area.top() + BAR:
            scene = old.scene_at(words)
            found = (m for m in comparison.matches if m.old == scene and 0 <= words < old.length)
        elif at.y() >= self.area.bottom() - BAR:
            scene = new.scene_at(words)
            found = (m for m in comparison.matches if m.new == scene and 0 <= words < new.length)
        else:
            single = (run[0] for run in reversed(self._runs()) if len(run) == 1)
            found = (match for match in single if self.ribbon(match).contains(at))
        return next(found, None)

    def ribbon(self, match: SceneMatch, count: int = 1) -> QPainterPath:
        """A band from a run of scenes' old place to their new; a wedge if there is only one."""
        top, bottom = self.area.top() + BAR + 2, self.area.bottom() - BAR - 2
        above = self._sides(self.drafts.old, match.old, count)
        below = self._sides(self.drafts.new, match.new, count)
        if above and below:
            return _band(above, top, below, bottom)
        return _wedge(above, top, top + WEDGE) if above else _wedge(below, bottom, bottom - WEDGE)

    def paint(self, painter: QPainter, theme: Theme) -> None:
        area, (_, old, new) = self.area, self.drafts
        with paint.clipped(painter, area):
            for run in self._runs():
                painter.fillPath(self.ribbon(run[0], len(run)), _shade(run[0].change, theme))
            self._paint_bar(painter, old, area.top())
            self._paint_bar(painter, new, area.bottom() - BAR)
        paint_ruler(painter, self._ticks(old), self.scale, area.top() - 2, theme, above=True)
        paint_ruler(painter, self._ticks(new), self.scale, area.bottom() + 1, theme)
        caption = QRectF(area.left(), 0, area.width(), CAPTION)
        _paint_caption(painter, "Old draft", old, caption, theme)
        caption.moveTop(area.bottom() + RULER)
        _paint_caption(painter, "New draft", new, caption, theme)

    def _sides(self, axis: Axis, first: int | None, count: int) -> list[float]:
        """The left and right of a run of scenes; none if it is not in this draft."""
        if first is None:
            return []
        left, right = self.scale.xs(axis.edges[[first, first + count]]).round().tolist()
        return [left, right - 1 if right - left >= PARTED else max(right, left + 1)]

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

    def _ticks(self, axis: Axis) -> list[tuple[float, str]]:
        return [(at, f"p. {page}") for at, page in axis.ticks(Unit.PAGES, self.scale)]

    def _paint_bar(self, painter: QPainter, axis: Axis, top: float) -> None:
        for line in axis.analysis.plot.lines:
            left, width = self.scale.parted(axis.edges, self.scale.among(axis.edges, line.scenes))
            paint.fill_rects(painter, line.colour, left, top, width, BAR)


def _band(above: list[float], top: float, below: list[float], bottom: float) -> QPainterPath:
    middle, path = (top + bottom) / 2, QPainterPath(QPointF(above[0], top))
    path.cubicTo(above[0], middle, below[0], middle, below[0], bottom)
    path.lineTo(below[1], bottom)
    path.cubicTo(below[1], middle, above[1], middle, above[1], top)
    path.closeSubpath()
    return path


def _wedge(sides: list[float], base: float, tip: float) -> QPainterPath:
    left, right = sides
    middle, half, path = (left + right) / 2, max((right - left) / 2, 2), QPainterPath()
    path.addPolygon(paint.polygon([middle - half, middle + half, middle], [base, base, tip]))
    path.closeSubpath()
    return path


def _paint_caption(painter: QPainter, name: str, axis: Axis, box: QRectF, theme: Theme) -> None:
    analysis, document = axis.analysis, axis.document
    file = analysis.file_name
    taken = paint.draw_text(painter, box, f"{name}: {file}", theme.text, bold=True)
    size = f"{counted(len(analysis.scenes), 'scene')}, {counted(len(pages(document)), 'page')}"
    paint.draw_text(painter, box.adjusted(taken + 8, 0, 0, 0), size, theme.muted)
