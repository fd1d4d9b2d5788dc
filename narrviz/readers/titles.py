"""What a work calls itself, where its format does not say."""

import re
from itertools import pairwise, takewhile

from narrviz.model.document import Document, Role
from narrviz.readers.plain.matter import CONTACT

_KEYED = re.compile(r"^[^\S\n]*title:\s*+(?![\w ]++:\s*$|author:|credit:)(.+)", re.I | re.M)
_CREDIT = re.compile(r"(?:(?:written|screenplay|teleplay|an? [\w ]{1,30}?) )?by\b", re.I)
_MARKUP = ' \t*_"“”#.'
_FRONT, _LONGEST = 4000, 80  # characters


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def own_title(document: Document) -> str:
    """The title that its front matter gives, or else the one that it has.

    That is a `Title:` field, a line that spells the file's name, or a line above a credit
    that comes first, or first after the author's address.
    """
    front = takewhile(lambda block: block.role is Role.OMITTED, document.blocks)
    text = document.text[: min(max((block.end for block in front), default=0), _FRONT)]
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    address = max((n for n, line in enumerate(lines, 1) if re.search(CONTACT, line)), default=0)
    openings = (lines[:2], lines[address : address + 2])
    found = (
        *_KEYED.findall(text),
        *(line for line in lines if _letters(line) == _letters(document.title)),
        *(top for pair in openings for top, below in pairwise(pair) if _CREDIT.match(below)),
    )
    titles = (" ".join(title.strip(_MARKUP).split()) for title in found)
    return next((t for t in titles if _letters(t) and len(t) <= _LONGEST), document.title)
