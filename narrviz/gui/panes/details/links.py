"""The links that the pages of details share."""

from collections import Counter
from collections.abc import Iterable, Sequence

from narrviz.edits import Edit
from narrviz.gui.facts import TICK
from narrviz.gui.page import Html, Page, joined
from narrviz.model.analysis import Analysis
from narrviz.model.document import Span
from narrviz.model.pages import page_at
from narrviz.model.plot import StoryLine
from narrviz.model.selection import Selection

LISTED = 8


def commonest(items: Iterable[int | None]) -> list[int]:
    return [item for item, _ in Counter(items).most_common() if item is not None]


def first_few(links: list[Html], total: int, between: str) -> Html:
    """Links to the first of some things, and how many more there are."""
    rest = total - len(links)
    return joined([*links, f"and {rest:,} more" if rest else ""], between)


def entity_links(page: Page, analysis: Analysis, entities: Sequence[int]) -> Html:
    listed = (analysis.entities[entity] for entity in entities[:LISTED])
    links = [page.link(each.name, Selection(entities=frozenset([each.id]))) for each in listed]
    return first_few(links, len(entities), ", ")


def line_link(page: Page, line: StoryLine) -> Html:
    return joined([page.dot(line.colour), page.link(line.name, Selection(line=line.id))])


def page_link(page: Page, analysis: Analysis, span: Span, line: str | None = None) -> Html:
    number = page_at(analysis.document, span.start)
    return page.link(f"p.\N{NO-BREAK SPACE}{number}", Selection(spans=(span,), line=line))


def reset_link(page: Page, edit: Edit) -> Html:
    return page.quiet(f" {TICK} set by you (", page.link("reset", edit), ")")


def add_subheading(page: Page, *parts: str) -> None:
    """Some figures, and the way back to the summary of the work."""
    back = page.link("‹\N{NO-BREAK SPACE}Overview", Selection())
    page.say(page.quiet(joined([back, *parts], " · ")))
