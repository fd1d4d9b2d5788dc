"""Runs one job at a time off the UI thread. The newest request wins."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from narrviz.model.errors import NarrvizError
from narrviz.model.steps import Cancelled, Progress

T = TypeVar("T")

log = logging.getLogger(__name__)


class Worker(QObject):
    busy_changed = Signal()
    crashed = Signal()
    progressed = Signal(str, object)  # what is being done; the share finished, or None
    _answered = Signal(object, object)  # a request, and what to call for it on the UI thread

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._wanted: object | None = None
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def submit(
        self,
        job: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object],
    ) -> None:
        """Run a job in place of any earlier one. The callbacks come on the UI thread."""
        request = self._wanted = object()

        def progress(doing: str, share: float | None) -> None:
            if self._wanted is not request:
                raise Cancelled
            self.progressed.emit(doing, share)

        def work() -> None:
            if self._wanted is not request:
                return
            try:
                self._answered.emit(request, partial(done, job(progress)))
            except Cancelled:
                pass
            except Exception as error:
                if not isinstance(error, NarrvizError | OSError):
                    log.exception("A background job failed")
                    self.crashed.emit()
                self._answered.emit(request, partial(failed, error))

        self._thread.submit(work)
        self.busy_changed.emit()

    def cancel(self) -> None:
        self._wanted = None
        self.busy_changed.emit()

    def close(self) -> None:
        """Cancel, and wait for the job to notice."""
        self._wanted = None
        self._thread.submit(lambda: None).result()

    def _deliver(self, request: object, callback: Callable[[], object]) -> None:
        if request is self._wanted:
            self._wanted = None
            callback()
            self.busy_changed.emit()
