"""Ties the names and descriptions in a script's action and dialogue to its cues."""

from dataclasses import replace

import numpy as np

from narrviz.language.cast.entities import Draft, fold_entities
from narrviz.language.cast.stage import Stage
from narrviz.language.cast.wordings import find_characters
from narrviz.language.lexicon import SCRIPT_JARGON, TITLE_WORDS, TITLES, WIVES_TITLES
from narrviz.language.references import NOBODY, Pronoun, References, enclosing, overlay, stated
from narrviz.language.tokens import words_of
from narrviz.model.arrays import BoolArray, IntArray, appended
from narrviz.model.entities import EntityType, Form, Origin
from narrviz.model.reading import Gender
from narrviz.model.script import Turn

_JOINTS = ("'", "and", "&", ",", "of")  # which make a name more than one person's
_ADOPTED = 0.5  # the confidence of a pronoun that goes by nearness alone


def _cue_spans(stage: Stage, turn: Turn) -> list[tuple[int, int, int]]:
    """Each speaker's name in a cue, without "(V.O.)"; the whole cue if it cannot be made out."""
    cue = stage.document.text[slice(*turn.cue)]
    name = cue.partition("(")[0].rstrip(" \t\n.:^") or cue
    spans = []
    for speaker in turn.speakers:
        own = stage.script.characters[speaker].name
        at = name.lower().find(own.lower()) if len(turn.speakers) > 1 else -1
        first, last = (at, at + len(own)) if at >= 0 else (0, len(name))
        spans.append((turn.cue.start + first, turn.cue.start + last, speaker))
    return spans


def cue_rows(stage: Stage) -> References:
    """A mention for each cue. Its entity is an index into `Script.characters`."""
    cues = [span for turn in stage.script.turns for span in _cue_spans(stage, turn)]
    start, end, character = np.array(cues, int).reshape(-1, 3).T
    return stated(stage.tokens, start, end, character, Origin.AUTHOR, Form.CUE)


def _is_kin(stage: Stage, start: IntArray, found: References) -> BoolArray:
    """Whether the title at each start makes another person of the character found after it.

    "Lord Holt" is not LADY HOLT, and "Miss Tarn" is not TARN if there is a "Mr. Tarn".
    "Mrs. Tarn" is TARN only if the action shows her, and no other Tarn.
    """
    tokens, who = stage.tokens, found.entity
    title = np.where(start < found.start, tokens.at(start), -1)
    wife, shown = tokens.has(title, WIVES_TITLES), stage.in_action[tokens.at(found.start)]
    only_she = np.isin(who, np.setdiff1d(who[shown & wife], who[shown & ~wife]))
    openings = ("".join(words_of(character.name)[:1]) for character in stage.script.characters)
    cued = np.array([TITLES.get(word, Gender.UNKNOWN) for word in openings], int)[who]
    woman = only_she | (cued == Gender.FEMALE)
    man = ~woman & ((cued == Gender.MALE) | np.isin(who, who[tokens.has(title, ["mr"])]))
    his, hers = (
        tokens.has(title, [word for word in TITLES if TITLES[word] is gender])
        for gender in (Gender.MALE, Gender.FEMALE)
    )
    return wife & ~only_she | his & woman | hers & man


def _tie_longer_names(
    stage: Stage, rows: References, names: BoolArray, found: References
) -> References:
    """Give "Will Hunting" to WILL and "the Duke of Kent" to KENT, but not "Will's mother"."""
    tokens = stage.tokens
    around = enclosing(rows, names, found.start, found.end)
    start, end = appended(rows.start, 0)[around], appended(rows.end, 0)[around]
    kin = _is_kin(stage, np.where(around >= 0, start, found.start), found)
    of_rank = tokens.among(["of"]) & np.roll(tokens.among(TITLE_WORDS - WIVES_TITLES), 1)
    joints = tokens.among(_JOINTS) & ~of_rank
    compound = tokens.holds(joints, start, end)
    compound |= tokens.holds(of_rank, found.end, end)  # "the King" is not "the King of France"
    fitting = np.flatnonzero((around >= 0) & ~compound & ~kin)
    tied = fitting[np.unique(around[fitting], return_index=True)[1]]  # the first in each name
    return rows.decided(around[tied], found.entity[tied], Origin.AUTHOR)


def _without_jargon(stage: Stage, is_actor: BoolArray, rows: References) -> References:
    """Without what was taken for a mention in a direction: "the CAMERA", "a tight shot of Bram".

    In lower case a camera may be a real one, but it is still no actor.
    """
    tokens = stage.tokens
    jargon = tokens.among(SCRIPT_JARGON) & stage.in_action
    in_capitals = tokens.holds(jargon & tokens.capital, rows.start, rows.end)
    taken_for_actor = is_actor[rows.entity] & tokens.holds(jargon, rows.start, rows.end)
    return rows.without(in_capitals | taken_for_actor)


def _adopt_pronouns(stage: Stage, rows: References) -> References:
    """Hang a "he" or "she" that fits nobody on the character named before it in its paragraph.

    This happens where only the cue showed that a word is a name: "WILL, 20, sweeps. He stops."
    """
    token = stage.tokens.at(rows.start)
    block = stage.tokens.block[token]
    named = (
        (rows.entity >= 0) & (rows.entity < len(stage.script.characters)) & (rows.form == Form.NAME)
    )
    latest = np.maximum.accumulate(np.where(named, np.arange(len(rows)), -1))
    orphan = np.isin(rows.pronoun, (Pronoun.HE, Pronoun.SHE)) & (rows.entity == NOBODY)
    orphan &= stage.in_action[token] & (latest >= 0) & (block[latest] == block)
    return replace(
        rows,
        entity=np.where(orphan, rows.entity[latest], rows.entity),
        parent=np.where(orphan, latest, rows.parent),
        confidence=np.where(orphan, np.float32(_ADOPTED), rows.confidence),
    )


def tie_characters(stage: Stage, drafts: list[Draft], rows: References) -> References:
    """Give the characters, who are the first drafts, what refers to them in action and dialogue."""
    tokens = stage.tokens
    is_actor = np.array([draft.type is EntityType.ACTOR for draft in drafts] + [False])
    rows = _without_jargon(stage, is_actor, rows)
    names = (rows.form == Form.NAME) & is_actor[rows.entity]
    last = tokens.at(rows.end) - 1
    named = np.zeros(len(tokens.start), bool)
    named[last[names]] = True
    more_than_a_title = (rows.form == Form.NAME) & ~tokens.has(last, TITLE_WORDS)

    found = find_characters(stage, drafts, named)
    tied = overlay(_tie_longer_names(stage, rows, names, found), found, Origin.AUTHOR)
    tied = _adopt_pronouns(stage, fold_entities(rows, tied, more_than_a_title))
    # A lord's name may have been taken for his land's, and so for what "here" means.
    is_character = (tied.entity >= 0) & (tied.entity < len(stage.script.characters))
    tied = tied.without(is_character & tokens.has(tokens.at(tied.start), ["here", "there"]))
    return replace(tied, origin=np.zeros_like(tied.origin))  # only a cue is the author's word
