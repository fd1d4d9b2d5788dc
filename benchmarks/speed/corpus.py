"""A whole corpus in one run: with one job, with two, and on a cluster that loses a worker."""

import csv
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.cluster import loopback_cluster
from benchmarks.speed.measuring import Results, duration, narrviz, scratch


def measure(corpora: Path) -> dict[str, Results]:
    novels = sorted((corpora / "pdnc").rglob("*.txt"))
    with scratch() as out:
        columns = {}
        for name, jobs in (("One job", 1), ("Two jobs", 2)):
            run = narrviz("analyze", *novels, "-o", out / name, "--jobs", jobs)
            memory = {"Peak memory of a process": f"{run.megabytes:.0f} MB"}
            columns[name] = _results(out / name, run.seconds, out / "One job") | memory
        name = "Two Dask workers, one killed halfway"
        columns[name] = _results(out / name, _on_cluster(novels, out / name), out / "One job")
    return columns


def _on_cluster(novels: list[Path], out: Path) -> float:
    with loopback_cluster() as cluster:
        start = time.perf_counter()
        arguments = ["analyze", *novels, "-o", out, "--scheduler", cluster.address]
        with subprocess.Popen(
            [sys.executable, "-m", "narrviz", *arguments], stdout=subprocess.PIPE
        ) as run:
            for done, _ in enumerate(run.stdout or (), 1):
                if done == len(novels) // 2:
                    cluster.workers[0].kill()
        return time.perf_counter() - start


def _results(out: Path, seconds: float, first: Path) -> Results:
    def files(folder: Path) -> dict[Path, int]:
        return {path.relative_to(folder): hash(path.read_bytes()) for path in folder.rglob("*.*")}

    with (out / "corpus.csv").open(encoding="utf-8-sig") as table:
        words = [int(row["words"]) for row in csv.DictReader(table)]
    return {
        "Novels, words": f"{len(words)}, {sum(words):,}",
        "Time": duration(seconds),
        "Words a second": f"{sum(words) / seconds:,.0f}",
        "The same files as with one job": "yes" if files(out) == files(first) else "NO",
    }
