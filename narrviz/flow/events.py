"""Events, their locations and their merging (DeBuse and Warnick, sections 4.2.3 and 4.2.4)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from narrviz.language.tokens import holder
from narrviz.model.arrays import IntArray
from narrviz.model.document import Span
from narrviz.model.entities import Mentions, Origin, Speech
from narrviz.model.flow import Vertex
from narrviz.model.scenes import Scene, scenes_at
from narrviz.model.steps import step


def _vertex(
    start: int, end: int, location: int | None, present: Iterable[int], named: Iterable[int]
) -> Vertex:
    """Whoever is present is not also one of those who are only mentioned."""
    there = tuple(dict.fromkeys(present))
    mentioned = tuple(entity for entity in dict.fromkeys(named) if entity not in there)
    return Vertex(start, end, location, there, mentioned, Span(start, end))


@step("Finding events")
def find_events(
    sentences: IntArray,
    mentions: Mentions,
    speeches: tuple[Speech, ...],
    scenes: tuple[Scene, ...],
    tracked: frozenset[int],
    places: frozenset[int],
) -> tuple[Vertex, ...]:
    """A vertex for each sentence that involves a tracked entity, with any location it states.

    Speakers and whatever the narration names are present; what a speech names is mentioned.
    A scene's place counts as stated if a heading or the user gave it.
    """
    starts, ends = sentences.T
    present: dict[int, list[int]] = defaultdict(list)
    named: dict[int, list[int]] = defaultdict(list)
    firsts = ends.searchsorted([speech.start for speech in speeches], "right").tolist()
    lasts = starts.searchsorted([speech.end for speech in speeches]).tolist()
    for speech, first, last in zip(speeches, firsts, lasts, strict=True):
        for sentence in range(first, last):
            present[sentence].extend(filter(tracked.__contains__, speech.speakers))

    within = holder(sentences, mentions.start)
    kept = (within >= 0) & np.isin(mentions.entity, list(tracked))
    for sentence, entity, spoken in np.c_[within, mentions.entity, mentions.spoken][kept].tolist():
        (named if spoken else present)[sentence].append(entity)

    scene_of = scenes_at(scenes, starts).tolist()
    events = []
    for sentence, (start, end) in enumerate(sentences.tolist()):
        if involved := present[sentence] + named[sentence]:
            scene = scenes[scene_of[sentence]]
            location = next(filter(places.__contains__, involved), None)
            if scene.location is not None and scene.location_origin > Origin.GUESSED:
                location = scene.location
            events.append(_vertex(start, end, location, present[sentence], named[sentence]))
    return tuple(events)


@step("Inferring locations")
def infer_locations(events: tuple[Vertex, ...]) -> tuple[Vertex, ...]:
    """Give each event without a location the first that a search back along its edges finds.

    Taken in order, no search goes further than one edge: an earlier event that is still without
    a location has none behind it either. So it is enough to know where each entity was last.
    """
    last: dict[int, tuple[int, int]] = {}  # of each entity: the event, and its location
    located = []
    for index, event in enumerate(events):
        location = event.location
        if location is None:
            behind = (last[entity] for entity in event.entities if entity in last)
            _, location = max(behind, default=(0, None))
        if location is not None:
            last.update(dict.fromkeys(event.entities, (index, location)))
        located.append(event._replace(location=location))
    return tuple(located)


def homogeneity(a: Vertex, b: Vertex) -> float:
    """The Jaccard index of two events' entities, leaving out the location where they happen."""
    first, second = set(a.entities) - {a.location}, set(b.entities) - {b.location}
    return len(first & second) / len(first | second) if first or second else 1.0


def _joined(events: Sequence[Vertex]) -> Vertex:
    return _vertex(
        events[0].start,
        events[-1].end,
        events[0].location,
        chain.from_iterable(event.present for event in events),
        chain.from_iterable(event.mentioned for event in events),
    )


@step("Merging events")
def merge_events(events: tuple[Vertex, ...], threshold: float) -> tuple[Vertex, ...]:
    """Join neighbours at one location whose entities are alike enough (Eq. 3)."""
    runs: list[list[Vertex]] = []
    for before, event in zip((None, *events), events, strict=False):
        if before and before.location == event.location and homogeneity(before, event) >= threshold:
            runs[-1].append(event)
        else:
            runs.append([event])
    return tuple(run[0] if len(run) == 1 else _joined(run) for run in runs)
