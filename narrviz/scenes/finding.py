"""From a text's annotation to its scenes."""

import numpy as np

from narrviz.model.corrections import BoundaryFix, PlaceFix, PresenceFix
from narrviz.model.document import Document, Role
from narrviz.model.entities import Annotation, EntityType, Origin
from narrviz.model.scenes import Activity, Scene, SceneParameters
from narrviz.model.script import Script
from narrviz.model.steps import step


@step("Finding scenes")
def find_scenes(
    document: Document,
    script: Script,
    reading: object,
    annotation: Annotation,
    activity: Activity,
    parameters: SceneParameters,
    boundaries: tuple[BoundaryFix, ...],
    places: tuple[PlaceFix, ...],
    presence: tuple[PresenceFix, ...],
) -> tuple[tuple[Scene, ...], tuple[str, ...]]:
    story, entities, mentions = document.story, annotation.entities, annotation.mentions
    first, last = (story[0].start, story[-1].end) if story else (0, 0)
    headings = {h.start: (h, p) for h, p in zip(script.headings, annotation.heading_places)}
    cuts = dict.fromkeys([first, *headings], Origin.AUTHOR)
    if not headings:
        previous = first
        for before, block in zip(story, story[1:]):
            if block.role in (Role.DIVISION, Role.BREAK) and before.role is Role.ACTION:
                cuts[previous := block.start] = Origin.AUTHOR
            elif block.start - previous > 2500 and block.role is Role.ACTION:
                cuts[previous := block.start] = Origin.GUESSED
    for fix in boundaries:
        if first < fix.span.start < last:
            cuts[fix.span.start] = Origin.USER
            if not fix.cut:
                del cuts[fix.span.start]
    starts = sorted(cuts)
    index = {entity.id: i for i, entity in enumerate(entities)}
    said = np.array([speech.start for speech in annotation.speeches])
    scenes = []
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], last]), 1):
        rows = mentions.within(start, end)
        told = mentions.entity[rows][~mentions.spoken[rows]].tolist()
        ranked = sorted(set(told), key=lambda e: (-told.count(e), e))
        speeches = annotation.speeches[said.searchsorted(start) : said.searchsorted(end)]
        speakers = {e for s in speeches if not s.voice_over for e in s.speakers}
        present = [
            e
            for e in ranked
            if entities[e].type is EntityType.ACTOR
            and (e in speakers or told.count(e) >= (1 if headings else 3))
        ]
        heading, place = headings.get(start, (None, None))
        if not heading:
            place = next((e for e in ranked if entities[e].type is EntityType.LOCATION), None)
        scene = Scene(
            start,
            end,
            heading.title if heading else f"Scene {number}",
            place,
            (),
            (),
            heading.number if heading else "",
            cuts[start],
            location_origin=Origin.AUTHOR if heading else Origin.GUESSED,
        )
        for fix in places:
            if start <= fix.span.start < end:
                scene = scene._replace(
                    location=index.get(fix.location), location_origin=Origin.USER
                )
        for fix in presence:
            if start <= fix.span.start < end and fix.actor in index:
                present = [e for e in present if e != index[fix.actor]] + [
                    index[fix.actor]
                ] * fix.present
                scene = scene._replace(presence_origin=Origin.USER)
        others = sorted(set(mentions.entity[rows].tolist()) - {*present, scene.location})
        scenes.append(scene._replace(present=tuple(present), mentioned=tuple(others)))
    return tuple(scenes), ()
