"""What an edit is, and the few moves that all edits are made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import reduce, wraps
from inspect import Parameter, Signature, signature
from typing import Concatenate, ParamSpec, TypeVar

from narrviz.model.analysis import Analysis
from narrviz.model.corrections import Correction, SceneFix
from narrviz.model.document import Span
from narrviz.model.errors import NarrvizError
from narrviz.model.state import State

P = ParamSpec("P")
F = TypeVar("F")

ANCHOR_WORDS = 24


@dataclass(frozen=True)
class Edit:
    """A named change of state. It reads the analysis only to learn what the user pointed at."""

    label: str
    change: Callable[[State, Analysis], State]


def edit(
    label: str,
) -> Callable[[Callable[Concatenate[State, Analysis, P], State]], Callable[P, Edit]]:
    """Turn `f(state, seen, *args) -> State` into `f(*args) -> Edit`."""

    def decorate(change: Callable[Concatenate[State, Analysis, P], State]) -> Callable[P, Edit]:
        @wraps(change)
        def make(*args: P.args, **kwargs: P.kwargs) -> Edit:
            return Edit(label, lambda state, seen: change(state, seen, *args, **kwargs))

        return signed(make, list(signature(change).parameters.values())[2:], Edit)

    return decorate


def signed(function: F, parameters: Iterable[Parameter], returns: object) -> F:
    """Tell `help()` what a wrapper takes and gives, as against the function that it wraps."""
    setattr(function, "__signature__", Signature(list(parameters), return_annotation=returns))  # noqa: B010
    return function


def together(*parts: Edit) -> Edit:
    """Several edits as one step, named after the first."""
    return Edit(
        parts[0].label,
        lambda state, seen: reduce(lambda done, part: part.change(done, seen), parts, state),
    )


def correct(
    state: State, *new: Correction, replacing: Callable[[Correction], bool] = lambda old: False
) -> State:
    kept = (old for old in state.corrections if not replacing(old))
    return replace(state, corrections=(*kept, *new))


def restated(state: State, change: Callable[[Correction], Correction | None]) -> State:
    """Change or drop each correction, the waiting ones too."""
    waiting = (replace(w, correction=new) for w in state.waiting if (new := change(w.correction)))
    corrections = filter(None, map(change, state.corrections))
    return replace(state, corrections=tuple(corrections), waiting=tuple(waiting))


def overlap(a: Span, b: Span) -> bool:
    return a.start < b.end and b.start < a.end


def checked_span(seen: Analysis, start: int, end: int) -> Span:
    """A range of the text without the white space at its ends."""
    text = seen.document.text
    if not 0 <= start < end <= len(text) or text[start:end].isspace():
        raise NarrvizError(f"There are no words from offset {start} to {end}.")
    words = text[start:end]
    return Span(int(end - len(words.lstrip())), int(start + len(words.rstrip())))


def checked_name(name: str) -> str:
    if not name.strip():
        raise NarrvizError("A name cannot be empty.")
    return " ".join(name.split())


def checked_scene(seen: Analysis, offset: int) -> int:
    if not 0 <= offset <= len(seen.document.text):
        raise NarrvizError(f"Offset {offset} is outside the text.")
    return seen.scene_at(offset)


def anchor(seen: Analysis, offset: int) -> Span:
    """A few words at an offset, in its scene, for a statement about the scene to hold on to."""
    document, scene = seen.document, seen.scenes[checked_scene(seen, offset)]
    first = max(document.position(offset + 1) - 1, document.position(scene.start))
    end = (
        document.offset(first + ANCHOR_WORDS)
        if first + ANCHOR_WORDS < len(document.words)
        else scene.end
    )
    return checked_span(seen, document.offset(first), min(end, scene.end))


def on_scenes(seen: Analysis, kind: type[SceneFix], *offsets: int) -> Callable[[Correction], bool]:
    """Picks out the corrections of one kind on the scenes that hold these offsets."""
    scenes = {seen.scene_at(offset) for offset in offsets}
    return lambda old: isinstance(old, kind) and seen.scene_at(old.span.start) in scenes
