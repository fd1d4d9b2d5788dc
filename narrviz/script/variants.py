"""Cues that differ and yet mean one person. Names here are `name_key`s."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from narrviz.model.document import Document, Role
from narrviz.readers.conventions import HONORIFICS
from narrviz.readers.spelling import vocabulary

_SLIP_RATIO = 4  # a misspelling is at least this much rarer than the name
_MOST_LEADS = 100  # names that others are compared with
_RANKS = {"dr", "doctor", "judge", "captain", "detective", "professor", "prof", "sgt", "sergeant"}
_QUALIFIERS = (HONORIFICS - _RANKS) | {
    *("jr", "sr", "junior", "senior", "miss", "lady", "lord", "sir", "madame", "aunt", "uncle"),
    *("young", "younger", "old", "older", "little", "baby", "teen", "adult", "future", "ghost"),
}


def misspellings(document: Document, counts: Counter[str]) -> dict[str, str]:
    """Rare names one slip away from a frequent one: CLAUIDA, but not a CLAUDIO whom others name."""
    leads = [name for name, count in counts.most_common(_MOST_LEADS) if count >= _SLIP_RATIO]
    slips = {
        name: lead
        for name, count in counts.items()
        for lead, _, _ in process.extract(name, leads, scorer=OSA.distance, score_cutoff=1)
        if counts[lead] >= _SLIP_RATIO * count and _is_slip(name, lead)
    }
    if all(_same_letters(*pair) for pair in slips.items()):
        return slips
    told = (document.text[b.start : b.end] for b in document.blocks if b.role is not Role.CUE)
    used = vocabulary(" ".join(told).casefold())
    return {
        name: lead
        for name, lead in slips.items()
        if _same_letters(name, lead) or not used.issuperset(name.split())
    }


def _same_letters(name: str, other: str) -> bool:
    return sorted(name.replace(" ", "")) == sorted(other.replace(" ", ""))


def _is_slip(name: str, lead: str) -> bool:
    """Not so for GUARD 1 and GUARD 2, GUARD and GUARDS, MR and MRS TARN, or TIM and TOM."""
    differing = set(name.split()) ^ set(lead.split())
    if name[0] != lead[0] or not all(map(str.isalpha, differing)):
        return False
    if _same_letters(name, lead):
        return len(lead) >= 4
    singulars = {re.sub(r"men$", "man", key).removesuffix("s") for key in (name, lead)}
    return len(lead) >= 5 and min(map(len, differing)) >= 4 and len(singulars) == 2


def short_forms(document: Document, names: Iterable[str], spoken: Sequence[str]) -> dict[str, str]:
    """JIM KURRING for JIM, if there is one such name and neither ever speaks after the other."""
    exchanges = set(map(frozenset, pairwise(spoken)))
    longer: dict[str, list[str]] = {name: [] for name in names}
    for name in longer:
        if len(parts := name.split()) > 1 and _QUALIFIERS.isdisjoint(parts):
            for part in {parts[0], parts[-1]} & longer.keys():
                longer[part].append(name)
    return {
        name: full[0]
        for name, full in longer.items()
        if len(full) == 1
        and frozenset((name, full[0])) not in exchanges
        and _shortens(name, full[0], vocabulary(document.text))
    }


def _shortens(short: str, full: str, words: frozenset[str]) -> bool:
    """True of DUKE and DUKE OF VENICE or BRACK and JUDGE BRACK, but not GUARD and HEAD GUARD."""

    def is_name(word: str) -> bool:
        return word.isalpha() and len(word) > 1 and word not in words

    first, *rest = full.split()
    if short != first:
        return all(map(is_name, rest)) and (first in _RANKS or is_name(first))
    if rest[0] == "of":
        return True
    capitalised = short.title() in words or is_name(short)
    return capitalised and short not in _RANKS and all(map(is_name, rest))
