"""Clocks, peak memory and tables."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

Results = dict[str, str]  # what was measured, and the figure with its unit


class Finished(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process
    output: str

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:.0f} MB"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def python(*arguments: object) -> Finished:
    """Run a new interpreter, from its start to its exit."""
    with scratch() as home:
        start = time.perf_counter()
        environment = os.environ | {"NARRVIZ_HOME": str(home), "STARTED_AT": str(time.time())}
        command = [sys.executable, *map(str, arguments)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as child:
            output = child.stdout.read() if child.stdout else ""
            _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"{' '.join(command)} failed.")
    return Finished(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), output)


def narrviz(*arguments: object) -> Finished:
    return python("-m", "narrviz", *arguments)


def in_child(module: str, *arguments: object) -> Results:
    """What a module of this package prints as JSON, with its peak memory."""
    finished = python("-m", f"benchmarks.speed.{module}", *arguments)
    return {**json.loads(finished.output), "Peak memory": f"{finished.megabytes:.0f} MB"}


def print_table(title: str, columns: Mapping[str, Results]) -> None:
    rows = dict.fromkeys(row for results in columns.values() for row in results)
    print(f"\n## {title}\n\n| | {' | '.join(columns)} |\n|---{'|---' * len(columns)}|")
    for row in rows:
        print(f"| {row} | {' | '.join(results.get(row, '') for results in columns.values())} |")
    sys.stdout.flush()
