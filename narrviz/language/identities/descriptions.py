"""What the words of a description ("the old man", "her room") say about which one is meant."""

import re
from functools import lru_cache
from typing import NamedTuple

from narrviz.language import lexicon
from narrviz.language.identities.mentions import Wording
from narrviz.model.reading import Gender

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


@lru_cache(maxsize=1 << 15)
def describe(wording: Wording) -> Description:
    folded, head, noun = wording.folded, wording.head, wording.noun
    owners = [at for at, word in enumerate(folded[:head]) if _is_possessive(word)]
    has_determiner = head > 0 and folded[0] in _DETERMINERS
    first = owners[-1] + 1 if owners else int(has_determiner)
    completed = (
        noun in lexicon.BROAD_NOUNS and head > first and folded[head - 1] not in lexicon.ADJECTIVES
    )
    kind = f"{folded[head - 1]} {noun}" if completed else noun.replace("-", " ")
    vague = folded[0] in lexicon.QUANTIFIERS
    is_like_name = not head and wording.written[0][0].isupper()  # "Mother", "Captain"
    return Description(
        words=folded[first:],
        noun=noun,
        kind=_PLURAL.sub("", kind),
        compound=completed,
        definite=not (owners or vague) and (folded[0] in lexicon.DEFINITE or is_like_name),
        owned=bool(owners),
        gender=lexicon.NOUNS.get(noun, Gender.UNKNOWN),
        vague=vague,
    )


def _is_possessive(word: str) -> bool:
    return word in lexicon.POSSESSIVES or word.endswith("'s")
