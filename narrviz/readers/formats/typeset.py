"""Writes out the paragraphs of a file that is not plain text, as a text that reads well."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from narrviz.model.document import Block, Document, Kind, Role
from narrviz.readers.blocks import speech
from narrviz.readers.conventions import is_slugline
from narrviz.readers.limits import MOST_CHARACTERS, MOST_LINES, check_limit
from narrviz.readers.plain import recognise

RULE = "* * *"  # stands for a break that has no text of its own
INDENTS = {Role.CUE: 20, Role.PARENTHETICAL: 15, Role.DIALOGUE: 10, Role.TRANSITION: 40}

_LINE_OF = {
    Role.ACTION: re.compile(r"\S.{0,59}(?=\s|$)|\S+"),
    Role.DIALOGUE: re.compile(r"\S.{0,34}(?=\s|$)|\S+"),
}
_STYLES = {
    Role.HEADING: ("sceneheading", "sceneheader", "slugline", "slug"),
    Role.ACTION: ("action", "general", "shot", "stagedirection", "stagedirections"),
    Role.CUE: ("character", "charactername", "charactercue", "speaker"),
    Role.PARENTHETICAL: ("parenthetical", "parenthesis", "wryly"),
    Role.DIALOGUE: ("dialogue", "dialog", "lyrics", "singing"),
    Role.TRANSITION: ("transition", "endofact"),
    Role.DIVISION: ("newact", "actheading"),
    Role.BREAK: ("scenebreak", "sectionbreak"),
}
_ROLE_OF_STYLE = {style: role for role, styles in _STYLES.items() for style in styles}


class Paragraph(NamedTuple):
    text: str
    role: Role | None = None  # None where the file does not say
    level: int = 0
    label: str = ""
    indent: int = 0  # columns


class Typesetter:
    """A text that grows piece by piece, and a block for each piece whose role is known."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._pieces: list[str] = []
        self._length = self._lines = 0

    @property
    def text(self) -> str:
        return "".join([*self._pieces, "\n"])

    def add(self, paragraph: Paragraph, gap: str = "\n\n") -> int:
        """Put a paragraph after a gap, and tell where its words start."""
        words, role, level, label, indent = paragraph
        lead = (gap if self._pieces else "") + " " * indent
        self._lines += words.count("\n") + 1
        check_limit(self._lines, MOST_LINES, "lines")
        words = words.replace("\n", "\n" + " " * indent)
        start = self._length + len(lead)
        self._pieces += [lead, words]
        self._length = start + len(words)
        check_limit(self._length, MOST_CHARACTERS, "characters")
        if role:
            self.blocks.append(Block(start, self._length, role, level, label))
        return start


def role_of_style(name: str) -> Role | None:
    """The role that a paragraph style or class of this name has in screenwriting programs."""
    return _ROLE_OF_STYLE.get(re.sub(r"[\W_\d]", "", name.lower()))


def typeset(title: str, paragraphs: Sequence[Paragraph]) -> Document:
    """A script if the paragraphs' styles say so; else whatever their words and indents show."""
    if 20 * sum(paragraph.role is Role.CUE for paragraph in paragraphs) > len(paragraphs):
        return typeset_script(title, paragraphs)
    # Where empty paragraphs abound, they part the others, which are lines. Rare ones are breaks.
    empty = sum(not paragraph.text.strip() for paragraph in paragraphs)
    as_lines = 5 * empty > len(paragraphs)
    setter = Typesetter()
    last, skipped = None, False
    for paragraph in paragraphs:
        if not paragraph.text.strip():
            skipped = True
            continue
        if paragraph.role not in (Role.DIVISION, Role.BREAK, Role.OMITTED):
            paragraph = paragraph._replace(role=None)
        plain = bool(last and not last.role and not paragraph.role)
        if last and plain and skipped and not as_lines and _parts_scenes(last, paragraph):
            setter.add(Paragraph(RULE, Role.BREAK))
        setter.add(paragraph, "\n" if as_lines and plain and not skipped else "\n\n")
        last, skipped = paragraph, False
    return recognise(title, setter.text, setter.blocks)


def _parts_scenes(above: Paragraph, below: Paragraph) -> bool:
    """Whether space between two paragraphs is a break, rather than room around a title or verse."""
    return all(len(p.text) > 60 and not p.indent and "\n" not in p.text for p in (above, below))


def typeset_script(title: str, paragraphs: Iterable[Paragraph]) -> Document:
    """Lay out paragraphs whose roles are known, with a screenplay's usual indents."""
    setter = Typesetter()
    in_speech = False
    for paragraph in paragraphs:
        if words := paragraph.text.strip():
            role = paragraph.role or Role.ACTION
            if role is Role.ACTION and is_slugline(words) and words.isupper():
                role = Role.HEADING
            if role in _LINE_OF:
                words = "\n".join(line.rstrip() for line in _LINE_OF[role].findall(words))
            spoken = role in (Role.DIALOGUE, Role.PARENTHETICAL)
            level, indent = int(role is Role.DIVISION), INDENTS.get(role, 0)
            laid_out = Paragraph(words, role, level, paragraph.label, indent)
            setter.add(laid_out, "\n" if spoken and in_speech else "\n\n")
            in_speech = spoken or role is Role.CUE
    text = setter.text
    blocks = [
        part
        for block in setter.blocks
        for part in (speech(text, *block[:2]) if block.role is Role.DIALOGUE else [block])
    ]
    headings = [text[block.start : block.end] for block in blocks if block.role is Role.HEADING]
    acts = any(block.role is Role.DIVISION for block in blocks)
    kind = Kind.PLAY if acts and not any(map(is_slugline, headings)) else Kind.SCREENPLAY
    return Document(title, kind, text, tuple(blocks))
