"""BookNLP's output (.tokens, .entities, .quotes) as corrections to the same text."""

from collections import Counter, defaultdict
from pathlib import Path

from narrviz.edits import glossary
from narrviz.edits.base import correct, edit
from narrviz.exchange.files import Row, read_rows
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import Correction, SpeakerFix, SpeechFix
from narrviz.model.document import Span
from narrviz.model.entities import EntityType, Entry
from narrviz.model.errors import NarrvizError
from narrviz.model.state import State

_TYPES = {
    "PER": EntityType.ACTOR,
    "ORG": EntityType.ACTOR,
    "FAC": EntityType.LOCATION,
    "GPE": EntityType.LOCATION,
    "LOC": EntityType.LOCATION,
    "VEH": EntityType.OBJECT,
}
_NAMING = {"PROP": 100.0, "NOM": 1.0}  # how well each form of mention serves as a name
_REACH = 1000  # characters within which the next token must come


@edit("Import BookNLP annotations")
def import_booknlp(state: State, seen: Analysis, path: str | Path) -> State:
    """Use BookNLP's people, places and speeches in place of ours. Give any one of its files."""
    path = Path(path)
    tokens = _tokens(path.with_suffix(".tokens"), seen.document.text)
    columns = ("coref", "start_token", "end_token", "prop", "cat")
    rows = read_rows(path.with_suffix(".entities"), *columns, quoted=False)
    mentions = {_span(tokens, row, "start_token", "end_token"): row.cells for row in rows}
    ours = {seen.annotation.span(m): e for m, e in enumerate(seen.mentions.entity.tolist())}
    entries = _entries(state, seen, mentions, ours)
    # BookNLP knows few objects, so ours stay.
    meanings: dict[Span, str | None] = {
        span: None for span, e in ours.items() if seen.entities[e].type is not EntityType.OBJECT
    }
    meanings |= {span: entries[row["coref"]].id for span, row in mentions.items()}
    state = glossary.assigned(glossary.entered(state, *entries.values()), meanings)
    if not (quotes := path.with_suffix(".quotes")).exists():
        return state
    fixes: list[Correction] = [SpeechFix(Span(s.start, s.end), False) for s in seen.speeches]
    for row in read_rows(quotes, "quote_start", "quote_end", "char_id", quoted=False):
        span = _span(tokens, row, "quote_start", "quote_end")
        speaker = entries.get(row.cells["char_id"])
        fixes += (SpeechFix(span, True), SpeakerFix(span, speaker.id if speaker else None))
    return correct(state, *fixes)


def _tokens(path: Path, text: str) -> list[Span]:
    """Where each token is. Its stated offsets shift with line ends and byte-order marks."""
    spans, cursor = [], 0
    for row in read_rows(path, "word", quoted=False):
        word = row.cells["word"].replace("\ufeff", "")
        if (start := text.find(word, cursor, cursor + _REACH + len(word))) < 0:
            raise NarrvizError(
                f"{row.where}: {word!r} does not come next in this text. "
                "Open the file that BookNLP was run on."
            )
        spans.append(Span(start, cursor := start + len(word)))
    return spans


def _span(tokens: list[Span], row: Row, first: str, last: str) -> Span:
    a, b = row.whole_number(first), row.whole_number(last)
    if not a <= b < len(tokens):
        raise NarrvizError(f"{row.where}: there are no tokens {a} to {b}.")
    return Span(tokens[a].start, tokens[b].end)


def _entries(
    state: State, seen: Analysis, mentions: dict[Span, dict[str, str]], ours: dict[Span, int]
) -> dict[str, Entry]:
    """An entry for each of BookNLP's entities: the one of ours that it overlaps most, or new."""
    overlaps = Counter((row["coref"], ours[s]) for s, row in mentions.items() if s in ours)
    entries: dict[str, Entry] = {}
    used = set()
    for (coref, index), _ in overlaps.most_common():
        if coref not in entries and index not in used:
            entries[coref] = glossary.existing(state, seen, seen.entities[index].id)
            used.add(index)
    names: dict[str, dict[tuple[str, EntityType], float]] = defaultdict(lambda: defaultdict(float))
    for span, row in mentions.items():
        kind = _TYPES.get(row["cat"], EntityType.ACTOR)
        names[row["coref"]][seen.document.quote(*span), kind] += _NAMING.get(row["prop"], 0.001)
    taken = glossary.taken_ids(state, seen)
    for coref in (coref for coref in names if coref not in entries):
        name, kind = max(names[coref], key=names[coref].__getitem__)
        entries[coref] = Entry(glossary.unused_id(taken, f"{name} {coref}", kind), name, kind)
        taken.add(entries[coref].id)
    return entries
