"""Locations from a script's headings, tied to the places that its action and dialogue name."""

from collections import Counter

import numpy as np

from narrviz.language.cast import Draft
from narrviz.language.cues import Stage, fold_entities
from narrviz.language.lexicon import DETERMINERS
from narrviz.language.references import References, stated
from narrviz.language.tokens import words_of
from narrviz.model.entities import EntityType, Form, Origin

_PARTS = " - "

Key = tuple[str, ...]


def _key(place: str) -> Key:
    """What "The Mill", "MILL" and "the mill" have in common."""
    words = words_of(place)
    return words[1:] if len(words) > 1 and words[0] in DETERMINERS else words or (place,)


def tie_places(
    stage: Stage, drafts: list[Draft], rows: References
) -> tuple[list[Draft], References, tuple[int | None, ...]]:
    """The drafts and rows with the headings' places added, and the place of each heading.

    "Mill - Loft" is a place of its own, and also mentions the mill if other headings do.
    """
    text, headings, drafts = stage.document.text, stage.script.headings, list(drafts)
    numbers: dict[Key, int] = {}

    def number(place: str) -> int:
        if _key(place) not in numbers:
            numbers[_key(place)] = len(drafts)
            drafts.append(Draft(place, EntityType.LOCATION, Origin.AUTHOR))
        return numbers[_key(place)]

    places = tuple(number(heading.place) if heading.place else None for heading in headings)
    wholes = Counter(_key(place.partition(_PARTS)[0]) for place in {h.place for h in headings})
    spans = []
    for heading, place in zip(headings, places, strict=True):
        if heading.place_span and place is not None:
            start, end = heading.place_span
            spans.append((start, end, place))
            whole, parted, _ = heading.place.partition(_PARTS)
            stop = start + len(whole)
            if parted and wholes[_key(whole)] > 1 and _key(text[start:stop]) == _key(whole):
                spans.append((start, stop, number(whole)))

    is_place = np.array([draft.type is EntityType.LOCATION for draft in drafts] + [False])
    worded = np.flatnonzero(is_place[rows.entity] & (rows.form != Form.PRONOUN))
    ties = []
    for row, scene in zip(
        worded.tolist(), stage.scene_at(rows.start[worded]).tolist(), strict=True
    ):
        key = _key(text[rows.start[row] : rows.end[row]])
        here = places[scene - 1] if scene else None
        if here is not None and _key(drafts[here].name)[-len(key) :] == key:
            ties.append((row, here))  # "the loft", in a scene set in the mill's
        elif key in numbers:
            ties.append((row, numbers[key]))
    tied_rows, tied_places = np.array(ties, int).reshape(-1, 2).T
    tied = fold_entities(rows, rows.decided(tied_rows, tied_places, Origin.GUESSED))

    start, end, entity = np.array(spans, int).reshape(-1, 3).T
    stated_rows = stated(stage.tokens, start, end, entity, Origin.AUTHOR, Form.NAME)
    return drafts, tied.joined(stated_rows), places
