"""What was found in the text as read, after the user has left passages out or changed roles.

Neither brings new words, so nothing is detected again: ids and colours stay, and it is quick.
"""

import numpy as np

from narrviz.language.cast.cues import cue_rows
from narrviz.language.cast.entities import Cast, Draft, Ids, Register, renumbered_pairs, unranked
from narrviz.language.cast.places import heading_rows
from narrviz.language.cast.stage import Stage
from narrviz.language.references import References
from narrviz.language.speech.quotes import Quote
from narrviz.language.tokens import Tokens, block_spans, holder, spans_of
from narrviz.model.arrays import IntArray, appended
from narrviz.model.document import TELLING, Document
from narrviz.model.entities import EntityType, Origin
from narrviz.model.reading import Gender
from narrviz.model.script import Script
from narrviz.model.steps import step


@step("Leaving passages out")
def clip(document: Document, spans: IntArray) -> IntArray:
    """The parts of some ranges that still tell the story: start, end, index of the range."""
    blocks = spans_of(block[:2] for block in document.story if block.role in TELLING)
    first = blocks[:, 1].searchsorted(spans[:, 0], "right")
    counts = (blocks[:, 0].searchsorted(spans[:, 1]) - first).clip(0)
    source = np.repeat(np.arange(len(spans), dtype=np.int32), counts)
    block = first[source] + np.arange(len(source)) - (counts.cumsum() - counts)[source]
    return np.c_[spans[source].clip(blocks[block, :1], blocks[block, 1:]), source]


@step("Leaving speech out")
def narrow_quotes(document: Document, quotes: tuple[Quote, ...]) -> tuple[Quote, ...]:
    parts = clip(document, spans_of(quote[:2] for quote in quotes)).tolist()
    following = [part[2] for part in parts[1:]] + [-1]
    return tuple(
        Quote(start, end, quotes[index].runs_on and after == index + 1)
        for (start, end, index), after in zip(parts, following, strict=False)
    )


@step("Leaving mentions out")
def in_story(document: Document, rows: References) -> References:
    return rows.without(holder(block_spans(document), rows.start) < 0)


@step("Leaving entities out")
def narrow_cast(cast: Cast, document: Document, script: Script, tokens: Tokens) -> Cast:
    """With the cues and headings as they now are, and without the entities that are gone."""
    drafts = [Draft(entity.name, entity.type, entity.origin) for entity in cast.entities]
    register = Register(drafts, claimable=Origin.GUESSED)
    stage = Stage(document, script, tokens)
    characters = [register.number(c.name, EntityType.ACTOR) for c in script.characters]
    places, headings = heading_rows(stage, register)
    rows = cast.references.without(~document.covers(cast.references.start))
    rows = rows.joined(cue_rows(stage).renumbered(np.array(characters, int))).joined(headings)

    ids = Ids(entity.id for entity in cast.entities)
    added = register.drafts[len(drafts) :]
    entities = [
        *cast.entities,
        *(unranked(ids.issue(d), d.name, d.type, d.origin) for d in added),
    ]
    present = np.bincount(rows.entity[rows.entity >= 0], minlength=len(entities)) > 0
    present[[*characters, *(place for place in places if place is not None)]] = True
    number = np.where(present, present.cumsum() - 1, -1)
    return Cast(
        entities=tuple(entities[index] for index in np.flatnonzero(present).tolist()),
        references=rows.renumbered(number),
        genders=appended(cast.genders, np.full(len(added), Gender.UNKNOWN, np.int8))[present],
        characters=tuple(number[characters].tolist()),
        heading_places=tuple(None if place is None else int(number[place]) for place in places),
        alike=renumbered_pairs(cast.alike, number),
    )
