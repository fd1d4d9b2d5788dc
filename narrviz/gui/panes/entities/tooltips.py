"""What the scatter plot says about the thing under the pointer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from narrviz.gui import wording
from narrviz.gui.charts.axis import Axis
from narrviz.gui.facts import TYPE_NAMES
from narrviz.model.pages import page_at
from narrviz.model.scenes import Peak
from narrviz.model.wording import counted

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis


def of_activity(axis: Axis, peak: Peak | None) -> list[str]:
    if peak:
        return [peak.label, wording.scene_title(axis.analysis, axis.scene_at(peak.position))]
    return ["Activity", "The line and the heat rise where mentions of entities crowd."]


def of_mention(analysis: Analysis, mention: int) -> list[str]:
    span = analysis.annotation.span(mention)
    scene = analysis.scene_numbers[analysis.scene_at(span.start)]
    return [
        analysis.entities[analysis.mentions.entity[mention]].name,
        wording.in_context(analysis, span),
        f"Page {page_at(analysis.document, span.start)}, scene {scene}",
    ]


def of_entity(analysis: Analysis, index: int) -> list[str]:
    entity, count = analysis.entities[index], int(analysis.mention_counts[index])
    action = "drop it from" if index in analysis.tracked else "take it into"
    return [
        entity.name,
        f"{TYPE_NAMES[entity.type]}, {counted(count, 'mention')}",
        f"Click to {action} the glossary.",
    ]
