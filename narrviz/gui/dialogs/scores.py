"""The analysis's scores against reference labels, kept up to date as the user edits."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QLabel,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from narrviz.evaluation.scores import MEASURES, score
from narrviz.gui.dialogs.base import Dialog
from narrviz.gui.session import Session
from narrviz.gui.widgets import named
from narrviz.model.analysis import Reference

AROUND_TABLE, INSET = 100, 24  # pixels


class ScoresDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, reference: Reference) -> None:
        super().__init__(parent, f"Scores against {reference.name}")
        self._session, self._reference = session, reference
        self.table = named(QTreeWidget(), "Scores")
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(["Measure", "Score", "What it counts"])
        column = QVBoxLayout(self)
        column.addWidget(self.table)
        column.addWidget(QLabel("The timeline, entities and flow graph now show the labels too."))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        column.addWidget(buttons)
        session.analysis_changed.connect(self._refresh)
        self._refresh()
        rows = self.table.topLevelItemCount() + 1
        self.resize(640, rows * self.table.sizeHintForRow(0) + AROUND_TABLE)
        corner = parent.geometry().bottomRight()  # so as not to cover the timeline
        self.move(corner - QPoint(self.width() + INSET, self.height() + 2 * INSET))

    def _refresh(self) -> None:
        analysis = self._session.analysis
        if analysis is None or self._session.reference is not self._reference:
            self.close()
            return
        self.table.clear()
        for name, value in score(analysis, self._reference).items():
            item = QTreeWidgetItem(
                self.table, [MEASURES[name].label, f"{value:.2f}", MEASURES[name].meaning]
            )
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignCenter)
        for column in range(2):
            self.table.resizeColumnToContents(column)
