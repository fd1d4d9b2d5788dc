"""A pane's dock, whose title bar carries the pane's line of help."""

import re

from PySide6.QtCore import QLineF, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QDockWidget, QHBoxLayout, QLabel, QToolButton, QWidget

from narrviz.gui.charts.paint import literal
from narrviz.gui.panes.base import Pane

Strokes = tuple[tuple[int, int, int, int], ...]

_CROSS: Strokes = ((6, 6, 13, 13), (6, 13, 13, 6))
_ENLARGE: Strokes = ((10, 5, 14, 5), (14, 5, 14, 9), (5, 10, 5, 14), (5, 14, 9, 14), (5, 14, 14, 5))
_QUIET = 0.62


class _Button(QToolButton):
    """Drawn in the text's colour, so that it suits light and dark. The View menu has its keys."""

    def __init__(self, strokes: Strokes, purpose: str) -> None:
        super().__init__(autoRaise=True)
        self.setToolTip(purpose)
        self.setAccessibleName(purpose)
        self._strokes = [QLineF(*stroke) for stroke in strokes]
        self.setFixedSize(19, 19)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(_QUIET)
            painter.setPen(QPen(self.palette().windowText(), 1.3))
            painter.drawLines(self._strokes)


class _Help(QWidget):
    """As many of a line's sentences as fit. The tooltip has them all."""

    def __init__(self, text: str) -> None:
        super().__init__(toolTip=f"<p>{literal(text)}</p>")
        self._forms = [text[: end.end()] for end in re.finditer(r"[.?](?= |$)", text)]

    def paintEvent(self, event: QPaintEvent) -> None:
        width = self.fontMetrics().horizontalAdvance
        fitted = next((form for form in reversed(self._forms) if width(form) <= self.width()), "")
        with QPainter(self) as painter:
            painter.setOpacity(_QUIET)
            painter.setPen(self.palette().color(QPalette.ColorRole.WindowText))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, fitted)


class Dock(QDockWidget):
    enlarge_asked = Signal(str)  # the pane's name

    def __init__(self, pane: Pane) -> None:
        super().__init__(pane.title)
        self.setObjectName(pane.name)
        self.pane = pane
        self.setWidget(pane)
        # Qt only moves a dock behind another's tab off the screen, where its pane would still draw.
        self.visibilityChanged.connect(pane.setVisible)
        policy = pane.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # or the tabs in front shrink to nothing with it
        pane.setSizePolicy(policy)
        title = QLabel(pane.title)
        font = title.font()
        font.setWeight(QFont.Weight.DemiBold)
        title.setFont(font)
        self.enlarge = _Button(_ENLARGE, "Enlarge this pane, or go back")
        self.enlarge.clicked.connect(self._ask)
        hide = _Button(_CROSS, "Hide this pane; View brings it back")
        hide.clicked.connect(self.close)
        bar = QWidget()
        row = QHBoxLayout(bar)
        row.setContentsMargins(6, 0, 2, 0)
        row.setSpacing(0)
        row.addWidget(title)
        row.addSpacing(8)
        row.addWidget(_Help(pane.help), 1)
        row.addWidget(self.enlarge)
        row.addWidget(hide)
        self.setTitleBarWidget(bar)

    def _ask(self) -> None:
        self.enlarge_asked.emit(self.pane.name)
