"""Locations from a script's headings, tied to the places that its action and dialogue name."""

from collections import Counter

import numpy as np

from narrviz.language.cast.entities import Register, fold_entities, name_key
from narrviz.language.cast.stage import Stage
from narrviz.language.references import NOBODY, References, stated
from narrviz.model.arrays import IntArray
from narrviz.model.entities import EntityType, Form, Origin

_PARTS = " - "

Places = tuple[int | None, ...]  # the location of each heading


def heading_rows(stage: Stage, register: Register) -> tuple[Places, References]:
    """Each heading's place. "Mill - Loft" also mentions the mill, if other headings do."""
    text, headings = stage.document.text, stage.script.headings
    numbers = {
        place: register.number(place, EntityType.LOCATION)
        for place in dict.fromkeys(heading.place for heading in headings if heading.place)
    }
    wholes = Counter(name_key(place.partition(_PARTS)[0]) for place in numbers)
    spans = []
    for heading in headings:
        if heading.place_span and heading.place:
            start, end = heading.place_span
            spans.append((start, end, numbers[heading.place]))
            whole, parted, _ = heading.place.partition(_PARTS)
            stop = start + len(whole)
            if parted and text[start:stop].lower() == whole.lower() and wholes[name_key(whole)] > 1:
                spans.append((start, stop, register.number(whole, EntityType.LOCATION)))
    starts, ends, entities = np.array(spans, int).reshape(-1, 3).T
    rows = stated(stage.tokens, starts, ends, entities, Origin.AUTHOR, Form.NAME)
    return tuple(numbers.get(heading.place) for heading in headings), rows


def tie_places(stage: Stage, register: Register, places: Places, rows: References) -> References:
    """Give "the mill" to the heading's Mill, and "the loft" to Mill - Loft in scenes set there."""
    drafts = register.drafts
    is_place = np.array([draft.type is EntityType.LOCATION for draft in drafts] + [False])
    worded = np.flatnonzero(is_place[rows.entity] & (rows.form != Form.PRONOUN))
    scenes = stage.scene_at(rows.start[worded])
    ties = []
    for row, scene in zip(worded.tolist(), scenes.tolist(), strict=True):
        wording = stage.document.text[rows.start[row] : rows.end[row]]
        key, here = name_key(wording), places[scene - 1] if scene else None
        if here is not None and name_key(drafts[here].name)[-len(key) :] == key:
            ties.append((row, here))
        elif (place := register.find(wording, EntityType.LOCATION)) is not None:
            ties.append((row, place))
    tied_rows, tied_places = np.array(ties, int).reshape(-1, 2).T
    tied = rows.decided(tied_rows, tied_places, Origin.GUESSED)
    tied = fold_entities(rows, tied, rows.form == Form.NAME).renumbered(_namesakes(register))
    return _said_here(stage, places, tied)


def _said_here(stage: Stage, places: Places, rows: References) -> References:
    """A spoken "here" is wherever its scene is set."""
    token = stage.tokens.at(rows.start)
    setting = np.array([NOBODY, *(NOBODY if place is None else place for place in places)])
    place = setting[stage.scene_at(rows.start)]
    said = stage.tokens.has(token, ["here"]) & stage.in_dialogue[token] & (place != NOBODY)
    said &= rows.end == stage.tokens.end[token]
    return rows.decided(np.flatnonzero(said), place[said], Origin.GUESSED)


def _namesakes(register: Register) -> IntArray:
    """New numbers, by which what is left of a detected "The town" is the heading's Town."""
    number = np.arange(len(register.drafts))
    for index, draft in enumerate(register.drafts):
        place = register.find(draft.name, EntityType.LOCATION)
        if draft.type is EntityType.LOCATION and place is not None:
            number[index] = place
    return number
