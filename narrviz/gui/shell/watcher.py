"""Offers to load the source again when its file has been revised."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from narrviz.files import MAX_BYTES, digest
from narrviz.gui.session import Session
from narrviz.gui.shell.banner import Banner

POLL_MILLISECONDS = 2000


class SourceWatcher(QObject):
    """It polls, since editors save by replacing the file, which loses a file-system watch."""

    def __init__(self, session: Session, banner: Banner) -> None:
        super().__init__(session)
        self._session, self._banner = session, banner
        self._last: object = None
        timer = QTimer(self, interval=POLL_MILLISECONDS)
        timer.timeout.connect(self.check)
        timer.start()

    def check(self) -> None:
        if (project := self._session.project) is None:
            return
        source = project.state.source
        path = Path(source.path)
        try:
            stat = path.stat()
            seen = (source, stat.st_mtime_ns, stat.st_size)
            if seen == self._last:
                return
            self._last = seen
            readable = path.is_file() and 0 < stat.st_size <= MAX_BYTES
            changed = readable and digest(path) != source.digest
        except OSError:  # it is on another machine, or is being saved just now
            return
        if changed:
            self._banner.say(
                "draft",
                f"{path.name} has changed. Your corrections can follow it to the new draft.",
                {"Load the new draft": partial(self._session.replace_source, path)},
            )
        else:
            self._banner.dismiss("draft")
