"""Final Draft's XML."""

from collections.abc import Iterator

from narrviz.model.document import Document, Role
from narrviz.readers.conventions import is_slugline
from narrviz.readers.formats.containers import Element, check_paragraphs
from narrviz.readers.formats.paragraphs import Paragraph, role_of_style
from narrviz.readers.formats.typeset import typeset_script
from narrviz.readers.plain.matter import CUT_SCENES, OUTLINE, TITLE_PAGE


def read_fdx(root: Element, title: str) -> Document:
    check_paragraphs(root, "Paragraph")
    page = [
        line for p in root.iterfind("TitlePage/Content/Paragraph") if (line := _text(p).strip())
    ]
    front = Paragraph("\n".join(page), Role.OMITTED, label=TITLE_PAGE)
    return typeset_script(title, [front, *_paragraphs(root.iterfind("Content/Paragraph"))])


def _paragraphs(elements: Iterator[Element]) -> Iterator[Paragraph]:
    for element in elements:
        style, words = element.get("Type", ""), _text(element).strip()
        role = role_of_style(style)
        if words.upper().strip("().") in ("OMITTED", "OMIT"):
            yield Paragraph(words, Role.OMITTED, label=CUT_SCENES)
        elif style.startswith(("Outline", "Note", "Summary", "Sequence", "Cast List")):
            yield Paragraph(words, Role.OMITTED, label=OUTLINE)
        elif role is Role.HEADING and words and (number := element.get("Number")):
            numbered = f"{number}  {words.upper()}"  # without INT., it takes a second to show it
            yield Paragraph(numbered if is_slugline(numbered) else f"{numbered}  {number}", role)
        else:  # the program shows these in capitals, however they were typed
            capitals = role in (Role.HEADING, Role.CUE, Role.TRANSITION)
            yield Paragraph(words.upper() if capitals else words, role)
        yield from _paragraphs(element.iterfind("DualDialogue/Paragraph"))


def _text(paragraph: Element) -> str:
    return "".join(
        (run.text or "").upper() if "AllCaps" in run.get("Style", "") else run.text or ""
        for run in paragraph.iterfind("Text")
        if "Strikeout" not in run.get("Style", "")
    )
