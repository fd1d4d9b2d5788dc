"""Titles of volumes, parts and chapters in prose."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from narrviz.model.document import Block, Role
from narrviz.readers.blocks import ends_sentence, trimmed
from narrviz.readers.conventions import CARDINAL, LONGEST_LABEL, NUMBER, ORDINAL, ROMAN

# Ranks, outermost first. Levels are the ranks that a work uses, counted from 1.
VOLUME, PART, CHAPTER, SECTION = 1, 2, 3, 9

_WORDS = {
    VOLUME: "volume|vol\\.|tome|band|tomo|том",
    PART: "part|book|partie|livre|teil|buch|parte|libro|часть|книга",
    CHAPTER: "chapter|chap\\.|letter|stave|canto|chapitre|kapitel|cap[ií]tulo|capitolo|глава",
}
# After its number a title ends, or goes on with punctuation or a capital: "Part one of the plan..."
_THEN = r"[_*]*(?=\s*$|\s*[.:)\]–—-]|\s+[^a-z\s])"
_NAMED = {
    rank: re.compile(
        rf"[_*\[]{{0,2}}(?![a-z])(?:(?i:{words})\s+(?i:the )?{NUMBER}"
        rf"|(?i:the )?{ORDINAL} (?i:{words})){_THEN}"
    )
    for rank, words in _WORDS.items()
}
_UNNUMBERED = re.compile(
    rf"[_*]{{0,2}}(?![a-z])(?:(?i:the) |(?P<ordinal>{ORDINAL}) )?"
    r"(?i:prologue|epilogue|prelude|interlude|finale|conclusion|preface|introduction|afterword)"
    r"[_*]{0,2}(?=\.?$|:| [–—-])"
)
_BARE = re.compile(rf"[_*]{{0,2}}(?:{ROMAN}|\d{{1,3}})[._*]{{0,3}}$")
_SPELT = re.compile(rf"[_*]{{0,2}}(?![a-z]){CARDINAL}[_*]{{0,2}}$")
_NUMBERED_TITLE = re.compile(rf"(?:{ROMAN})(?:\.|\.?--| [–—-]|:)\s*[^a-z\s]")
_LONGEST_PLAIN_TITLE = 80
_FEWEST_PLAIN_TITLES = 3
_LONGEST_EPIGRAPH = 10  # paragraphs
_SMALL_WORD = 4  # letters; longer words have capitals in a title


def title_rank(paragraph: str) -> tuple[int, str] | None:
    """If a paragraph opens with the title of a division: its rank, and the words that number it."""
    first, _, rest = paragraph[: LONGEST_LABEL + 1].partition("\n")
    line = f"{first.strip()} {rest.strip()}" if _BARE.match(rest.strip()) else first.strip()
    if len(line) > LONGEST_LABEL:
        return None
    for rank, pattern in _NAMED.items():
        if found := pattern.match(line):
            return rank, found[0].lower()
    if found := _UNNUMBERED.match(line):
        return PART if found["ordinal"] else CHAPTER, found[0].lower()
    if found := _BARE.match(line) or _SPELT.match(line):
        return SECTION, found[0].lower().strip("._*")
    if (found := _NUMBERED_TITLE.match(line)) and is_title(paragraph):
        return SECTION, re.split(r"\W", found[0])[0].lower()
    return None


def is_title(words: str) -> bool:
    """Whether a paragraph reads as a title: short, and in capitals or with no full stop."""
    if len(words) > LONGEST_LABEL or (words[0] in "\"“'«—-" and not words.isupper()):
        return False
    if words.isupper():
        return True
    long = [word for word in words.split() if len(word) > _SMALL_WORD]
    capitalised = not any(word[0].islower() for word in long)
    if ends_sentence(words) or words[-1] in ",;":
        return capitalised and len(long) > 1 and words[-1] == "." and words.count(".") <= 2
    return capitalised or len(words) < 50


def with_divisions(text: str, blocks: list[Block]) -> Iterator[Block]:
    """The blocks, with titles as divisions whose level is still their rank."""
    for block in blocks:
        paragraph = text[block.start : min(block.end, block.start + LONGEST_LABEL + 1)]
        found = title_rank(paragraph) if block.role is Role.ACTION else None
        if not found:
            yield block
            continue
        first, _, rest = paragraph.partition("\n")
        whole = not rest or (block.end - block.start <= LONGEST_LABEL and is_title(rest.strip()))
        if (whole and not title_rank(rest.strip())) or _BARE.match(rest.strip()):
            yield Block(block.start, block.end, Role.DIVISION, found[0])
        elif len(first) < 40 or is_title(first):
            yield Block(block.start, block.start + len(first.rstrip()), Role.DIVISION, found[0])
            yield from trimmed(text, block, block.start + len(first), block.end)
        else:
            yield block


def with_unnumbered_titles(text: str, blocks: list[Block], listed: set[str]) -> list[Block]:
    """In a work with no numbered chapters: the titles that its contents list, or that stand out."""
    if sum(block.role is Role.DIVISION for block in blocks) > 2:
        return blocks

    story = [block for block in blocks if block.role is Role.ACTION]
    short = {b: text[b.start : b.end] for b in story if b.end - b.start <= _LONGEST_PLAIN_TITLE}
    standing = {block for block in short if _stands_out(text, block)}
    # Lines that are not in capitals may be signatures or verse, unless one opens the story.
    if len(standing) < _FEWEST_PLAIN_TITLES or standing.isdisjoint(story[:_LONGEST_EPIGRAPH]):
        standing = {block for block in standing if short[block].isupper()}
    titles = standing | {block for block, words in short.items() if title_key(words) in listed}
    if not 2 <= len(titles) <= len(blocks) / 2:
        return blocks
    return [b._replace(role=Role.DIVISION, level=CHAPTER) if b in titles else b for b in blocks]


def _stands_out(text: str, block: Block) -> bool:
    """Whether a paragraph could be a title, and has two blank lines or nothing above it."""
    words, above = text[block.start : block.end], text[max(block.start - 100, 0) : block.start]
    spaced = above[len(above.rstrip()) :].count("\n") > 2 or not above.strip()
    return spaced and words[0].isupper() and is_title(words) and not ends_sentence(words)


def title_key(line: str) -> str:
    """What a title has in common with its entry in the contents."""
    return " ".join(re.findall(r"[^\W\d_]+", line[:LONGEST_LABEL].lower()))


def with_subtitles(text: str, blocks: list[Block]) -> list[Block]:
    """Join "CHAPTER I" to the title under it, where most chapters have one."""
    over_headings = set(_numbers_over_headings(text, blocks))
    numbers = [
        (index, below)
        for index, (block, below) in enumerate(pairwise(blocks))
        if block.role is Role.DIVISION
        and (below.role is Role.ACTION or index in over_headings)
        and len(text[block.start : block.end].split()) <= 2
    ]
    titled = [(i, below) for i, below in numbers if is_title(text[below.start : below.end])]
    if 2 * len(titled) <= len(numbers):
        return blocks
    ends = {index: below.end for index, below in titled}
    return [
        block._replace(end=ends[index]) if index in ends else block
        for index, block in enumerate(blocks)
        if index - 1 not in ends
    ]


def _numbers_over_headings(text: str, blocks: list[Block]) -> Iterator[int]:
    """Numbered chapters with a heading right under them, and no other before the next number."""
    divisions = [index for index, block in enumerate(blocks) if block.role is Role.DIVISION]
    ranks = {
        index: title_rank(text[blocks[index].start : blocks[index].end]) for index in divisions
    }
    for number, heading, after in zip(
        divisions, divisions[1:], [*divisions[2:], None], strict=False
    ):
        rank = ranks[number]
        alone = heading == number + 1 and not ranks[heading] and (after is None or ranks[after])
        if rank and rank[0] >= CHAPTER and alone:
            yield number


def ranked(text: str, mark: Block) -> Block:
    """A title that the file marks, with a rank: a part's if it says so, else by its depth."""
    rank, _ = title_rank(text[mark.start : mark.end]) or (CHAPTER, "")
    return mark._replace(level=rank if rank <= PART else PART + max(mark.level, 1))


def with_levels(blocks: list[Block]) -> list[Block]:
    """Turn the divisions' ranks into levels. One bare number among chapters is no title."""
    counts = Counter(block.level for block in blocks if block.role is Role.DIVISION)
    if counts[SECTION] == 1 and counts.total() > 3:
        del counts[SECTION]
    levels = {rank: level for level, rank in enumerate(sorted(counts), 1)}

    def levelled(division: Block) -> Block:
        if division.level in levels:
            return division._replace(level=levels[division.level])
        return Block(division.start, division.end, Role.ACTION)

    return [levelled(block) if block.role is Role.DIVISION else block for block in blocks]
