"""Facts about entities, scenes and story lines that several panes state or act on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from narrviz.gui.wording import quoted
from narrviz.model.document import Kind, Span
from narrviz.model.entities import EntityType, Origin
from narrviz.model.pages import pages_turned
from narrviz.model.wording import enumerated

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis
    from narrviz.model.plot import StoryLine


TICK = "✓"  # marks what the user has decided
NARRATOR = "I"  # the alias that means the first person outside speech
ABOUT_PAGES = "Pages are an estimate unless the file has printed ones."
TYPE_NAMES = {
    EntityType.ACTOR: "Character",
    EntityType.LOCATION: "Place",
    EntityType.OBJECT: "Object",
}


def ticked(text: str, origin: Origin) -> str:
    return f"{text} {TICK}" if origin is Origin.USER else text


def names(analysis: Analysis, entities: Sequence[int], most: int | None = None) -> str:
    """A list in words: "Orla, Bram and 3 more"."""
    return enumerated([analysis.entities[index].name for index in entities], most)


def find_entities(analysis: Analysis, ids: Iterable[str]) -> list[int]:
    """Those of some ids that the analysis still has, the most mentioned first."""
    found = [analysis.entity_index[each] for each in ids if each in analysis.entity_index]
    return sorted(found, key=lambda index: (-analysis.mention_counts[index], index))


def other_names(analysis: Analysis, entity: int) -> list[str]:
    found = analysis.entities[entity]
    return [alias for alias in found.aliases if alias.casefold() != found.name.casefold()]


def narrators(analysis: Analysis) -> list[int]:
    """The tracked characters who say "I" in the narration of prose."""
    among = sorted(analysis.tracked) if analysis.document.kind is Kind.PROSE else []
    return [index for index in among if NARRATOR in analysis.entities[index].aliases]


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


def main_is_decided(analysis: Analysis, line: StoryLine) -> bool:
    """Whether the user has said that a line is, or is not, a main plot."""
    return any(entry.id == line.id and entry.main is not None for entry in analysis.state.lines)


def pages_absent(analysis: Analysis, line: StoryLine) -> str:
    """How many pages pass without a line, and which: "27 pages (41 to 68)"."""
    return pages_turned(analysis.document, line.absence) if line.absence else ""
