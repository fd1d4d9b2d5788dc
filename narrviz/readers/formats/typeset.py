"""Writes out the paragraphs of a file that is not plain text, as a text that reads well."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from narrviz.model.document import Document, Kind, Role
from narrviz.readers.blocks import overlay, speech
from narrviz.readers.conventions import is_slugline
from narrviz.readers.formats.paragraphs import (
    INDENTS,
    RULE,
    Paragraph,
    Typesetter,
    is_script,
    is_told,
)
from narrviz.readers.formats.spacing import line_gaps, prose_gaps
from narrviz.readers.plain import recognise, recognise_script
from narrviz.readers.plain.matter import script_matter

_LINE_OF = {  # as wide as a screenplay has them
    Role.ACTION: re.compile(r"\S.{0,59}(?=\s|$)|\S+"),
    Role.DIALOGUE: re.compile(r"\S.{0,34}(?=\s|$)|\S+"),
}
_IN_ANY_WORK = (Role.DIVISION, Role.BREAK, Role.OMITTED)


def typeset(title: str, paragraphs: Sequence[Paragraph]) -> Document:
    """A script if the paragraphs' styles say so; else whatever their words and indents show."""
    if is_script(paragraphs):
        script = typeset_script(title, paragraphs)
        matter = script_matter(script.text, script.blocks)
        return replace(script, blocks=tuple(overlay(script.text, script.blocks, matter)))
    filled = list(_filled(paragraphs))
    gaps = line_gaps(filled)
    setter = _written(filled, gaps)
    if found := recognise_script(title, setter.text, setter.blocks):
        return found
    setter = _written(filled, prose_gaps(filled, gaps))
    return recognise(title, setter.text, setter.blocks, kind=Kind.PROSE)


def _filled(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """Those with words, each knowing how many empty ones came before it."""
    space = 0
    for paragraph in paragraphs:
        if words := paragraph.text.strip():
            role = paragraph.role if paragraph.role in _IN_ANY_WORK else None
            if role is Role.BREAK and is_told(words):
                yield Paragraph(RULE, role)  # the style is that of a scene's first paragraph
                role = None
            yield paragraph._replace(role=role, space=space)
            space = 0
        else:
            space += 1


def _written(paragraphs: Sequence[Paragraph], gaps: Sequence[str]) -> Typesetter:
    setter = Typesetter()
    for paragraph, gap in zip(paragraphs, gaps, strict=True):
        setter.add(paragraph, gap)
    return setter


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
            level, indent = 1 if role is Role.DIVISION else 0, INDENTS.get(role, 0)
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
