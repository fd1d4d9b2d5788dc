"""One file through the window, at 1366x768. With `open`, only until it is fully drawn."""

import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.speed.measuring import Results, duration, timed
from narrviz.gui.app import sharing_with_workers
from narrviz.gui.shell.window import Window
from narrviz.model.document import Span
from narrviz.model.selection import Selection

FRAMES = 40
TICK_MILLISECONDS = 5


class Driver:
    """Waits for the window as a user does, and notes the longest time that it did not respond."""

    def __init__(self, window: Window) -> None:
        self.window, self.session = window, window.session
        self.longest_stall, self._last = 0.0, time.perf_counter()
        self._timer = QTimer(interval=TICK_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def do(self, action: Callable[[], object]) -> None:
        """Act, and return once every pane is painted with the result."""
        self._last = time.perf_counter()
        action()
        while self.session.busy:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        for _ in range(2):  # a scene asks its view to repaint in the pass after it changed
            QApplication.processEvents()
        self._tick()

    def stall(self) -> str:
        longest, self.longest_stall = self.longest_stall, 0.0
        return duration(longest)

    def _tick(self) -> None:
        now = time.perf_counter()
        self.longest_stall, self._last = max(self.longest_stall, now - self._last), now


def selection(driver: Driver) -> float:
    analysis, chance = driver.session.analysis, Random(0)
    assert analysis
    times = []
    for _ in range(FRAMES):
        scene, entity = chance.choice(analysis.scenes), chance.choice(analysis.entities[:10])
        chosen = Selection(frozenset([entity.id]), (Span(*scene[:2]),))
        times.append(timed(partial(driver.do, partial(driver.session.select, chosen))))
    driver.do(partial(driver.session.select, Selection()))
    return median(times)


def frame_rates(driver: Driver) -> Results:
    """Zoom in, pan across and zoom out in each chart, among the other panes and then enlarged."""
    from benchmarks.monkey import turn
    from narrviz.gui.charts.pane import ChartPane

    workspace, rates = driver.window.workspace, {}
    for name, dock in workspace.docks.items():
        pane, figures = dock.pane, []
        if isinstance(pane, ChartPane):
            moves = [partial(turn, pane.view.viewport(), pane.view.rect().center(), 1)] * 10
            moves += [partial(pane.pan, QPointF(-25, 0))] * 20
            moves += [partial(turn, pane.view.viewport(), pane.view.rect().center(), -1)] * 10
        elif name == "text":
            view = pane.childAt(pane.rect().center())
            moves = [partial(turn, view, view.rect().center(), -3)] * FRAMES
        else:
            continue
        for _ in range(2):
            driver.do(partial(workspace.reveal, name))
            figures.append(len(moves) / sum(timed(partial(driver.do, move)) for move in moves))
            driver.do(partial(workspace.toggle_enlarged, name))
        rates[f"Frames a second, {pane.title.lower()} (enlarged)"] = "{:.0f} ({:.0f})".format(
            *figures
        )
    driver.do(partial(workspace.reveal, "flow"))
    return rates


def measure(path: Path, only_open: bool) -> Results:
    window = Window()
    window.resize(1366, 768)
    driver = Driver(window)
    driver.do(window.show)
    shown = duration(time.time() - float(os.environ["STARTED_AT"]))
    driver.stall()
    driver.do(window.prepare)
    drawn = duration(timed(partial(driver.do, partial(window.files.open, path))))
    if only_open:
        results = {"Start to window": shown, "Open the file, fully drawn": drawn}
        results["Longest stall while opening"] = driver.stall()
    else:
        from benchmarks.speed.library import edit_times

        session, results = window.session, {"Reopen the project, fully drawn": drawn}
        assert session.project
        driver.stall()
        results |= edit_times(
            session.project, lambda edit: driver.do(partial(session.change, lambda _: edit()))
        )
        results["Longest stall while editing"] = driver.stall()
        results["Selection shown everywhere"] = duration(selection(driver))
        results |= frame_rates(driver)
    window.session.show(None)
    window.close()
    return results


if __name__ == "__main__":
    app = QApplication([])
    with sharing_with_workers():
        print(json.dumps(measure(Path(sys.argv[1]), only_open="open" in sys.argv[2:])))
