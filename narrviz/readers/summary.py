"""What was found in a file, what was left out and which lines were doubtful, in plain words."""

from collections import Counter, defaultdict
from typing import NamedTuple

from narrviz.model.document import Document, Kind, Role, Span
from narrviz.model.wording import counted
from narrviz.readers.conventions import ACT

_NOUNS = {
    Role.HEADING: "scene heading",
    Role.CUE: "character cue",
    Role.BREAK: "scene break",
    Role.ACTION: "line of action",
}


class Passages(NamedTuple):
    """A remark, and the passages that it is about."""

    text: str
    spans: tuple[Span, ...]


class Summary(NamedTuple):
    found: str  # one sentence
    left_out: tuple[Passages, ...]  # one for each kind of matter
    doubtful: tuple[Passages, ...]  # one for each line


def summary(document: Document) -> Summary:
    return Summary(_found(document), _left_out(document), _doubtful(document))


def _found(document: Document) -> str:
    roles = Counter(block.role for block in document.blocks)
    unit, units = _units(document)
    counts = {
        "word": len(document.words),
        "page": len(document.pages),
        unit: units,
        "other division" if units else "division": len(document.divisions) - units,
        **{_NOUNS[role]: roles[role] for role in (Role.BREAK, Role.HEADING, Role.CUE)},
    }
    found = [counted(count, noun) for noun, count in counts.items() if count or noun == "word"]
    kind = "prose" if document.kind is Kind.PROSE else f"a {document.kind}"
    return f"Read as {kind}: {', '.join(found)}."


def _units(document: Document) -> tuple[str, int]:
    """What the work is divided into, and into how many. A prologue is no act."""
    if document.kind is Kind.PROSE:
        levels = Counter(division.level for division in document.divisions)
        return "chapter", max(levels.values(), default=0)
    return "act", sum(bool(ACT.match(division.title)) for division in document.divisions)


def _left_out(document: Document) -> tuple[Passages, ...]:
    spans = defaultdict(list)
    for block in document.blocks:
        if block.role in (Role.OMITTED, Role.CAST):
            what = "cast list" if block.role is Role.CAST else block.label
            spans[what].append(Span(block.start, block.end))
    return tuple(
        Passages(f"{what.capitalize()}: {counted(_words(document, found), 'word')}", tuple(found))
        for what, found in spans.items()
    )


def _words(document: Document, spans: list[Span]) -> int:
    return sum(len(document.text[start:end].split()) for start, end in spans)


def _doubtful(document: Document) -> tuple[Passages, ...]:
    return tuple(
        Passages(
            f"“{document.quote(block.start, block.end)}” was read as a {_NOUNS[block.role]}.",
            (Span(block.start, block.end),),
        )
        for block in document.blocks
        if block.doubtful
    )
