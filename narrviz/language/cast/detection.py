"""From the model's reading and a script's cues and headings to the cast."""

import numpy as np

from narrviz.language.cast.cues import cue_rows, tie_characters
from narrviz.language.cast.entities import Cast, Draft, Register, christen
from narrviz.language.cast.places import heading_rows, tie_places
from narrviz.language.cast.stage import Stage
from narrviz.language.identities.keeping import with_identities
from narrviz.language.references import NOBODY, Pronoun, References, pronouns_at
from narrviz.language.tokens import Tokens
from narrviz.model.document import Document, Kind
from narrviz.model.entities import EntityType, Form, Origin
from narrviz.model.reading import Identities, Reading
from narrviz.model.script import Script
from narrviz.model.steps import step


def _references(tokens: Tokens, found: Identities, first_number: int) -> References:
    is_address = (found.entity < 0) & (found.form != Form.PRONOUN)
    pronoun = pronouns_at(tokens, found.start, found.end)
    pronoun[is_address] = Pronoun.SECOND
    return References(
        start=found.start.astype(np.int32),
        end=found.end.astype(np.int32),
        entity=np.where(found.entity < 0, NOBODY, found.entity + first_number).astype(np.int32),
        form=found.form.astype(np.int8),
        pronoun=pronoun,
        parent=found.parent.astype(np.int32),
        confidence=found.confidence.astype(np.float32),
        origin=np.full(len(found.start), Origin.GUESSED, np.int8),
    )


@step("Listing the entities")
def detect(document: Document, script: Script, reading: Reading, tokens: Tokens) -> Cast:
    found = with_identities(document, reading).identities
    assert found is not None
    cued = len(script.characters)
    drafts = [Draft(c.name, EntityType.ACTOR, Origin.AUTHOR, c.aliases) for c in script.characters]
    drafts += [Draft(entity.name, entity.type, gender=entity.gender) for entity in found.entities]
    rows = _references(tokens, found, cued)
    alike = tuple((kept + cued, absorbed + cued) for kept, absorbed in found.likely_merges)
    if document.kind is Kind.PROSE:
        return christen(document.text, drafts, rows, 0, (), alike)
    stage, register = Stage(document, script, tokens), Register(drafts, claimable=Origin.AUTHOR)
    places, headings = heading_rows(stage, register)
    rows = tie_characters(stage, drafts, rows)
    rows = tie_places(stage, register, places, rows).joined(cue_rows(stage)).joined(headings)
    return christen(document.text, register.drafts, rows, cued, places, alike)
