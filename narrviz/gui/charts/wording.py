"""What tooltips say of scenes and story lines."""

from __future__ import annotations

from typing import TYPE_CHECKING

from narrviz.model.document import Span
from narrviz.model.entities import Origin
from narrviz.model.pages import page_range
from narrviz.model.wording import counted, enumerated, shortened
from narrviz.readers.italics import without_marks

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis
    from narrviz.model.plot import StoryLine

NAMED = 6
CONTEXT = 70  # characters on each side of a quotation


def quoted(analysis: Analysis, span: Span) -> str:
    """Some of the work's words, such as a summary, fit for a label."""
    return shortened(without_marks(analysis.document.quote(*span)))


def scene_title(analysis: Analysis, index: int) -> str:
    """A scene's number and title; or its act and title, if its author has numbered it in one."""
    scene = analysis.scenes[index]
    if scene.title.lower().startswith("scene "):
        acts = (act for act in analysis.document.divisions if act.start < scene.end <= act.end)
        if act := next(acts, None):
            return shortened(f"{act.title.rstrip('.')}, {scene.title}")
    return shortened(f"Scene {index + 1}: {scene.title}".removesuffix(": "))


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
    return [
        line.name,
        f"{kind}: {counted(len(line.scenes), 'scene')}, {line.share:.0%} of the words",
        f"Longest absence: {page_range(analysis.document, line.absence)}" if line.absence else "",
    ]


def in_context(analysis: Analysis, span: Span) -> str:
    """Some words in brackets, with the whole words around them."""
    text = analysis.document.text
    before = text[max(span.start - CONTEXT, 0) : span.start]
    after = text[span.end : span.end + CONTEXT]
    if span.start > CONTEXT:
        before = "…" + before.partition(" ")[2]
    if span.end + CONTEXT < len(text):
        after = after.rpartition(" ")[0] + "…"
    return " ".join(f"{before}[{text[span.start : span.end]}]{after}".split())
