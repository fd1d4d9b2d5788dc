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
    marks, bare = _marked(text, marks)
    if kind is not Kind.PROSE:
        detected, printed = detect(bare)
        kind = kind or detected
    if kind is Kind.PROSE:
        blocks = prose_blocks(bare, [mark for mark in marks if mark.role is not Role.OMITTED])
    elif kind is not detected:
        readings = (_script_blocks(bare, printed=False), _script_blocks(bare, printed=True))
        blocks = max(readings, key=count_cues)
    else:
        blocks = _script_blocks(bare, printed)
    return Document(title, kind, text, tuple(overlay(text, blocks, _left_out(marks))), pages)


def recognise_script(
    title: str, text: str, marks: Sequence[Block], pages: tuple[Page, ...] = ()
) -> Document | None:
    """Nothing if the text is prose, for a reader that lays prose out in another way."""
    marks, bare = _marked(text, marks)
    kind, printed = detect(bare)
    if kind is Kind.PROSE:
        return None
    blocks = overlay(text, _script_blocks(bare, printed), _left_out(marks))
    return Document(title, kind, text, tuple(blocks), pages)


def _marked(text: str, marks: Sequence[Block]) -> tuple[list[Block], str]:
    """The marks with any licence among them, and the text as the parsers should see it."""
    marks = overlay(text, marks, licence(text))
    return marks, blanked(simplified(text), _left_out(marks))


def _left_out(marks: Sequence[Block]) -> list[Block]:
    return [mark for mark in marks if mark.role is Role.OMITTED]


def count_cues(blocks: Sequence[Block]) -> int:
    return sum(block.role is Role.CUE for block in blocks)


def _script_blocks(text: str, printed: bool) -> list[Block]:
    if not printed and has_fountain_marks(text):
        return fountain_blocks(text)
    furniture = find_furniture(text)
    parse = play_blocks if printed else screenplay_blocks
    return overlay(text, parse(blanked(text, furniture)), furniture)
