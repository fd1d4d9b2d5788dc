"""Speech tags: the mention that the narration names as a turn's speaker ("said Orla")."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from narrviz.language.lexicon import ABBREVIATIONS, PREPOSITIONS, SPEECH_VERBS
from narrviz.language.speech.quotes import Quotes
from narrviz.language.tokens import Tokens
from narrviz.model.arrays import BoolArray, IntArray, appended

_NO_SUBJECTS = ("his", "her", "him", "my", "me", "himself", "herself", "myself", "their", "them")
_ADVERBS = ("then", "had", "now", "again")
_CONJUNCTIONS = ("and", "but", "as", "when", "while", "so", "though")
_DESCRIBING = ("the", "poor", "old", "little")
_LONGEST_DESCRIPTION = 5  # tokens between a verb and the name that it is said of


def can_be_subject(tokens: Tokens, first: IntArray, last: IntArray) -> BoolArray:
    """Not "him", "Orla's" or "to Orla"."""
    oblique = tokens.has(first, _NO_SUBJECTS) & (first == last)
    owns = tokens.has(last + 1, ["s"]) | tokens.has(last + 1, ["'"]) & tokens.has(last + 2, ["s"])
    owns &= ~tokens.has(last + 3, ["voice"])
    free = tokens.has(first - 2, ["went", "ran", "voice"])  # "went on Orla", "the voice of Orla"
    return ~oblique & ~owns & (free | ~tokens.has(first - 1, PREPOSITIONS))


@dataclass(frozen=True)
class _Narration:
    """Mentions outside speech, by their first and last tokens. A last one stands for none."""

    tokens: Tokens
    first: IntArray
    last: IntArray

    @cached_property
    def subjects(self) -> IntArray:
        """Those that are not inside another and may be the subject of a verb."""
        outermost = np.maximum.accumulate(np.r_[-1, self.last[:-1]]) < self.last
        return np.flatnonzero((outermost & can_be_subject(self.tokens, self.first, self.last))[:-1])

    def next_subject(self, at: IntArray, among: IntArray) -> IntArray:
        return appended(among, -1)[self.first[among].searchsorted(at)]

    def subject_at(self, at: IntArray) -> IntArray:
        found = self.next_subject(at, self.subjects)
        return np.where(self.first[found] == at, found, -1)

    def speaks(self, mention: IntArray) -> BoolArray:
        """Whether a verb of speech follows, with at most an adverb between."""
        tokens, end = self.tokens, self.last[mention] + 1
        adverbs = [*_ADVERBS, *(word for word in tokens.vocabulary if word.endswith("ly"))]
        delayed = tokens.has(end, adverbs) & tokens.has(end + 1, SPEECH_VERBS)
        return (mention >= 0) & (tokens.has(end, SPEECH_VERBS) | delayed)

    def following(self, after: IntArray) -> IntArray:
        """The tag that starts just after speech: "said Orla", "Orla said", "she smiled"."""
        tokens = self.tokens
        at = (after + tokens.has(after, [",", "--"])).clip(max=len(tokens.word) - 1)
        unfinished = tokens.lower[at] | tokens.has(after - 2, [","]) | tokens.has(after, [","])
        new_sentence = tokens.has(after - 2, ["."]) | tokens.has(at, ["he", "she", "the"])
        plain = self.subject_at(at)
        tags = np.where(unfinished | self.speaks(plain) & ~new_sentence, plain, -1)
        verb = tokens.lower[at] & ~tokens.has(at, _CONJUNCTIONS)
        particle = tokens.has(at + 1, ["in", "on", "out"])
        tags = np.where(verb & (plain < 0), self.subject_at(at + 1 + particle), tags)
        later = self.next_subject(at, self.subjects)  # "cried the good-hearted Orla"
        described = tokens.has(at, SPEECH_VERBS) & tokens.has(at + 1, _DESCRIBING)
        described &= self.first[later] <= at + _LONGEST_DESCRIPTION
        tags = np.where(described & (tags < 0), later, tags)
        heard = (tags >= 0) & tokens.has(self.last[tags] + 1, ["heard"])  # "she heard Orla say"
        tags = np.where(heard, self.subject_at(self.last[tags] + 2), tags)
        return np.where(tokens.block[at] == tokens.block[after - 1], tags, -1)

    def leading(self, opening: IntArray) -> IntArray:
        """The subject of a clause that leads into speech: "Orla turned, and said:"."""
        tokens = self.tokens
        abbreviated = np.roll(tokens.among(ABBREVIATIONS), 1)
        stops = np.flatnonzero(tokens.among([".", "!", "?", '"', ";"]) & ~abbreviated)
        clause = np.r_[-1, stops][stops.searchsorted(opening)] + 1
        speaking = self.subjects[self.speaks(self.subjects)]
        nearest = np.r_[-1, speaking][self.first[speaking].searchsorted(opening)]
        verbs = np.flatnonzero(tokens.among(SPEECH_VERBS))
        verb = np.r_[-1, verbs][verbs.searchsorted(opening)]
        tags = np.where(
            self.first[nearest] >= clause, nearest, self.next_subject(clause, self.subjects)
        )
        led = tokens.has(opening - 1, [",", ":", "--"]) | (verb == opening - 1)
        return np.where(led & (verb >= clause) & (self.first[tags] < verb), tags, -1)


def find_tags(tokens: Tokens, quotes: Quotes, first: IntArray, last: IntArray) -> IntArray:
    """Which of some mentions in narration, given by their tokens, is each turn's tag; or -1."""
    narration = _Narration(tokens, appended(first, -1), appended(last, -1))
    opening, after = tokens.at(quotes.spans[:, 0]), tokens.at(quotes.spans[:, 1])
    tags = np.full(quotes.turns, -1)
    for found in (narration.leading(opening), narration.following(after)):
        stretches = np.flatnonzero(found >= 0)[::-1]  # the first that follows is written last
        tags[quotes.turn[stretches]] = found[stretches]
    return tags
