"""Ties the names and descriptions in a script's action and dialogue to its cues."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from narrviz.language.cast.entities import Draft
from narrviz.language.lexicon import DETERMINERS, SCRIPT_JARGON, TITLE_WORDS, WIVES_TITLES
from narrviz.language.references import NOBODY, Pronoun, References, enclosing, overlay, stated
from narrviz.language.tokens import Tokens, words_of
from narrviz.model.arrays import BoolArray, IntArray, appended
from narrviz.model.document import Document, Role
from narrviz.model.entities import EntityType, Form, Origin
from narrviz.model.script import Script, Turn

_CHIEF_SHARE = 0.85  # of the speeches of all who bear a name
_NAME_WEIGHT = 100  # descriptions decide only for an entity that has no name


@dataclass(frozen=True)
class Stage:
    """What is known of each token of a script."""

    document: Document
    script: Script
    tokens: Tokens

    def _in(self, *roles: Role) -> BoolArray:
        return np.array([b.role in roles for b in self.document.story] + [False])[self.tokens.block]

    @cached_property
    def in_action(self) -> BoolArray:
        return self._in(Role.ACTION, Role.PARENTHETICAL)

    @cached_property
    def in_dialogue(self) -> BoolArray:
        return self._in(Role.DIALOGUE)

    @cached_property
    def after_determiner(self) -> BoolArray:
        return np.roll(self.tokens.among(DETERMINERS), 1)

    @cached_property
    def opens_sentence(self) -> BoolArray:
        after_stop = np.roll(self.tokens.among([".", "!", "?", "--", ":", '"', ")"]), 1)
        return after_stop | (np.diff(self.tokens.block, prepend=-1) != 0)

    @cached_property
    def introduces(self) -> BoolArray:
        """The surname of an introduction: "HUNTING" in "WILL HUNTING, 20, sweeps"."""
        tokens, text = self.tokens, self.document.text
        age = tokens.among(word for word in tokens.vocabulary if word[:1].isdigit())
        described = np.roll(tokens.among([",", "("]), -1) & np.roll(tokens.lower | age, -2)
        found = described & tokens.capital & np.roll(tokens.capital, 1) & self.in_action
        for at in np.flatnonzero(found).tolist():
            found[at] = text[tokens.start[at - 1] : tokens.end[at]].isupper()
        return found

    @cached_property
    def _scene_starts(self) -> IntArray:
        return np.array([heading.start for heading in self.script.headings], int)

    def scene_at(self, offsets: IntArray) -> IntArray:
        return self._scene_starts.searchsorted(offsets, "right")

    @cached_property
    def speaks_near(self) -> BoolArray:
        """By character and scene: whether they speak in it or next to it."""
        speaks = np.zeros((len(self.script.characters), len(self._scene_starts) + 1), bool)
        scenes = self.scene_at(np.array([turn.start for turn in self.script.turns], int))
        for turn, scene in zip(self.script.turns, scenes.tolist(), strict=True):
            speaks[list(turn.speakers), max(scene - 1, 0) : scene + 2] = True
        return speaks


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


def _is_ordinary(stage: Stage, wording: str) -> bool:
    """Whether the script also uses a name as a plain word: "will", "guard"."""
    _, last = stage.tokens.find(wording)
    return bool(stage.tokens.lower[last].sum() > 0.05 * len(last))


def _is_spoken_name(stage: Stage, word: str) -> bool:
    """Whether people call someone so, as they do "Javi" and do not "CAMERA"."""
    first, _ = stage.tokens.find(word)
    spoken = first[stage.in_dialogue[first]]
    return bool(len(spoken) > 0.1 * len(first) and stage.tokens.capital[spoken].all())


def _owners(stage: Stage) -> dict[str, int]:
    """The character whom a word of a name means: the only one to bear it, or by far the chief."""
    speeches = Counter(speaker for turn in stage.script.turns for speaker in turn.speakers)
    bearers: dict[str, Counter[int]] = defaultdict(Counter)
    for number, character in enumerate(stage.script.characters):
        words = words_of(character.name)
        for word in () if "s" in words else words:  # "Orla's mother" is not Orla
            if len(word) > 2 and word.isalpha() and word not in TITLE_WORDS:
                bearers[word][number] = speeches[number] + 1
    return {
        word: number
        for word, counts in bearers.items()
        for number, count in counts.most_common(1)
        if count >= _CHIEF_SHARE * counts.total() and not _is_ordinary(stage, word)
    }


def _wordings(stage: Stage, drafts: list[Draft]) -> list[tuple[int, str]]:
    """What the text may call each character: a cue, a word of it, or that clipped ("Javi")."""
    owners = _owners(stage)
    found: dict[tuple[str, ...], tuple[int, str]] = {
        (word,): (number, word) for word, number in owners.items()
    }
    for draft in drafts[len(stage.script.characters) :]:
        short = draft.name.casefold()
        if draft.type is EntityType.ACTOR and len(short) > 2 and short.isalpha():
            longer = {number for word, number in owners.items() if word.startswith(short)}
            if len(longer) == 1 and _is_spoken_name(stage, short):
                found.setdefault((short,), (longer.pop(), short))
    for number, character in reversed(list(enumerate(stage.script.characters))):
        spelt_out = [alias for alias in character.aliases if not alias.endswith(".")]
        found |= {words_of(wording): (number, wording) for wording in (*spelt_out, character.name)}
    return list(found.values())


def _matches(stage: Stage, named: BoolArray, character: int, wording: str) -> IntArray:
    """Where a wording means a character: start, end, character.

    A name counts wherever it has its capital. A role ("the guard") counts only in the action
    around the character's speeches, since a script has many guards.
    """
    tokens = stage.tokens
    first, last = tokens.find(wording)
    action = stage.in_action[first]
    told = action | stage.in_dialogue[first]
    near = stage.speaks_near[character, stage.scene_at(tokens.start[first])]
    if not _is_ordinary(stage, wording):
        kept = told & ~tokens.lower[last]
    elif stage.after_determiner[first[told]].sum() > 0.3 * told.sum():
        kept = action & near & (stage.after_determiner[first] | ~tokens.lower[last])
    else:
        kept = told & ~tokens.lower[last] & (action | named[last] | ~stage.opens_sentence[first])
    last = last + stage.introduces.take(last + 1)
    found = np.c_[tokens.start[first], tokens.end[last], np.full(len(first), character)]
    return found[kept]


def _tie_longer_names(
    stage: Stage, rows: References, names: BoolArray, found: References
) -> References:
    """Give "Will Hunting" to WILL, but not "Will's mother".

    "Mrs. Tarn" is TARN only if the action shows her, and no other Tarn.
    """
    tokens = stage.tokens
    around = enclosing(rows, names, found.start, found.end)
    start, end = appended(rows.start, 0)[around], appended(rows.end, 0)[around]
    wife = (around >= 0) & tokens.among(WIVES_TITLES)[tokens.at(start)] & (start < found.start)
    shown = stage.in_action[tokens.at(found.start)]
    only_she = np.setdiff1d(found.entity[shown & wife], found.entity[shown & ~wife])
    joints = np.r_[0, tokens.among(["'", "and", "&", ",", "of"]).cumsum()]
    compound = joints[tokens.at(end)] > joints[tokens.at(start)]
    fits = (around >= 0) & ~compound & (~wife | np.isin(found.entity, only_she))
    first = np.unique(around, return_index=True)[1]
    tied = first[fits[first]]
    return rows.decided(around[tied], found.entity[tied], Origin.AUTHOR)


def fold_entities(before: References, after: References) -> References:
    """An entity most of whose names have gone to one other entity goes there whole."""
    now = appended(after.entity, NOBODY)[after.rows_at(before.keys)]
    worded = (before.form != Form.PRONOUN) & (before.entity >= 0) & (now >= 0)
    weight = np.where(before.form == Form.NAME, _NAME_WEIGHT, 1)
    votes: Counter[tuple[int, int]] = Counter()
    for old, new, count in np.c_[before.entity, now, weight][worded].tolist():
        votes[old, new] += count
    total = np.bincount(before.entity[worded], weight[worded])
    number = np.arange(after.entity.max(initial=0) + before.entity.max(initial=0) + 1)
    for (old, new), count in votes.items():
        if count > total[old] / 2:
            number[old] = new
    return after.renumbered(number)


def without_jargon(stage: Stage, rows: References) -> References:
    """Without what was taken for a mention in a direction: "the CAMERA", "CU - Bram"."""
    tokens = stage.tokens
    jargon = np.r_[0, (tokens.among(SCRIPT_JARGON) & tokens.capital & stage.in_action).cumsum()]
    holds = jargon[tokens.at(rows.end)] > jargon[tokens.at(rows.start)]
    return rows.without(holds)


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
        confidence=np.where(orphan, np.float32(0.5), rows.confidence),
    )


def tie_characters(stage: Stage, drafts: list[Draft], rows: References) -> References:
    """Give the characters, who are the first drafts, what refers to them in action and dialogue."""
    tokens = stage.tokens
    is_actor = np.array([draft.type is EntityType.ACTOR for draft in drafts] + [False])
    names = (rows.form == Form.NAME) & is_actor[rows.entity]
    named = np.zeros(len(tokens.start), bool)
    named[tokens.at(rows.end[names]) - 1] = True

    matches = [_matches(stage, named, *wording) for wording in _wordings(stage, drafts)]
    start, end, entity = np.concatenate([np.empty((0, 3), int), *matches]).T
    found = stated(tokens, start, end, entity, Origin.GUESSED)
    tied = overlay(_tie_longer_names(stage, rows, names, found), found, Origin.AUTHOR)
    tied = _adopt_pronouns(stage, fold_entities(rows, tied))
    return replace(tied, origin=np.zeros_like(tied.origin))  # only a cue is the author's word
