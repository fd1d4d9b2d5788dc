"""Page numbers: the printed ones where a file has them, and an estimate elsewhere."""

from bisect import bisect_left, bisect_right

from narrviz.model.document import Document, Kind, Page, Span
from narrviz.model.wording import counted

WORDS_A_PAGE = {Kind.SCREENPLAY: 190, Kind.PLAY: 250, Kind.PROSE: 300}


def pages(document: Document) -> tuple[Page, ...]:
    if document.pages:
        return document.pages
    return tuple(Page(start, str(n)) for n, start in enumerate(_starts(document), 1))


def page_at(document: Document, offset: int) -> str:
    if document.pages:
        index = bisect_right(document.pages, offset, key=lambda page: page.start)
        return document.pages[max(index - 1, 0)].number
    return str(max(document.position(offset + 1) - 1, 0) // WORDS_A_PAGE[document.kind] + 1)


def page_range(document: Document, span: Span) -> str:
    """ "pages 41 to 68", or "page 41"."""
    first, last = page_at(document, span.start), page_at(document, max(span.end - 1, span.start))
    return f"page {first}" if first == last else f"pages {first} to {last}"


def length_in_pages(document: Document, span: Span) -> str:
    """How many pages begin within a span: "27 pages"."""
    starts = _starts(document)
    count = bisect_left(starts, span.end) - bisect_left(starts, span.start)
    return counted(count, "page") if count else "under a page"


def pages_turned(document: Document, span: Span) -> str:
    """How many pages a span lasts, and which: "27 pages (41 to 68)"."""
    return f"{length_in_pages(document, span)} ({page_range(document, span).partition(' ')[2]})"


def _starts(document: Document) -> list[int]:
    printed = [page.start for page in document.pages]
    return printed or document.words[:: WORDS_A_PAGE[document.kind]].tolist() or [0]
