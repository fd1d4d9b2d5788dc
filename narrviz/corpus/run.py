"""A run over a corpus: each work's folder, then the table, the figure and the manifest."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from narrviz.corpus import workers
from narrviz.corpus.job import Options, Result, Summary, analyse
from narrviz.corpus.multiples import small_multiples
from narrviz.corpus.works import Work
from narrviz.export.tables import to_csv
from narrviz.files import digest, read_bytes, replacing
from narrviz.model.errors import NarrvizError, explain
from narrviz.versions import versions

RECORD = "work.json"


@dataclass(frozen=True)
class _Record:
    """Written last in a work's folder, so it vouches for the rest."""

    sha256: str
    options: Options
    files: list[str]
    summary: Summary


@dataclass(frozen=True)
class Input:
    file: str
    sha256: str
    parameters: dict[str, object]
    versions: dict[str, str]  # of the machine that analysed it


@dataclass(frozen=True)
class Manifest:
    versions: dict[str, str]
    options: Options
    works: dict[str, Input]


class Outcome(NamedTuple):
    work: Work
    summary: Summary | None = None
    problem: str = ""
    resumed: bool = False


def run(
    works: list[Work], out: Path, options: Options, jobs: int = 1, scheduler: str | None = None
) -> Iterator[Outcome]:
    """Analyse the works that `out` has no current results for, and tell of each as it ends."""
    out.mkdir(parents=True, exist_ok=True)
    records = {work: record for work in works if (record := _current_record(work, out, options))}
    yield from (Outcome(work, record.summary, resumed=True) for work, record in records.items())

    digests: dict[Work, str] = {}

    def prepare(work: Work) -> Callable[[], Result]:
        content = read_bytes(work.path)
        digests[work] = hashlib.sha256(content).hexdigest()
        return partial(analyse, work.path.name, content, options)

    # The longest go first, so that no core is left alone with one at the end.
    due = sorted((w for w in works if w not in records), key=_size, reverse=True)
    if scheduler and due:
        results = workers.on_cluster(due, prepare, scheduler)
    elif min(jobs, len(due)) > 1:
        results = workers.in_processes(due, prepare, min(jobs, len(due)))
    else:
        results = workers.here(due, prepare)
    for work, result in results:
        try:
            if isinstance(result, Exception):
                raise NarrvizError(explain(result))
            records[work] = _Record(digests[work], options, list(result.files), result.summary)
            _write(out / work.name, {**result.files, RECORD: msgspec.json.encode(records[work])})
        except (NarrvizError, OSError) as error:
            records.pop(work, None)
            yield Outcome(work, problem=explain(error))
        else:
            yield Outcome(work, result.summary)
    if records:
        _write(out, _overview({work: records[work] for work in sorted(records)}, options))


def follow_manifest(path: Path, works: list[Work]) -> tuple[Options, list[Work], list[str]]:
    """The options of an earlier run, its works among these files, and what differs from it."""
    try:
        manifest = msgspec.json.decode(path.read_bytes(), type=Manifest)
    except ValueError as error:
        raise NarrvizError(f"{path.name} is no manifest of a run: {error}.") from error
    at_hand = {digest(work.path): work.path for work in works if work.path.is_file()}
    found, differences = [], []
    for name, wanted in manifest.works.items():
        if wanted.sha256 in at_hand and name == Path(name).name and name.strip("."):
            found.append(Work(name, at_hand[wanted.sha256]))
        else:
            differences.append(f"{wanted.file}: no file given has the content that was analysed.")
    if (then := manifest.versions.get("narrviz")) != versions()["narrviz"]:
        differences.append(f"{path.name}: it was made by narrviz {then}, so results may differ.")
    return manifest.options, found, differences


def _size(work: Work) -> int:
    return work.path.stat().st_size if work.path.is_file() else 0


def _current_record(work: Work, out: Path, options: Options) -> _Record | None:
    folder = out / work.name
    with suppress(OSError, ValueError):
        record = msgspec.json.decode((folder / RECORD).read_bytes(), type=_Record)
        made = (record.sha256, record.options, record.summary.versions["narrviz"])
        whole = all((folder / name).is_file() for name in record.files)
        if whole and made == (digest(work.path), options, versions()["narrviz"]):
            return record
    return None


def _write(folder: Path, files: dict[str, bytes]) -> None:
    folder.mkdir(exist_ok=True)
    (folder / RECORD).unlink(missing_ok=True)
    for name, content in files.items():
        with replacing(folder / name) as draft:
            draft.write_bytes(content)


def _overview(records: dict[Work, _Record], options: Options) -> dict[str, bytes]:
    summaries = {work.name: record.summary for work, record in records.items()}
    rows = [{"work": name, **summary.row} for name, summary in summaries.items()]
    inputs = {
        work.name: Input(work.path.name, r.sha256, r.summary.parameters, r.summary.versions)
        for work, r in records.items()
    }
    return {
        "corpus.csv": to_csv({column: [row[column] for row in rows] for column in rows[0]}),
        "corpus.svg": small_multiples({n: s.lanes for n, s in summaries.items()}).encode(),
        "manifest.json": msgspec.json.format(
            msgspec.json.encode(Manifest(versions(), options, inputs))
        ),
    }
