"""One work's analysis, from bytes to bytes, so that it can run on a machine with no shared disk."""

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from narrviz.export.data import data_files
from narrviz.model.analysis import Analysis
from narrviz.model.entities import EntityType
from narrviz.model.errors import NarrvizError, explain
from narrviz.project import Project
from narrviz.versions import versions


@dataclass(frozen=True)
class Options:
    parameters: Mapping[str, Any]  # those to change; a saved project keeps its own for the rest
    text: bool = True


class Lane(NamedTuple):
    name: str
    colour: str
    main: bool
    stretches: list[tuple[float, float]]  # as shares of the work


@dataclass(frozen=True)
class Summary:
    row: dict[str, Any]
    lanes: list[Lane]
    parameters: dict[str, Any]
    versions: dict[str, str]
    notices: list[str]


class Result(NamedTuple):
    summary: Summary
    files: dict[str, bytes]


def analyse(file_name: str, content: bytes, options: Options) -> Result:
    """Raises nothing but `NarrvizError`, which any other process can take."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, file_name)
            path.write_bytes(content)
            analysis = Project.open(path, **options.parameters).analysis
        parameters = analysis.state.parameters.values()
        summary = Summary(
            _row(analysis), _lanes(analysis), parameters, versions(), [*analysis.notices]
        )
        return Result(summary, data_files(analysis, text=options.text))
    except Exception as error:
        raise NarrvizError(explain(error)) from error


def _row(analysis: Analysis) -> dict[str, Any]:
    words, lines = len(analysis.document.words), analysis.plot.lines
    tracked = [analysis.entities[entity].type for entity in analysis.tracked]
    leading = max(lines, key=lambda line: (line.main, line.share)).protagonist
    line_of = [assignment.line for assignment in analysis.plot.assignments]
    return {
        "title": analysis.document.title,
        "kind": analysis.document.kind.value,
        "words": words,
        "scenes": len(analysis.scenes),
        "speeches": len(analysis.speeches),
        "spoken_share": round(sum(s.words for s in analysis.speeches) / max(words, 1), 4),
        **{f"{kind}s": tracked.count(kind) for kind in EntityType},
        "protagonist": None if leading is None else analysis.entities[leading].name,
        "story_lines": len(lines),
        "main_plots": sum(line.main for line in lines),
        "main_plot_share": round(sum(line.share for line in lines if line.main), 4),
        "line_changes": sum(before != after for before, after in pairwise(line_of)),
        "corrections": len(analysis.state.corrections),
    }


def _lanes(analysis: Analysis) -> list[Lane]:
    return [
        Lane(line.name, line.colour, line.main, [analysis.extent(scene) for scene in line.scenes])
        for line in analysis.plot.lines
        if line.scenes
    ]
