"""What space and styling say in prose, said again in a way that survives as plain text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low

from narrviz.model.document import Role
from narrviz.readers.blocks import ends_sentence
from narrviz.readers.formats.paragraphs import RULE, Paragraph
from narrviz.readers.plain.prose.chapters import is_title

_SPACED_SHARE = 0.25  # of the paragraphs: past it, space is how the author parts them
_BLANK_LINE = 0.9  # ems, at least; Word's own 8 or 10 points after a paragraph are less
_WIDER = 0.45  # ems more than the gaps around it
_DATELINE = 80  # characters, at most


def line_gaps(paragraphs: Sequence[Paragraph]) -> list[str]:
    """What goes before each paragraph. Where empty ones abound, the others are only lines."""
    if not _usual_space(paragraphs):
        return ["\n\n"] * len(paragraphs)
    return [
        "\n\n" if paragraph.space or paragraph.role or not above or above.role else "\n"
        for above, paragraph, _ in _with_neighbours(paragraphs)
    ]


def prose_gaps(paragraphs: Sequence[Paragraph], gaps: Sequence[str]) -> list[str]:
    """The gaps, with a rule where space parts two scenes, and room above a likely title."""
    usual_space = _usual_space(paragraphs)
    looks = Counter(paragraph.look for paragraph in paragraphs)
    usual_look = max(looks, key=looks.__getitem__, default=None)
    margin = median_low([paragraph.indent for paragraph in paragraphs] or [0])
    running = [_is_running_text(paragraph, margin) for paragraph in paragraphs]
    joints = {
        index
        for index in range(1, len(paragraphs))
        if running[index - 1] and running[index] and paragraphs[index - 1].text[-1] != ":"
    }
    widened = _widened(paragraphs, joints)
    gaps = list(gaps)
    for index, (above, paragraph, below) in enumerate(_with_neighbours(paragraphs)):
        if not above or paragraph.role:
            continue
        roomy = paragraph.space > usual_space
        alike = (usual_look, above.look, below.look if below else usual_look)
        if (roomy and index in joints) or index in widened:
            gaps[index] = f"\n\n{RULE}\n\n"
        elif (roomy or paragraph.look not in alike) and is_title(paragraph.text.strip()):
            gaps[index] = "\n\n\n"
    return gaps


def _usual_space(paragraphs: Sequence[Paragraph]) -> int:
    spaces = [paragraph.space for paragraph in paragraphs if paragraph.space]
    return median_low(spaces) if len(spaces) > _SPACED_SHARE * len(paragraphs) else 0


def _with_neighbours(
    paragraphs: Sequence[Paragraph],
) -> Iterator[tuple[Paragraph | None, Paragraph, Paragraph | None]]:
    return zip([None, *paragraphs], paragraphs, [*paragraphs[1:], None], strict=False)


def _widened(paragraphs: Sequence[Paragraph], joints: set[int]) -> set[int]:
    """The joints between paragraphs of running text whose settings leave a scene break's space.

    Space on both sides of a paragraph sets it off, and space that keeps coming is a habit.
    """
    if not any(paragraph.gap for paragraph in paragraphs):
        return set()
    [(face, _)] = Counter(paragraphs[index].face for index in joints).most_common(1) or [(None, 0)]
    gaps = {
        index: below.gap
        for index, (above, below) in enumerate(pairwise(paragraphs), 1)
        if all(p.face == face and not (p.role or is_title(p.text.strip())) for p in (above, below))
    }
    usual = median_low(gaps.values() or [0])
    wide = {
        index
        for index, gap in gaps.items()
        if index in joints
        and gap >= _BLANK_LINE
        and gap >= _WIDER + max(usual, gaps.get(index - 1, 0), gaps.get(index + 1, 0))
        and not _is_dateline(paragraphs, index - 1)
    }
    return wide if len(wide) <= 2 + _SPACED_SHARE * len(gaps) else set()


def _is_dateline(paragraphs: Sequence[Paragraph], index: int) -> bool:
    """Whether a paragraph is a short line right under a title, as a place or a motto is."""
    above = paragraphs[index - 1] if index else None
    titled = above and (above.role is Role.DIVISION or is_title(above.text.strip()))
    return bool(titled) and len(paragraphs[index].text) <= _DATELINE


def _is_running_text(paragraph: Paragraph, margin: int) -> bool:
    """Space beside anything else is room around a title, a quotation or verse."""
    words = paragraph.text.strip()
    plain = not (paragraph.role or paragraph.indent > margin or "\n" in words)
    return plain and ends_sentence(words) and not is_title(words)
