"""Drive the real window with seeded random clicks, drags, keys and edits, during reruns too.

python -m benchmarks.monkey [FILE] [--actions N] [--seed N]
"""

import argparse
import gc
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

from PySide6.QtCore import QAbstractAnimation, QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QDrag, QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QMenu, QWidget
from shiboken6 import isValid

from benchmarks.random_edits import EDITS, Aim
from narrviz.gui.app import sharing_with_workers
from narrviz.gui.shell.window import Window
from narrviz.model.resources import SAMPLES
from narrviz.pipeline import Pipeline
from narrviz.project import Project

LEFT = Qt.MouseButton.LeftButton
Modifier = Qt.KeyboardModifier
NAMES = "Left Right Up Down PageUp PageDown Home End Return Space Delete Escape F2 Insert Menu"
KEYS = [
    getattr(Qt.Key, f"Key_{name}") for name in (*NAMES.split(), "Plus", "Minus", *"0123ABEJLMOQRST")
]
ROUND = 100  # actions between checks


def pump() -> None:
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class Monkey:
    def __init__(self, window: Window, seed: int) -> None:
        self._window, self._session, self._chance = window, window.session, Random(seed)
        QApplication.setCursorFlashTime(0)  # or two pictures of a pane would differ by chance
        self.done: Counter[str] = Counter()
        self._waiting = QTimer(interval=50)  # some of Qt's own menus block until they are answered
        self._waiting.timeout.connect(self._answer_popups)
        self._waiting.timeout.connect(QDrag.cancel)  # and its drags wait for a real mouse
        self._moves: dict[Callable[[], None], int] = {
            self.click: 6,
            self.double_click: 1,
            self.drag: 4,
            self.wheel: 3,
            self.key: 6,
            self.context_menu: 3,
            self.edit: 3,
            self.undo_or_redo: 3,
            self.rearrange: 2,
            self.settle: 2,
        }

    def act(self) -> None:
        (move,) = self._chance.choices(list(self._moves), list(self._moves.values()))
        self.done["during a rerun"] += self._session.busy
        self.done[move.__name__] += 1
        self._waiting.start()
        move()
        self._waiting.stop()
        pump()
        self._answer_popups()

    def check(self) -> None:
        """The panes show the latest state, and that is what a cold run and a full redraw give."""
        self.settle()
        if self._session.stale:  # it was cancelled, or a parameter is wrong
            self._session.set_parameters(spacy_pipeline="")
            self._session.rerun()
            self.settle()
        project, shown = self._session.project, self._session.analysis
        assert project and shown and shown.state is project.state, self._session.problem
        cold = Pipeline(project.pipeline.reading).run(project.state)
        assert shown == cold
        assert "crash" not in self._window.banner.messages
        for dock in self._window.workspace.docks.values():
            assert dock.pane.message.text() != "Analysing…" or not dock.pane.message.isVisible()
        # No part of the cold analysis is an old object, so no pane can skip any of its drawing.
        pictures = self._pictures()
        self._session.analysis = project.latest = cold
        self._session.analysis_changed.emit()
        stale = [name for name, picture in self._pictures().items() if picture != pictures[name]]
        assert not stale, f"A full redraw changes these panes: {stale}"

    def _pictures(self) -> dict[str, QImage]:
        fading = self._window.findChildren(QAbstractAnimation)  # such as a search box's button
        while any(isValid(each) and each.state() is each.State.Running for each in fading):
            QTest.qWait(10)
        for _ in range(2):  # a scene asks its view to repaint in the pass after it changed
            pump()
        docks = self._window.workspace.docks.items()
        return {name: d.pane.grab().toImage() for name, d in docks if d.pane.isVisible()}

    def click(self) -> None:
        target, at = self._aim()
        QTest.mouseClick(target, LEFT, self._modifier(), at)

    def double_click(self) -> None:
        target, at = self._aim()
        QTest.mouseDClick(target, LEFT, Modifier.NoModifier, at)

    def drag(self) -> None:
        target, at = self._aim()
        by = QPoint(self._chance.randint(-90, 90), self._chance.randint(-40, 40))
        QTest.mousePress(target, LEFT, self._modifier(), at)
        for share in (0.3, 0.7, 1):
            QTest.mouseMove(target, at + by * share)
            QApplication.processEvents()
        QTest.mouseRelease(target, LEFT, Modifier.NoModifier, at + by)

    def wheel(self) -> None:
        target, at = self._aim()
        turn(target, at, self._chance.choice([-3, -1, 1, 1, 4]), self._modifier())

    def key(self) -> None:
        target, _ = self._aim()
        target.setFocus()
        key = self._chance.choice(KEYS)
        is_letter = Qt.Key.Key_A <= key <= Qt.Key.Key_Z  # with Control it would save, open or quit
        modifier = Modifier.NoModifier if is_letter else self._modifier()
        QTest.keyClick(self._window.focusWidget() or target, key, modifier)

    def context_menu(self) -> None:
        target, at = self._aim()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, target.mapToGlobal(at))
        QApplication.sendEvent(target, event)

    def edit(self) -> None:
        def make(project: Project) -> None:
            assert project.latest
            edit = self._chance.choice(list(EDITS.values()))
            edit(project, Aim(project.latest, self._chance))

        if not self._session.stale and not self._session.busy:
            self._session.change(make)

    def undo_or_redo(self) -> None:
        self._chance.choice([self._session.undo] * 3 + [self._session.redo])()

    def rearrange(self) -> None:
        workspace = self._window.workspace
        name = self._chance.choice(list(workspace.docks))
        self._chance.choice([workspace.reveal] * 4 + [workspace.toggle_enlarged])(name)

    def settle(self) -> None:
        while self._session.busy:
            time.sleep(0.002)
            pump()

    def _aim(self) -> tuple[QWidget, QPoint]:
        panes = [dock.pane for dock in self._window.workspace.docks.values()]
        pane = self._chance.choice([p for p in panes if p.isVisible()])
        at = QPoint(self._chance.randrange(pane.width()), self._chance.randrange(pane.height()))
        target = pane.childAt(at) or pane
        return target, target.mapFrom(pane, at)

    def _modifier(self) -> Modifier:
        plain = [Modifier.NoModifier] * 6
        return self._chance.choice([*plain, Modifier.ShiftModifier, Modifier.ControlModifier])

    def _answer_popups(self) -> None:
        while popup := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            menu = popup
            while isinstance(menu, QMenu):
                menu.aboutToShow.emit()
                choices = [a for a in menu.actions() if a.isEnabled() and not a.isSeparator()]
                action = self._chance.choice(choices) if choices else None
                if (menu := action and action.menu()) is None and action:
                    action.trigger()
            if isinstance(popup, QDialog):
                if field := popup.findChild(QLineEdit):
                    QTest.keyClicks(field, self._chance.choice(["<b>&", "a", "Orla", " "]))
                popup.accept()
            popup.close()
            pump()


def turn(
    target: QWidget, at: QPoint, notches: int, modifier: Modifier = Modifier.NoModifier
) -> None:
    """Turn the mouse wheel."""
    where = QPointF(at), QPointF(target.mapToGlobal(at))
    phase, buttons = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
    event = QWheelEvent(*where, QPoint(), QPoint(0, 120 * notches), buttons, modifier, phase, False)
    QApplication.sendEvent(target, event)


def main() -> None:
    import psutil

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=SAMPLES / "the-night-ferry.fountain")
    parser.add_argument("--actions", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    errors: list[BaseException] = []
    sys.excepthook = lambda *error: (errors.append(error[1]), sys.__excepthook__(*error))
    with tempfile.TemporaryDirectory() as os.environ["NARRVIZ_HOME"]:
        QApplication([])
        window = Window()
        window.show()
        project = Project.open(arguments.file)
        state = project.state
        monkey = Monkey(window, arguments.seed)
        with sharing_with_workers():
            for done in range(0, arguments.actions, ROUND):
                if done % (5 * ROUND) == 0:  # start afresh, so that memory can be compared
                    window.session.show(project := Project(state, project.pipeline.reading))
                    monkey.settle()
                    gc.collect()
                    megabytes = psutil.Process().memory_info().rss / 1e6
                    # A library that some action first needs shows as a step in the modules.
                    sizes = f"{len(QApplication.allWidgets())} widgets, {len(sys.modules)} modules"
                    print(f"{done:6} actions: {megabytes:.0f} MB, {sizes}", flush=True)
                for _ in range(ROUND):
                    monkey.act()
                monkey.check()
        window.session.show(None)
        window.close()
    print(dict(monkey.done), f"{len(errors)} errors")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
