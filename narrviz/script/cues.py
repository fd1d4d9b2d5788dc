"""What one cue says: the names in it, and how they speak."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from narrviz.readers.blocks import simplified
from narrviz.readers.conventions import LONGEST_LABEL, bare_cue

_VOICE_OVER = re.compile(r"(?i)\bV[./]? ?[O0]\b|VOICE[ -]?OVER|\bNARRATING\b")
_BARE_EXTENSION = re.compile(
    r"(?i)(?:[ ,-]+(?:V[./]?[O0]|O[./]?[SC]|CONT'?D|CONT|VOICE[ -]?OVER|OFF[ -]?SCREEN)\.?)+$"
    r"|(?:'S|(?<=S)') VOICE(?: (?:FROM|ON|OVER)\b.*)?$| (?:TOGETHER|IN UNISON)$"
)
_JOINT = re.compile(r"(?i) and | ?[&+] ?|, (?![JS]r\b)")
_EVERYONE = re.compile(r"(?i)all(?: .+)?|both|every(?:one|body)|omnes|together|tous|alle|et al")


class Cue(NamedTuple):
    names: tuple[str, ...]  # none for everyone
    slashed: bool  # as in ORLA/BRAM, which may also be one person under two names
    voice_over: bool


@lru_cache(maxsize=4096)
def parse_cue(written: str) -> Cue:
    written = unicodedata.normalize("NFC", simplified(written[:LONGEST_LABEL]))
    names: list[str] = []
    slashed = False
    for column in re.split(r"\s{4,}", written):  # dual dialogue, typed side by side
        bare = _BARE_EXTENSION.sub("", bare_cue(column).strip(' .:,-–—"“”'))
        slashed |= "/" in bare
        names += [part for side in bare.split("/") for part in _joint_names(side)]
    if not names:
        names = [" ".join(written.split())]
    names = [name for name in names if not _EVERYONE.fullmatch(name)]
    return Cue(tuple(names), slashed, bool(_VOICE_OVER.search(written)))


def _joint_names(cue: str) -> list[str]:
    """ORLA AND BRAM are two, and so are GUARD #1 & #2."""
    names = [name for part in _JOINT.split(cue) if (name := _trimmed(part))]
    if len(names) > 1 and all(name.lstrip("#").isdigit() for name in names[1:]):
        role = names[0].rstrip("#0123456789 ")
        numbers = [names[0][len(role) :].strip(), *names[1:]]
        return [f"{role.removesuffix('S')} {number}".strip() for number in numbers]
    return names


def _trimmed(name: str) -> str:
    name = _BARE_EXTENSION.sub("", name).strip(" .")
    return f"{name}." if re.search(r"(?i) [JS]r$|\.\w$", name) else name


def name_key(name: str) -> str:
    """What spellings of one name share: GUARD #2 and Guard 2, THE MATE and Mate."""
    words = re.findall(r"\d+|[^\W\d_]+(?:'[^\W\d_]+)?", name.casefold())
    return " ".join(words[1:] if words[1:] and words[0] in ("the", "a", "an") else words) or name
