"""Take a personal name apart, and tell whether two names could be one person's."""

import re
from typing import NamedTuple

from narrviz.language import lexicon

_PATRONYMIC = re.compile(r".{3,}(?:[oe]vit?ch|[oe]vna|yit?ch|itch|ichna)")
_GENERATIONS = {"junior": "jr", "senior": "sr"} | {w: w for w in ("jr", "sr", "ii", "iii", "iv")}


class Name(NamedTuple):
    """In lower case, without accents: "poor Miss Eliza Bennet" is ("miss", ("eliza", "bennet"))."""

    title: str
    parts: tuple[str, ...]

    @property
    def surname(self) -> str:
        """The last of several parts, unless it is a patronymic."""
        return self.parts[-1] if len(self.parts) > 1 and not is_patronymic(self.parts[-1]) else ""

    def gives(self, given_name: str) -> bool:
        """Whether a word stands here as the given name."""
        takes_one = len(self.parts) > 1 or not self.title or self.title in lexicon.GIVEN_NAME_TITLES
        return takes_one and self.parts[:1] == (given_name,)

    def shortens_to(self, short: "Name") -> bool:
        """As "Mrs. Rachel Lynde" does to "Lynde", "Miss Lynde" or "Mrs. Rachel"."""
        by_given_name = bool(self.title) and (self.title, self.parts[:1]) == short
        return by_given_name or self.parts[-1:] == short.parts


def parse_name(written: tuple[str, ...], folded: tuple[str, ...]) -> tuple[Name, str]:
    """A name, and how it is written without the words around it."""
    title, parts, first, last = "", list[str](), len(written), 0
    for index, (word, plain) in enumerate(zip(written, folded, strict=True)):
        follows = index + 1 < len(written)
        plain = lexicon.title(plain)
        is_epithet = plain in lexicon.EPITHETS and (not parts or plain == "the")
        if plain.endswith("'s") and follows:  # "Orla's Bram": the name starts again
            title, parts, first = "", [], len(written)
            continue
        if not parts and plain == "m" and follows and len(written) == 2:  # "M. Tarn"
            title = "monsieur"
        elif not parts and plain in lexicon.TITLES and (follows or not title):
            title = plain
        elif parts and plain in _GENERATIONS:
            parts[-1] += f" {_GENERATIONS[plain]}"
        elif (word[0].islower() and "'" not in word) or (follows and is_epithet):
            continue
        elif follows and plain in lexicon.PARTICLES:  # written with the name, but no part of it
            first = min(first, index)
            continue
        elif parts and _changes_case(written[last], word):
            break
        else:
            parts.append(plain.removesuffix("'s"))
        first, last = min(first, index), index
    return Name(title, tuple(parts)), " ".join(written[first : last + 1])


def _changes_case(word: str, following: str) -> bool:
    """As in a script's "Orla RUMMAGES", where the name has ended."""
    plain = all(len(w.rstrip(".")) > 1 and (w.isupper() or w.istitle()) for w in (word, following))
    return plain and word.isupper() != following.isupper()


def is_patronymic(part: str) -> bool:
    return _PATRONYMIC.fullmatch(part) is not None


def is_short_for(short: str, full: str) -> bool:
    """Whether a given name is a pet name or the beginning of another: Lizzy or Eliza, Elizabeth."""
    if full in lexicon.FULL_NAMES.get(short, ()):
        return True
    return len(short) >= 3 and len(full) >= len(short) + 3 and full.startswith(short)


def could_be_one(a: Name, b: Name) -> bool:
    """Whether two names of several parts agree in every part that both have."""
    given, other = a.parts[0], b.parts[0]
    if a.surname and a.surname == b.surname:
        initial = min(len(given), len(other)) == 1 and given[0] == other[0]
        pet = is_short_for(given, other) or is_short_for(other, given)
        return (
            initial
            or (pet and lexicon.NOBILITY.isdisjoint((a.title, b.title)))
            or given in b.parts
            or other in a.parts
        )
    if given != other:
        return False
    if set(a.parts) <= set(b.parts) or set(b.parts) <= set(a.parts):
        return True
    patronymics = [{part for part in name.parts[1:] if is_patronymic(part)} for name in (a, b)]
    return not (a.surname and b.surname) and not all(patronymics)
