"""A real Dask cluster on loopback: a scheduler and two worker processes."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

START_SECONDS = 60


class Cluster(NamedTuple):
    address: str
    workers: list[subprocess.Popen[bytes]]


@contextmanager
def loopback_cluster() -> Iterator[Cluster]:
    from distributed import Client

    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())

        def start(*arguments: str) -> subprocess.Popen[bytes]:
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, *local],
                cwd=folder,
                env=os.environ | {"OMP_NUM_THREADS": "1"},
                stderr=subprocess.DEVNULL,
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        card = Path(folder, "scheduler.json")
        start("scheduler", "--port", "0", "--scheduler-file", str(card))
        deadline = time.monotonic() + START_SECONDS
        while not (card.exists() and card.read_text().endswith("}")):
            if time.monotonic() > deadline:
                raise TimeoutError("The scheduler did not start.")
            time.sleep(0.05)
        address = json.loads(card.read_text())["address"]
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=START_SECONDS)
        yield Cluster(address, workers)
