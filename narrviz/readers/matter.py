"""What stands around a story: licence text, title pages, contents and closing matter."""

import re
from collections.abc import Sequence

from narrviz.model.document import Block, Role
from narrviz.readers.blocks import omitted, trimmed

LICENCE = "licence text"
TITLE_PAGE = "title page"
CONTENTS = "contents"
NOTES = "notes"
FRONT_MATTER = "front matter"
BACK_MATTER = "closing matter"

CONTENTS_TITLE = re.compile(r"(?i)[\W_]{0,3}(?:table of )?contents[\W_]{0,3}(?:\n|\Z)")
CREDIT = re.compile(
    r"(?im)^[\W_]{0,80}+(?:(?:an? )?(?:[\w-]+ ){0,2}(?<![a-z]ing )by\b[\W_]*+(?-i:[A-Z]|$)|title:"
    r"|author:|copyright|all rights reserved)|©|\b(?:draft|screenplay|(?:shooting|production) script)\b"
    r"|project gutenberg"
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
_THE_END = re.compile(r"[\W_]{0,3}(?:THE END|The End|FINIS)[\W_]{0,3}")
_OPENING = re.compile(r"(?:\d+\s+)?(?:FADE|OVER BLACK|BLACK|TITLE CARD|OPEN|SUPER|IN BLACK)")
_LONGEST_TITLE_PAGE = 4000  # characters, not counting indents
_LONGEST_SCRIPT_TRAILER = 600


def licence(text: str) -> list[Block]:
    """Project Gutenberg's header and footer."""
    header = _GUTENBERG_START.search(text, 0, 40_000)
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


def script_matter(text: str, blocks: Sequence[Block]) -> list[Block]:
    """A screenplay's title page, and what a web site has added at either end."""
    count = length = 0
    credited = False
    for index, block in enumerate(blocks):
        words = " ".join(text[block.start : block.end].split())
        length += len(words)
        if block.role in (Role.HEADING, Role.DIVISION, Role.TRANSITION) or _OPENING.match(words):
            break
        if length > _LONGEST_TITLE_PAGE:
            break
        if CREDIT.search(text[block.start : block.end]):
            credited, count = True, index + 1
        elif count == index and not _is_story(words):
            count += 1
    while count and blocks[count - 1].role is Role.CUE:
        count -= 1
    front = (
        [omitted(blocks[0].start, blocks[count - 1].end, TITLE_PAGE)] if credited and count else []
    )
    return front + closing_matter(text, blocks[count:], _LONGEST_SCRIPT_TRAILER)


def _is_story(words: str) -> bool:
    """Whether words on an opening page read as a sentence, rather than a name, date or address."""
    return words[0] in "[(" or sum(word.islower() for word in words.split()) >= 3
