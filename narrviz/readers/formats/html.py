"""HTML, by itself or as a chapter of an EPUB. Nothing that it links to is opened."""

import re
from collections.abc import Mapping

from lxml import etree

from narrviz.model.document import Document, Role
from narrviz.readers.formats import css
from narrviz.readers.formats.html_context import BLOCKS, PAGE, Context, ems_of, entered
from narrviz.readers.formats.paragraphs import (
    CENTRED,
    RULE,
    Paragraph,
    is_told,
)
from narrviz.readers.formats.typeset import typeset
from narrviz.readers.limits import MOST_CHARACTERS, MOST_LINES, MOST_TAGS, check_limit

_SPACED = {"p", "blockquote", "pre", "figure"}  # an em above and below, unless a sheet says not
_EMPTY_LINE = 1.2  # ems
_TAG = re.compile(r"<[^<>]*+>")
_LINE = re.compile(r"(?i)<(?:p|div|br|li|tr|h\d)\b")
_SPACE = re.compile(r"[ \t\n\r\f]+")


class _Gap:
    """The space since the last paragraph, in ems. Margins that touch count as the widest one."""

    def __init__(self) -> None:
        self._fixed = self._margin = 0.0

    def add_margin(self, ems: float) -> None:
        self._margin = max(self._margin, ems)

    def add(self, ems: float) -> None:
        if ems:
            self._fixed, self._margin = self.total + ems, 0

    @property
    def total(self) -> float:
        return self._fixed + self._margin


def read_html(page: str, title: str) -> Document:
    return typeset(title, *html_paragraphs({"": page}))


def html_paragraphs(
    named: Mapping[str, str], opener: css.Opener | None = None
) -> list[list[Paragraph]]:
    """Those of each page of one work. `opener` gives the style sheets that come with it."""
    pages = named.values()
    check_limit(sum(page.count("<") for page in pages), MOST_TAGS, "tags")
    check_limit(sum(len(_TAG.sub("", page)) for page in pages), MOST_CHARACTERS, "characters")
    check_limit(sum(len(_LINE.findall(page)) for page in pages), MOST_LINES, "lines")
    sheets = css.Sheets(opener)
    return [_paragraphs(name, page, sheets) for name, page in named.items()]


def _paragraphs(name: str, page: str, sheets: css.Sheets) -> list[Paragraph]:
    sheets.turn_to(name)
    collector = _Collector(sheets)
    parser = etree.HTMLParser(target=collector, no_network=True, huge_tree=True)  # type: ignore[arg-type]
    parser.feed(page or " ")
    parser.close()
    return collector.paragraphs


class _Collector:
    """A target for lxml's parser, so that no tree is built, however deep the tags nest."""

    def __init__(self, sheets: css.Sheets) -> None:
        self.paragraphs: list[Paragraph] = []
        self._sheets = sheets
        self._open = [Context()]
        self._previous: css.Match | None = None  # of the last element in the open one
        self._sheet: list[str] | None = None  # inside <style>
        self._pieces: list[str] = []
        self._slant = 0  # how many more of their letters are italic than not
        self._struck = False  # whether any were left out
        self._gap = _Gap()
        self._pictured = False  # since the last paragraph, so that the gap is a picture's
        self._break = False  # whether a class has announced one, which is yet to be written

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in BLOCKS:
            self._end_paragraph()
        self._find_sheet(tag, attributes)
        context = self._enter(tag, attributes)
        if context.unseen:
            return
        self._break |= context.is_break
        if tag in BLOCKS and tag not in PAGE:
            if not self.paragraphs:  # what wraps a page is repeated wherever a chapter is cut
                self._gap = _Gap()
            self._gap.add_margin(_margin(tag, context, "top"))
            self._gap.add(ems_of(context, "padding-top"))
        if tag == "br":
            self._pieces.append("\n")
        elif tag == "td":
            self._pieces.append(" ")
        elif tag == "img":
            self._pictured = True
        elif tag == "hr" and context.style.role is not Role.OMITTED:
            self._add(Paragraph(RULE, Role.BREAK))

    def end(self, tag: str) -> None:
        context = self._open[-1]
        if tag == "style" and self._sheet is not None:
            self._sheets.add("".join(self._sheet))
            self._sheet = None
        if tag in BLOCKS:
            self._end_paragraph(tag)
        if tag in BLOCKS and not context.unseen:
            if context.is_break and self._break:
                self._add(Paragraph(RULE, Role.BREAK))
            empty = len(self.paragraphs) == context.opened
            self._gap.add(ems_of(context, "padding-bottom") + empty * ems_of(context, "height"))
            self._gap.add_margin(_margin(tag, context, "bottom"))
        if len(self._open) > 1:
            self._previous = self._open.pop().match

    def data(self, text: str) -> None:
        context = self._open[-1]
        if self._sheet is not None:
            self._sheet.append(text)
        elif not context.unseen:
            self._pieces.append(text if context.preformatted else _SPACE.sub(" ", text))
            self._slant += len(text.strip()) * (1 if context.italic else -1)
        self._struck |= context.struck

    def close(self) -> None:
        self._end_paragraph()

    def _find_sheet(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in ("style", "link") and css.is_for_screens(attributes.get("media", "")):
            if tag == "style":
                self._sheet = []
            elif attributes.get("rel", "").lower().strip() == "stylesheet":
                self._sheets.link(attributes.get("href", ""))

    def _enter(self, tag: str, attributes: Mapping[str, str]) -> Context:
        outer, names = self._open[-1], css.names_of(tag, attributes)
        if self._previous is None:
            names.add(css.FIRST_CHILD)
        match, values = self._sheets.match(names, outer.match, self._previous or css.Match())
        values = css.cascaded(values, attributes.get("style", ""))
        own = outer._replace(
            values=values, match=match, is_break=False, opened=len(self.paragraphs)
        )
        self._open.append(entered(own, tag, attributes))
        self._previous = None
        return self._open[-1]

    def _end_paragraph(self, tag: str = "") -> None:
        context = self._open[-1]
        written, self._pieces = "".join(self._pieces).replace("\xad", ""), []
        words = written.rstrip()
        if not context.preformatted:
            words = "\n".join(_SPACE.sub(" ", line).strip(" ") for line in words.split("\n"))
        if words:
            self._add_words(words, context)
        elif written.strip(" ") and not self._struck:  # a line break or a fixed space holds it open
            if tag == "p":
                self.paragraphs.append(Paragraph(""))
            else:
                self._gap.add(_EMPTY_LINE)
        self._slant, self._struck = 0, False

    def _add_words(self, words: str, context: Context) -> None:
        style = context.style
        closes_scene = ems_of(context, "margin-bottom") > ems_of(context, "margin-top")
        if self._break and not style.role and not (closes_scene and is_told(words)):
            style = style._replace(role=Role.BREAK)
        indent = 0 if style.role else CENTRED if context.centred else style.indent
        self._add(
            style._replace(
                text=words.lstrip() if style.role else words.lstrip("\n"),
                indent=indent,
                gap=0 if self._pictured else self._gap.total,
                face=(indent, context.set_off, self._slant > 0, context.size),
            )
        )

    def _add(self, paragraph: Paragraph) -> None:
        self.paragraphs.append(paragraph)
        self._gap, self._pictured, self._break = _Gap(), False, False


def _margin(tag: str, context: Context, side: str) -> float:
    return float(context.values.get(f"margin-{side}", tag in _SPACED))
