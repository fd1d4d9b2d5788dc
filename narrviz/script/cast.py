"""The characters behind a script's cues, each once however the cues put it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from narrviz.model.document import Block, Document, Kind
from narrviz.model.script import Character
from narrviz.readers.spelling import as_in_text, well_cased
from narrviz.script.castlist import Expander, by_office, cast_list, match_entries
from narrviz.script.cues import name_key, parse_cue
from narrviz.script.variants import misspellings, short_forms

Names = tuple[str, ...]

_DISGUISE_REPEATS = 3
_USUAL_SHARE = 0.25


def find_cast(
    document: Document, cues: Sequence[Block]
) -> tuple[tuple[Character, ...], list[tuple[int, ...]]]:
    """The characters in the order in which they first speak, and those whom each cue means."""
    undeclared = [cue for cue in cues if not cue.label]
    parsed = dict(zip(undeclared, _written_names(document, undeclared), strict=True))
    written = [tuple(cue.label.split("\n")) if cue.label else parsed[cue] for cue in cues]
    shown = {name: name for names in written for name in names}
    shown |= _shown_names(document, list(parsed.values()))
    groups: dict[str, set[str]] = defaultdict(set)
    for names in written:
        for name in names:
            groups[shown[name]].add(name)
    for name, printed in _usual_cues(document, cues):
        groups[shown[name]].add(printed)
    index = {name: position for position, name in enumerate(groups)}
    speakers = [tuple(dict.fromkeys(index[shown[name]] for name in names)) for names in written]
    return _characters(document, groups), speakers


def _usual_cues(document: Document, cues: Sequence[Block]) -> Iterator[tuple[str, str]]:
    """How cues put each name that the file declares, but for the passing forms of old prints."""
    alone = [cue for cue in cues if cue.label and "\n" not in cue.label]
    totals = Counter(cue.label for cue in alone)
    forms = Counter((cue.label, parse_cue(document.text[cue.start : cue.end])) for cue in alone)
    for (name, cue), count in forms.items():
        if len(cue.names) == 1 and count >= _USUAL_SHARE * totals[name]:
            yield name, cue.names[0]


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
    totals: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for name, count in counts.most_common():
        totals[keys[name]] += count
        spelling.setdefault(keys[name], full[name])
    slips = misspellings(document, totals)
    keys = {name: slips.get(key, key) for name, key in keys.items()}
    longer = short_forms(document, keys.values(), [keys[names[0]] for names in written if names])
    return {
        name: as_in_text(spelling[longer.get(key, key)], document.text)
        for name, key in keys.items()
    }


def _as_alias(spelling: str, name: str) -> str:
    """An abbreviation keeps its full stop, so that `For.` is not taken for a word."""
    last = spelling.rpartition(" ")[2]
    cut = any(word.startswith(last) and word != last for word in name.split())
    return f"{spelling}." if cut else spelling


def _characters(document: Document, groups: dict[str, set[str]]) -> tuple[Character, ...]:
    entries = cast_list(document)
    listed = match_entries(list(groups), entries)
    unclaimed = [entry for entry in entries if entry not in listed.values()]
    characters = []
    for name, spellings in groups.items():
        others = [_as_alias(well_cased(spelling), name) for spelling in sorted(spellings)]
        if name in listed:
            others.append(listed[name].name)
        elif holder := by_office(name, unclaimed):
            name, others = holder.name, [name, *others]
        aliases = {name_key(other): other for other in reversed(others)}
        aliases.pop(name_key(name), None)
        characters.append(Character(name, tuple(sorted(aliases.values()))))
    return tuple(characters)
