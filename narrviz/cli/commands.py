"""What each command does. A failure is one line that names the file and the cause."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from narrviz.corpus import run as corpus
from narrviz.corpus.job import Options, Summary
from narrviz.corpus.works import find_works
from narrviz.evaluation.scores import MEASURES
from narrviz.model.errors import NarrvizError, explain
from narrviz.model.wording import counted
from narrviz.project import Project


class _Failed(Exception):
    """The command cannot go on, and has said why."""


def run(arguments: Namespace) -> int:
    commands = {"analyze": _analyze, "export": _export, "compare": _compare, "evaluate": _evaluate}
    try:
        commands[arguments.command](arguments)
    except _Failed:
        return 1
    return 0


def _complain(problem: str) -> None:
    print(f"narrviz: {problem}", file=sys.stderr)


@contextmanager
def _about(subject: Path | str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        _complain(f"{subject}: {explain(error)}")
        raise _Failed from error


def _analysed(path: Path, arguments: Namespace) -> Project:
    with _about(path):
        project = Project.open(path, **arguments.parameters)
        for notice in project.analysis.notices:
            print(notice, file=sys.stderr)
    return project


def _analyze(arguments: Namespace) -> None:
    works = find_works(arguments.files, arguments.out)
    options = Options(arguments.parameters, arguments.text)
    problems: list[str] = []
    if arguments.manifest:
        with _about(arguments.manifest):
            if arguments.parameters:
                raise NarrvizError("A manifest brings its own parameters: give no others.")
            options, works, problems = corpus.follow_manifest(arguments.manifest, works)
        options = Options(options.parameters, options.text and arguments.text)
    elif not works:
        problems = [f"{folder}: There is no story in this folder." for folder in arguments.files]
    for problem in problems:
        _complain(problem)
    with _about(arguments.scheduler or arguments.out):
        outcomes = corpus.run(works, arguments.out, options, arguments.jobs, arguments.scheduler)
        for done, (work, summary, problem, resumed) in enumerate(outcomes, 1):
            if summary is None:
                problems.append(problem)
                _complain(f"{work.path}: {problem}")
                continue
            said = "done earlier" if resumed else _sizes(summary)
            print(f"[{done}/{len(works)}] {work.name}: {said}.", *summary.notices, flush=True)
    if problems:
        raise _Failed


def _sizes(summary: Summary) -> str:
    columns = {"words": "word", "scenes": "scene", "story_lines": "story line"}
    return ", ".join(counted(summary.row[column], thing) for column, thing in columns.items())


def _export(arguments: Namespace) -> None:
    project = _analysed(arguments.file, arguments)
    with _about(arguments.out):
        project.export(arguments.out, arguments.view, size=arguments.size, text=arguments.text)


def _compare(arguments: Namespace) -> None:
    old = _analysed(arguments.old, arguments)
    with _about(arguments.new):
        comparison = old.compare(Project.open(arguments.new))
    print(comparison)
    if arguments.out:
        from narrviz.export.comparison import export_comparison

        with _about(arguments.out):
            export_comparison(comparison, arguments.out)


def _evaluate(arguments: Namespace) -> None:
    project = _analysed(arguments.file, arguments)
    with _about(arguments.labels):
        scores = project.evaluate(arguments.labels)
    if arguments.json:
        print(json.dumps(scores, indent=2))
        return
    for name, value in scores.items():
        print(f"{value:6.3f}  {MEASURES[name].label}: {MEASURES[name].meaning}")
