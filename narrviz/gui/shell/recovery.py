"""Autosave, and recovery after a crash.

Each window keeps its unsaved work in a folder that it holds a lock on. A folder whose lock is
free was left by a window that died.
"""

from __future__ import annotations

import os
import shutil
import tempfile
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer

from narrviz.files import home
from narrviz.gui.session import Session
from narrviz.gui.shell.banner import Banner
from narrviz.gui.shell.files import Files, project_class
from narrviz.gui.worker import Worker
from narrviz.model.errors import explain
from narrviz.model.steps import Progress

if TYPE_CHECKING:
    from narrviz.project import Project

AUTOSAVE_MILLISECONDS = 5000
# A project file names its source only from nearby, so the whole path is kept beside it.
WORK, TITLE, SOURCE = "autosave.narrviz", "title.txt", "source.txt"


def _locked(folder: Path) -> QLockFile | None:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # stale only when its process is gone
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    def __init__(self, session: Session, files: Files, banner: Banner) -> None:
        super().__init__(session)
        self._session, self._files, self._banner = session, files, banner
        (root := home() / "recovery").mkdir(exist_ok=True)
        others = sorted(root.iterdir())
        self._folder = Path(tempfile.mkdtemp(dir=root))
        self._locks = {f: lock for f in (self._folder, *others) if (lock := _locked(f))}
        self.worker = Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=AUTOSAVE_MILLISECONDS)
        self._timer.timeout.connect(self.autosave)
        session.state_changed.connect(self._follow)
        for folder in others:
            if folder in self._locks:
                self._offer(folder)

    def autosave(self) -> None:
        project, folder = self._session.project, self._folder
        if project is None or not project.modified:
            self.worker.submit(lambda _: (folder / WORK).unlink(True), lambda _: None, self._warn)
            return
        from narrviz.storage import write_project

        state, reading = project.state, project.pipeline.reading

        def write(_: Progress) -> None:
            (folder / TITLE).write_text(state.document.title, encoding="utf-8")
            (folder / SOURCE).write_bytes(os.fsencode(state.source.path))
            write_project(folder / WORK, state, reading)

        self.worker.submit(write, lambda _: self._banner.dismiss("autosave"), self._warn)

    def close(self) -> None:
        """The user has saved, or chosen not to. Work that was not recovered stays on offer."""
        self._timer.stop()
        self.worker.close()
        self._remove(self._folder)
        for lock in self._locks.values():
            lock.unlock()

    def _follow(self) -> None:
        project = self._session.project
        if project is None or not project.modified:
            self.autosave()
        elif not self._timer.isActive():
            self._timer.start()

    def _offer(self, folder: Path) -> None:
        if not (folder / WORK).is_file():
            self._remove(folder)
            return
        title = (folder / TITLE).read_text(encoding="utf-8", errors="replace")
        when = datetime.fromtimestamp((folder / WORK).stat().st_mtime)
        self._banner.say(
            folder.name,
            f"narrviz stopped before your work on “{title}” was saved. "
            f"It has a copy from {when:%H:%M on %d %B}.",
            {"Recover": partial(self._recover, folder), "Discard": partial(self._remove, folder)},
        )

    def _recover(self, folder: Path) -> None:
        def adopt(project: Project) -> None:
            if not self._files.switch_to(project):
                self._offer(folder)
                return
            for name in (TITLE, SOURCE, WORK):  # it is this window's unsaved work now
                (folder / name).replace(self._folder / name)
            self._remove(folder)

        def read(_: Progress) -> Project:
            source = os.fsdecode((folder / SOURCE).read_bytes())
            return project_class().recovered(folder / WORK, source)

        self._session.load(folder / WORK, read, adopt)

    def _remove(self, folder: Path) -> None:
        if lock := self._locks.pop(folder, None):
            lock.unlock()
        shutil.rmtree(folder, ignore_errors=True)

    def _warn(self, error: Exception) -> None:
        self._banner.say("autosave", f"Autosave failed. {explain(error)}", problem=True)
