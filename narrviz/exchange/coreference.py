"""Coreference as CSV: the table of mentions, read back."""

from itertools import compress
from pathlib import Path

import numpy as np

from narrviz.edits import glossary
from narrviz.edits.base import edit
from narrviz.exchange.mention_table import Meanings, meanings_of, read_table
from narrviz.language.references import PRONOUN_OF, Pronoun
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import MentionFix, only
from narrviz.model.document import Role, Span
from narrviz.model.state import State
from narrviz.pipeline import Pipeline


@edit("Import mentions")
def import_coreference(state: State, seen: Analysis, path: str | Path) -> State:
    """Make each row of a CSV (start, end, text, entity) hold.

    A row is a correction unless its origin says that narrviz found it. Such a row becomes one only
    where the analysis differs, as it may come to do because of the other corrections. But an "I"
    or "you" that was left alone goes on following its speech.
    """
    stated, found, entries = read_table(state, seen, Path(path))
    found = _undecided(state, seen, found)
    pipeline, due = Pipeline(seen.reading), stated | _at_odds(seen, found)
    found = {span: entity for span, entity in found.items() if not _goes_with_speech(seen, span)}
    while due:
        named = (entries[entity] for entity in dict.fromkeys(due.values()) if entity)
        state = glossary.assigned(glossary.entered(state, *named), due)
        found = {span: entity for span, entity in found.items() if span not in due}
        due = _at_odds(pipeline.run(state), found) if found else {}
    return state


def _undecided(state: State, seen: Analysis, found: Meanings) -> Meanings:
    """Less the rows whose words the user has corrected or left out since the table was made."""
    corrected = {fix.span for fix in only(MentionFix, state.corrections)}
    starts = np.array([span.start for span in found], int)
    in_story = (~seen.document.covers(starts, (Role.OMITTED,))).tolist()
    spans = (span for span in compress(found, in_story) if span not in corrected)
    return {span: found[span] for span in spans}


def _at_odds(analysis: Analysis, meanings: Meanings) -> Meanings:
    meant = meanings_of(analysis)
    return {span: entity for span, entity in meanings.items() if meant.get(span) != entity}


def _goes_with_speech(seen: Analysis, span: Span) -> bool:
    pronoun = PRONOUN_OF.get(seen.document.quote(*span).casefold())
    return pronoun in (Pronoun.FIRST, Pronoun.SECOND) and seen.speech_at(span.start) is not None
