"""How the panes name scenes and story lines, and what their tooltips say of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from narrviz.model.document import Document, Span
from narrviz.model.entities import Origin
from narrviz.model.italics import without_marks
from narrviz.model.numbering import act_of
from narrviz.model.pages import page_range
from narrviz.model.wording import counted, enumerated, shortened

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis
    from narrviz.model.plot import StoryLine

NAMED = 6  # of those who are in a scene
TITLE = 50  # characters
CONTEXT = 70  # characters on each side of a quotation


def quoted(analysis: Analysis, span: Span) -> str:
    """Some of the work's words, such as a summary, fit for a label."""
    return shortened(analysis.document.excerpt(*span))


def scene_title(analysis: Analysis, index: int) -> str:
    """A scene's number and title; or its act and title, if its author has numbered it in one."""
    scene = analysis.scenes[index]
    if act := act_of(analysis.document, scene):
        return shortened(f"{act.title.rstrip('.')}, {scene.title}")
    return shortened(f"Scene {analysis.scene_numbers[index]}: {scene.title}".removesuffix(": "))


def scene_run(analysis: Analysis, first: int, last: int) -> str:
    """ "Scenes 4 to 9", from their indices."""
    start, end = analysis.scene_numbers[first], analysis.scene_numbers[last]
    return f"Scene {start}" if first == last else f"Scenes {start} to {end}"


def scene_lines(analysis: Analysis, index: int) -> list[str]:
    scene, assigned = analysis.scenes[index], analysis.plot.assignments[index]
    lines, document = analysis.plot.lines, analysis.document
    where = page_range(document, Span(scene.start, scene.end)).capitalize()
    if scene.location is not None:
        where += f" · {analysis.entities[scene.location].name}"
    who = enumerated([analysis.entities[actor].name for actor in scene.present], NAMED)
    how = "set by you" if assigned.origin is Origin.USER else f"{assigned.confidence:.0%} sure"
    touched = ", ".join(lines[line].name for line in assigned.touches)
    note = analysis.notes.get(index, "")
    return [
        scene_title(analysis, index),
        where,
        who and f"With {who}",
        f"Story line: {lines[assigned.line].name} ({how})",
        "" if assigned.origin is Origin.USER else assigned.reason,
        touched and f"Also touches {touched}",
        note and f"Note: {shortened(note)}",
    ]


def line_lines(analysis: Analysis, line: StoryLine) -> list[str]:
    kind = "Main plot" if line.main else "Subplot"
    size = f"{counted(len(line.scenes), 'scene')}, {line.share:.0%} of the words"
    lines = [line.name, f"{kind}: {size}"]
    if line.absence:
        document, (start, end) = analysis.document, line.absence
        lines.append(f"Longest absence: {page_range(document, line.absence)}")
        first, last = _division_at(document, start), _division_at(document, end - 1)
        if first and last:
            lines.append(f"In {first}" if first == last else f"From {first} to {last}")
    return lines


def _division_at(document: Document, offset: int) -> str:
    """The titles of the part and chapter, or the act, in which an offset lies."""
    around = (each.title for each in document.divisions if each.start <= offset < each.end)
    return shortened(", ".join(around), TITLE)


def in_context(analysis: Analysis, span: Span) -> str:
    """Some words in brackets, with the whole words around them."""
    text = analysis.document.text
    before = text[max(span.start - CONTEXT, 0) : span.start]
    after = text[span.end : span.end + CONTEXT]
    if span.start > CONTEXT:
        before = "…" + before.partition(" ")[2]
    if span.end + CONTEXT < len(text):
        after = after.rpartition(" ")[0] + "…"
    return " ".join(without_marks(f"{before}[{text[span.start : span.end]}]{after}").split())
