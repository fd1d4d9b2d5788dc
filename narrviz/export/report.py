"""Self-contained HTML reports."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from narrviz.export import tables
from narrviz.model.absences import strays_left_out
from narrviz.model.analysis import Analysis
from narrviz.model.errors import NarrvizError
from narrviz.model.italics import without_marks
from narrviz.model.pages import pages_turned
from narrviz.model.parameters import SETTINGS
from narrviz.model.plot import StoryLine
from narrviz.model.views import VIEWS
from narrviz.model.wording import counted
from narrviz.versions import versions

CAST_SHOWN = 20


def render(template: str, **values: Any) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = "{:.0%}".format
    environment.filters["thousands"] = "{:,}".format
    environment.filters["unmarked"] = without_marks
    environment.filters["counted"] = lambda things, noun: counted(len(things), noun)
    environment.filters["image"] = lambda svg: (
        f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    )
    return environment.get_template(template).render(versions=versions(), **values)


def rows(table: tables.Table) -> list[dict[str, Any]]:
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


def _longest_away(analysis: Analysis) -> StoryLine | None:
    length = analysis.document.length
    away = {line: length(*line.absence) for line in analysis.plot.lines if line.absence}
    return max(away, key=away.__getitem__, default=None)


def _cast(analysis: Analysis) -> list[dict[str, Any]]:
    """The tracked characters who take part, those in the most scenes first."""
    actors = (row for row in rows(tables.table(analysis, "entities")) if row["type"] == "actor")
    cast = [row for row in actors if row["tracked"] and (row["scenes"] or row["speeches"])]
    return sorted(cast, key=lambda row: (-row["scenes"], -row["mentions"]))[:CAST_SHOWN]


def report(analysis: Analysis, figure: Callable[[str], str]) -> str:
    """The report on one work. `figure` gives a view's SVG."""
    figures = {}
    for view in VIEWS:
        with suppress(NarrvizError):  # a view with nothing to show is left out
            figures[view] = figure(view)
    return render(
        "report.html",
        analysis=analysis,
        figures=figures,
        cast=_cast(analysis),
        scenes=rows(tables.table(analysis, "scenes")),
        longest_away=_longest_away(analysis),
        pages=partial(pages_turned, analysis.document),
        strays=partial(strays_left_out, analysis),
        settings={
            SETTINGS[name].label: SETTINGS[name].shown(value)
            for name, value in analysis.state.parameters.values().items()
        },
    )
