"""What a doubt is, and the wording that all doubts share."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, Protocol

from numpy.typing import ArrayLike

from narrviz.edits import Edit
from narrviz.model.analysis import Analysis
from narrviz.model.document import Document, Role, Span
from narrviz.model.entities import EntityType
from narrviz.model.italics import without_marks
from narrviz.model.wording import shortened

SURE = 0.6  # a guess with at least this confidence is not asked about
LIKELY = 4  # how many entities a doubt offers
CONTEXT = 400  # characters on either side of the words in doubt

ROLE_NAMES = {
    Role.ACTION: "Action",
    Role.DIALOGUE: "Dialogue",
    Role.CUE: "A speaker’s name",
    Role.HEADING: "A scene heading",
    Role.PARENTHETICAL: "A parenthetical",
    Role.TRANSITION: "A transition",
    Role.DIVISION: "An act’s title",
    Role.CAST: "The cast list",
}
PROSE_ROLE_NAMES = {
    Role.ACTION: "Narration",
    Role.DIVISION: "A chapter’s title",
    Role.BREAK: "A scene break",
}


class Answer(NamedTuple):
    label: str
    edit: Edit
    span: Span | None = None  # the words that it would apply to, if not the doubt's


class Other(NamedTuple):
    """An answer for which the user picks any entity of a type."""

    label: str
    kind: EntityType | None
    edit: Callable[[str], Edit]


class Elsewhere(NamedTuple):
    """An answer on words that the user selects."""

    label: str
    edit: Callable[[int, int], Edit]


class Doubt(NamedTuple):
    question: str
    span: Span | None  # the words in doubt; None for a correction that has no likely place
    answers: tuple[Answer, ...]  # any of them settles the doubt
    detail: str = ""
    other: Other | None = None
    place: Elsewhere | None = None
    guessed: bool = True  # whether the first answer is what the analysis has now

    @property
    def choices(self) -> tuple[Answer | Other | Elsewhere, ...]:
        """In the order of their keys. The first always keeps a waiting correction."""
        if self.place and not self.span:
            return (self.place, *self.answers)
        return (*self.answers, *(choice for choice in (self.other, self.place) if choice))


class Topic(Protocol):
    """One kind of decision, whose cases are numbered."""

    def weigh(self, analysis: Analysis) -> ArrayLike:
        """For each case, the chance that it is wrong times roughly how many words hang on it."""

    def subject(self, analysis: Analysis, case: int) -> Hashable:
        """What a case is about, in terms that outlast a rerun."""

    def ask(self, analysis: Analysis, case: int) -> Doubt: ...


def unsure(confidence: float) -> float:
    return 1 - confidence if confidence < SURE else 0


def excerpt(document: Document, span: Span, length: int) -> str:
    """The start of some words, on one line."""
    ample = min(span.end, span.start + 8 * length)  # even if most of it is indentation
    return shortened(without_marks(document.text[span.start : ample]), length)


def passage(document: Document, span: Span) -> Span:
    """Some words with what surrounds them, cut between words. Of a long range, only its start."""
    start = document.offset(document.position(max(span.start - CONTEXT, 0)))
    after = document.position(min(span.end, span.start + CONTEXT) + CONTEXT)
    end = document.offset(after) if after < len(document.words) else len(document.text)
    return Span(min(start, span.start), min(end, span.start + 3 * CONTEXT))


def entity_answers(
    analysis: Analysis, likely: Iterable[int], edit: Callable[[str], Edit]
) -> list[Answer]:
    entities = [analysis.entities[index] for index in likely][:LIKELY]
    return [Answer(entity.name, edit(entity.id)) for entity in entities]
