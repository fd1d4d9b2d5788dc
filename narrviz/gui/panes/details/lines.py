"""What the details pane says of a story line."""

from functools import partial

from narrviz import edits
from narrviz.gui import facts
from narrviz.gui.menus.lines import add_line_edits
from narrviz.gui.page import Page, joined
from narrviz.gui.panes.details.links import add_subheading, entity_links, page_link, reset_link
from narrviz.gui.wording import scene_title
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import Pin, only
from narrviz.model.plot import StoryLine
from narrviz.model.selection import Selection
from narrviz.model.wording import counted


def tell_of_line(page: Page, analysis: Analysis, line: StoryLine) -> None:
    edit = partial(add_line_edits, analysis=analysis, line=line)
    page.heading(page.dot(line.colour), page.menu(line.name, edit))
    add_subheading(page, counted(len(line.scenes), "scene"), f"{line.share:.0%} of the words")
    rank = "Main plot" if line.main else "Subplot"
    if facts.main_is_decided(analysis, line):
        rank = joined([rank, reset_link(page, edits.set_main_plot(line.id, None))])
    rows = {"Rank": rank}
    if line.protagonist is not None:
        rows["Protagonist"] = entity_links(page, analysis, [line.protagonist])
    if line.absence:
        absence = facts.pages_absent(analysis, line)
        rows["Longest absence"] = page.link(absence, Selection(spans=(line.absence,)))
    if pins := [pin for pin in only(Pin, analysis.state.corrections) if pin.line == line.id]:
        reset = reset_link(page, edits.reset_corrections(*pins))
        rows["Kept in this line"] = joined([counted(len(pins), "scene"), reset])
    page.table(rows)
    if line.key_scenes:
        page.heading("Key scenes")
    add_synopsis(page, analysis, line)


def add_synopsis(page: Page, analysis: Analysis, line: StoryLine) -> None:
    """The title of each of a line's key scenes, and a sentence from it."""
    for scene in line.key_scenes:
        link = page_link(page, analysis, facts.scene_span(analysis, scene), line.id)
        title = joined([link, page.quiet(scene_title(analysis, scene))], " ")
        page.say(joined([title, facts.what_happens(analysis, scene)], "<br>"))
    if not line.scenes:
        page.say(page.quiet("No scenes yet. Drag some to its lane in the timeline."))
