"""An analysis as tidy tables: a column a variable, a row an observation."""

import csv
import io
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from narrviz.model.analysis import Analysis
from narrviz.model.entities import Form, Origin
from narrviz.model.errors import NarrvizError
from narrviz.model.markup import to_cell
from narrviz.model.pages import page_at

Table = dict[str, list[Any]]  # columns by name; None is a missing value

_QUOTING = ("text", "summary", "synopsis", "note", "aliases")  # may hold the work's own words


def from_rows(header: str, rows: Iterable[Sequence[Any]]) -> Table:
    names = header.split()
    columns = list(zip(*rows, strict=True)) or [()] * len(names)
    return {name: list(column) for name, column in zip(names, columns, strict=True)}


def _names(analysis: Analysis, entities: Iterable[int | None]) -> str | None:
    return "; ".join(analysis.entities[e].name for e in entities if e is not None) or None


def _number(value: float) -> float | None:
    return None if math.isnan(value) else round(value, 4)


def _scenes(analysis: Analysis) -> Table:
    document, plot = analysis.document, analysis.plot
    return from_rows(
        "scene title start end page words location present story_line story_line_name confidence "
        "reason summary note number",
        (
            (
                index + 1,
                scene.title,
                scene.start,
                scene.end,
                page_at(document, scene.start),
                document.length(scene.start, scene.end),
                _names(analysis, [scene.location]),
                _names(analysis, scene.present),
                plot.line_of(index).id,
                plot.line_of(index).name,
                _number(plot.assignments[index].confidence),
                plot.assignments[index].reason,
                document.excerpt(*analysis.flow.scene_summaries[index]),
                analysis.notes.get(index),
                scene.number or None,
            )
            for index, scene in enumerate(analysis.scenes)
        ),
    )


def _lines(analysis: Analysis) -> Table:
    document = analysis.document
    return from_rows(
        "story_line name main protagonist scenes share longest_absence_words absent_from_page "
        "absent_to_page synopsis",
        (
            (
                line.id,
                line.name,
                line.main,
                _names(analysis, [line.protagonist]),
                len(line.scenes),
                _number(line.share),
                gap and document.length(*gap),
                gap and page_at(document, gap.start),
                gap and page_at(document, gap.end - 1),
                " ".join(synopsis(analysis, line.key_scenes)),
            )
            for line in analysis.plot.lines
            for gap in [line.absence]
        ),
    )


def synopsis(analysis: Analysis, scenes: Iterable[int]) -> list[str]:
    quotes = (analysis.document.excerpt(*analysis.flow.scene_summaries[s]) for s in scenes)
    return [quote for quote in quotes if quote]


def _entities(analysis: Analysis) -> Table:
    count = len(analysis.entities)
    scenes, speeches, words = [0] * count, [0] * count, [0] * count
    for scene in analysis.scenes:
        for entity in (*scene.present, *([] if scene.location is None else [scene.location])):
            scenes[entity] += 1
    for speech in analysis.speeches:
        for speaker in speech.speakers:
            speeches[speaker] += 1
            words[speaker] += speech.words
    return from_rows(
        "entity name type tracked mentions scenes speeches spoken_words aliases",
        (
            (
                entity.id,
                entity.name,
                entity.type.value,
                index in analysis.tracked,
                int(analysis.mention_counts[index]),
                scenes[index],
                speeches[index],
                words[index],
                "; ".join(entity.aliases),
            )
            for index, entity in enumerate(analysis.entities)
        ),
    )


def _mentions(analysis: Analysis) -> Table:
    mentions = analysis.mentions
    starts, ends = mentions.start.tolist(), mentions.end.tolist()
    entities = [analysis.entities[index] for index in mentions.entity.tolist()]
    forms, origins = ([member.name.lower() for member in kind] for kind in (Form, Origin))
    return {
        "start": starts,
        "end": ends,
        "text": list(map(analysis.document.quote, starts, ends)),
        "entity": [entity.id for entity in entities],
        "name": [entity.name for entity in entities],
        "type": [entity.type.value for entity in entities],
        "form": [forms[form] for form in mentions.form.tolist()],
        "scene": (analysis.scenes_at(mentions.start) + 1).tolist(),
        "confidence": mentions.confidence.astype(float).round(3).tolist(),
        "origin": [origins[origin] for origin in mentions.origin.tolist()],
    }


def _speeches(analysis: Analysis) -> Table:
    return from_rows(
        "start end scene turn speaker speaker_name co_speakers addressees words confidence "
        "origin text",
        (
            (
                speech.start,
                speech.end,
                analysis.scene_at(speech.start) + 1,
                speech.turn + 1,
                analysis.entities[speech.speakers[0]].id if speech.speakers else None,
                _names(analysis, speech.speakers[:1]),
                _names(analysis, speech.speakers[1:]),
                _names(analysis, speech.addressees),
                speech.words,
                _number(speech.confidence),
                speech.origin.name.lower(),
                analysis.document.quote(speech.start, speech.end),
            )
            for speech in analysis.speeches
        ),
    )


def _entity_columns(analysis: Analysis, column: str, indices: list[int]) -> Table:
    entities = [analysis.entities[index] for index in indices]
    return {column: [e.id for e in entities], f"{column}_name": [e.name for e in entities]}


def _features(analysis: Analysis) -> Table:
    features = analysis.features
    return {
        "scene": (features.scene + 1).tolist(),
        **_entity_columns(analysis, "actor", features.actor.tolist()),
        "importance": list(map(_number, features.importance.tolist())),
        "speech_length": list(map(_number, features.length.tolist())),
        "activeness": list(map(_number, features.activeness.tolist())),
    }


def _edges(analysis: Analysis) -> Table:
    networks = analysis.networks
    pairs = networks.source != networks.target
    weights = ("speeches", "words", "exchanged", "conversations")
    return {
        "scene": (networks.scene[pairs] + 1).tolist(),
        **_entity_columns(analysis, "source", networks.source[pairs].tolist()),
        **_entity_columns(analysis, "target", networks.target[pairs].tolist()),
        **{weight: getattr(networks, weight)[pairs].tolist() for weight in weights},
    }


_TABLES: dict[str, Callable[[Analysis], Table]] = {
    "scenes": _scenes,
    "lines": _lines,
    "entities": _entities,
    "mentions": _mentions,
    "speeches": _speeches,
    "features": _features,
    "edges": _edges,
}
NAMES = tuple(_TABLES)


def table(analysis: Analysis, name: str, *, text: bool = True) -> Table:
    if name not in _TABLES:
        raise NarrvizError(f"There is no table {name!r}. There are: {', '.join(NAMES)}.")
    columns = _TABLES[name](analysis)
    return {name: column for name, column in columns.items() if text or name not in _QUOTING}


def to_csv(columns: Table) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel takes it for another encoding."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(columns)
    safe = ([to_cell(v) if type(v) is str else v for v in column] for column in columns.values())
    writer.writerows(zip(*safe, strict=True))
    return out.getvalue().encode("utf-8-sig")
