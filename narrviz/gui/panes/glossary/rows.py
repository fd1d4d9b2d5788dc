"""A list of any length whose rows are looked at only when they come into view."""

from typing import Any, cast

from PySide6.QtCore import QAbstractListModel, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView

from narrviz.gui.charts.paint import faded
from narrviz.gui.session import Session
from narrviz.gui.table import Index, Table
from narrviz.gui.widgets import tooltip


class _Rows(QAbstractListModel):
    """Its parent is the list, which knows what the rows say."""

    length = 0

    def rowCount(self, parent: Index | None = None) -> int:
        return self.length

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        view = cast(RowList, self.parent())
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return view.describe(index.row())[0]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(view.describe(index.row()))
        return None


class RowList(Table):
    """A table, as that alone among Qt's views does no work for rows out of sight."""

    def __init__(self, session: Session, name: str, padding: int) -> None:
        super().__init__(rows := _Rows(), name, padding)
        rows.setParent(self)
        self.session, self._rows = session, rows
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(2 * self.fontMetrics().height())
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def describe(self, row: int) -> list[str]:
        """A row in words: what it shows, then more lines for its tooltip."""
        raise NotImplementedError

    def paint_row(self, painter: QPainter, row: int, box: QRect) -> None:
        raise NotImplementedError

    def set_length(self, length: int) -> None:
        """Take new rows, none selected, and stay scrolled as before."""
        self.choose(())
        if length != self._rows.length:
            top = self.verticalScrollBar().value()
            self._rows.beginResetModel()
            self._rows.length = length
            self._rows.endResetModel()
            self.updateGeometries()
            self.verticalScrollBar().setValue(top)

    def box(self, row: int) -> QRect:
        return QRect(0, self.rowViewportPosition(row), self.viewport().width(), self.rowHeight(row))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, chosen = self.session.theme, set(self.chosen())
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.background))
            for row in range(max(self.rowAt(0), 0), self._rows.length):
                if (box := self.box(row)).top() > self.viewport().height():
                    break
                if row in chosen:
                    painter.fillRect(box, faded(theme.accent, 0.22))
                painter.save()
                if self.hasFocus() and row == self.currentIndex().row():
                    painter.setPen(QColor(theme.accent))
                    painter.drawRect(box.adjusted(0, 0, -1, -1))
                self.paint_row(painter, row, box)
                painter.restore()
