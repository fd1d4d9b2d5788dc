"""A table whose selected rows follow the session's selection, and tell when the user picks."""

from collections.abc import Iterable
from itertools import groupby

from PySide6.QtCore import (
    QAbstractItemModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Signal,
)
from PySide6.QtGui import QContextMenuEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QTableView

Index = QModelIndex | QPersistentModelIndex
Command = QItemSelectionModel.SelectionFlag


class Table(QTableView):
    picked = Signal()  # the user changed which rows are selected

    def __init__(self, model: QAbstractItemModel, name: str, padding: int) -> None:
        """A row is as high as the font and `padding` pixels."""
        super().__init__(showGrid=False, wordWrap=False)
        self._following = False
        self.setModel(model)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + padding)

    def menu(self) -> QMenu:
        """The edits to the selected rows."""
        raise NotImplementedError

    def chosen(self) -> list[int]:
        runs = self.selectionModel().selection().toList()
        return sorted({row for run in runs for row in range(run.top(), run.bottom() + 1)})

    def choose(self, rows: Iterable[int], reveal: bool = False) -> None:
        """Select rows without `picked`, and with `reveal` scroll to the first."""
        rows, index = sorted(rows), self.model().index
        if rows != self.chosen():
            self._following = True
            self.selectionModel().select(self._runs(rows), Command.ClearAndSelect | Command.Rows)
            self._following = False
            if rows and self.currentIndex().row() not in rows:
                self.setAutoScroll(False)
                self.selectionModel().setCurrentIndex(index(rows[0], 0), Command.NoUpdate)
                self.setAutoScroll(True)
            if rows and reveal:
                self.scrollTo(index(rows[0], 0))
        self.viewport().update()

    def _runs(self, rows: list[int]) -> QItemSelection:
        """Neighbouring rows as one range, which keeps a selection of thousands quick."""
        selection, index = QItemSelection(), self.model().index
        for _, group in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            run = [row for _, row in group]
            selection.select(index(run[0], 0), index(run[-1], 0))
        return selection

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

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        row = self.rowAt(event.pos().y())
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if by_mouse and row >= 0 and row not in self.chosen():
            self.selectRow(row)
        if self.chosen():
            self.menu().popup(event.globalPos())
