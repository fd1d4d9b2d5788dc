"""A list of any length whose rows are looked at only when they come into view."""

from collections.abc import Iterable
from html import escape
from itertools import groupby
from typing import Any, cast

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QContextMenuEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QMenu, QTableView

from narrviz.gui.session import Session

Index = QModelIndex | QPersistentModelIndex
Command = QItemSelectionModel.SelectionFlag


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
            return "<qt>" + "<br>".join(map(escape, view.describe(index.row()))) + "</qt>"
        return None


class RowList(QTableView):
    """A table, as that alone among Qt's views does no work for rows out of sight."""

    picked = Signal()  # the user changed which rows are selected

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.session = session
        self._rows, self._following = _Rows(self), False
        self.setModel(self._rows)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(2 * self.fontMetrics().height())
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)

    def describe(self, row: int) -> list[str]:
        """A row in words: what it shows, then more lines for its tooltip."""
        raise NotImplementedError

    def paint_row(self, painter: QPainter, row: int, box: QRect) -> None:
        raise NotImplementedError

    def menu(self) -> QMenu:
        """The edits to the selected rows."""
        raise NotImplementedError

    def set_length(self, length: int) -> None:
        """Take new rows, none selected, and stay scrolled as before."""
        top, self._following = self.verticalScrollBar().value(), True
        if length != self._rows.length:
            self._rows.beginResetModel()
            self._rows.length = length
            self._rows.endResetModel()
            self.updateGeometries()
            self.verticalScrollBar().setValue(top)
        self.choose(())

    def chosen(self) -> list[int]:
        runs = self.selectionModel().selection().toList()
        return sorted(row for run in runs for row in range(run.top(), run.bottom() + 1))

    def choose(self, rows: Iterable[int], reveal: bool = False) -> None:
        """Select rows without `picked`."""
        rows, selection, index = sorted(rows), QItemSelection(), self._rows.index
        self._following = True
        if rows != self.chosen():
            for _, group in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
                run = [row for _, row in group]
                selection.select(index(run[0]), index(run[-1]))
            self.selectionModel().select(selection, Command.ClearAndSelect)
            if rows and self.currentIndex().row() not in rows:
                self.setAutoScroll(False)
                self.selectionModel().setCurrentIndex(index(rows[0]), Command.NoUpdate)
                self.setAutoScroll(True)
            if rows and reveal:
                self.scrollTo(index(rows[0]))
        self._following = False
        self.viewport().update()

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        self.viewport().update()
        if not self._following:
            self.picked.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the current row in view, if it was."""
        top = self.rowViewportPosition(self.currentIndex().row())
        super().resizeEvent(event)
        if self.chosen() and 0 <= top < event.oldSize().height():
            self.scrollTo(self.currentIndex())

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
                    painter.fillRect(box, QColor(f"#38{theme.accent[1:]}"))
                painter.save()
                if self.hasFocus() and row == self.currentIndex().row():
                    painter.setPen(QColor(theme.accent))
                    painter.drawRect(box.adjusted(0, 0, -1, -1))
                self.paint_row(painter, row, box)
                painter.restore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        row = self.rowAt(event.pos().y())
        if (
            event.reason() == QContextMenuEvent.Reason.Mouse
            and row >= 0
            and row not in self.chosen()
        ):
            self.setCurrentIndex(self._rows.index(row))
        if self.chosen():
            self.menu().popup(event.globalPos())
