"""An analysis as JSON, as a folder of files, and as a coreferenced text."""

import msgspec

from narrviz.export import tables
from narrviz.files import text_digest
from narrviz.model.analysis import Analysis
from narrviz.model.entities import Form


def analysis_json(analysis: Analysis, *, text: bool = True) -> bytes:
    """Without the text, its SHA-256 tells whose offsets these are."""
    data = analysis.to_dict()
    if not text:
        data["sha256"] = text_digest(data.pop("text"))
        for scene in data["scenes"]:
            del scene["note"]
        for entity in data["entities"]:
            del entity["aliases"]
    return msgspec.json.encode(data)


def data_files(analysis: Analysis, *, text: bool = True) -> dict[str, bytes]:
    """`analysis.json` and every table, by file name."""
    files = {f"{n}.csv": tables.to_csv(tables.table(analysis, n, text=text)) for n in tables.NAMES}
    return {"analysis.json": analysis_json(analysis, text=text), **files}


def coreferenced_text(analysis: Analysis) -> str:
    """The text with each mention of a tracked entity replaced by its name (section 4.2.2).

    Of mentions that nest, the outermost is replaced.
    """
    text, mentions = analysis.document.text, analysis.mentions
    rows = zip(
        mentions.start.tolist(),
        mentions.end.tolist(),
        mentions.entity.tolist(),
        mentions.form.tolist(),
        strict=True,
    )
    parts: list[str] = []
    cursor = 0
    for start, end, entity, form in sorted(rows, key=lambda row: (row[0], -row[1])):
        if start >= cursor and entity in analysis.tracked and form != Form.CUE:
            parts += (text[cursor:start], analysis.entities[entity].name)
            cursor = end
    return "".join(parts) + text[cursor:]
