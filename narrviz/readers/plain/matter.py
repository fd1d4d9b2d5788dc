"""What stands around a story: licence text, title pages, contents and closing matter."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from narrviz.model.document import Block, Role
from narrviz.readers.blocks import ends_sentence, omitted, trimmed

LICENCE = "licence text"
TITLE_PAGE = "title page"
CONTENTS = "contents"
NOTES = "notes"
STRUCK = "struck-out text"
OUTLINE = "outline"
CUT_SCENES = "omitted scenes"
FRONT_MATTER = "front matter"
BACK_MATTER = "closing matter"

CONTENTS_TITLE = re.compile(r"(?i)[\W_]{0,3}(?:table of )?contents[\W_]{0,3}(?:\n|\Z)")
CONTACT = r"\w@\w[\w.-]{0,60}\.[a-z]{2}|^(?i:word count)\b|\d words$"  # heads a manuscript
CREDIT = re.compile(
    r"(?im)^[\W_]{0,80}+(?:(?:an? )?(?:(?-i:[A-Z])[\w-]* (?:[\w-]+ )?|written |story |novel )?"
    r"(?<!ing )by\b[\W_]*+(?-i:[A-Z]|$)"
    r"|title:|author:|copyright|all rights reserved|an? .{1,60} (?:production|picture|film)\b)"
    r"|©|\(c\) ?\d|\b(?:draft|screenplay|(?:shooting|production|movie) script)\b"
    rf"|{CONTACT}|\bisbn\b|^this \w* ?is a work of fiction"
    r"|project gutenberg|<!--|-->|\bdocument\.write"
)
_GUTENBERG_START = re.compile(
    r"\*\*\* ?START OF (?:TH\w+ )?PROJECT GUTENBERG(?:[^*]{0,300}\*+|.*)|\*END\*.{0,9}SMALL PRINT.*"
)
_GUTENBERG_ENDS = (
    "*** END OF TH",
    "***END OF TH",
    "End of the Project Gutenberg",
    "End of Project Gutenberg",
    "End of this Project Gutenberg",
)
_MATTER_TITLE = re.compile(
    r"(?i)acknowledge?ments?|about the (?:author|publisher|translator)"
    r"|(?:also by|praise for) [^.]{1,60}|copyright(?: page)?|dedication|title page|colophon"
    r"|(?:foot|end)notes:?|bibliography|glossary"
)
_THE_END = re.compile(r"[\W_]{0,3}(?:THE END|The End|END|FINIS)[\W_]{0,3}")
_OPENING = re.compile(r"(?:\d+\s+)?(?:FADE|OVER BLACK|BLACK|TITLE CARD|OPEN|SUPER|IN BLACK)")
_STRUCTURE = (Role.HEADING, Role.DIVISION, Role.TRANSITION)
_LONGEST_HEADER = 40_000  # characters
_LONGEST_TITLE_PAGE = 4000  # characters, not counting indents
_LONGEST_SCRIPT_TRAILER = 600


def licence(text: str) -> list[Block]:
    """Project Gutenberg's header and footer."""
    header = _GUTENBERG_START.search(text, 0, _LONGEST_HEADER)
    begin = header.end() if header else 0
    ends = [at for mark in _GUTENBERG_ENDS if (at := text.find(mark, begin)) >= 0]
    block = omitted(0, 0, LICENCE)
    end = min(ends, default=len(text))
    return [*trimmed(text, block, 0, begin), *trimmed(text, block, end, len(text))]


def closing_matter(text: str, blocks: Sequence[Block], longest: int) -> list[Block]:
    """THE END and what follows, if that is at most `longest` characters."""
    for block in reversed(blocks):
        if blocks[-1].end - block.end > longest:
            break
        if _THE_END.fullmatch(text, block.start, block.end):
            return [omitted(block.start, blocks[-1].end, BACK_MATTER)]
    return []


def named_matter(text: str, blocks: Sequence[Block]) -> Iterator[Block]:
    """Sections near either end of a book whose titles say that they are no part of the story."""
    near = len(text) // 10 + _LONGEST_TITLE_PAGE
    starts = [i for i, b in enumerate(blocks) if b.role is Role.DIVISION or _is_matter(text, b)]
    for first, after in pairwise([*starts, len(blocks)]):
        start, end = blocks[first].start, blocks[after - 1].end
        if _is_matter(text, blocks[first]):
            if after == len(blocks) and end - start < min(near, start):
                yield omitted(start, end, BACK_MATTER)
            elif after < len(blocks) and (end < near or start > len(text) - near):
                yield omitted(start, end, FRONT_MATTER if 2 * start < len(text) else BACK_MATTER)


def _is_matter(text: str, block: Block) -> bool:
    return block.role is not Role.OMITTED and bool(
        _MATTER_TITLE.fullmatch(text, block.start, block.end)
    )


def script_matter(text: str, blocks: Sequence[Block]) -> list[Block]:
    """A script's title page, and what a web site has added at either end."""
    cues = Counter(text[block.start : block.end] for block in blocks if block.role is Role.CUE)
    count = length = 0
    for index, block in enumerate(blocks):
        written = text[block.start : block.end]
        words = " ".join(written.split())
        length += len(words)
        opens = block.role in _STRUCTURE or _OPENING.match(words)
        speaks = index > 0 and cues[written] > 2  # the first line may be a title that is a name
        if opens or speaks or length > _LONGEST_TITLE_PAGE:
            break
        under_credit = 0 < count == index
        if _is_script_credit(written, block) or (under_credit and not _is_story(words)):
            count = index + 1
    while count and blocks[count - 1].role is Role.CUE:
        count -= 1
    front = [omitted(blocks[0].start, blocks[count - 1].end, TITLE_PAGE)] if count else []
    return front + closing_matter(text, blocks[count:], _LONGEST_SCRIPT_TRAILER)


def _is_script_credit(written: str, block: Block) -> bool:
    spoken = block.role is Role.DIALOGUE and ends_sentence(written)
    return bool(CREDIT.search(written)) and not spoken


def _is_story(words: str) -> bool:
    """Whether words on an opening page read as a sentence, rather than a name, date or address."""
    return (
        words[0] in "[(" or words[-1] == ":" or sum(word.islower() for word in words.split()) >= 3
    )
