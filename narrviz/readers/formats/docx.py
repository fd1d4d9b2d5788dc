"""Word's DOCX (ECMA-376 WordprocessingML): its text with tracked changes accepted.

Only paragraphs and their formats are read, which lxml does many times faster than
a converter that models the whole document.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from lxml import etree

from narrviz.model.document import Document, Role
from narrviz.readers.formats.containers import (
    Archive,
    Element,
    check_paragraphs,
    local_name,
    parse_xml,
)
from narrviz.readers.formats.docx_styles import (
    Format,
    Spacing,
    Type,
    attribute,
    formatted,
    gap_between,
    is_on,
    read_styles,
    type_of,
)
from narrviz.readers.formats.paragraphs import (
    CENTRED,
    RULE,
    Paragraph,
    is_told,
    role_of_style,
    sets_off,
)
from narrviz.readers.formats.typeset import typeset
from narrviz.readers.plain.matter import CONTENTS, TITLE_PAGE

BODY = "word/document.xml"
_STYLES = "word/styles.xml"
_UNREAD = ("moveFrom", "drawing", "pict", "object", "AlternateContent", "rt", "tabs", "pPrChange")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_MOST_TITLES = 2


def read_docx(archive: Archive, title: str) -> Document:
    root = parse_xml(archive.read(BODY))
    check_paragraphs(root, "p")
    etree.strip_elements(root, *(f"{{*}}{tag}" for tag in _UNREAD))
    styles = read_styles(parse_xml(archive.read(_STYLES))) if _STYLES in archive.names else {}
    styled = list(_styled(root, styles))
    titles = [words for words, style in styled if style.name == "title" and words.strip()]
    if len(titles) > _MOST_TITLES:  # the style serves for chapters
        styled = [(w, Format(level=1) if style.name == "title" else style) for w, style in styled]
    elif titles:
        title = " ".join(titles[0].split())
    gaps = (gap_between(*pair) for pair in pairwise([Format(), *(style for _, style in styled)]))
    return typeset(title, [_paragraph(*both, gap) for both, gap in zip(styled, gaps, strict=True)])


def _styled(root: Element, styles: dict[str, Format]) -> Iterator[tuple[str, Format]]:
    """The words of each paragraph, and its format."""
    runs: list[tuple[str, Type]] = []
    numbers: Counter[int] = Counter()  # of the last heading at each level
    for element in root.iter("{*}p"):
        if next(element.iterancestors("{*}p"), None) is not None:
            continue
        properties = element.find("{*}pPr")
        style = "" if properties is None else attribute(properties.find("{*}pStyle"))
        own = formatted(styles.get(style) or Format(style.lower()), properties)
        runs += (_run(run, own.type, styles) for run in element.iter("{*}r"))
        if element.find("{*}pPr/{*}rPr/{*}del") is not None:
            continue  # its end is deleted, so it runs on into the next
        kept = [(text, type_) for text, type_ in runs if not type_.struck]
        words, cut, runs = "".join(text for text, _ in kept), len(kept) < len(runs), []
        if cut and not words.strip():
            continue  # and leaves no empty line, which would part two scenes
        if not words and element.find("{*}pPr/{*}pBdr") is not None:
            words = RULE
        _, usual = max(kept, key=lambda run: len(run[0]), default=("", own.type))
        own = own._replace(
            type=usual, in_table=next(element.iterancestors("{*}tc"), None) is not None
        )
        if own.level and own.numbered:
            numbers[own.level] += 1
            words = words.strip() or str(numbers[own.level])
        if (font := element.find("{*}r[{*}t]/{*}rPr")) is not None:
            own = own._replace(font=(is_on(font.find("{*}b")), attribute(font.find("{*}sz"))))
        yield words, own


def _run(run: Element, beneath: Type, styles: dict[str, Format]) -> tuple[str, Type]:
    """Its text, and its type. A deleted run counts as struck out."""
    pieces, type_ = [], beneath
    for part in run:
        name = local_name(part)
        if name == "rPr":
            if is_on(part.find("{*}vanish")):
                return "", beneath
            if (key := attribute(part.find("{*}rStyle"))) and key in styles:
                type_ = type_.under(styles[key].type)
            type_ = type_.under(type_of(part))
        pieces.append(part.text or "" if name == "t" else _CHARACTERS.get(name, ""))
    parent = run.getparent()
    deleted = parent is not None and local_name(parent) == "del"
    return "".join(pieces), type_._replace(struck=True) if deleted else type_


def _paragraph(words: str, style: Format, gap: float) -> Paragraph:
    words = (words.upper() if style.capitals else words).rstrip().lstrip("\n")
    if style.name.startswith("toc"):
        return Paragraph(words.strip(), Role.OMITTED, label=CONTENTS)
    if style.name in ("title", "subtitle"):
        return Paragraph(words.strip(), Role.OMITTED, label=TITLE_PAGE)
    role = role_of_style(style.name) or (Role.DIVISION if style.level else None)
    closes_scene = role is Role.BREAK and style.spacing.after > style.spacing.before
    if role and not (closes_scene and is_told(words)):
        blank = RULE if role is Role.BREAK else ""
        return Paragraph(words.strip() or blank, role, style.level)
    indent = CENTRED if style.centred else style.indent
    set_off = sets_off(style.name) or style.numbered or style.in_table
    face = (indent, set_off, bool(style.type.italic), style.type.size)
    look = style._replace(spacing=Spacing(), type=Type(), in_table=False)
    return Paragraph(words, indent=indent, look=look, gap=gap, face=face)
