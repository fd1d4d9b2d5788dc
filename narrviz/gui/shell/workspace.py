"""The panes in their docks."""

from itertools import pairwise
from typing import cast

from PySide6.QtCore import QByteArray, QChildEvent, Qt
from PySide6.QtWidgets import QApplication, QMainWindow, QTabBar, QWidget

from narrviz.gui.panes.base import Pane
from narrviz.gui.panes.curves import CurvesPane
from narrviz.gui.panes.details import DetailsPane
from narrviz.gui.panes.entities import EntitiesPane
from narrviz.gui.panes.flow import FlowPane
from narrviz.gui.panes.glossary import GlossaryPane
from narrviz.gui.panes.lines import LinesPane
from narrviz.gui.panes.network import NetworkPane
from narrviz.gui.panes.parameters import ParametersPane
from narrviz.gui.panes.review import ReviewPane
from narrviz.gui.panes.scenes import ScenesPane
from narrviz.gui.panes.text import TextPane
from narrviz.gui.panes.timeline import TimelinePane
from narrviz.gui.session import Session
from narrviz.gui.shell.dock import Dock

Tabs = tuple[type[Pane], ...]

# Columns from left to right, each with its width and its rows; a row has its height and its tabs.
Layout = tuple[tuple[int, tuple[tuple[int, Tabs], ...]], ...]

_GRAPHS: Tabs = (FlowPane, NetworkPane, LinesPane, ScenesPane)
_READING = (25, ((58, (TextPane,)), (42, (DetailsPane, ReviewPane))))
TALL: Layout = (
    (18, ((62, (GlossaryPane,)), (38, (ParametersPane,)))),
    (57, ((24, (TimelinePane,)), (19, (CurvesPane,)), (26, (EntitiesPane,)), (31, _GRAPHS))),
    _READING,
)
SHORT: Layout = (
    (18, ((100, (GlossaryPane, ParametersPane)),)),
    (57, ((29, (TimelinePane,)), (34, (EntitiesPane, CurvesPane)), (37, _GRAPHS))),
    _READING,
)
TALL_FROM = 760  # pixels of height, under which four charts would crowd one another
PANES = tuple(pane for _, rows in TALL for _, tabs in rows for pane in tabs)

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class Workspace(QMainWindow):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setDockOptions(self.DockOption.AllowNestedDocks | self.DockOption.AllowTabbedDocks)
        self.setDocumentMode(True)
        self.docks = {pane.name: Dock(pane(session)) for pane in PANES}
        self._before_enlarging: QByteArray | None = None
        for dock in self.docks.values():
            dock.enlarge_asked.connect(self.toggle_enlarged)

    @property
    def arrangement(self) -> QByteArray:
        return self._before_enlarging or self.saveState()

    @property
    def focused(self) -> Pane | None:
        focus = QApplication.focusWidget()
        return next((d.pane for d in self.docks.values() if focus and d.isAncestorOf(focus)), None)

    def arrange(self, saved: object = None) -> None:
        """Lay the docks out as they were saved or, failing that, as they first were."""
        self._before_enlarging = None
        for dock in self.docks.values():
            dock.setFloating(False)
            self.removeDockWidget(dock)
        layout = TALL if self.height() >= TALL_FROM else SHORT
        columns = [[self.docks[tabs[0].name] for _, tabs in rows] for _, rows in layout]
        for column in columns:
            self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, column[0], _ACROSS)
        for column, (_, rows) in zip(columns, layout, strict=True):
            for above, below in pairwise(column):
                self.splitDockWidget(above, below, _DOWN)
            for front, (_, tabs) in zip(column, rows, strict=True):
                for pane in tabs[1:]:
                    self.tabifyDockWidget(front, self.docks[pane.name])
        for dock in self.docks.values():
            dock.show()
        for column, (_, rows) in zip(columns, layout, strict=True):
            self.resizeDocks(column, [self.height() * share // 100 for share, _ in rows], _DOWN)
            for front in column:
                front.raise_()
        widths = [self.width() * share // 100 for share, _ in layout]
        self.resizeDocks([column[0] for column in columns], widths, _ACROSS)
        if isinstance(saved, QByteArray):
            self.restoreState(saved)

    def reveal(
        self, name: str, reason: Qt.FocusReason = Qt.FocusReason.ShortcutFocusReason
    ) -> Pane:
        """Bring a pane to the front, and give it the keyboard."""
        dock = self.docks[name]
        if dock.isHidden():
            self._shrink()
        dock.show()
        dock.raise_()
        dock.pane.show()
        dock.pane.setFocus(reason)
        if not dock.pane.focusProxy() and dock.pane.focusPolicy() is Qt.FocusPolicy.NoFocus:
            dock.pane.focusNextChild()
        return dock.pane

    def childEvent(self, event: QChildEvent) -> None:
        """Qt makes the bars of tabs itself, as they are needed."""
        super().childEvent(event)
        if event.polished() and isinstance(bar := event.child(), QTabBar):
            bar.tabBarClicked.connect(self._take_tab, Qt.ConnectionType.UniqueConnection)

    def _take_tab(self, index: int) -> None:
        title = cast(QTabBar, self.sender()).tabText(index)
        for name, dock in self.docks.items():
            if dock.windowTitle() == title:
                self.reveal(name, Qt.FocusReason.MouseFocusReason)

    def toggle_enlarged(self, name: str) -> None:
        """Give one pane the whole window, or go back to how things were."""
        if self._before_enlarging is not None:
            self._shrink()
            return
        self._before_enlarging = self.saveState()
        for other, dock in self.docks.items():
            dock.setVisible(other == name)
        self.reveal(name)

    def _shrink(self) -> None:
        if (arrangement := self._before_enlarging) is not None:
            self._before_enlarging = None
            self.restoreState(arrangement)
