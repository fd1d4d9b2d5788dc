"""From scenes to the story lines that the user sees."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from narrviz.model.arrays import IntArray
from narrviz.model.corrections import Pin, Touch, only
from narrviz.model.document import Document
from narrviz.model.entities import Annotation, Origin
from narrviz.model.plot import (
    Assignment,
    Features,
    Iteration,
    LineEntry,
    Networks,
    Plot,
    StoryLine,
)
from narrviz.model.reading import Reading
from narrviz.model.scenes import Scene
from narrviz.model.state import State
from narrviz.model.steps import step
from narrviz.plot.affinity import Affinity, measure_affinity
from narrviz.plot.evidence import find_evidence, renown
from narrviz.plot.grouping import group_scenes
from narrviz.plot.identity import identify, settle_names
from narrviz.plot.main_plots import by_personality, by_weight
from narrviz.plot.outline import Outline, outline_scenes
from narrviz.plot.personality import decompose
from narrviz.plot.portraits import Portrait, find_clues, portray
from narrviz.plot.sorting import Sorting, Standing, steer
from narrviz.plot.weights import Weights, shipped
from narrviz.plot.wording import fitting_names, give_reasons


class Material(NamedTuple):
    """What the earlier steps have made of a work."""

    document: Document
    reading: Reading
    annotation: Annotation
    scenes: tuple[Scene, ...]
    tracked: frozenset[int]
    networks: Networks
    features: Features


class Marks(NamedTuple):
    """What the user has said of scenes."""

    pinned: frozenset[int]
    touches: frozenset[tuple[int, int]]  # a scene, and another line that it bears on


def find_story_lines(work: Material, state: State, weights: Weights | None = None) -> Plot:
    """The lines under the state's parameters, steered by its pins and like those it remembers.

    `weights` stands in for the shipped ones, to cross-validate.
    """
    parameters, entities = state.parameters.plot, work.annotation.entities
    outline = outline_scenes(work.scenes, work.document.words)
    evidence = find_evidence(work.document, work.reading, work.annotation, work.scenes, outline)
    affinity = measure_affinity(evidence, weights or shipped())
    published = parameters.story_line_method == "personality"
    iterations: tuple[Iteration, ...] = ()
    if published:
        used, smallest = parameters.features, parameters.smallest_line
        iterations = decompose(work.networks, work.features, used, smallest, parameters.story_lines)
        groups = with_silent_scenes(iterations, affinity)
    else:
        groups = group_scenes(affinity, evidence, parameters.story_lines)

    entries, sorting, marks = _steered(groups, affinity, outline, state)
    known = renown(work.annotation)
    portraits = portray(work.document, sorting, outline, work.networks, work.tracked, known)
    if published:
        main = by_personality(work.networks, work.features, sorting.labels, parameters)
    else:
        main = by_weight(evidence, sorting.labels, [each.protagonist for each in portraits])
    reasons = give_reasons(sorting.labels, find_clues(sorting.labels, outline), entities)
    names = tuple(fitting_names(portrait, entities) for portrait in portraits)
    return _assemble(entries, portraits, names, main, sorting, reasons, marks, iterations)


def _steered(
    groups: IntArray, affinity: Affinity, outline: Outline, state: State
) -> tuple[tuple[LineEntry, ...], Sorting, Marks]:
    """The automatic groups, with all that the user has said of lines and their scenes."""
    pins, touches = only(Pin, state.corrections), only(Touch, state.corrections)
    in_use = {pin.line for pin in pins} | {touch.line for touch in touches}
    entries = identify(groups, outline, state.lines, in_use)
    number = {entry.id: line for line, entry in enumerate(entries)}

    def placed(fixes: Sequence[Pin | Touch]) -> list[tuple[int, int]]:
        at = outline.scenes_at([fix.span.start for fix in fixes]).tolist()
        return [(scene, number[fix.line]) for scene, fix in zip(at, fixes, strict=True)]

    def standing(entry: LineEntry) -> Standing:
        if entry.named or entry.edited or entry.id in in_use:
            return Standing.KEPT
        return Standing.SHOWN if entry.name else Standing.UNSEEN

    pinned = dict(placed(pins))
    sorting = steer(groups, affinity, tuple(pinned.items()), tuple(map(standing, entries)))
    return entries, sorting, Marks(frozenset(pinned), frozenset(placed(touches)))


def with_silent_scenes(iterations: tuple[Iteration, ...], affinity: Affinity) -> IntArray:
    """Each scene's round. One without dialogue joins the neighbour that it resembles more."""
    groups = np.zeros(len(affinity.unit), int)
    if not iterations:
        return groups
    for line, iteration in enumerate(iterations):
        groups[list(iteration.chosen)] = line
    spoken, scenes = np.array(iterations[0].searched), np.arange(len(groups))
    before = spoken.take(spoken.searchsorted(scenes, "right") - 1, mode="clip")
    after = spoken.take(spoken.searchsorted(scenes), mode="clip")
    likeness = affinity.matrix[affinity.unit, affinity.unit[np.array([before, after])]]
    return groups[np.where(likeness[0] >= likeness[1], before, after)]


@step("Naming the story lines")
def _assemble(
    entries: tuple[LineEntry, ...],
    portraits: tuple[Portrait, ...],
    names: tuple[list[str], ...],
    main: frozenset[int],
    sorting: Sorting,
    reasons: tuple[str, ...],
    marks: Marks,
    iterations: tuple[Iteration, ...],
) -> Plot:
    """The lines that are in use or are the user's, each in a lane, in the order of their ids."""
    in_use = {line for _, line in marks.touches}.union(sorting.labels.tolist())
    shown = sorted(
        (line for line, entry in enumerate(entries) if entry.named or line in in_use),
        key=lambda line: (len(entries[line].id), entries[line].id),
    )
    named = settle_names([entries[line] for line in shown], [names[line] for line in shown])
    settled = dict(zip(shown, named, strict=True))
    return Plot(
        lines=tuple(_line(settled[line], portraits[line], line in main) for line in shown),
        assignments=tuple(_assignments(sorting, reasons, marks, shown)),
        iterations=iterations,
        entries=tuple(settled.get(line, entry) for line, entry in enumerate(entries)),
    )


def _assignments(
    sorting: Sorting, reasons: tuple[str, ...], marks: Marks, shown: list[int]
) -> Iterator[Assignment]:
    lane = {line: index for index, line in enumerate(shown)}
    touched: dict[int, list[int]] = defaultdict(list)
    for scene, line in sorted(marks.touches):
        touched[scene].append(line)
    confidence, runner_up = sorting.confidence.tolist(), sorting.runner_up.tolist()
    for scene, line in enumerate(sorting.labels.tolist()):
        pinned = scene in marks.pinned
        yield Assignment(
            line=lane[line],
            confidence=confidence[scene],
            reason="Pinned by you" if pinned else reasons[scene],
            origin=Origin.USER if pinned else Origin.GUESSED,
            runner_up=lane.get(runner_up[scene]),
            touches=tuple(lane[other] for other in touched[scene] if other != line),
        )


def _line(entry: LineEntry, portrait: Portrait, main: bool) -> StoryLine:
    return StoryLine(
        id=entry.id,
        name=entry.name,
        colour=entry.colour,
        main=main if entry.main is None else entry.main,
        scenes=portrait.scenes,
        protagonist=portrait.protagonist,
        share=portrait.share,
        absence=portrait.absence,
        key_scenes=portrait.key_scenes,
        strays=portrait.strays,
    )
