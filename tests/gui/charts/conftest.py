import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QHelpEvent, QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from narrviz.gui.panes.curves import CurvesPane
from narrviz.gui.panes.entities import EntitiesPane
from narrviz.gui.panes.timeline import TimelinePane

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return (
        np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)
    )


def coloured(picture, colour, tolerance=12):
    return (np.abs(picture - QColor(colour).getRgb()[:3]) <= tolerance).all(-1)


class User:
    """Works a chart with real events, and waits for the analysis after each."""

    pixels, coloured = staticmethod(pixels), staticmethod(coloured)

    def __init__(self, settle):
        self._settle = settle

    def click(self, pane, at, modifiers=PLAIN):
        QTest.mouseClick(pane.view.viewport(), LEFT, modifiers, at.toPoint())
        self._settle(pane.session)

    def double_click(self, pane, at):
        self.click(pane, at)
        QTest.mouseDClick(pane.view.viewport(), LEFT, PLAIN, at.toPoint())
        self._settle(pane.session)

    def drag(self, pane, start, end, modifiers=PLAIN, midway=lambda: None):
        surface = pane.view.viewport()
        QTest.mousePress(surface, LEFT, modifiers, start.toPoint())
        for share in (0.5, 1):
            QTest.mouseMove(surface, (start + (end - start) * share).toPoint())
        surface.grab()
        midway()
        QTest.mouseRelease(surface, LEFT, modifiers, end.toPoint())
        self._settle(pane.session)

    def wheel(self, pane, at, notches):
        turn = QPoint(0, 120 * notches)
        still = Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        QApplication.sendEvent(pane.view.viewport(), QWheelEvent(at, at, QPoint(), turn, *still))

    def key(self, pane, key, modifiers=PLAIN):
        QTest.keyClick(pane.view, key, modifiers)
        self._settle(pane.session)

    def tooltip(self, pane, at):
        QTest.mouseMove(pane.view.viewport(), at.toPoint())
        event = QHelpEvent(QHelpEvent.Type.ToolTip, at.toPoint(), at.toPoint())
        QApplication.sendEvent(pane.view.viewport(), event)
        return QToolTip.text()

    def right_click(self, pane, at, *labels):
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at.toPoint(), at.toPoint())
        QApplication.sendEvent(pane.view.viewport(), event)
        self.choose(pane, *labels)

    def choose(self, pane, *labels):
        """Follow labels through the menu that is open."""
        top = menu = next(menu for menu in pane.findChildren(QMenu) if menu.isVisible())
        for label in labels:
            action = next(action for action in menu.actions() if action.text().startswith(label))
            menu = action.menu() or menu
        action.trigger()
        top.close()
        self._settle(pane.session)

    def undo(self, pane):
        pane.session.undo()
        self._settle(pane.session)

    def picture(self, pane):
        pane.hover(None)
        return pixels(pane.view.viewport().grab().toImage())

    def sees(self, pane, at, colour):
        return coloured(self.picture(pane), colour)[int(at.y()), int(at.x())]

    def scene_point(self, pane, scene, row=None):
        """The middle of a scene, in a row or else in the strip of scenes."""
        x = pane.scale.x(pane.axis.edges[scene : scene + 2].mean())
        return QPointF(x, pane.strip.top + 4 if row is None else pane.row_box(row).center().y())


@pytest.fixture
def user(settle):
    return User(settle)


@pytest.fixture
def film(session, settle, screenplay):
    """The session, with the sample screenplay open."""
    session.show(screenplay)
    settle(session)
    yield session
    assert not session.failures


@pytest.fixture
def timeline(film, show):
    return show(TimelinePane, 900, 220)


@pytest.fixture
def curves(film, show):
    return show(CurvesPane, 900, 320)


@pytest.fixture
def entities(film, show):
    return show(EntitiesPane, 900, 300)
