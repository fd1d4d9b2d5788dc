"""From any text to its blocks: which kind of work it is, and so which parser reads it."""

from collections.abc import Sequence

from narrviz.model.document import Block, Document, Kind, Page, Role
from narrviz.readers.blocks import blanked, overlay, simplified
from narrviz.readers.plain.fountain import fountain_blocks, has_fountain_marks
from narrviz.readers.plain.furniture import find_furniture
from narrviz.readers.plain.kinds import detect
from narrviz.readers.plain.matter import licence
from narrviz.readers.plain.play import play_blocks
from narrviz.readers.plain.prose import prose_blocks
from narrviz.readers.plain.screenplay import screenplay_blocks


def recognise(
    title: str,
    text: str,
    marks: Sequence[Block] = (),
    pages: tuple[Page, ...] = (),
    kind: Kind | None = None,
) -> Document:
    """Read a text, as `kind` if that is given. `marks` are what its file says of parts of it."""
    marks = overlay(text, marks, licence(text))
    left_out = [mark for mark in marks if mark.role is Role.OMITTED]
    bare = blanked(simplified(text), left_out)
    detected, printed = detect(bare)
    kind = kind or detected
    if kind is Kind.PROSE:
        blocks = prose_blocks(bare, [mark for mark in marks if mark.role is not Role.OMITTED])
    elif kind is not detected:
        readings = (_script_blocks(bare, printed=False), _script_blocks(bare, printed=True))
        blocks = max(readings, key=count_cues)
    else:
        blocks = _script_blocks(bare, printed)
    return Document(title, kind, text, tuple(overlay(text, blocks, left_out)), pages)


def is_prose(text: str, marks: Sequence[Block]) -> bool:
    """What `recognise` would find, for a reader that lays prose out in another way."""
    left_out = [mark for mark in overlay(text, marks, licence(text)) if mark.role is Role.OMITTED]
    return detect(blanked(simplified(text), left_out)).kind is Kind.PROSE


def count_cues(blocks: Sequence[Block]) -> int:
    return sum(block.role is Role.CUE for block in blocks)


def _script_blocks(text: str, printed: bool) -> list[Block]:
    if not printed and has_fountain_marks(text):
        return fountain_blocks(text)
    furniture = find_furniture(text)
    parse = play_blocks if printed else screenplay_blocks
    return overlay(text, parse(blanked(text, furniture)), furniture)
