"""A play's cast list, and the full names that its short cues stand for."""

import re
from collections import Counter
from typing import NamedTuple

from narrviz.model.document import Document, Role
from narrviz.readers.blocks import simplified
from narrviz.readers.conventions import HONORIFICS, LONGEST_LABEL
from narrviz.readers.spelling import WORD, well_cased
from narrviz.script.cues import name_key

_ARTICLE = re.compile(r"(?i)^(?:an?|the) ")
_MOST_ENTRIES = 300
_LONGEST_ABBREVIATION = 6
_ORDINALS = {
    short: word
    for word, shorts in {
        "First": ("1", "1st", "i"),
        "Second": ("2", "2nd", "2d", "sec"),
        "Third": ("3", "3rd", "3d"),
        "Fourth": ("4", "4th"),
    }.items()
    for short in shorts
}


class Entry(NamedTuple):
    name: str
    description: str


def cast_list(document: Document) -> list[Entry]:
    entries = []
    for block in document.blocks:
        if block.role is Role.CAST:
            line = simplified(document.text[block.start : block.end][:LONGEST_LABEL])
            name, *rest = re.split(
                r",|:|\s{3,}|\t| [–—-]|--|\.{3}|(?<=[A-Z]{3}) (?=an? )", line, maxsplit=1
            )
            name = " ".join(re.sub(r"\([^()]*\)|[*_]", " ", name).split()).rstrip(".")
            if name[:1].isupper() and len(name.split()) <= 5:
                entries.append(Entry(well_cased(_ARTICLE.sub("", name)), "".join(rest).strip()))
    return entries[:_MOST_ENTRIES]


class Expander:
    """Writes `Ber.` out as Bernardo, from the cast list or else from the stage directions."""

    def __init__(self, document: Document, entries: list[Entry]) -> None:
        directions = " ".join(
            document.text[block.start : block.end]
            for block in document.blocks
            if block.role in (Role.ACTION, Role.PARENTHETICAL)
        )
        named = Counter(word.title() for word in WORD.findall(directions) if word[0].isupper())
        listed = [word for entry in entries for word in WORD.findall(entry.name)]
        # A direction may shorten a name too, but less often than it writes it out.
        self._whole = {word.casefold() for word in listed} | HONORIFICS
        self._named = named
        self._full: dict[str, str] = {}
        for word in (*sorted(listed, key=lambda word: -named[word]), *dict(named.most_common())):
            singular = word[:-1] if word[-1] == "s" and word[:-1] in named else word
            for length in range(2, min(len(singular), _LONGEST_ABBREVIATION + 1)):
                if singular[length:] != "s":
                    self._full.setdefault(singular[:length].casefold(), singular)

    def expand(self, name: str) -> str:
        number, _, role = name.partition(" ")
        if role and (ordinal := _ORDINALS.get(number.lower().rstrip("."))):
            name = f"{ordinal} {role}"
        return WORD.sub(self._word, name)

    def _word(self, match: re.Match[str]) -> str:
        word = match[0]
        full = self._full.get(word.casefold(), word)
        rarer = not self._named[word] or self._named[word] < self._named[full]
        return full if rarer and word[0].isupper() and word.casefold() not in self._whole else word


def match_entries(names: list[str], entries: list[Entry]) -> dict[str, Entry]:
    """The entry that each name means, where only one is left for it. Longer names choose first."""
    free = {entry: set(name_key(entry.name).split()) for entry in entries}
    matched: dict[str, Entry] = {}
    ordered = sorted(names, key=lambda name: -len(name.split()))
    for name in ordered * 2:
        words = set(name_key(name).split())
        fitting = [entry for entry in free if words == free[entry]] or [
            entry for entry in free if words <= free[entry] and "'s" not in entry.name
        ]
        if name not in matched and len(fitting) == 1:
            matched[name] = fitting[0]
            del free[fitting[0]]
    return matched


def by_office(name: str, entries: list[Entry]) -> Entry | None:
    """Claudius, "King of Denmark", for the cue King."""
    holders = [e for e in entries if e.description.casefold().startswith(f"{name.casefold()} of ")]
    return holders[0] if len(holders) == 1 else None
