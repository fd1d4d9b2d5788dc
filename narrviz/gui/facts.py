"""Facts about scenes and story lines that several panes state or act on."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from narrviz.gui.charts.wording import quoted
from narrviz.model.document import Span
from narrviz.model.pages import page_range, pages
from narrviz.model.wording import counted, enumerated

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis
    from narrviz.model.entities import Entity
    from narrviz.model.plot import StoryLine


TICK = " ✓"  # after what the user has decided


def names(entities: Sequence[Entity], chosen: Sequence[int], most: int = 8) -> str:
    """A list in words: "Orla, Bram and 3 more"."""
    return enumerated([entities[index].name for index in chosen], most)


def what_happens(analysis: Analysis, scene: int) -> str:
    return quoted(analysis, analysis.flow.scene_summaries[scene])


def scene_span(analysis: Analysis, scene: int) -> Span:
    return Span(analysis.scenes[scene].start, analysis.scenes[scene].end)


def scenes_in(analysis: Analysis, spans: Iterable[Span]) -> list[int]:
    """The scenes that some spans touch, in order."""
    at = analysis.scene_at
    runs = (range(at(start), at(max(end - 1, start)) + 1) for start, end in spans)
    return sorted({scene for run in runs for scene in run})


def find_line(analysis: Analysis, line_id: str | None) -> StoryLine | None:
    return next((line for line in analysis.plot.lines if line.id == line_id), None)


def longest_absence(analysis: Analysis, line: StoryLine) -> str:
    """How many pages pass without a line, and which: "27 pages (41 to 68)"."""
    if line.absence is None:
        return ""
    document, (start, end) = analysis.document, line.absence
    count = bisect_left(starts := [page.start for page in pages(document)], end) - bisect_left(
        starts, start
    )
    which = page_range(document, line.absence).partition(" ")[2]
    return f"{counted(count, 'page')} ({which})" if count else f"Under a page ({which})"
