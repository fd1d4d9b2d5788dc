"""Names as they should be shown, from names in capitals."""

import re
import unicodedata
from functools import lru_cache

from narrviz.readers.conventions import in_capitals

WORD = re.compile(r"[^\W\d_]+")
_SMALL = frozenset({"a", "an", "and", "at", "by", "for", "in", "of", "on", "the", "to", "with"})
_ACRONYM = re.compile(
    r"[B-DF-HJ-NP-TV-XZ]{2,4}|I{2,3}|IV|VI{1,3}|NYC|FBI|CIA|DEA|USA|UN|CEO|SUV|ICU"
)
_SHORT_TITLES = frozenset({"MR", "MRS", "MS", "DR", "ST", "SR", "JR", "SGT", "LT", "MT", "CPT"})


@lru_cache(maxsize=2)
def vocabulary(text: str) -> frozenset[str]:
    """Every word of a text, as it is written."""
    return frozenset(WORD.findall(unicodedata.normalize("NFC", " ".join(set(text.split())))))


def as_in_text(name: str, text: str) -> str:
    """DiMaso for Dimaso, where the text has it so."""

    def spelt(match: re.Match[str]) -> str:
        camel = match[1] + match[2].capitalize()
        return camel if camel in vocabulary(text) else match[0]

    return re.sub(r"\b(Mac|D[aeiu]|L[ae]|Van)([a-z]{3,})", spelt, name)


def well_cased(name: str) -> str:
    """Guard #2, McCrea, O'Neil's Bar, Hall of Mirrors, TV Host. Lower case stays as it is."""
    shouted = in_capitals(name)

    def cased(match: re.Match[str]) -> str:
        word, before = match[0], name[: match.start()]
        if not shouted and len(word) < 4 and not re.search(r"[A-Z]{4}['’]$", before):
            return word
        if not word.isupper():  # McCREA, DiMASO
            return re.sub(r"(?<=[A-Z])[A-Z]+", lambda rest: rest[0].lower(), word)
        if re.search(r"\w\w['’]$", before) or (before[-1:].isdigit() and len(word) == 2):
            return word.lower()
        if word.lower() in _SMALL and re.search(r"\w $", before) and name[match.end() :][:1] == " ":
            return word.lower()
        if _ACRONYM.fullmatch(word) and word not in _SHORT_TITLES:
            return word
        return f"Mc{word[2:].capitalize()}" if word.startswith("MC") else word.capitalize()

    return WORD.sub(cased, name)
