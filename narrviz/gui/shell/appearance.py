"""Light and dark."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QProxyStyle, QStyle, QStyleOption, QWidget

from narrviz.gui.theme import DARK, LIGHT, Theme

Role = QPalette.ColorRole

_CHOSEN = {Qt.ColorScheme.Light: LIGHT, Qt.ColorScheme.Dark: DARK}
_WINDOW = {LIGHT: "#efefef", DARK: "#2c3037"}


class _Outlining(QProxyStyle):
    """Qt frames a tick box in light ink only if the platform itself is dark."""

    def drawPrimitive(
        self,
        element: QStyle.PrimitiveElement,
        option: QStyleOption,
        painter: QPainter,
        widget: QWidget | None = None,
    ) -> None:
        super().drawPrimitive(element, option, painter, widget)
        if element is self.PrimitiveElement.PE_IndicatorCheckBox and theme_of(option.palette).dark:
            painter.save()
            painter.setPen(DARK.muted)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))
            painter.restore()


def theme_of(palette: QPalette) -> Theme:
    return DARK if palette.window().color().lightness() < 128 else LIGHT


def apply_scheme(scheme: Qt.ColorScheme) -> None:
    """Ask the platform for a scheme. Many Linux desktops ignore that, and get a palette of ours."""
    QApplication.setPalette(QPalette())
    hints, theme = QGuiApplication.styleHints(), _CHOSEN.get(scheme)
    hints.setColorScheme(scheme)
    if theme and hints.colorScheme() is not scheme:
        if theme.dark and not isinstance(QApplication.style(), _Outlining):
            QApplication.setStyle(_Outlining())
        QApplication.setPalette(_palette(theme))


def restyle(window: QWidget) -> None:
    """A widget with a style sheet keeps its old colours until the sheet is set again."""
    for widget in window.findChildren(QWidget):
        if sheet := widget.styleSheet():
            widget.setStyleSheet(sheet)


def _palette(theme: Theme) -> QPalette:
    palette = QPalette(QColor(_WINDOW[theme]))
    inks = (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText)
    for colour, roles in (
        (theme.text, inks),
        (theme.muted, (Role.PlaceholderText,)),
        (theme.background, (Role.Base, Role.HighlightedText)),
        (theme.band, (Role.AlternateBase, Role.ToolTipBase)),
        (theme.accent, (Role.Highlight, Role.Accent, Role.Link, Role.LinkVisited)),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("gray"))
    return palette
