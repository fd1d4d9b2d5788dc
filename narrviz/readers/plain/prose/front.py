"""What opens a book before its story does: the title page and the contents list."""

import re

from narrviz.model.document import Block, Role
from narrviz.readers.blocks import ends_sentence, omitted
from narrviz.readers.plain.matter import CONTENTS, CONTENTS_TITLE, CREDIT, TITLE_PAGE
from narrviz.readers.plain.prose.chapters import CHAPTER, is_title, title_key, title_rank

_LEGAL = re.compile(r"(?i)copyright|©|rights reserved|gutenberg|^produced by|of fiction")
_DEDICATION = re.compile(r"[_*]?(?:For|To|Dedicated to|In memory of) ")
_LONGEST_FRONT_MATTER = 400  # blocks
_FEWEST_UNTITLED_ENTRIES = 3
_FEWEST_NARRATIVE_WORDS = 12  # in lower case
_SAMPLE, _LONGEST_CREDIT = 1000, 400  # characters
_LINES_UNDER_A_CHAPTER, _LINES_UNDER_A_PART = 4, 1  # such as a subtitle or a date


def _is_narrative(text: str, block: Block) -> bool:
    """Whether a paragraph is made of sentences, as no entry of a list or line of a title is."""
    paragraph = text[block.start : block.end]
    words = paragraph[:_SAMPLE].split()
    lower = sum(map(str.islower, words))
    closed = ends_sentence(paragraph) or len(paragraph) >= _SAMPLE
    wordy = lower >= _FEWEST_NARRATIVE_WORDS and lower > 2 / 3 * len(words)
    return block.role is Role.ACTION and closed and wordy


def find_contents(text: str, blocks: list[Block]) -> list[Block]:
    """The contents list: titles with no story between them, up to where they start over."""
    for index, block in enumerate(blocks[:_LONGEST_FRONT_MATTER]):
        titled = CONTENTS_TITLE.match(text, block.start, block.end)
        if titled or _opens_bare_list(text, blocks[index : index + _FEWEST_UNTITLED_ENTRIES]):
            end = _end_of_contents(text, blocks, index)
            return [omitted(block.start, blocks[end - 1].end, CONTENTS)] if end > index else []
    return []


def _opens_bare_list(text: str, blocks: list[Block]) -> bool:
    """Whether titles of one rank follow each other, as blocks or as the lines of one block."""
    if blocks[0].role is not Role.DIVISION or len(blocks) < 2:
        return False
    if all(block.role is Role.DIVISION for block in blocks):
        return len({block.level for block in blocks}) < len(blocks)
    following = title_rank(text[blocks[1].start : blocks[1].end])
    return (
        blocks[1].role is Role.ACTION and following is not None and following[0] == blocks[0].level
    )


def _end_of_contents(text: str, blocks: list[Block], start: int) -> int:
    first_entry = None
    for index in range(start, len(blocks)):
        block = blocks[index]
        paragraph = text[block.start : block.end]
        if titled := CONTENTS_TITLE.match(paragraph):
            paragraph = paragraph[titled.end() :].lstrip()
        numbered = title_rank(paragraph)
        entry = numbered or title_key(paragraph.partition("\n")[0])
        if entry and entry == first_entry:
            return index
        first_entry = first_entry or (entry if entry not in ("page", "chapter") else None)
        if index > start and _is_narrative(text, block) and not numbered:
            return _opening_titles(text, blocks, start + 1, index)
    # The paragraphs are all short, so any that ends like a sentence will do.
    sentences = (
        index
        for index in range(start + 1, len(blocks))
        if blocks[index].role is Role.ACTION and ends_sentence(text[slice(*blocks[index][:2])])
    )
    return _opening_titles(text, blocks, start + 1, next(sentences, len(blocks)))


def _opening_titles(text: str, blocks: list[Block], earliest: int, paragraph: int) -> int:
    """Where the titles start that lead down to a paragraph: part, chapter, and a line or two."""
    start, inner = paragraph, None
    for index in range(paragraph - 1, earliest - 1, -1):
        block = blocks[index]
        if block.role is not Role.DIVISION:
            if start - index > (_LINES_UNDER_A_PART if inner else _LINES_UNDER_A_CHAPTER):
                break
        elif inner is None or _holds(text, block, inner):
            start, inner = index, block
        else:
            break
    return start if start < len(blocks) else earliest


def _holds(text: str, outer: Block, inner: Block) -> bool:
    """Whether one title can be over another. "Chapter 12" is not over "Chapter 1" in any style."""
    above, below = (title_rank(text[block.start : block.end]) for block in (outer, inner))
    return outer.level < inner.level and not (above and below and above[0] == below[0] == CHAPTER)


def find_title_page(text: str, blocks: list[Block], contents: list[Block]) -> list[Block]:
    """All that comes before the contents, or else the opening lines if they credit someone."""
    if contents and contents[0].start < max(len(text) // 20, 3000):
        before = [block for block in blocks if block.end <= contents[0].start]
        return [omitted(before[0].start, before[-1].end, TITLE_PAGE)] if before else []
    end = 0
    credited = blocks[0].end if _is_books_title(text, blocks) else 0
    for block in blocks[:_LONGEST_FRONT_MATTER]:
        paragraph = text[block.start : block.end]
        if contents and block.start >= contents[0].start:
            break
        if block.role is Role.DIVISION and title_rank(paragraph):
            return [omitted(blocks[0].start, end, TITLE_PAGE)] if credited else []
        if _is_credit(paragraph):
            credited = block.end
        elif _is_narrative(text, block) or (paragraph[0] in "\"“'" and ends_sentence(paragraph)):
            break
        end = block.end
    return [omitted(blocks[0].start, credited, TITLE_PAGE)] if credited else []


def before_first_chapter(text: str, blocks: list[Block]) -> list[Block]:
    """Names, dates and dedications: what comes before the titles above the first sentence."""
    story = [block for block in blocks if block.role is not Role.OMITTED][:_LONGEST_FRONT_MATTER]
    first = next((index for index, block in enumerate(story) if _opens_story(text, block)), None)
    if first is None:
        return []
    numbered = story[first].role is Role.DIVISION
    start = _opening_titles(text, story, 0, first + 1 if numbered else first)
    if story[start].role is not Role.DIVISION:
        return []
    return [omitted(block.start, block.end, TITLE_PAGE) for block in story[:start]]


def _opens_story(text: str, block: Block) -> bool:
    """Whether a block is a numbered title, or a sentence that is no dedication."""
    words = text[block.start : block.end]
    if block.role is Role.DIVISION:
        return bool(title_rank(words))
    if _DEDICATION.match(words):
        return _is_narrative(text, block)
    return block.role is Role.ACTION and not is_title(words)


def _is_books_title(text: str, blocks: list[Block]) -> bool:
    """Whether the first block is a heading above all others, with no number."""
    if not blocks or blocks[0].role is not Role.DIVISION or title_rank(text[slice(*blocks[0][:2])]):
        return False
    others = [block.level for block in blocks[1:] if block.role is Role.DIVISION]
    return bool(others) and min(others) > blocks[0].level


def _is_credit(paragraph: str) -> bool:
    """True of `By Ada Tarn`, and not of `By Monday he had left.`"""
    if len(paragraph) >= _LONGEST_CREDIT or not CREDIT.search(paragraph):
        return False
    lower = [word.islower() for word in paragraph.split()]
    sentence = sum(lower) > 8 or (ends_sentence(paragraph) and lower[-1])
    return bool(_LEGAL.search(paragraph)) or not sentence
