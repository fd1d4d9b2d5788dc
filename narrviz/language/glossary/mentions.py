"""The glossary's wordings and the corrected mentions, laid over those that were detected."""

import numpy as np

from narrviz.language.cast.entities import wordings
from narrviz.language.glossary.roster import Rule
from narrviz.language.references import (
    NOBODY,
    PRONOUN_OF,
    Pronoun,
    References,
    enclosing,
    overlay,
    span_keys,
    stated,
)
from narrviz.language.tokens import Tokens, folded_tokens, holder
from narrviz.model.arrays import BoolArray, IntArray, appended
from narrviz.model.corrections import MentionFix
from narrviz.model.document import Document
from narrviz.model.entities import Form, Origin
from narrviz.model.steps import step


def find_wording(tokens: Tokens, wording: str) -> tuple[IntArray, IntArray]:
    """Where a wording starts and ends. The name "Will" is never found in lower case."""
    first, last = tokens.find(wording)
    words = wording.split()
    if words and words[-1][0].isupper():
        first, last = first[~tokens.lower[last]], last[~tokens.lower[last]]
    return tokens.start[first], tokens.end[last]


def _is_narrator(wording: str) -> bool:
    return PRONOUN_OF.get(wording.casefold()) is Pronoun.FIRST


@step("Matching aliases")
def apply_glossary(
    tokens: Tokens,
    detected: References,
    spoken: IntArray,
    number: IntArray,
    aliases: tuple[Rule, ...],
    refused: tuple[Rule, ...],
) -> References:
    """Merge, then refuse wordings, then match aliases. "I" means the first person in narration."""
    rows = detected.renumbered(number)
    narrating = (rows.pronoun == Pronoun.FIRST) & (holder(spoken, rows.start) < 0)

    for entity, wording in refused:
        if _is_narrator(wording):
            found: IntArray = np.flatnonzero(narrating)
        else:
            found = rows.rows_at(span_keys(*find_wording(tokens, wording)))
        found = found[(found >= 0) & (appended(rows.entity, NOBODY)[found] == entity)]
        rows = rows.decided(found, NOBODY, Origin.GLOSSARY)

    banned = {(entity, folded_tokens(wording)) for entity, wording in refused}
    matches = []
    for entity, wording in reversed(aliases):  # of two entries with one alias, the later holds
        if (entity, folded_tokens(wording)) in banned:
            continue
        if _is_narrator(wording):
            unclaimed = (rows.origin == Origin.GUESSED) | (rows.entity == NOBODY)
            rows = rows.decided(np.flatnonzero(narrating & unclaimed), entity, Origin.GLOSSARY)
        else:
            start, end = find_wording(tokens, wording)
            matches.append((start, end, np.full(len(start), entity)))
    if not matches:
        return rows
    start, end, entities = map(np.concatenate, zip(*matches, strict=True))
    return overlay(rows, stated(tokens, start, end, entities, Origin.GLOSSARY), Origin.GLOSSARY)


@step("Reading corrected mentions")
def tabulate(fixes: tuple[MentionFix, ...], index: dict[str, int]) -> IntArray:
    """A row for the last word on each span: start, end, entity."""
    latest = {fix.span: fix.entity for fix in fixes if fix.entity is None or fix.entity in index}
    table = [(*span, index.get(id_ or "", NOBODY)) for span, id_ in latest.items()]
    return np.array(table, np.int32).reshape(-1, 3)


@step("Correcting mentions")
def apply_fixes(tokens: Tokens, rows: References, fixes: IntArray) -> References:
    """A removed mention stays as a row that means nobody, so that nothing resolves it again."""
    if not len(fixes):
        return rows
    start, end, entity = fixes.T
    found = rows.rows_at(span_keys(start, end))
    removed, moved = (found >= 0) & (entity == NOBODY), (found >= 0) & (entity != NOBODY)
    rows = rows.decided(found[moved], entity[moved], Origin.USER)
    rows = rows.decided(found[removed], NOBODY, Origin.USER, alone=True)

    added = (found < 0) & (entity != NOBODY)
    new = stated(tokens, start[added], end[added], entity[added], Origin.USER)
    return rows.without(_redrawn(rows, new)).joined(new)


def _redrawn(rows: References, new: References) -> BoolArray:
    """The rows that a new one repeats with other edges: "Tarn" under "Miss Tarn"."""
    redrawn = np.zeros(len(rows), bool)
    for letter in (rows.end - 1, rows.start):
        over = enclosing(new, np.ones(len(new), bool), letter, letter + 1)
        redrawn |= (over >= 0) & (appended(new.entity, NOBODY)[over] == rows.entity)
    return redrawn & (rows.origin < Origin.USER) & (rows.form != Form.CUE)


@step("Listing aliases")
def changed_wordings(
    document: Document, detected: References, number: IntArray, rows: References
) -> dict[int, tuple[str, ...]]:
    """The wordings of just those entities that have gained, lost or merged mentions."""
    size = max(number.max(initial=0), rows.entity.max(initial=0)) + 2

    def checksum(of: References) -> IntArray:
        """A number for each entity that changes with its spans, even if one only grows evenly."""
        return np.bincount(of.entity + 1, of.start + 3.0 * of.end, size)[1:]

    changed = checksum(detected.renumbered(number)) != checksum(rows)
    changed |= np.bincount(number, minlength=size - 1) > 1  # merged
    found = wordings(document.text, rows.without(~appended(changed, False)[rows.entity]))
    return {entity: found.get(entity, ()) for entity in np.flatnonzero(changed).tolist()}
