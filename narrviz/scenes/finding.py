"""From a text's annotation to its scenes."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from narrviz.language.tokens import tokenise
from narrviz.model.corrections import (
    BoundaryFix,
    Correction,
    Pin,
    PlaceFix,
    PresenceFix,
    SceneFix,
    only,
)
from narrviz.model.document import Document, Kind
from narrviz.model.entities import Annotation, Entity, Origin
from narrviz.model.reading import Reading
from narrviz.model.scenes import Activity, Scene, SceneParameters
from narrviz.model.script import Heading, Script
from narrviz.model.steps import step
from narrviz.scenes import cutting, staging
from narrviz.scenes.activity import plotted_positions
from narrviz.scenes.changes import rank_changes
from narrviz.scenes.cutting import Cut, Cutting
from narrviz.scenes.kinds import sort_entities
from narrviz.scenes.neural import Models, shipped_models
from narrviz.scenes.sections import authors_cuts
from narrviz.scenes.sightings import list_voices
from narrviz.scenes.staging import Lists
from narrviz.scenes.titles import chapters_and_openings, prose_title
from narrviz.scenes.word_vectors import look_up

HEADINGS_DECIDE = "A script’s headings decide its scenes, so the number that you set is not used."


class Slate(NamedTuple):
    """What a scene's heading says, or else our guess at its place."""

    location: int | None
    origin: Origin = Origin.GUESSED
    title: str = ""
    number: str = ""


class Staged(NamedTuple):
    """What was found in each scene, before the user's corrections."""

    slates: tuple[Slate, ...]
    present: Lists
    held: Lists  # every entity that comes up


def find_scenes(
    document: Document,
    script: Script,
    reading: Reading,
    annotation: Annotation,
    activity: Activity,
    parameters: SceneParameters,
    fixes: tuple[Correction, ...] = (),
    models: Models | None = None,
) -> tuple[tuple[Scene, ...], tuple[str, ...]]:
    """The scenes, which tile the story, and any notices for the user."""
    if not document.story:
        return (Scene(0, len(document.text), document.title, None, (), ()),), ()
    models = models or shipped_models()
    cuts, notices = _cut(document, script, reading, annotation, activity, parameters, fixes, models)
    starts = np.array([cut.start for cut in cuts], np.int32)
    authors = np.array([cut.origin is Origin.AUTHOR for cut in cuts])
    tokens, mentions = tokenise(document.as_read), annotation.mentions
    voices, kinds = list_voices(annotation.speeches), sort_entities(annotation.entities)

    if script.headings:
        slates = _read_headings(cuts, script.headings, annotation.heading_places)
    else:
        found = staging.guess_places(models, look_up(tokens), mentions, kinds, starts, authors)
        slates = tuple(map(Slate, found))
    if document.kind is Kind.PROSE:
        present = staging.guess_presence(
            models, look_up(tokens), mentions, voices, kinds, starts, authors
        )
    else:
        present = staging.stated_presence(
            document, tokens, mentions, voices, annotation.movements, kinds, starts
        )
    held = staging.by_frequency(starts, mentions.start, mentions.entity)
    staged = Staged(slates, present, held)
    places, presence = only(PlaceFix, fixes), only(PresenceFix, fixes)
    return _assemble(document, annotation.entities, cuts, staged, places, presence), notices


def _cut(
    document: Document,
    script: Script,
    reading: Reading,
    annotation: Annotation,
    activity: Activity,
    parameters: SceneParameters,
    fixes: tuple[Correction, ...],
    models: Models,
) -> Cutting:
    authors = authors_cuts(document, script.headings)
    settled = cutting.settle(document, authors, only(BoundaryFix, fixes))
    count, detail = parameters.scenes, parameters.scene_detail
    if script.headings:
        return Cutting(settled.in_order(), (HEADINGS_DECIDE,) if count else ())
    if parameters.scene_method == "activity":
        points = plotted_positions(document, annotation.mentions)
        high = parameters.activity_cuts == "high"
        found = cutting.cut_by_activity(
            document, authors, settled, points, activity, count, detail, high
        )
    else:
        ranking = rank_changes(models, document, reading, annotation, authors)
        sentences = annotation.sentences
        found = cutting.cut_at_changes(document, sentences, settled, ranking, count, detail)
    if not count:  # a set number of scenes is the user's word too
        for kind in (Pin, PlaceFix):
            told = tuple(fix for fix in fixes if isinstance(fix, kind | BoundaryFix))
            found = cutting.cut_at_conflicts(document, found, told)
    return found


@step("Reading the headings")
def _read_headings(
    cuts: tuple[Cut, ...], headings: tuple[Heading, ...], places: tuple[int | None, ...]
) -> tuple[Slate, ...]:
    """Each scene takes its first heading. One that the user split off goes on under the last."""
    offsets = [heading.start for heading in headings]
    firsts = [*(bisect_left(offsets, cut.start) for cut in cuts), len(headings)]
    slates, last = [], None
    for cut, (first, beyond) in zip(cuts, pairwise(firsts), strict=True):
        index = first if first < beyond else first - 1
        if index < 0 or (first == beyond and cut.origin is Origin.AUTHOR):
            slates.append(Slate(None))
            continue
        heading, place = headings[index], places[index]
        title = f"{heading.title} (continued)" if index == last else heading.title
        origin = Origin.GUESSED if place is None else Origin.AUTHOR
        slates.append(Slate(place, origin, title, heading.number))
        last = index
    return tuple(slates)


@step("Listing the scenes")
def _assemble(
    document: Document,
    entities: tuple[Entity, ...],
    cuts: tuple[Cut, ...],
    staged: Staged,
    place_fixes: tuple[PlaceFix, ...],
    presence_fixes: tuple[PresenceFix, ...],
) -> tuple[Scene, ...]:
    """The scenes, with the user's places and presence above what was found."""
    starts = tuple(cut.start for cut in cuts)
    index = {entity.id: number for number, entity in enumerate(entities)}

    def scene_of(fix: SceneFix) -> int:
        return max(bisect_right(starts, fix.span.start) - 1, 0)

    told_places = {scene_of(fix): index.get(fix.location or "") for fix in place_fixes}
    told_actors: dict[int, dict[int, bool]] = {}
    for fix in presence_fixes:
        if fix.actor in index:
            told_actors.setdefault(scene_of(fix), {})[index[fix.actor]] = fix.present

    scenes = []
    ends, labels = (*starts[1:], document.story[-1].end), chapters_and_openings(document, starts)
    for number, (cut, slate, present, held) in enumerate(zip(cuts, *staged, strict=True)):
        location = told_places.get(number, slate.location)
        there = dict.fromkeys(present, True) | told_actors.get(number, {})
        place = "" if location is None else entities[location].name
        scenes.append(
            Scene(
                start=cut.start,
                end=ends[number],
                title=slate.title or prose_title(*labels[number], place),
                location=location,
                present=tuple(actor for actor in there if there[actor]),
                mentioned=tuple(e for e in held if e != location and not there.get(e)),
                number=slate.number,
                cut_origin=cut.origin,
                cut_confidence=cut.confidence,
                location_origin=Origin.USER if number in told_places else slate.origin,
                presence_origin=Origin.USER if number in told_actors else Origin.GUESSED,
            )
        )
    return tuple(scenes)
