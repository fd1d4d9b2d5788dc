"""What space and styling say in prose, said again in a way that survives as plain text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median_low

from narrviz.readers.blocks import ends_sentence
from narrviz.readers.formats.paragraphs import RULE, Paragraph
from narrviz.readers.plain.prose.chapters import is_title

_SPACED_SHARE = 0.25  # of the paragraphs: past it, space is how the author parts them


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
    gaps = list(gaps)
    for index, (above, paragraph, below) in enumerate(_with_neighbours(paragraphs)):
        if not above or paragraph.role:
            continue
        roomy = paragraph.space > usual_space
        alike = (usual_look, above.look, below.look if below else usual_look)
        if roomy and _parts_scenes(above, paragraph):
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


def _parts_scenes(above: Paragraph, below: Paragraph) -> bool:
    """Whether space is a break, rather than room around a title, a quotation or verse."""
    return _is_running_text(above) and _is_running_text(below) and above.text[-1] != ":"


def _is_running_text(paragraph: Paragraph) -> bool:
    words = paragraph.text.strip()
    plain = not (paragraph.role or paragraph.indent or "\n" in words)
    return plain and ends_sentence(words) and not is_title(words)
