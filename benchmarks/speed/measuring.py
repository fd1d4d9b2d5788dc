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
        command = [sys.executable, *map(str, arguments)]
        launcher = [sys.executable, Path(__file__).with_name("launcher.py"), home / "report"]
        environment = os.environ | {"NARRVIZ_HOME": str(home)}
        output = subprocess.check_output([*launcher, *command], text=True, env=environment)
        seconds, megabytes, status = map(float, (home / "report").read_text().split())
    if status:
        raise SystemExit(f"{' '.join(command)} failed.")
    return Finished(seconds, megabytes, output)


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
