"""What the details pane says of one entity, or of where several meet."""

from functools import partial

from narrviz import edits
from narrviz.gui import facts
from narrviz.gui.menus import add_entity_edits
from narrviz.gui.page import Page, joined
from narrviz.gui.panes.details.links import (
    LISTED,
    add_subheading,
    commonest,
    entity_links,
    line_link,
    page_link,
    reset_link,
)
from narrviz.model.analysis import Analysis
from narrviz.model.selection import Selection
from narrviz.model.wording import counted, shortened

NAMED, COMPANIONS, LINES = 3, 4, 3  # how many of each are listed


def tell_of_entities(page: Page, analysis: Analysis, chosen: list[int]) -> None:
    entities = [analysis.entities[index] for index in chosen]
    edit = partial(add_entity_edits, ids=[entity.id for entity in entities])
    title = page.menu(shortened(facts.names(analysis, chosen, NAMED)), edit)
    mentions = counted(int(analysis.mention_counts[chosen].sum()), "mention")
    there = [i for i, s in enumerate(analysis.scenes) if {*s.present, s.location} >= {*chosen}]
    spans = Selection(spans=tuple(facts.scene_span(analysis, index) for index in there))
    scenes = page.link(counted(len(there), "scene"), spans) if there else ""
    if len(chosen) > 1:
        page.heading(title)
        add_subheading(page, mentions)
        page.table({"Together in": scenes or "No scene"} | _company(page, analysis, chosen, there))
        return
    [index], [entity] = chosen, entities
    tracked = "tracked" if index in analysis.tracked else "not tracked"
    page.heading(page.dot(entity.colour), title)
    add_subheading(page, f"{facts.TYPE_NAMES[entity.type].lower()}, {tracked}", mentions)
    named = sum(index in scene.mentioned for scene in analysis.scenes)
    spoken = sum(speech.words for speech in analysis.speeches if index in speech.speakers)
    entered = any(entry.id == entity.id for entry in analysis.state.glossary)
    page.table(
        {
            "Appears in": scenes,
            "Mentioned in": counted(named, "other scene" if there else "scene") if named else "",
            "Says": counted(spoken, "word") if spoken else "",
            "Comes up": _first_and_last(page, analysis, index),
            **_company(page, analysis, chosen, there),
            "Also called": shortened(", ".join(facts.other_names(analysis, index)[:LISTED])),
            "Glossary": reset_link(page, edits.reset_entity(entity.id)) if entered else "",
        }
    )


def _first_and_last(page: Page, analysis: Analysis, entity: int) -> str:
    rows = analysis.mentions.of(entity)
    if not len(rows):
        return ""
    first, last = (page_link(page, analysis, analysis.annotation.span(r)) for r in rows[[0, -1]])
    return joined(["first on ", first, ", last on ", last] if len(rows) > 1 else ["on ", first])


def _company(page: Page, analysis: Analysis, chosen: list[int], there: list[int]) -> dict[str, str]:
    """With whom, and in which story lines, some entities' scenes mostly are."""
    present = (actor for scene in there for actor in analysis.scenes[scene].present)
    others = commonest(actor for actor in present if actor not in chosen)
    lines = commonest(analysis.plot.assignments[scene].line for scene in there)[:LINES]
    return {
        "Mostly with": entity_links(page, analysis, others[:COMPANIONS]),
        "Story lines": joined((line_link(page, analysis.plot.lines[i]) for i in lines), "<br>"),
    }
