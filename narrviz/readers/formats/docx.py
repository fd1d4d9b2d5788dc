"""Word's DOCX (ECMA-376 WordprocessingML): its text with tracked changes accepted.

Only paragraphs, their styles and their indents are read, which lxml does many times faster than
a converter that models the whole document.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from narrviz.model.document import Document, Role
from narrviz.readers.formats.containers import Archive, Element, local_name, parse_xml
from narrviz.readers.formats.typeset import RULE, Paragraph, role_of_style, typeset
from narrviz.readers.limits import MOST_LINES, check_limit
from narrviz.readers.plain.matter import CONTENTS, TITLE_PAGE

BODY = "word/document.xml"
_STYLES = "word/styles.xml"
_UNREAD = ("moveFrom", "drawing", "pict", "object", "AlternateContent", "rt", "tabs", "pPrChange")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_TWIPS_A_COLUMN = 144  # ten columns an inch
_CENTRED = 25  # columns
_BODY_TEXT_LEVEL = 9
_DEEPEST_STYLE = 10


class _Format(NamedTuple):
    name: str = ""
    level: int = 0
    indent: int = 0
    capitals: bool = False


def read_docx(archive: Archive, title: str) -> Document:
    root = parse_xml(archive.read(BODY))
    check_limit(sum(1 for _ in root.iter("{*}p")), MOST_LINES, "lines")
    etree.strip_elements(root, *(f"{{*}}{tag}" for tag in _UNREAD))
    styles = _styles(parse_xml(archive.read(_STYLES))) if _STYLES in archive.names else {}
    return typeset(title, list(_paragraphs(root, styles)))


def _attribute(element: Element | None, name: str = "val") -> str:
    if element is None:
        return ""
    return element.get(element.tag.removesuffix(local_name(element)) + name, "")


def _is_on(switch: Element | None) -> bool:
    return switch is not None and _attribute(switch) not in ("0", "false", "off")


def _styles(root: Element) -> dict[str, _Format]:
    elements = {_attribute(style, "styleId"): style for style in root.iter("{*}style")}

    def resolve(key: str, depth: int) -> _Format:
        if (style := elements.get(key)) is None or depth > _DEEPEST_STYLE:
            return _Format()
        base = resolve(_attribute(style.find("{*}basedOn")), depth + 1)
        name = _attribute(style.find("{*}name")).lower()
        heading = re.fullmatch(r"heading ?(\d)", name)
        capitals = base.capitals or _is_on(style.find("{*}rPr/{*}caps"))
        own = _Format(name, int(heading[1]) if heading else base.level, base.indent, capitals)
        return _formatted(own, style.find("{*}pPr"))

    return {key: resolve(key, 0) for key in elements}


def _formatted(base: _Format, properties: Element | None) -> _Format:
    for setting in () if properties is None else properties:
        name = local_name(setting)
        if name == "outlineLvl" and re.fullmatch(r"\d", level := _attribute(setting)):
            base = base._replace(level=0 if int(level) == _BODY_TEXT_LEVEL else int(level) + 1)
        elif name == "jc" and _attribute(setting) == "center":
            base = base._replace(indent=_CENTRED)
        elif name == "ind":
            left = _attribute(setting, "left") or _attribute(setting, "start")
            if re.fullmatch(r"\d{1,4}", left):
                base = base._replace(indent=int(left) // _TWIPS_A_COLUMN)
    return base


def _paragraphs(root: Element, styles: dict[str, _Format]) -> Iterator[Paragraph]:
    pieces: list[str] = []
    for element in root.iter("{*}p"):
        if next(element.iterancestors("{*}p"), None) is not None:
            continue
        pieces += (_run_text(run) for run in element.iter("{*}r"))
        properties = element.find("{*}pPr")
        style = ""
        if properties is not None:
            if properties.find("{*}rPr/{*}del") is not None:
                continue  # its end is deleted, so it runs on into the next
            if properties.find("{*}pBdr") is not None and not any(pieces):
                pieces = [RULE]
            style = _attribute(properties.find("{*}pStyle"))
        own = _formatted(styles.get(style) or _Format(style.lower()), properties)
        yield _paragraph("".join(pieces), own)
        pieces = []


def _run_text(run: Element) -> str:
    pieces = []
    for part in run:
        name = local_name(part)
        if name == "rPr" and _is_on(part.find("{*}vanish")):
            return ""
        pieces.append(part.text or "" if name == "t" else _CHARACTERS.get(name, ""))
    parent = run.getparent()
    return "" if parent is not None and local_name(parent) == "del" else "".join(pieces)


def _paragraph(words: str, style: _Format) -> Paragraph:
    words = (words.upper() if style.capitals else words).rstrip().lstrip("\n")
    if style.name.startswith("toc"):
        return Paragraph(words.strip(), Role.OMITTED, label=CONTENTS)
    if style.name in ("title", "subtitle"):
        return Paragraph(words.strip(), Role.OMITTED, label=TITLE_PAGE)
    if role := role_of_style(style.name) or (Role.DIVISION if style.level else None):
        return Paragraph(words.strip() or RULE * (role is Role.BREAK), role, style.level)
    return Paragraph(words, indent=style.indent)
