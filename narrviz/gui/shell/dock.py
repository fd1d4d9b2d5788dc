"""A pane's dock, whose title bar carries the pane's line of help."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QDockWidget, QHBoxLayout, QLabel, QStyle, QToolButton, QWidget

from narrviz.gui.charts.paint import literal
from narrviz.gui.panes.base import Pane

Icon = QStyle.StandardPixmap


class _Help(QWidget):
    """As much of a line as fits. The tooltip has all of it."""

    def __init__(self, text: str) -> None:
        super().__init__(toolTip=f"<p>{literal(text)}</p>")
        self._text = text

    def paintEvent(self, event: QPaintEvent) -> None:
        fitted = self.fontMetrics().elidedText(
            self._text, Qt.TextElideMode.ElideRight, self.width()
        )
        with QPainter(self) as painter:
            painter.setOpacity(0.62)
            painter.setPen(self.palette().color(QPalette.ColorRole.WindowText))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, fitted)


class Dock(QDockWidget):
    enlarge_asked = Signal(str)  # the pane's name

    def __init__(self, pane: Pane) -> None:
        super().__init__(pane.title, objectName=pane.name)
        self.pane = pane
        self.setWidget(pane)
        title = QLabel(pane.title)
        font = title.font()
        font.setWeight(QFont.Weight.DemiBold)
        title.setFont(font)
        self.enlarge = self._button(Icon.SP_TitleBarMaxButton, "Enlarge this pane, or go back")
        self.enlarge.clicked.connect(self._ask)
        hide = self._button(Icon.SP_TitleBarCloseButton, "Hide this pane; View brings it back")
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

    def _button(self, icon: Icon, purpose: str) -> QToolButton:
        button = QToolButton(autoRaise=True, toolTip=purpose, accessibleName=purpose)
        button.setIcon(self.style().standardIcon(icon))
        button.setIconSize(QSize(12, 12))
        button.setFixedSize(19, 19)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the View menu has both
        return button

    def _ask(self) -> None:
        self.enlarge_asked.emit(self.pane.name)
