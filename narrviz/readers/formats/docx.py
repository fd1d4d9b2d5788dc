"""Word's DOCX (ECMA-376 WordprocessingML): its text with tracked changes accepted.

Only paragraphs and their formats are read, which lxml does many times faster than
a converter that models the whole document.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from narrviz.model.document import Document, Role
from narrviz.readers.formats.containers import (
    Archive,
    Element,
    check_paragraphs,
    local_name,
    parse_xml,
)
from narrviz.readers.formats.paragraphs import RULE, Paragraph, role_of_style
from narrviz.readers.formats.typeset import typeset
from narrviz.readers.plain.matter import CONTENTS, TITLE_PAGE

BODY = "word/document.xml"
_STYLES = "word/styles.xml"
_UNREAD = ("moveFrom", "drawing", "pict", "object", "AlternateContent", "rt", "tabs", "pPrChange")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_TWIPS_A_COLUMN = 144  # ten columns an inch
_CENTRED = 25  # columns
_BODY_TEXT_LEVEL = 9
_DEEPEST_STYLE = 10
_MOST_TITLES = 2


class _Format(NamedTuple):
    name: str = ""
    level: int = 0
    indent: int = 0
    capitals: bool = False
    numbered: bool = False  # by Word, which leaves the number out of the text
    opens_page: bool = False
    font: tuple[bool, str] = (False, "")  # whether the first words are set bold, and their size


def read_docx(archive: Archive, title: str) -> Document:
    root = parse_xml(archive.read(BODY))
    check_paragraphs(root, "p")
    etree.strip_elements(root, *(f"{{*}}{tag}" for tag in _UNREAD))
    styles = _styles(parse_xml(archive.read(_STYLES))) if _STYLES in archive.names else {}
    styled = list(_styled(root, styles))
    titles = [words for words, style in styled if style.name == "title" and words.strip()]
    if len(titles) > _MOST_TITLES:  # the style serves for chapters
        styled = [(w, _Format(level=1) if style.name == "title" else style) for w, style in styled]
    elif titles:
        title = " ".join(titles[0].split())
    return typeset(title, [_paragraph(words, style) for words, style in styled])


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
        own = base._replace(
            name=name,
            level=int(heading[1]) if heading else base.level,
            capitals=base.capitals or _is_on(style.find("{*}rPr/{*}caps")),
        )
        return _formatted(own, style.find("{*}pPr"))

    return {key: resolve(key, 0) for key in elements}


def _formatted(base: _Format, properties: Element | None) -> _Format:
    for setting in () if properties is None else properties:
        name = local_name(setting)
        if name == "outlineLvl" and re.fullmatch(r"\d", level := _attribute(setting)):
            base = base._replace(level=0 if int(level) == _BODY_TEXT_LEVEL else int(level) + 1)
        elif name == "jc" and _attribute(setting) == "center":
            base = base._replace(indent=_CENTRED)
        elif name == "numPr":
            base = base._replace(numbered=_attribute(setting.find("{*}numId")) != "0")
        elif name == "pageBreakBefore":
            base = base._replace(opens_page=_is_on(setting))
        elif name == "ind":
            left = _attribute(setting, "left") or _attribute(setting, "start")
            if re.fullmatch(r"\d{1,4}", left):
                base = base._replace(indent=int(left) // _TWIPS_A_COLUMN)
    return base


def _styled(root: Element, styles: dict[str, _Format]) -> Iterator[tuple[str, _Format]]:
    """The words of each paragraph, and its format."""
    pieces: list[str] = []
    numbers: Counter[int] = Counter()  # of the last heading at each level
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
        words, pieces = "".join(pieces), []
        if own.level and own.numbered:
            numbers[own.level] += 1
            words = words.strip() or str(numbers[own.level])
        if (font := element.find("{*}r[{*}t]/{*}rPr")) is not None:
            own = own._replace(font=(_is_on(font.find("{*}b")), _attribute(font.find("{*}sz"))))
        yield words, own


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
        blank = RULE if role is Role.BREAK else ""
        return Paragraph(words.strip() or blank, role, style.level)
    return Paragraph(words, indent=style.indent, look=style)
