"""The story as a row of words and marks, in which wordings can be looked up at once.

These are not the encoder's words (`reading.words`). Those must stay as it was trained on them, and
leave out headings and cues; these cover the whole story, fold case, and take any alphabet.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from narrviz.model.arrays import BoolArray, Columns, IntArray, appended
from narrviz.model.document import Document
from narrviz.model.steps import step

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese: a token a character
_LETTERS = f"[^\\W_{_UNSPACED}]"
_VOWEL_SIGNS = "[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0980-\u0dff]"
# A split holds the interpreter, so a long text is split in parts, between which the window runs.
_PART = re.compile(r".{1,50000}\S*", re.DOTALL)
_TOKEN = re.compile(f"({_LETTERS}+(?:{_VOWEL_SIGNS}+{_LETTERS}*)*|--+|[^\\s_])")
_PLAIN_MARKS = str.maketrans("“”„«»‘’‚‹›—–―", "\"\"\"\"\"'''''---")
_BEFORE_VOCATIVE = ("oh", "o", "dear", "dearest", "my", "good", "hey", "hi", "hello")
_AFTER_VOCATIVE = (",", ".", "!", "?", ";", ":", "--", '"', "…")


def fold(token: str) -> str:
    """A token without its case, its composition or its style of mark."""
    folded = unicodedata.normalize("NFKC", token).casefold()
    return "--" if folded.startswith(("--", "—", "–", "―")) else folded.translate(_PLAIN_MARKS)


def folded_tokens(wording: str) -> tuple[str, ...]:
    return tuple(map(fold, _TOKEN.findall(wording)))


def words_of(wording: str) -> tuple[str, ...]:
    """The folded words of a wording, without its marks."""
    return tuple(token for token in folded_tokens(wording) if token[0].isalnum())


@dataclass(frozen=True, eq=False)
class Tokens(Columns):
    """One row a token. The last row is an empty token, which is also what index -1 finds."""

    start: IntArray
    end: IntArray
    word: IntArray  # into `vocabulary`
    capital: BoolArray
    lower: BoolArray  # neither this nor `capital` in a script that has no case
    block: IntArray  # into `Document.story`
    vocabulary: dict[str, int]  # folded

    def at(self, offsets: IntArray) -> IntArray:
        """The first token that starts at or after each offset."""
        return self.start.searchsorted(offsets.astype(self.start.dtype, copy=False))

    def among(self, words: Iterable[str]) -> BoolArray:
        """Whether each token is one of some folded words."""
        return self._wanted(words).take(self.word)

    def has(self, at: IntArray, words: Iterable[str]) -> BoolArray:
        """Whether the token at each index is one of some folded words; never past either end."""
        return self._wanted(words)[self.word[at.clip(-1, len(self.word) - 1)]]

    def holds(self, marked: BoolArray, start: IntArray, end: IntArray) -> BoolArray:
        """Whether each range of the text holds one of some marked tokens."""
        before = np.r_[0, marked.cumsum()]
        return before[self.at(end)] > before[self.at(start)]

    def _wanted(self, words: Iterable[str]) -> BoolArray:
        wanted = np.zeros(len(self.vocabulary), bool)
        wanted[[self.vocabulary[word] for word in words if word in self.vocabulary]] = True
        return wanted

    @cached_property
    def is_word(self) -> BoolArray:
        return self.among(word for word in self.vocabulary if word[:1].isalnum())

    @cached_property
    def _concordance(self) -> tuple[IntArray, IntArray]:
        counts = np.bincount(self.word, minlength=len(self.vocabulary))
        return self.word.argsort(kind="stable"), np.r_[0, counts.cumsum()]

    def find(self, wording: str) -> tuple[IntArray, IntArray]:
        """The first and last token of each place where a wording stands, in any case."""
        words = [self.vocabulary.get(token, -1) for token in folded_tokens(wording)]
        order, bounds = self._concordance
        if not words or -1 in words:
            return order[:0], order[:0]
        first = order[bounds[words[0]] : bounds[words[0] + 1]]
        for shift, word in enumerate(words[1:], 1):
            first = first[self.word[first + shift] == word]
        first = first[self.block[first] == self.block[first + len(words) - 1]]
        return first, first + len(words) - 1


def _split(text: str) -> tuple[IntArray, IntArray, list[str]]:
    """Each token's span and the number of its spelling, and the spellings. The last is empty."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    spans, spelling = [], []
    for part in _PART.finditer(text):
        pieces = _TOKEN.split(part[0])  # gap, token, gap, token ... gap
        ends = part.start() + np.fromiter(map(len, pieces), np.int32).cumsum()
        spans.append(ends[:-1].reshape(-1, 2))
        spelling.append(np.fromiter(map(numbers.__getitem__, pieces[1::2]), np.int32))
    return (
        np.concatenate([*spans, [[len(text), len(text)]]], dtype=np.int32),
        np.concatenate([*spelling, [numbers[""]]], dtype=np.int32),
        list(numbers),
    )


@step("Listing the words")
def tokenise(document: Document) -> Tokens:
    spans, spelling, spellings = _split(document.text)
    start, end = spans.T
    vocabulary: dict[str, int] = {}
    word = np.array([vocabulary.setdefault(fold(s), len(vocabulary)) for s in spellings], np.int32)

    block = holder(block_spans(document), start)
    kept = block >= 0
    kept[-1] = True
    spelling = spelling[kept]
    return Tokens(
        start=start[kept],
        end=end[kept],
        word=word[spelling],
        capital=np.array([s[:1].isupper() for s in spellings])[spelling],
        lower=np.array([s[:1].islower() for s in spellings])[spelling],
        block=block[kept].astype(np.int32),
        vocabulary=vocabulary,
    )


def vocatives(tokens: Tokens, first: IntArray, last: IntArray) -> BoolArray:
    """Which runs of tokens stand apart as a name does when it is called: "Yes, Bram."."""
    opens = ~tokens.is_word[first - 1] | tokens.has(first - 1, _BEFORE_VOCATIVE)
    opens |= tokens.block[first - 1] != tokens.block[first]
    closes = tokens.has(last + 1, _AFTER_VOCATIVE) | (tokens.block[last + 1] != tokens.block[last])
    return opens & closes


@step("Listing the paragraphs")
def block_spans(document: Document) -> IntArray:
    return spans_of(block[:2] for block in document.story)


def spans_of(pairs: Iterable[tuple[int, int]]) -> IntArray:
    """A row for each range: start, end."""
    return np.array(list(pairs), np.int32).reshape(-1, 2)


def holder(spans: IntArray, offsets: IntArray) -> IntArray:
    """Which of some ordered, separate ranges holds each offset; -1 where none does."""
    index = spans[:, 0].searchsorted(offsets, "right") - 1
    return np.where(offsets < appended(spans[:, 1], 0)[index], index, -1)
