"""Corrections for which a new draft had no sure place. They come before all other doubts."""

from functools import partial
from math import inf

import numpy as np

from narrviz import edits
from narrviz.model import corrections as fixes
from narrviz.model.analysis import Analysis
from narrviz.model.arrays import FloatArray
from narrviz.model.document import Role
from narrviz.model.italics import without_marks
from narrviz.model.pages import page_at
from narrviz.model.wording import shortened
from narrviz.review.base import Answer, Doubt, Elsewhere
from narrviz.review.search import likely_places, likely_speeches

OFFERED_PLACES = 2
QUOTED = 40  # characters
AROUND = 3  # words of the old draft shown on either side
_OF_SPEECH = (fixes.SpeakerFix, fixes.AddresseeFix)


def statement(correction: fixes.Correction, analysis: Analysis) -> str:
    """What a correction other than a note says of its words."""
    state = analysis.state
    entities = {each.id: each.name for each in state.glossary}
    entities |= {each.id: each.name for each in analysis.entities}  # as this draft has them
    lines = {entry.id: entry.name for entry in state.lines}
    who = ", ".join(entities.get(entity, entity) for entity in correction.entities)
    match correction:
        case fixes.RoleFix(role=role):
            return "is left out" if role is Role.OMITTED else f"is read as {role}"
        case fixes.MentionFix():
            return f"means {who or 'nothing'}"
        case fixes.SpeechFix(spoken=spoken):
            return "is speech" if spoken else "is not speech"
        case fixes.SpeakerFix():
            return f"is spoken by {who or 'someone unknown'}"
        case fixes.AddresseeFix():
            return f"is spoken to {who or 'nobody'}"
        case fixes.BoundaryFix(cut=cut):
            return "starts a scene" if cut else "starts no scene"
        case fixes.PlaceFix():
            return f"is in a scene whose place is {who or 'nowhere in particular'}"
        case fixes.PresenceFix(present=present):
            return f"is in a scene {'with' if present else 'without'} {who}"
        case fixes.Pin(line=line):
            return f"is in the story line “{lines.get(line, line)}”"
        case fixes.Touch(line=line):
            return f"touches the story line “{lines.get(line, line)}”"
    raise TypeError(correction)


def _said(words: str, correction: fixes.Correction, analysis: Analysis) -> str:
    quote = shortened(without_marks(words), QUOTED).strip('"“”')
    if isinstance(correction, fixes.Note):
        return f"You noted “{shortened(correction.text, QUOTED)}” on “{quote}”"
    return f"You said “{quote}” {statement(correction, analysis)}"


class Unplaced:
    def weigh(self, analysis: Analysis) -> list[float]:
        return [inf] * len(analysis.state.waiting)

    def subject(self, analysis: Analysis, case: int) -> fixes.Waiting:
        return analysis.state.waiting[case]

    def ask(self, analysis: Analysis, case: int) -> Doubt:
        waiting, document = analysis.state.waiting[case], analysis.document
        if isinstance(waiting.correction, _OF_SPEECH):
            places = likely_speeches(document.text, analysis.speeches, waiting, OFFERED_PLACES)
        else:
            places = likely_places(document.text, waiting, OFFERED_PLACES)
        place = partial(edits.place_waiting, waiting)
        here = [Answer("Yes, here", place(*span), span) for span in places[:1]]
        others = [
            Answer(f"No, on page {page_at(document, span.start)}", place(*span), span)
            for span in places[1:]
        ]
        said = _said(waiting.quote, waiting.correction, analysis)
        return Doubt(
            f"{said}. Is this it?" if places else f"{said}. Nothing like it is in this draft.",
            next(iter(places), None),
            (*here, Answer("Discard it", edits.discard_waiting(waiting)), *others),
            f"Old draft: {_as_it_was(waiting)}",
            place=Elsewhere("On the selected words", place),
            guessed=False,
        )


def _as_it_was(waiting: fixes.Waiting) -> str:
    """A correction's old words in brackets, with a few on either side."""
    before, after = waiting.before.split()[-AROUND:], waiting.after.split()[:AROUND]
    quote = f"[{shortened(waiting.quote, QUOTED)}]"
    return without_marks(f"…{' '.join([*before, quote, *after])}…")


class Speechless:
    """A speaker or addressee for words that are speech no more, as in a draft without quotes."""

    def weigh(self, analysis: Analysis) -> FloatArray:
        corrections, speeches = analysis.state.corrections, analysis.speeches
        weights = np.zeros(len(corrections))
        told = [i for i, fix in enumerate(corrections) if isinstance(fix, _OF_SPEECH)]
        if told:
            start, end = np.array([corrections[i].span for i in told]).T
            following = np.searchsorted([speech.end for speech in speeches], start, "right")
            silent = np.array([*(speech.start for speech in speeches), inf])[following] >= end
            weights[np.array(told)[silent & analysis.document.covers(start)]] = inf
        return weights

    def subject(self, analysis: Analysis, case: int) -> fixes.Correction:
        return analysis.state.corrections[case]

    def ask(self, analysis: Analysis, case: int) -> Doubt:
        fix = analysis.state.corrections[case]
        said = _said(analysis.document.quote(*fix.span), fix, analysis)
        return Doubt(
            f"{said}, but it is not speech now.",
            fix.span,
            (
                Answer("It is speech", edits.mark_speech(*fix.span)),
                Answer("Discard the correction", edits.reset_corrections(fix)),
            ),
            guessed=False,
        )
