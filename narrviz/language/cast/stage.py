"""A script's tokens in their setting: action or dialogue, which scene, who speaks nearby."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from narrviz.language.lexicon import DETERMINERS
from narrviz.language.tokens import Tokens
from narrviz.model.arrays import BoolArray, IntArray
from narrviz.model.document import Document, Role
from narrviz.model.script import Script


@dataclass(frozen=True)
class Stage:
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
