"""What a click or an arrow key makes of the selection of scenes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from narrviz.gui.charts.axis import Axis
from narrviz.gui.charts.input import CONTROL, SHIFT, Modifiers
from narrviz.gui.facts import find_line, scene_span
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis


def of_scenes(analysis: Analysis, scenes: Iterable[int]) -> Selection:
    return Selection(spans=tuple(scene_span(analysis, scene) for scene in scenes))


def clicked(axis: Axis, selection: Selection, scene: int, modifiers: Modifiers) -> Selection:
    """A scene alone; with Control, as well as the others; with Shift, as the end of a run."""
    scenes = [scene]
    if modifiers & CONTROL:
        others = axis.scenes_within(selection.spans)
        scenes = [s for s in others if s != scene] if scene in others else [scene, *others]
    elif modifiers & SHIFT and selection.spans:
        anchor = axis.analysis.scene_at(selection.spans[-1].start)
        by = 1 if anchor > scene else -1
        scenes = list(range(scene, anchor + by, by))
    return of_scenes(axis.analysis, scenes)


def next_scene(
    analysis: Analysis, selection: Selection, among: Iterable[int], by: int
) -> int | None:
    """Of some scenes, the one after (1) or before (-1) the selection; with none, the first met."""
    scenes = sorted(among)[::by]
    if selection.spans:
        current = analysis.scene_at(selection.spans[0].start)
        scenes = [scene for scene in scenes if (scene - current) * by > 0]
    return scenes[0] if scenes else None


def stepped(analysis: Analysis, selection: Selection, by: int, extend: bool) -> Selection:
    """The next or previous scene; of the selected story line, if there is one."""
    line = find_line(analysis, selection.line)
    among = line.scenes if line else range(len(analysis.scenes))
    if (scene := next_scene(analysis, selection, among, by)) is None:
        return selection
    span = scene_span(analysis, scene)
    kept = [other for other in selection.spans if other != span] if extend else []
    return replace(selection, spans=(span, *kept))
