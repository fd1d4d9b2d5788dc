"""What the words of a description ("the old man", "her room") say about which one is meant."""

import re
from functools import lru_cache
from typing import NamedTuple

from narrviz.language import lexicon
from narrviz.language.identities.mentions import Wording
from narrviz.model.reading import Gender

# Nouns that say little without the word before them: a dining room is no drawing room.
_BROAD = frozenset({"room", "hall", "station", "office", "shop", "store", "lot", "yard"})
_ADJECTIVES = frozenset(
    {
        "own",
        "same",
        "other",
        "next",
        "whole",
        "little",
        "small",
        "large",
        "big",
        "great",
        "long",
        "old",
        "new",
    }
    | {"dark", "empty", "very", "first", "second"}
)
_DETERMINERS = lexicon.DEFINITE | lexicon.INDEFINITE | lexicon.POSSESSIVES | lexicon.QUANTIFIERS
_PLURAL = re.compile(r"(?<=[cs]h)es$|(?<=x)es$|(?<=ss)es$|(?<=\w\w[^su])s$")


class Description(NamedTuple):
    words: tuple[str, ...]  # without the determiner or the owner
    noun: str
    kind: str  # the noun in the singular, with the word that completes it: "dining room"
    compound: bool  # whether it has such a word
    definite: bool
    owned: bool
    gender: Gender  # as far as the noun tells
    vague: bool  # "nobody", "any man"


@lru_cache(maxsize=1 << 14)
def describe(wording: Wording) -> Description:
    folded, head, noun = wording.folded, wording.head, wording.noun
    owners = [
        i
        for i, word in enumerate(folded[:head])
        if word in lexicon.POSSESSIVES or word.endswith("'s")
    ]
    first = owners[-1] + 1 if owners else int(head > 0 and folded[0] in _DETERMINERS)
    completed = noun in _BROAD and head > first and folded[head - 1] not in _ADJECTIVES
    kind = f"{folded[head - 1]} {noun}" if completed else noun.replace("-", " ")
    return Description(
        words=folded[first:],
        noun=noun,
        kind=_PLURAL.sub("", kind),
        compound=completed,
        definite=not owners
        and noun not in lexicon.OATHS
        and (folded[0] in lexicon.DEFINITE or (not head and wording.written[0][0].isupper())),
        owned=bool(owners),
        gender=lexicon.NOUNS.get(noun, Gender.UNKNOWN),
        vague=folded[0] in lexicon.QUANTIFIERS or noun in lexicon.OATHS,
    )
