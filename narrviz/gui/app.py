"""Starting the window, and what belongs to the whole process."""

from __future__ import annotations

import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from narrviz import __version__
from narrviz.files import log_path
from narrviz.gui.shell.window import Window
from narrviz.model.resources import RESOURCES

if TYPE_CHECKING:
    from narrviz.project import Project

GARBAGE_MILLISECONDS = 500
BULK_OBJECTS = 100_000
SWITCH_SECONDS = 0.001


def run(work: Path | Project | None = None) -> int:
    """Show the window until it is closed."""
    app = QApplication.instance() or QApplication(["narrviz"])
    QApplication.setApplicationName("narrviz")
    QApplication.setApplicationVersion(__version__)
    QApplication.setDesktopFileName("narrviz")
    QApplication.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    window = Window()
    if sys.platform == "darwin":
        app.installEventFilter(_FinderOpens(window))
    with _logged(window), sharing_with_workers():
        window.show_in_place()
        if isinstance(work, Path):
            window.files.open(work)
        elif work:
            window.files.lent = work
            window.session.show(work)
        else:
            window.prepare()
        status = app.exec()
    shiboken6.delete(window)
    return status


@contextmanager
def sharing_with_workers() -> Iterator[None]:
    """Let the UI thread have the interpreter promptly, and collect garbage on it alone.

    A Qt object must die on its own thread, but Python's collector runs on whichever allocates.
    """
    timer, interval = QTimer(interval=GARBAGE_MILLISECONDS), sys.getswitchinterval()
    timer.timeout.connect(_collect)
    timer.start()
    gc.disable()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.unfreeze()
        gc.enable()
        timer.stop()


def _collect() -> None:
    """What the collector would do by itself: the oldest generation that is due."""
    if gc.get_count()[0] > BULK_OBJECTS:
        # A long work's analysis: it has no cycles, and looking through it would stall the window.
        gc.freeze()
    counts = zip(gc.get_count(), gc.get_threshold(), strict=True)
    if due := [age for age, (count, threshold) in enumerate(counts) if count > threshold]:
        gc.collect(due[-1])


@contextmanager
def _logged(window: Window) -> Iterator[None]:
    """Send unexpected errors to the log, and let the window go on with the user's work."""
    handler = RotatingFileHandler(log_path(), maxBytes=1_000_000, backupCount=1, encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))
    log, earlier = logging.getLogger("narrviz"), sys.excepthook

    def survive(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
        else:
            log.error("Unexpected error", exc_info=(kind, error, trace))
            window.session.crashed.emit()

    log.addHandler(handler)
    sys.excepthook = survive
    try:
        yield
    finally:
        sys.excepthook = earlier
        log.removeHandler(handler)
        handler.close()


class _FinderOpens(QObject):
    """macOS tells of a double-clicked file by an event, not on the command line."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._files = window.files

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._files.open(Path(event.file()))
        return False
