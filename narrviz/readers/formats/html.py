"""HTML, by itself or as a chapter of an EPUB. Nothing that it links to is opened."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lxml import etree

from narrviz.model.document import Document, Role
from narrviz.readers.formats.paragraphs import RULE, Paragraph, role_of_style
from narrviz.readers.formats.typeset import typeset
from narrviz.readers.limits import MOST_CHARACTERS, MOST_LINES, MOST_TAGS, check_limit
from narrviz.readers.plain.matter import BACK_MATTER, CONTENTS, NOTES, TITLE_PAGE

_BLOCKS = {
    *("p", "div", "pre", "blockquote", "center", "address", "hr", "h1", "h2", "h3", "h4", "h5"),
    *("h6", "li", "dd", "dt", "table", "tr", "caption", "figure", "figcaption", "body", "main"),
    *("article", "section", "aside", "nav", "header", "footer"),
}
_UNSEEN = {"title", "script", "style", "noscript", "template", "svg", "select", "button", "rt"}
_MARKERS = frozenset(["pagenum", "pageno", "pagebreak", "noteref", "fnanchor", "linenum"])
_MATTER = {
    name: label
    for label, names in {
        CONTENTS: "nav toc landmarks",
        NOTES: "footnote footnotes endnote endnotes rearnote rearnotes sidenote transnote "
        "figcaption caption",
        TITLE_PAGE: "titlepage halftitlepage imprint copyright-page dedication cover",
        BACK_MATTER: "colophon acknowledgments backmatter",
    }.items()
    for name in names.split()
}
_MARGIN = re.compile(r"(?:margin|padding)-left: ?(\d{1,4}(?:\.\d+)?)(in|cm|em|pt|px|%)")
_COLUMNS = {"in": 10, "cm": 4, "em": 2, "pt": 1 / 7.2, "px": 1 / 9.6, "%": 0.6}
_WIDEST_INDENT = 60
_TAG = re.compile(r"<[^<>]*+>")
_LINE = re.compile(r"(?i)<(?:p|div|br|li|tr|h\d)\b")
_SPACE = re.compile(r"[ \t\n\r\f]+")


class _Context(NamedTuple):
    style: Paragraph = Paragraph("")  # what a paragraph here is like
    preformatted: bool = False
    unseen: bool = False


def read_html(page: str, title: str) -> Document:
    return typeset(title, *html_paragraphs([page]))


def html_paragraphs(pages: Sequence[str]) -> list[list[Paragraph]]:
    """Those of each page of one work."""
    check_limit(sum(page.count("<") for page in pages), MOST_TAGS, "tags")
    check_limit(sum(len(_TAG.sub("", page)) for page in pages), MOST_CHARACTERS, "characters")
    check_limit(sum(len(_LINE.findall(page)) for page in pages), MOST_LINES, "lines")
    return [_paragraphs(page) for page in pages]


def _paragraphs(page: str) -> list[Paragraph]:
    collector = _Collector()
    parser = etree.HTMLParser(target=collector, no_network=True, huge_tree=True)  # type: ignore[arg-type]
    parser.feed(page or " ")
    parser.close()
    return collector.paragraphs


class _Collector:
    """A target for lxml's parser, so that no tree is built, however deep the tags nest."""

    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self._open = [_Context()]
        self._pieces: list[str] = []

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in _BLOCKS:
            self._end_paragraph()
        context = _entered(self._open[-1], tag, attributes)
        self._open.append(context)
        if context.unseen:
            return
        if tag == "br":
            self._pieces.append("\n")
        elif tag == "td":
            self._pieces.append(" ")
        elif tag == "hr" and context.style.role is not Role.OMITTED:
            self.paragraphs.append(Paragraph(RULE, Role.BREAK))

    def end(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_paragraph(tag)
        if len(self._open) > 1:
            self._open.pop()

    def data(self, text: str) -> None:
        context = self._open[-1]
        if not context.unseen:
            self._pieces.append(text if context.preformatted else _SPACE.sub(" ", text))

    def close(self) -> None:
        self._end_paragraph()

    def _end_paragraph(self, tag: str = "") -> None:
        style, preformatted, _ = self._open[-1]
        written, self._pieces = "".join(self._pieces).replace("\xad", ""), []
        words = written.rstrip()
        if not preformatted:
            words = "\n".join(_SPACE.sub(" ", line).strip(" ") for line in words.split("\n"))
        if words:
            words = words.lstrip() if style.role else words.lstrip("\n")
            self.paragraphs.append(style._replace(text=words))
        elif tag == "p" and written.strip(" "):  # a line break or a fixed space holds it open
            self.paragraphs.append(Paragraph(""))


def _entered(outer: _Context, tag: str, attributes: Mapping[str, str]) -> _Context:
    """The context inside an element."""
    said = " ".join(attributes.get(key, "") for key in ("class", "epub:type", "role"))
    names = said.lower().replace("doc-", "").split()
    if tag in _UNSEEN or "hidden" in attributes or not _MARKERS.isdisjoint(names):
        return outer._replace(unseen=True)
    if tag not in _BLOCKS or outer.style.role is Role.OMITTED:
        return outer
    look = (*names, attributes.get("align"), attributes.get("style"))
    style = outer.style._replace(look=look)
    if label := next((_MATTER[name] for name in (tag, *names) if name in _MATTER), None):
        style = Paragraph("", Role.OMITTED, label=label)
    elif role := next(filter(None, map(role_of_style, names)), None):
        style = Paragraph("", role)
    elif re.fullmatch(r"h[1-6]", tag):
        style = Paragraph("", Role.DIVISION, int(tag[1]))
    elif margin := _MARGIN.search(attributes.get("style", "")):
        indent = round(float(margin[1]) * _COLUMNS[margin[2]])
        style = style._replace(indent=min(style.indent + indent, _WIDEST_INDENT))
    return _Context(style, outer.preformatted or tag == "pre", outer.unseen)
