"""Scrolling through rows of which only those near the view have a height."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame

from narrviz.gui.panes.text.rows import Aside, Row
from narrviz.gui.panes.text.setting import LEADING, SetRow
from narrviz.model.document import Span

KEPT_ROWS = 300
ROW_WEIGHT = 40  # on the scroll bar, in characters, besides a row's own
BOTTOM_MARGIN = 12


class RowScroller(QAbstractScrollArea):
    """The place is a row and the pixels of it that lie above the view."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._weights = [0]  # where each row starts on the scroll bar
        self._set: dict[int, SetRow] = {}
        self._top, self._shift = 0, 0.0
        self._following = False
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(2 * ROW_WEIGHT)

    def typeset(self, row: Row) -> SetRow:
        raise NotImplementedError

    def set_row(self, index: int) -> SetRow:
        if index not in self._set:
            if len(self._set) >= KEPT_ROWS:
                del self._set[next(iter(self._set))]
            self._set[index] = self.typeset(self.rows[index])
        return self._set[index]

    @property
    def line_height(self) -> float:
        return self.fontMetrics().height() * LEADING

    def index_at(self, offset: int) -> int:
        return max(bisect_right(self.rows, offset, key=lambda row: row.start) - 1, 0)

    def in_view(self) -> Iterator[tuple[float, SetRow]]:
        """Each row in view, and the height at which it starts."""
        y, bottom = -self._shift, self.viewport().height()
        for index in range(self._top, len(self.rows)):
            if y > bottom:
                break
            yield y, (row := self.set_row(index))
            y += row.height

    def row_at(self, point: QPointF) -> tuple[SetRow, QPointF]:
        """The row in view that is nearest to a point, and that point in its coordinates."""
        rows = list(self.in_view())
        y, row = rows[max(bisect_right(rows, point.y(), key=lambda pair: pair[0]) - 1, 0)]
        return row, point - QPointF(0, y)

    def box_of(self, offset: int) -> QRectF | None:
        """Where a caret at an offset would be, if its row is in view."""
        wanted = self.rows[self.index_at(offset)] if self.rows else None
        for y, row in self.in_view():
            if row.row == wanted:
                return row.caret_box(offset).translated(0, y)
        return None

    def shows(self, offset: int) -> bool:
        box = self.box_of(offset)
        return box is not None and box.top() >= 0 and box.bottom() <= self.viewport().height()

    def span_in_view(self) -> Span:
        if not self.rows:
            return Span(0, 0)
        corners = QPointF(0, 0), QPointF(self.viewport().rect().bottomRight())
        return Span(*(row.offset_at(point) for row, point in map(self.row_at, corners)))

    def show_rows(self, rows: list[Row]) -> None:
        """Set everything anew, with the same words at the top of the view."""
        top = self._set.get(self._top)
        offset = top.offset_at(QPointF(0, self._shift)) if top else 0
        above = top.caret_box(offset).top() - self._shift if top else 0
        if rows is not self.rows:
            self.rows = rows
            sizes = [0 if type(row.role) is Aside else row.end - row.start for row in rows]
            self._weights = [0, *accumulate([size + ROW_WEIGHT for size in sizes])]
        self._set.clear()
        at_start = self._top == 0 and self._shift == 0
        self._top, self._shift = 0, 0
        if rows and top and not at_start:
            self._top = self._index_of(top.row, offset)
            self._shift = self.set_row(self._top).caret_box(offset).top() - above
        self.scroll_by(0)

    def _index_of(self, row: Row, offset: int) -> int:
        """Where a row is now, though asides share its offset; or else the row at an offset."""
        last = self.index_at(offset)
        near = range(max(last - len(Aside), 0), last + 1)
        return next((index for index in near if self.rows[index][:3] == row[:3]), last)

    def put(self, offset: int, y: float) -> None:
        """Scroll so that the line that holds an offset is at a height in the view."""
        self._top = self.index_at(offset)
        self._shift = self.set_row(self._top).caret_box(offset).top()
        self.scroll_by(-round(y))

    def reveal(self, span: Span) -> None:
        """Bring a range into view, with some of what leads up to it, unless it is there."""
        if self.rows and not (self.shows(span.start) and self.shows(span.end - 1)):
            self.put(span.start, self.viewport().height() / 3)
            if not self.shows(span.end - 1):
                self.put(span.start, 2.5 * self.line_height)

    def scroll_by(self, pixels: float) -> None:
        if self.rows:
            self._move(pixels)
            y, last = list(self.in_view())[-1]
            spare = self.viewport().height() - y - last.height - BOTTOM_MARGIN
            self._move(-max(spare, 0))
            self._follow(at_end=spare >= 0)
        self.viewport().update()

    def _move(self, pixels: float) -> None:
        self._shift += pixels
        while self._shift < 0 and self._top:
            self._top -= 1
            self._shift += self.set_row(self._top).height
        while self._top < len(self.rows) - 1 and self._shift >= self.set_row(self._top).height:
            self._shift -= self.set_row(self._top).height
            self._top += 1
        self._shift = max(self._shift, 0)

    def _weight_at(self, index: int, pixels: float) -> int:
        start, end = self._weights[index : index + 2]
        return round(start + (end - start) * min(pixels / self.set_row(index).height, 1))

    def _follow(self, at_end: bool) -> None:
        """Make the scroll bar tell the place."""
        bar, rows = self.verticalScrollBar(), list(self.in_view())
        if not bar.isSliderDown():
            value = self._weight_at(self._top, self._shift)
            bottom = self.viewport().height() - rows[-1][0]
            page = self._weight_at(self._top + len(rows) - 1, bottom) - value
            self._following = True
            bar.setRange(0, value if at_end else max(self._weights[-1] - page, value + 1))
            bar.setPageStep(page)
            bar.setValue(value)
            self._following = False

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        bar = self.verticalScrollBar()
        if self.rows and not self._following:
            value = self._weights[-1] - 1 if 0 < bar.value() == bar.maximum() else bar.value()
            self._top = bisect_right(self._weights, value) - 1
            start, end = self._weights[self._top : self._top + 2]
            self._shift = round(self.set_row(self._top).height * (value - start) / (end - start))
            self.scroll_by(0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        lines = event.angleDelta().y() / 120 * QApplication.wheelScrollLines()
        self.scroll_by(-(event.pixelDelta().y() or round(lines * self.line_height)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_rows(self.rows)
