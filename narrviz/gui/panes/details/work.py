"""What the details pane says of the whole work."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from narrviz.gui import facts
from narrviz.gui.menus.entities import add_narrators
from narrviz.gui.page import Html, Page, joined
from narrviz.gui.panes.details.links import LISTED, commonest, entity_links, first_few, line_link
from narrviz.model.analysis import Analysis
from narrviz.model.selection import Selection
from narrviz.model.wording import shortened

if TYPE_CHECKING:
    from narrviz.readers import Passages, Summary

LEADS = 5


def tell_of_work(page: Page, analysis: Analysis, summary: Summary) -> None:
    page.heading(shortened(analysis.document.title))
    page.say(summary.found)
    for notice in analysis.notices:
        page.say("⚠ ", notice)
    leads = commonest(actor for scene in analysis.scenes for actor in scene.present)
    lines = (
        joined([line_link(page, line), page.quiet(f" {line.share:.0%}")])
        for line in analysis.plot.lines
    )
    narrators = facts.names(analysis, facts.narrators(analysis), LEADS)
    change = partial(add_narrators, analysis=analysis)
    page.table(
        {
            "Scenes": f"{len(analysis.scenes):,}",
            "Narrator": narrators and page.menu(narrators, change),
            "Most seen": entity_links(page, analysis, leads[:LEADS]),
            "Story lines": joined(lines, "<br>"),
            "Left out": _remarks(page, summary.left_out),
            "Doubtful": _remarks(page, summary.doubtful),
        }
    )


def _remarks(page: Page, remarks: Sequence[Passages]) -> Html:
    links = [page.link(shortened(r.text), Selection(spans=r.spans)) for r in remarks[:LISTED]]
    return first_few(links, len(remarks), "<br>")
