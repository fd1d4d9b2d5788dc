import os
import shutil
import signal
from functools import partial
from xml.etree import ElementTree

import pandas as pd
import pytest

from benchmarks.cluster import loopback_cluster
from narrviz.cli import main
from narrviz.corpus import workers
from narrviz.corpus.job import Options
from narrviz.corpus.run import run
from narrviz.corpus.works import find_works


@pytest.fixture
def folder(write, tmp_path, screenplay_path, story_path):
    script, story = (path.read_text(encoding="utf-8") for path in (screenplay_path, story_path))
    write(script, "in/ferry.fountain")
    write(script[:9000], "in/early/ferry.fountain")
    write(script[:12000], "in/ferry.txt")
    write(story, "in/Salt & Ash.TXT")
    write(story[:6000], "in/short.txt")
    write("not a story", "in/.hidden/notes.txt")
    write("{}", "in/labels.json")
    return tmp_path / "in"


def results(out):
    return {str(p.relative_to(out)): p.read_bytes() for p in out.rglob("*") if p.is_file()}


def analyse(folder, out, **how):
    return run(find_works([folder], out), out, Options({}), **how)


def test_files_of_one_name_are_kept_apart(folder, tmp_path):
    names = {work.name for work in find_works([folder, folder / "short.txt"], tmp_path / "out")}
    assert names == {"ferry-early", "ferry-in", "ferry-txt", "Salt & Ash", "short"}


def test_a_run_writes_a_row_and_a_panel_for_each_work(folder, story, tmp_path):
    story.pin_scene(0, "<Mine>")
    story.save(folder / "corrected.narrviz")
    assert all(outcome.summary for outcome in analyse(folder, tmp_path / "out"))
    table = pd.read_csv(tmp_path / "out" / "corpus.csv", index_col="work")
    assert (table.scenes["ferry-in"], table.corrections["corrected"], len(table)) == (33, 1, 6)
    labels = [e.text for e in ElementTree.parse(tmp_path / "out" / "corpus.svg").iter() if e.text]
    assert {*table.index, "<Mine>"} <= set(labels)
    assert labels.count("100%") == 6


def test_an_interrupted_run_resumes_and_redoes_what_changed(folder, tmp_path):
    out = tmp_path / "out"
    interrupted = analyse(folder, out)
    done = {next(interrupted).work.name, next(interrupted).work.name}
    interrupted.close()
    assert {outcome.work.name for outcome in analyse(folder, out) if outcome.resumed} == done
    (folder / "short.txt").write_text("Orla swam.")
    (out / "ferry-txt" / "lines.csv").unlink()
    assert {o.work.name for o in analyse(folder, out) if not o.resumed} == {"short", "ferry-txt"}
    works = find_works([folder / "short.txt"], out)
    assert not next(run(works, out, Options({"scenes": 2}))).resumed


def test_a_colleague_gets_the_same_tables_from_the_manifest(folder, tmp_path, capsys):
    main(
        ["analyze", str(folder), "-o", str(tmp_path / "mine"), "--story-lines", "2", "--jobs", "1"]
    )
    theirs = shutil.copytree(folder, tmp_path / "theirs")
    again = [
        "analyze",
        str(theirs),
        "--manifest",
        str(tmp_path / "mine" / "manifest.json"),
        "--jobs",
        "1",
    ]
    assert main([*again, "-o", str(tmp_path / "again")]) == 0
    assert results(tmp_path / "again") == results(tmp_path / "mine")
    (theirs / "short.txt").write_text("Another edition.")
    assert main([*again, "-o", str(tmp_path / "again")]) == 1
    assert "short.txt: no file given has the content" in capsys.readouterr().err


def test_one_job_two_jobs_and_a_cluster_that_loses_a_worker_agree(folder, tmp_path):
    list(analyse(folder, tmp_path / "one"))
    list(analyse(folder, tmp_path / "two", jobs=2))
    with loopback_cluster() as cluster:
        for done, _ in enumerate(analyse(folder, tmp_path / "cluster", scheduler=cluster.address)):
            if done == 1:
                cluster.workers[0].kill()
    assert len(results(tmp_path / "one")) == 5 * 9 + 3
    assert results(tmp_path / "two") == results(tmp_path / "cluster") == results(tmp_path / "one")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_job_that_kills_its_process_fails_alone():
    def prepare(number):
        return (
            partial(signal.raise_signal, signal.SIGKILL) if number == 2 else partial(abs, -number)
        )

    outcomes = dict(workers.in_processes(range(6), prepare, 2))
    assert "killed" in str(outcomes.pop(2))
    assert outcomes == {0: 0, 1: 1, 3: 3, 4: 4, 5: 5}
