"""Every kind of edit, aimed at random parts of an analysis."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from narrviz.model.analysis import Analysis
from narrviz.model.document import Role, Span
from narrviz.model.entities import EntityType
from narrviz.model.errors import NarrvizError
from narrviz.project import Project

T = TypeVar("T")


class Aim:
    """Random things for an edit to be about."""

    def __init__(self, analysis: Analysis, chance: Random) -> None:
        self._analysis, self.chance = analysis, chance

    def entity(self, kind: EntityType = EntityType.ACTOR) -> str:
        entities = [e for e in self._analysis.entities if e.type is kind][:12]
        return self._pick(entities).id if entities else self.name()

    def alias(self) -> tuple[str, str]:
        entity = self._pick([e for e in self._analysis.entities[:20] if e.aliases])
        return entity.id, self._pick(entity.aliases)

    def name(self) -> str:
        return f"Name {self.chance.randrange(10_000)}"

    def word(self) -> str:
        return self._analysis.document.quote(*self.paragraph()).split()[-1].strip('.,!?"”') or "x"

    def mention(self) -> Span:
        return self._analysis.annotation.span(self._pick(range(len(self._analysis.mentions))))

    def speech(self) -> int:
        return self._pick(self._analysis.speeches).start

    def paragraph(self) -> Span:
        return Span(*self._pick(self._analysis.document.story)[:2])

    def scene(self) -> int:
        scenes = self._analysis.scenes
        return self._pick(scenes[1:] or scenes).start

    def line(self) -> str:
        return self._pick(self._analysis.plot.lines).id

    def _pick(self, choices: Sequence[T]) -> T:
        if not choices:
            raise NarrvizError("Nothing of that kind is left to aim at.")
        return self.chance.choice(choices)


def _move_boundary(project: Project, aim: Aim) -> None:
    start = aim.scene()
    project.move_boundary(start, start + aim.chance.choice([-400, 400]))


EDITS: dict[str, Callable[[Project, Aim], object]] = {
    "track": lambda p, a: p.track(a.entity(), tracked=a.chance.random() < 0.3),
    "rename entity": lambda p, a: p.rename_entity(a.entity(), a.name()),
    "retype entity": lambda p, a: p.retype_entity(a.entity(EntityType.OBJECT), "actor"),
    "recolour entity": lambda p, a: p.recolour_entity(a.entity(), "#123456"),
    "add alias": lambda p, a: p.add_alias(a.entity(), a.word()),
    "remove alias": lambda p, a: p.remove_alias(*a.alias()),
    "create entity": lambda p, a: p.create_entity(a.word(), "object"),
    "merge entities": lambda p, a: p.merge_entities(a.entity(), a.entity()),
    "split by alias": lambda p, a: p.split_alias(*a.alias()),
    "split mentions": lambda p, a: p.split_mentions([a.mention(), a.mention()], a.name()),
    "reset entity": lambda p, a: p.reset_entity(a.entity()),
    "reassign mention": lambda p, a: p.set_mention(*a.mention(), a.entity()),
    "remove mention": lambda p, a: p.set_mention(*a.mention(), None),
    "all like it": lambda p, a: p.set_similar_mentions(*a.mention(), a.entity()),
    "mark speech": lambda p, a: p.mark_speech(*a.paragraph(), a.chance.random() < 0.5),
    "set speaker": lambda p, a: p.set_speaker(a.speech(), a.entity()),
    "set addressees": lambda p, a: p.set_addressees(a.speech(), a.entity()),
    "set role": lambda p, a: p.set_role(*a.paragraph(), a.chance.choice(list(Role))),
    "leave out": lambda p, a: p.leave_out(*a.paragraph()),
    "add boundary": lambda p, a: p.add_boundary(a.paragraph().start),
    "remove boundary": lambda p, a: p.remove_boundary(a.scene()),
    "move boundary": _move_boundary,
    "set place": lambda p, a: p.set_place(a.scene(), a.entity(EntityType.LOCATION)),
    "set present": lambda p, a: p.set_present(a.scene(), a.entity(), a.chance.random() < 0.5),
    "note": lambda p, a: p.set_note(a.scene(), a.name()),
    "pin scene": lambda p, a: p.pin_scene(a.scene(), a.line()),
    "pin to new line": lambda p, a: p.pin_scene(a.scene(), a.name()),
    "touch line": lambda p, a: p.touch_line(a.scene(), a.line()),
    "rename line": lambda p, a: p.rename_line(a.line(), a.name()),
    "mark main plot": lambda p, a: p.set_main_plot(a.line(), a.chance.random() < 0.5),
    "merge lines": lambda p, a: p.merge_lines(a.line(), a.line()),
    "delete line": lambda p, a: p.delete_line(a.line()),
    "number of lines": lambda p, a: p.set_parameters(story_lines=a.chance.randrange(6)),
    "more scenes": lambda p, a: p.set_parameters(scene_detail=round(a.chance.random(), 2)),
}
