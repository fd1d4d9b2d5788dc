"""Where jobs run: in this process, in others on this machine, or on a Dask cluster."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from narrviz.model.errors import NarrvizError

K = TypeVar("K")
T = TypeVar("T")

CONNECT_SECONDS = 10

# Makes a job when it is due, so that only the files being worked on are in memory.
Prepare = Callable[[K], Callable[[], T]]
Outcomes = Iterator[tuple[K, T | Exception]]


def here(keys: Iterable[K], prepare: Prepare[K, T]) -> Outcomes[K, T]:
    for key in keys:
        try:
            yield key, prepare(key)()
        except (NarrvizError, OSError) as error:
            yield key, error


def in_processes(keys: Iterable[K], prepare: Prepare[K, T], count: int) -> Outcomes[K, T]:
    """A job that kills its process takes the pool along, so those in hand are retried alone."""
    waiting = iter(keys)
    while True:
        with _pool(count) as pool:
            lost = yield from _stream(pool, waiting, prepare, count + 1)
        if not lost:
            return
        for key in lost:
            with _pool(1) as pool:
                if (yield from _stream(pool, iter([key]), prepare, 1)):
                    yield key, NarrvizError("Its process was killed, perhaps for lack of memory.")


def on_cluster(keys: Iterable[K], prepare: Prepare[K, T], address: str) -> Outcomes[K, T]:
    """Dask itself gives a dead worker's jobs to another."""
    try:
        from distributed import Client
    except ImportError as error:
        raise NarrvizError(
            'A cluster needs Dask: install narrviz with the "cluster" extra.'
        ) from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        client.wait_for_workers(1, timeout=CONNECT_SECONDS * 6)
    except (OSError, ValueError) as error:
        raise NarrvizError(f"No Dask scheduler with a worker answers at {address}.") from error
    with client:
        slots = sum(client.nthreads().values())
        yield from _stream(client.get_executor(pure=False), iter(keys), prepare, 2 * slots)


def _stream(
    executor: Executor, keys: Iterator[K], prepare: Prepare[K, T], at_once: int
) -> Generator[tuple[K, T | Exception], None, list[K]]:
    """Outcomes as they come. If the executor breaks, stops and returns the jobs lost with it."""
    running: dict[Future[T], K] = {}
    lost: list[K] = []
    while True:
        while not lost and len(running) < at_once and (due := list(islice(keys, 1))):
            try:
                running[executor.submit(prepare(due[0]))] = due[0]
            except BrokenExecutor:
                lost += due
            except (NarrvizError, OSError) as error:
                yield due[0], error
        if not running:
            return lost
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            key = running.pop(future)
            try:
                outcome: T | Exception = future.result()
            except BrokenExecutor:
                lost.append(key)
                continue
            except Exception as error:
                outcome = error
            yield key, outcome


@contextmanager
def _pool(count: int) -> Iterator[Executor]:
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            yield pool
        except BaseException:  # such as Ctrl+C, which must not wait for whole novels
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()
            raise


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OMP_NUM_THREADS"] = "1"  # there is a process for each core already
