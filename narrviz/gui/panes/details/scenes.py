"""What the details pane says of one scene, or of what several have in common."""

from narrviz import edits
from narrviz.gui import facts
from narrviz.gui.menus.scenes import SceneEdits
from narrviz.gui.page import Fill, Html, Page, joined
from narrviz.gui.panes.details.links import (
    LISTED,
    add_subheading,
    commonest,
    entity_links,
    reset_link,
)
from narrviz.gui.wording import scene_title
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import BoundaryFix, Pin, PlaceFix, PresenceFix, Touch
from narrviz.model.document import Span
from narrviz.model.entities import Origin
from narrviz.model.pages import page_range
from narrviz.model.wording import counted

NAMED_PLACES = 3


def tell_of_scenes(page: Page, analysis: Analysis, chosen: list[int]) -> None:
    scenes, document = [analysis.scenes[index] for index in chosen], analysis.document
    one = len(chosen) == 1
    pages = page_range(document, Span(scenes[0].start, scenes[-1].end))
    words = sum(document.length(scene.start, scene.end) for scene in scenes)
    page.heading(scene_title(analysis, chosen[0]) if one else counted(len(chosen), "scene"))
    add_subheading(page, pages, counted(words, "word"))
    rows = _decisions(page, analysis, SceneEdits(analysis, chosen))
    if one:
        page.say(facts.what_happens(analysis, chosen[0]))
        tracked = [entity for entity in scenes[0].mentioned if entity in analysis.tracked]
        mentioned = [entity for entity in tracked if entity != scenes[0].location]
        rows["Mentioned"] = entity_links(page, analysis, mentioned)
    page.table(rows)


def _decisions(page: Page, analysis: Analysis, menus: SceneEdits) -> dict[str, str]:
    """What was decided of the scenes, each with a menu to change it and a link to reset it."""
    fixes, lines, assigned = menus.corrections(), analysis.plot.lines, menus.assigned

    def reset(kind: type) -> Html:
        own = [fix for fix in fixes if isinstance(fix, kind)]
        return reset_link(page, edits.reset_corrections(*own)) if own else Html()

    def field(value: str, fill: Fill, kind: type) -> Html:
        return joined([page.menu(value, fill), reset(kind)])

    places = facts.names(analysis, commonest(s.location for s in menus.scenes), NAMED_PLACES)
    cast = facts.names(analysis, commonest(a for s in menus.scenes for a in s.present), LISTED)
    homes = [lines[line] for line in commonest(each.line for each in assigned)]
    home = field(", ".join(line.name for line in homes), menus.add_lines, Pin)
    rows: dict[str, str] = {
        "Place": field(places or "Not known", menus.add_places, PlaceFix),
        "Present": field(cast or "Nobody", menus.add_company, PresenceFix),
        "Story line": joined([page.dot(homes[0].colour), home]),
    }
    if len(lines) > 1:
        if len(assigned) == 1 and assigned[0].origin is not Origin.USER:
            rows["Why"] = joined([f"{assigned[0].confidence:.0%} sure", assigned[0].reason], ". ")
        touched = commonest(line for each in assigned for line in each.touches)
        names = ", ".join(lines[line].name for line in touched)
        rows["Also touches"] = field(names or "No other line", menus.add_touched_lines, Touch)
    return rows | {"Boundaries": reset(BoundaryFix)}
