"""Doubts about story lines, scene cuts and what a script's lines are."""

import numpy as np

from narrviz import edits
from narrviz.edits.base import overlap
from narrviz.model.analysis import Analysis
from narrviz.model.arrays import FloatArray
from narrviz.model.corrections import RoleFix, only
from narrviz.model.document import Kind, Role, Span
from narrviz.model.entities import Origin
from narrviz.model.pages import page_at
from narrviz.model.wording import enumerated
from narrviz.review.base import PROSE_ROLE_NAMES, ROLE_NAMES, Answer, Doubt, unsure

LONGEST_SCENE = 400  # words; a longer one counts for no more
OFFERED_LINES, OFFERED_ROLES = 9, 5
NAMED = 3  # of a scene's cast
OPENING_WORDS = 8  # of a scene, which show where it starts
LINE_STAKE, CUT_STAKE = 1 / 2, 1 / 4  # how much of a scene hangs on its story line; on its start
ROLE_WORDS = {Role.HEADING: 75, Role.DIVISION: 75, Role.CUE: 25}  # what a doubtful line weighs
OTHER_ROLE_WORDS = 12.5


def _at_stake(analysis: Analysis, doubt: list[float]) -> FloatArray:
    """Each scene's doubt times its words."""
    ends = analysis.document.positions([scene.end for scene in analysis.scenes])
    weights: FloatArray = np.clip(np.diff(ends, prepend=0), 0, LONGEST_SCENE) * np.array(doubt)
    return weights


class StoryLines:
    def weigh(self, analysis: Analysis) -> FloatArray:
        choice = len(analysis.plot.lines) > 1
        doubt = [
            unsure(assigned.confidence) if choice and assigned.origin is Origin.GUESSED else 0
            for assigned in analysis.plot.assignments
        ]
        return _at_stake(analysis, doubt) * LINE_STAKE

    def subject(self, analysis: Analysis, case: int) -> int:
        return analysis.scenes[case].start

    def ask(self, analysis: Analysis, case: int) -> Doubt:
        scene, assigned = analysis.scenes[case], analysis.plot.assignments[case]
        likely = dict.fromkeys(
            (assigned.line, assigned.runner_up, *range(len(analysis.plot.lines)))
        )
        lines = [analysis.plot.lines[line] for line in likely if line is not None][:OFFERED_LINES]
        cast = enumerated([analysis.entities[actor].name for actor in scene.present], NAMED)
        page = page_at(analysis.document, scene.start)
        where = f"Scene {analysis.scene_numbers[case]}, page {page}"
        return Doubt(
            "Which story line is this scene in?",
            Span(scene.start, scene.end),
            tuple(Answer(line.name, edits.pin_scene(scene.start, line.id)) for line in lines),
            f"{where}, with {cast}." if cast else f"{where}.",
        )


class Cuts:
    def weigh(self, analysis: Analysis) -> FloatArray:
        doubt = [
            unsure(scene.cut_confidence) if index and scene.cut_origin is Origin.GUESSED else 0
            for index, scene in enumerate(analysis.scenes)
        ]
        return _at_stake(analysis, doubt) * CUT_STAKE

    def subject(self, analysis: Analysis, case: int) -> int:
        return analysis.scenes[case].start

    def ask(self, analysis: Analysis, case: int) -> Doubt:
        document, start = analysis.document, analysis.scenes[case].start
        end = document.offset(document.position(start) + OPENING_WORDS)
        return Doubt(
            "Does a new scene start here?",
            Span(start, end if end > start else analysis.scenes[case].end),
            (
                Answer("Yes", edits.add_boundary(start)),
                Answer("No, the scene goes on", edits.remove_boundary(start)),
            ),
        )


class Roles:
    def weigh(self, analysis: Analysis) -> FloatArray:
        blocks = analysis.document.blocks
        weights, fixes = np.zeros(len(blocks)), only(RoleFix, analysis.state.corrections)
        for index, block in enumerate(blocks):
            if block.doubtful and not any(overlap(fix.span, Span(*block[:2])) for fix in fixes):
                weights[index] = ROLE_WORDS.get(block.role, OTHER_ROLE_WORDS)
        return weights

    def subject(self, analysis: Analysis, case: int) -> int:
        return analysis.document.blocks[case].start

    def ask(self, analysis: Analysis, case: int) -> Doubt:
        document, block = analysis.document, analysis.document.blocks[case]
        names = PROSE_ROLE_NAMES if document.kind is Kind.PROSE else ROLE_NAMES
        span, names = Span(block.start, block.end), {**names, Role.OMITTED: "No part of the story"}
        likely = dict.fromkeys((block.role, *list(names)[:OFFERED_ROLES], Role.OMITTED))
        answers = (
            Answer(names.get(role, role.capitalize()), edits.set_role(*span, role))
            for role in likely
        )
        return Doubt("What is this line?", span, tuple(answers))
