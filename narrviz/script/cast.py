"""The characters behind a script's cues, each once however the cues put it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from narrviz.model.document import Block, Document, Kind, Role
from narrviz.model.script import Character
from narrviz.readers.conventions import HONORIFICS
from narrviz.readers.spelling import WORD, vocabulary, well_cased
from narrviz.script.castlist import Expander, by_office, cast_list, match_entries
from narrviz.script.cues import name_key, parse_cue

Names = tuple[str, ...]

_SLIP_RATIO = 4  # a misspelling is at least this much rarer than the name
_MOST_LEADS = 100  # names that others are compared with
_DISGUISE_REPEATS = 3
_FEWEST_EXCHANGES = 1  # that show two names to be two people
_CAMEL = re.compile(r"(?:Mac|D[aeiu]|L[ae]|Van)[A-Z][a-z]+")
_RANKS = {"dr", "doctor", "judge", "captain", "detective", "professor", "prof", "sgt", "sergeant"}
_QUALIFIERS = (HONORIFICS - _RANKS) | {
    *("jr", "sr", "junior", "senior", "miss", "lady", "lord", "sir", "madame", "aunt", "uncle"),
    *("young", "younger", "old", "older", "little", "baby", "teen", "adult", "future", "ghost"),
}


def find_cast(
    document: Document, cues: Sequence[Block]
) -> tuple[tuple[Character, ...], list[tuple[int, ...]]]:
    """The characters in the order in which they first speak, and those whom each cue means."""
    parsed = iter(found := _written_names(document, [cue for cue in cues if not cue.label]))
    written = [tuple(cue.label.split("\n")) if cue.label else next(parsed) for cue in cues]
    shown = {name: name for names in written for name in names} | _shown_names(document, found)
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    printed: dict[str, Counter[str]] = defaultdict(Counter)
    for cue, names in zip(cues, written, strict=True):
        for name in names:
            groups[shown[name]][name] += 1
        if cue.label and len(names) == 1:
            printed[shown[names[0]]].update(parse_cue(document.text[cue.start : cue.end]).names[:1])
    for name, spellings in printed.items():  # old prints shorten a cue in many passing ways
        groups[name].update(
            cue for cue, count in spellings.items() if 4 * count >= spellings.total()
        )
    index = {name: position for position, name in enumerate(groups)}
    speakers = [tuple(dict.fromkeys(index[shown[name]] for name in names)) for names in written]
    return _characters(document, groups), speakers


def _written_names(document: Document, cues: Sequence[Block]) -> list[Names]:
    """The names in each cue. MORT/RICHIE is Richie alone if Mort never speaks otherwise."""
    parsed = [parse_cue(document.text[cue.start : cue.end]) for cue in cues]
    alone = {name_key(name) for cue in set(parsed) if not cue.slashed for name in cue.names}
    repeats = Counter(cue.names for cue in parsed)
    return [
        (tuple(name for name in cue.names if name_key(name) in alone) or cue.names)
        if cue.slashed and repeats[cue.names] >= _DISGUISE_REPEATS
        else cue.names
        for cue in parsed
    ]


def _shown_names(document: Document, written: list[Names]) -> dict[str, str]:
    """The character's name for each written one."""
    counts = Counter(name for names in written for name in names)
    full = {name: well_cased(name) for name in counts}
    if document.kind is Kind.PLAY:
        expander = Expander(document, cast_list(document))
        full = {name: expander.expand(cased) for name, cased in full.items()}
    keys = {name: name_key(full[name]) for name in counts}
    spoken = [keys[names[0]] for names in written if names]
    totals: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for name, count in counts.most_common():
        totals[keys[name]] += count
        spelling.setdefault(keys[name], full[name])
    same = _misspellings(document, totals)
    exchanges = Counter(frozenset(pair) for pair in pairwise(spoken))
    longer = _short_forms(document, [key for key in totals if key not in same], exchanges)
    inner = {
        word.upper(): word for word in sorted(filter(_CAMEL.fullmatch, vocabulary(document.text)))
    }
    shown = {}
    for name, key in keys.items():
        key = same.get(key, key)
        cased = spelling[longer.get(key, key)]
        shown[name] = WORD.sub(lambda word: inner.get(word[0].upper(), word[0]), cased)
    return shown


def _misspellings(document: Document, totals: Counter[str]) -> dict[str, str]:
    """Rare names one slip away from a frequent one, which the rest of the text never uses."""
    leads = [key for key, count in totals.most_common(_MOST_LEADS) if count >= _SLIP_RATIO]
    slips = {}
    for key, count in totals.items():
        close = process.extract(key, leads, scorer=OSA.distance, score_cutoff=1)
        for lead, _, _ in close:
            if totals[lead] >= _SLIP_RATIO * count and _is_slip(key, lead):
                slips[key] = lead
    doubtful = {
        key
        for key, lead in slips.items()
        if sorted(key.replace(" ", "")) != sorted(lead.replace(" ", ""))
    }
    told = [b for b in document.blocks if b.role is not Role.CUE] if doubtful else []
    used = vocabulary(" ".join(document.text[b.start : b.end] for b in told).casefold())
    return {
        k: lead for k, lead in slips.items() if k not in doubtful or not used.issuperset(k.split())
    }


def _is_slip(key: str, lead: str) -> bool:
    """Not so for GUARD 1 and GUARD 2, GUARD and GUARDS, MR and MRS TARN, or TIM and TOM."""
    if key.replace(" ", "") == lead.replace(" ", ""):
        return not re.search(r"\d", key)
    differing = set(key.split()) ^ set(lead.split())
    long_enough = all(len(word) >= 4 and word.isalpha() for word in differing)
    plural = key.rstrip("s") == lead.rstrip("s") or key.replace("men", "man") == lead.replace(
        "men", "man"
    )
    swapped = sorted(key) == sorted(lead)
    return key[0] == lead[0] and (len(lead) >= 5 or swapped) and long_enough and not plural


def _short_forms(
    document: Document, keys: list[str], exchanges: Counter[frozenset[str]]
) -> dict[str, str]:
    """JIM KURRING for JIM, if there is one such name and the two do not answer each other."""
    words = vocabulary(document.text)
    longer = defaultdict(list)
    for key in keys:
        if len(parts := key.split()) > 1 and _QUALIFIERS.isdisjoint(parts):
            for part in {parts[0], parts[-1]}:
                longer[part].append(key)

    def is_name(word: str) -> bool:
        return word.isalpha() and len(word) > 1 and word not in words

    def fits(short: str, full: str) -> bool:
        first, *rest = full.split()
        if short != first:
            return all(map(is_name, rest)) and (first in _RANKS or is_name(first))
        titled = rest[0] == "of" or short.title() in words or is_name(short)
        return titled and short not in _RANKS and (rest[0] == "of" or all(map(is_name, rest)))

    return {
        key: full[0]
        for key in keys
        if len(full := longer.get(key, [])) == 1
        and fits(key, full[0])
        and exchanges[frozenset((key, full[0]))] < _FEWEST_EXCHANGES
    }


def _as_alias(spelling: str, name: str) -> str:
    """An abbreviation keeps its full stop, so that `For.` is not taken for a word."""
    last = spelling.rpartition(" ")[2]
    cut = any(word.startswith(last) and word != last for word in name.split())
    return f"{spelling}." if cut else spelling


def _characters(document: Document, groups: dict[str, Counter[str]]) -> tuple[Character, ...]:
    entries = cast_list(document)
    listed = match_entries(list(groups), entries)
    unclaimed = [entry for entry in entries if entry not in listed.values()]
    characters = []
    for name, spellings in groups.items():
        others = [_as_alias(well_cased(spelling), name) for spelling in spellings]
        if name in listed:
            others.append(listed[name].name)
        elif holder := by_office(name, unclaimed):
            name, others = holder.name, [name, *others]
        aliases = {name_key(other): other for other in reversed(others)}
        aliases.pop(name_key(name), None)
        characters.append(Character(name, tuple(sorted(aliases.values()))))
    return tuple(characters)
