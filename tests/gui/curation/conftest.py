"""Two small works, and a user with a mouse and a keyboard."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QPlainTextEdit

from narrviz.project import Project

SCRIPT = """\
INT. MILL - DAY

Orla mends a net. Bram watches Orla.

ORLA
We sail at six.

BRAM
Bring the lantern.

EXT. QUAY - NIGHT

Wenna waits beside the zeppelin.

WENNA
Who goes there?

ORLA
Only me.

Bram ties up.

INT. LOFT - NIGHT

BRAM
Nobody saw us.

WENNA
I did.
"""

PROSE = """\
Chapter 1

Orla walked down to the water, and Bram came after
her with the oars. The tide was out.

“We sail at six,” said Orla.

“Then I shall need bread,” said Bram.

Wenna stood on the wall. Mind the rocks, thought Wenna.

Chapter 2

Orla rowed. Bram slept until the zeppelin passed.
"""


class User:
    def __init__(self, session, settle, folder):
        self.session, self._settle, self._folder = session, settle, folder

    def click(self, widget, point, modifier=Qt.NoModifier):
        QTest.mouseClick(widget, Qt.LeftButton, modifier, point)

    def drag(self, widget, start, end):
        QTest.mousePress(widget, Qt.LeftButton, pos=start)
        QTest.mouseMove(widget, (start + end) / 2)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, Qt.LeftButton, pos=end)

    def right_click(self, widget, point):
        event = QContextMenuEvent(QContextMenuEvent.Mouse, point, widget.mapToGlobal(point))
        QApplication.sendEvent(widget, event)

    def choose(self, *labels):
        """Go through the open menu, by the words that its items hold."""
        for label in labels:
            menu = QApplication.activePopupWidget()
            menu.setActiveAction(next(a for a in menu.actions() if label in a.text()))
            if QApplication.activePopupWidget() is menu:
                QTest.keyClick(menu, Qt.Key_Return)

    def type(self, text):
        """Fill in the open dialog, and accept it."""
        [dialog] = [
            w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog) and w.isVisible()
        ]
        field = dialog.findChild(QPlainTextEdit) or dialog.findChild(QLineEdit)
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(dialog, Qt.Key_Return)

    def made(self, look):
        """What `look` sees after the last edit, which must undo, redo and survive a save."""
        session = self.session
        after = look(self._settle(session))
        assert not session.failures
        session.undo()
        assert look(self._settle(session)) != after
        session.redo()
        assert look(self._settle(session)) == after
        session.project.save(self._folder / "saved.narrviz")
        session.show(Project.open(self._folder / "saved.narrviz"))
        assert look(self._settle(session)) == after
        return after

    @staticmethod
    def point_at(view, words, inside=1):
        """Where some words of the text are on screen."""
        box = view.box_of(view.document.text.index(words) + inside)
        return QPoint(round(box.x()) + 1, round(box.center().y()))


@pytest.fixture
def show(show):
    """Panes outlive the test, as in the window: a closing menu must not be the last to hold one."""
    panes = []

    def keep(*arguments):
        panes.append(show(*arguments))
        return panes[-1]

    return keep


@pytest.fixture
def user(session, settle, tmp_path):
    return User(session, settle, tmp_path)


@pytest.fixture
def script(load):
    return load(SCRIPT, "mill.fountain")


@pytest.fixture
def prose(load):
    return load(PROSE)
