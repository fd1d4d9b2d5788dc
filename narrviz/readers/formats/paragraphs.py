"""The paragraphs of a file that is not plain text, and the text that they are written out as."""

import re
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from narrviz.model.document import Block, Role
from narrviz.readers.blocks import ends_sentence
from narrviz.readers.limits import MOST_CHARACTERS, MOST_LINES, check_limit

RULE = "* * *"  # stands for a break that has no text of its own
INDENTS = {Role.CUE: 20, Role.PARENTHETICAL: 15, Role.DIALOGUE: 10, Role.TRANSITION: 40}
CENTRED = 25  # columns: the indent that stands for centring

_CUES_IN_A_SCRIPT = 0.05  # share of its paragraphs, at least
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
_WORD = re.compile(r"[^\W\d_]{2}")
_SET_OFF = re.compile(
    r"quot|extract|epigraph|verse|poe[mt]|stanza|song|signature|salut|dateline|caption"
    r"|(?<!first)(?<!first[-_])(?<!drop)letter"
    r"|^(?:aside|table|li|dd|dt|pre|address|figure)$"
)


class Paragraph(NamedTuple):
    text: str
    role: Role | None = None  # None where the file does not say
    level: int = 0
    label: str = ""
    indent: int = 0  # columns
    space: int = 0  # blank lines above it
    look: Hashable = None  # equal for paragraphs that are styled alike
    gap: float = 0  # ems of space that its own and the last one's settings leave above it
    face: Hashable = None  # equal for paragraphs of running text; a letter or verse has another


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
        margin = " " * paragraph.indent
        lead = (gap if self._pieces else "") + margin
        self._lines += paragraph.text.count("\n") + 1
        check_limit(self._lines, MOST_LINES, "lines")
        words = paragraph.text.replace("\n", "\n" + margin)
        start = self._length + len(lead)
        self._pieces += [lead, words]
        self._length = end = start + len(words)
        check_limit(end, MOST_CHARACTERS, "characters")
        if paragraph.role:
            self.blocks.append(Block(start, end, paragraph.role, paragraph.level, paragraph.label))
        return start


def role_of_style(name: str) -> Role | None:
    """The role that a paragraph style or class of this name has in screenwriting programs."""
    return _ROLE_OF_STYLE.get(re.sub(r"[\W_\d]", "", name.lower()))


def is_told(words: str) -> bool:
    """Whether a paragraph in a scene break's style is part of the story, and no ornament."""
    return ends_sentence(words) and bool(_WORD.search(words))


def sets_off(name: str) -> bool:
    """Whether a style, class or tag of this name is for what a story quotes."""
    return bool(_SET_OFF.search(name.lower()))


def is_script(paragraphs: Sequence[Paragraph]) -> bool:
    """Whether the file itself calls enough of its paragraphs cues."""
    cues = sum(paragraph.role is Role.CUE for paragraph in paragraphs)
    return cues > _CUES_IN_A_SCRIPT * len(paragraphs)
