"""What to mark in the text, and what to say about it."""

from bisect import bisect_left, bisect_right
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from narrviz.gui.facts import TICK, TYPE_NAMES, names, ticked
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import BoundaryFix, Correction, MentionFix, RoleFix, SceneFix
from narrviz.model.document import Kind, Role, Span
from narrviz.model.entities import Form, Origin, Speech
from narrviz.model.wording import shortened
from narrviz.review.base import SURE

LONGEST_TAG = 24


class Style(Enum):
    SPEECH = auto()
    CUE = auto()
    NAMED = auto()  # a mention of a tracked entity, like the next
    PRONOUN = auto()
    UNTRACKED = auto()
    DECIDED = auto()  # by the user


class Mark(NamedTuple):
    span: Span
    style: Style
    colour: str | None  # None for grey
    entity: str | None = None  # the id of what a mention means


class Tag(NamedTuple):
    """A speaker's name, shown before their words."""

    text: str
    colour: str | None
    decided: bool
    speech: Speech


def speeches_in(analysis: Analysis, span: Span) -> tuple[Speech, ...]:
    speeches = analysis.speeches
    first = bisect_right(speeches, span.start, key=lambda speech: speech.end)
    return speeches[first : bisect_left(speeches, span.end, key=lambda speech: speech.start)]


class Marker:
    """Finds the marks of one row at a time."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        corrections = analysis.state.corrections
        self._fixes = [c for c in corrections if not isinstance(c, SceneFix | BoundaryFix)]
        self._starts = np.array([fix.span.start for fix in self._fixes], int)
        self._ends = np.array([fix.span.end for fix in self._fixes], int)

    def corrections(self, span: Span) -> list[Correction]:
        """What the user has said of the words in a range."""
        touching = (self._starts < span.end) & (span.start < self._ends)
        return [self._fixes[index] for index in np.flatnonzero(touching)]

    def marks(self, span: Span) -> list[Mark]:
        analysis, marks = self.analysis, []
        if analysis.document.kind is Kind.PROSE:
            marks = [
                Mark(Span(speech.start, speech.end), Style.SPEECH, self._colour(speech))
                for speech in speeches_in(analysis, span)
            ]
        rows = analysis.mentions.within(*span)
        marks += map(self._mention, range(rows.start, rows.stop))
        return marks + [
            Mark(fix.span, Style.DECIDED, None)
            for fix in self.corrections(span)
            if isinstance(fix, MentionFix) and fix.entity is None
        ]

    def tags(self, span: Span) -> dict[int, Tag]:
        """A tag for each turn that no cue names, by the offset that it stands before."""
        tags, turn = {}, None
        for speech in speeches_in(self.analysis, span):
            cued = speech.origin is Origin.AUTHOR and self.analysis.document.kind is not Kind.PROSE
            if speech.turn != turn and speech.start >= span.start and not cued:
                tags[speech.start] = self._tag(speech)
            turn = speech.turn
        return tags

    def _tag(self, speech: Speech) -> Tag:
        name, decided = names(self.analysis, speech.speakers), speech.origin is Origin.USER
        name = shortened(name, LONGEST_TAG)
        if decided:
            name = f"{TICK} {name or 'Unknown'}"
        elif not name or speech.confidence < SURE:
            name = f"{name or 'Who'}?"
        return Tag(name, self._colour(speech), decided, speech)

    def _colour(self, speech: Speech) -> str | None:
        tracked = (speaker for speaker in speech.speakers if speaker in self.analysis.tracked)
        return next((self.analysis.entities[speaker].colour for speaker in tracked), None)

    def _mention(self, row: int) -> Mark:
        analysis, mentions = self.analysis, self.analysis.mentions
        index = int(mentions.entity[row])
        entity, tracked = analysis.entities[index], index in analysis.tracked
        if mentions.origin[row] == Origin.USER:
            style = Style.DECIDED
        elif mentions.form[row] == Form.CUE:
            style = Style.CUE
        elif tracked:
            style = Style.PRONOUN if mentions.form[row] == Form.PRONOUN else Style.NAMED
        else:
            style = Style.UNTRACKED
        colour = entity.colour if tracked or style is Style.DECIDED else None
        return Mark(analysis.annotation.span(row), style, colour, entity.id)

    def header(self, index: int) -> str:
        """A scene's number, story line and note, and in prose its place."""
        analysis, scene = self.analysis, self.analysis.scenes[index]
        parts = [ticked(f"Scene {analysis.scene_numbers[index]}", scene.cut_origin)]
        if len(analysis.plot.lines) > 1:
            origin = analysis.plot.assignments[index].origin
            parts.append(ticked(analysis.plot.line_of(index).name, origin))
        if analysis.document.kind is Kind.PROSE and scene.location is not None:
            parts.append(ticked(analysis.entities[scene.location].name, scene.location_origin))
        lines = [" · ".join(parts)]
        if note := analysis.notes.get(index):
            lines += f"✎ {note}".splitlines()
        return "\n".join(lines)

    def describe(self, offset: int) -> list[str]:
        """What is known of the words at an offset, a line a fact."""
        analysis, mentions, facts = self.analysis, self.analysis.mentions, []
        if (row := analysis.mention_at(offset)) is not None:
            entity = analysis.entities[mentions.entity[row]]
            how = _how(Origin(mentions.origin[row]), float(mentions.confidence[row]))
            facts.append(f"Means the {TYPE_NAMES[entity.type].lower()} {entity.name}{how}")
        if (index := analysis.speech_at(offset)) is not None:
            speech = analysis.speeches[index]
            speaker = names(analysis, speech.speakers) or "someone unknown"
            to = f" to {names(analysis, speech.addressees)}" if speech.addressees else ""
            how = _how(speech.origin, speech.confidence) if speech.speakers else ""
            facts.append(f"Spoken by {speaker}{to}{how}")
        if block := analysis.document.block_at(offset):
            fixes = self.corrections(Span(offset, offset + 1))
            if block.role is Role.OMITTED:
                facts.append("Left out of the analysis")
            elif any(isinstance(fix, RoleFix) for fix in fixes):
                facts.append(f"Read as {block.role} (your decision)")
            elif block.doubtful:
                facts.append(f"Read as {block.role}, but that is doubtful")
        return facts


def _how(origin: Origin, confidence: float) -> str:
    return {
        Origin.GUESSED: f" (a guess, {confidence:.0%} sure)",
        Origin.AUTHOR: "",
        Origin.GLOSSARY: " (from your glossary)",
        Origin.USER: " (your decision)",
    }[origin]
