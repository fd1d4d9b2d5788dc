"""Corrections to mentions, speeches and the roles of lines."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import replace

from narrviz.edits import glossary
from narrviz.edits.base import checked_span, correct, edit, overlap
from narrviz.edits.scenes import recounted
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import (
    AddresseeFix,
    BoundaryFix,
    Correction,
    RoleFix,
    SpeakerFix,
    SpeechFix,
    Waiting,
)
from narrviz.model.document import Role, Span
from narrviz.model.entities import EntityType, Speech
from narrviz.model.errors import NarrvizError
from narrviz.model.state import State


def speech_for(seen: Analysis, offset: int) -> Speech:
    """The speech that holds an offset, its quotation marks and its cue counted in."""
    block = seen.document.block_at(offset)
    if block and block.role in (Role.CUE, Role.PARENTHETICAL) and seen.speech_at(offset) is None:
        cue = seen.document.opening(offset)
        first = bisect_right(seen.speeches, cue.start, key=lambda speech: speech.start)
        if first < len(seen.speeches):
            return seen.speeches[first]
    for near in (offset, offset + 1, offset - 1):
        if (found := seen.speech_at(near)) is not None:
            return seen.speeches[found]
    raise NarrvizError(f"There is no speech at offset {offset}. Mark it as speech first.")


def _on_turn(state: State, seen: Analysis, speech: Speech, fix: Correction) -> State:
    turn = [Span(other.start, other.end) for other in seen.speeches if other.turn == speech.turn]
    return correct(
        state,
        fix,
        replacing=lambda old: type(old) is type(fix) and any(overlap(old.span, s) for s in turn),
    )


def _meaning(state: State, seen: Analysis, entity: str | None) -> tuple[State, str | None]:
    return (state, None) if entity is None else glossary.resolve(state, seen, entity, None)


@edit("Correct mention")
def set_mention(state: State, seen: Analysis, start: int, end: int, entity: str | None) -> State:
    """Say whom or what these words mean; None if they are no mention."""
    return set_mentions([(start, end)], entity).change(state, seen)


@edit("Correct mentions")
def set_mentions(
    state: State, seen: Analysis, spans: Iterable[tuple[int, int]], entity: str | None
) -> State:
    """Like `set_mention`, for several ranges."""
    state, meant = _meaning(state, seen, entity)
    return glossary.assigned(state, {checked_span(seen, *span): meant for span in spans})


@edit("Correct mentions")
def set_similar_mentions(
    state: State, seen: Analysis, start: int, end: int, entity: str | None
) -> State:
    """Like `set_mention`, for every mention of the same entity in the same words."""
    span = checked_span(seen, start, end)
    mentions, wording = seen.mentions, seen.document.quote(*span)
    state, meant = _meaning(state, seen, entity)
    exact = mentions.entity[(mentions.start == span.start) & (mentions.end == span.end)]
    if not len(exact):
        return glossary.add_alias(meant, wording).change(state, seen) if meant else state
    spans = map(seen.annotation.span, mentions.of(exact[0]).tolist())
    alike = (s for s in spans if seen.document.quote(*s).casefold() == wording.casefold())
    return glossary.assigned(state, dict.fromkeys(alike, meant))


@edit("Mark speech")
def mark_speech(state: State, seen: Analysis, start: int, end: int, spoken: bool = True) -> State:
    """Say that these words are, or are not, speech."""
    span = checked_span(seen, start, end)
    return correct(
        state,
        SpeechFix(span, bool(spoken)),
        replacing=lambda old: isinstance(old, SpeechFix) and _covers(span, old.span),
    )


@edit("Set speaker")
def set_speaker(state: State, seen: Analysis, offset: int, speaker: str | None) -> State:
    """Say who speaks the speech that holds an offset. A new name makes a new actor."""
    speech = speech_for(seen, offset)
    if speaker is not None:
        state, speaker = glossary.resolve(state, seen, speaker, EntityType.ACTOR)
    return _on_turn(state, seen, speech, SpeakerFix(Span(speech.start, speech.end), speaker))


@edit("Set addressees")
def set_addressees(state: State, seen: Analysis, offset: int, *addressees: str) -> State:
    """Say to whom the speech that holds an offset is spoken."""
    speech, ids = speech_for(seen, offset), []
    for addressee in addressees:
        state, found = glossary.resolve(state, seen, addressee, EntityType.ACTOR)
        ids.append(found)
    fix = AddresseeFix(Span(speech.start, speech.end), tuple(dict.fromkeys(ids)))
    return _on_turn(state, seen, speech, fix)


def _covers(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _without_roles(state: State, span: Span) -> State:
    return correct(
        state, replacing=lambda old: isinstance(old, RoleFix) and _covers(span, old.span)
    )


def _with_role(state: State, span: Span, role: Role) -> State:
    return correct(_without_roles(state, span), RoleFix(span, role))


@edit("Correct line")
def set_role(state: State, seen: Analysis, start: int, end: int, role: str) -> State:
    """Say what these lines are: "heading", "action", "cue", "dialogue", "division"..."""
    if role not in tuple(Role):
        raise NarrvizError(f"A line's role is one of {', '.join(Role)}; not {role!r}.")
    return _with_role(state, checked_span(seen, start, end), Role(role))


@edit("Leave passage out")
def leave_out(state: State, seen: Analysis, start: int, end: int) -> State:
    """Keep a passage out of the analysis."""
    span, story = checked_span(seen, start, end), seen.document.story
    if not story or _covers(span, Span(story[0].start, story[-1].end)):
        raise NarrvizError("That would leave nothing to analyse.")
    return correct(state, RoleFix(span, Role.OMITTED))


@edit("Put passage back")
def put_back(state: State, seen: Analysis, start: int, end: int) -> State:
    """Analyse a passage that was left out: as first read or, if it never was, as narration."""
    span = checked_span(seen, start, end)
    corrections: list[Correction] = []
    for old in state.corrections:
        if isinstance(old, RoleFix) and old.role is Role.OMITTED and overlap(old.span, span):
            rests = ((old.span.start, span.start), (span.end, old.span.end))
            corrections += (
                replace(old, span=checked_span(seen, a, b))
                for a, b in rests
                if seen.document.text[a:b].strip()
            )
        else:
            corrections.append(old)
    corrections += (
        RoleFix(Span(max(block.start, span.start), min(block.end, span.end)), Role.ACTION)
        for block in state.document.blocks
        if block.role is Role.OMITTED and overlap(Span(block.start, block.end), span)
    )
    return replace(state, corrections=tuple(dict.fromkeys(corrections)))


def _reset(state: State, taken_back: Callable[[Correction], bool]) -> State:
    cuts = [c.cut for c in state.corrections if isinstance(c, BoundaryFix) and taken_back(c)]
    return recounted(correct(state, replacing=taken_back), cuts.count(False) - cuts.count(True))


@edit("Reset correction")
def reset_corrections(state: State, seen: Analysis, *corrections: Correction) -> State:
    """Take back some of `state.corrections`, and leave those things to the analysis again."""
    return _reset(state, set(corrections).__contains__)


@edit("Reset corrections")
def reset_passage(state: State, seen: Analysis, start: int, end: int) -> State:
    """Take back every correction that touches a passage."""
    return _reset(state, lambda old: overlap(old.span, Span(start, end)))


@edit("Discard correction")
def discard_waiting(state: State, seen: Analysis, *waiting: Waiting) -> State:
    """Give up some of `state.waiting`, the corrections that a new draft had no sure place for."""
    discarded = set(waiting)
    return replace(state, waiting=tuple(other for other in state.waiting if other not in discarded))


@edit("Place correction")
def place_waiting(state: State, seen: Analysis, waiting: Waiting, start: int, end: int) -> State:
    """Put one of `state.waiting` on these words."""
    placed = replace(waiting.correction, span=checked_span(seen, start, end))
    return correct(discard_waiting(waiting).change(state, seen), placed)
