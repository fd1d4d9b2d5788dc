"""Short titles for scenes that have no heading."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from narrviz.model.document import Document, Role
from narrviz.model.steps import step
from narrviz.scenes.paragraphs import MARKERS

OPENING_WORDS, OPENING_LETTERS = 5, 100  # at most
LONGEST_CHAPTER = 4  # words of a chapter's title
_NUMBER = re.compile(r"(?i)(?:(?:chapter|part|book|act|letter|stave) +[\w-]+|[ivxlc]+(?=\.|$)|\d+)")
_DANGLING = re.compile(r"(?i)(?: (?:the|an?|of|in|on|at|to|and|with|for|from))+…$")
_ARTICLE = re.compile(r"^(?:The|An?|His|Her|My|Their) ")


@step("Naming the scenes")
def chapters_and_openings(
    document: Document, starts: tuple[int, ...]
) -> tuple[tuple[str, str], ...]:
    """For each scene, its chapter's short title, if any, and its first words."""
    story = document.story
    chapters = [block for block in story if block.role is Role.DIVISION]
    names = ["", *(_short(document.text[block.start : block.end]) for block in chapters)]
    chapter_starts = [block.start for block in chapters]
    texts = [block for block in story if block.role not in MARKERS] or story
    ends = [block.end for block in texts]
    found = []
    for start in starts:
        block = texts[min(bisect_right(ends, start), len(texts) - 1)]
        first = max(start, block.start)
        words = document.text[first : min(block.end, first + OPENING_LETTERS)].split()
        found.append((names[bisect_left(chapter_starts, first)], _clipped(words, OPENING_WORDS)))
    return tuple(found)


def prose_title(chapter: str, opening: str, place: str) -> str:
    """ "Chapter 3: the cellar"; with no place, the first words."""
    if not chapter:
        return place or opening
    return f"{chapter}: {_ARTICLE.sub(lambda article: article[0].lower(), place) or opening}"


def _short(title: str) -> str:
    first_line = title.strip().partition("\n")[0].strip()
    if number := _NUMBER.match(first_line):
        kind, _, which = number[0].rpartition(" ")
        return f"{kind.strip().capitalize()} {which}".strip()
    return _DANGLING.sub("…", _clipped(first_line.split(), LONGEST_CHAPTER))


def _clipped(words: Sequence[str], most: int) -> str:
    return " ".join(words[:most]).rstrip(",;:.") + ("…" if len(words) > most else "")
