"""What an HTML element, with its classes and styles, makes of the text inside it."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from narrviz.model.document import Role
from narrviz.readers.formats import css
from narrviz.readers.formats.paragraphs import (
    Paragraph,
    role_of_style,
    sets_off,
)
from narrviz.readers.plain.matter import BACK_MATTER, CONTENTS, NOTES, TITLE_PAGE

BLOCKS = {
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
_STRUCK = {"del", "s", "strike"}
_ITALIC = {"i", "em", "cite"}
PAGE = {"html", "body"}
_COLUMNS_AN_EM = 10 / 6  # in type of 12 points
_WIDEST_INDENT = 60


class Context(NamedTuple):
    style: Paragraph = Paragraph("")  # what a paragraph here is like
    preformatted: bool = False
    unseen: bool = False
    struck: bool = False
    italic: bool = False
    centred: bool = False
    set_off: bool = False
    size: float = 0  # of the type, where a sheet sets it
    values: css.Values = MappingProxyType({})  # of the element itself, as is the rest
    match: css.Match = css.Match()
    is_break: bool = False
    opened: int = 0  # after so many paragraphs


def ems_of(context: Context, name: str) -> float:
    return float(context.values.get(name, 0))


def entered(context: Context, tag: str, attributes: Mapping[str, str]) -> Context:
    """The context inside an element, from that around it with the element's own values."""
    said = " ".join(attributes.get(key, "") for key in ("class", "epub:type", "role"))
    names, values = said.lower().replace("doc-", "").split(), context.values
    if tag in _STRUCK or "line-through" in str(values.get("text-decoration")):
        return context._replace(unseen=True, struck=True)
    if tag in _UNSEEN or "hidden" in attributes or not _MARKERS.isdisjoint(names):
        return context._replace(unseen=True)
    if slant := values.get("font-style", tag in _ITALIC):
        context = context._replace(italic=slant != "normal")
    if tag not in BLOCKS or context.style.role is Role.OMITTED:
        return context
    look = (*names, attributes.get("align"), attributes.get("style"))
    style = context.style._replace(look=look)
    role = next(filter(None, map(role_of_style, names)), None)
    if label := next((_MATTER[name] for name in (tag, *names) if name in _MATTER), None):
        style = Paragraph("", Role.OMITTED, label=label)
    elif role and role is not Role.BREAK:
        style = Paragraph("", role)
    elif not role and re.fullmatch(r"h[1-6]", tag):
        style = Paragraph("", Role.DIVISION, int(tag[1]))
    elif tag not in PAGE:
        indent = _COLUMNS_AN_EM * (ems_of(context, "margin-left") + ems_of(context, "padding-left"))
        style = style._replace(indent=min(style.indent + round(indent), _WIDEST_INDENT))
    align = values.get("text-align", "center" if tag == "center" else attributes.get("align"))
    size = ems_of(context, "font-size")
    return context._replace(
        style=style,
        preformatted=context.preformatted or tag == "pre",
        centred=str(align).lower() == "center" if align else context.centred,
        set_off=context.set_off or (tag not in PAGE and any(map(sets_off, (tag, *names)))),
        size=context.size if size in (0, 1) else size,
        is_break=role is Role.BREAK and not label,
    )
