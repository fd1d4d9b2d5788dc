"""Every edit to one scene or several."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from narrviz import edits
from narrviz.edits import Edit
from narrviz.edits.base import together
from narrviz.gui.facts import scene_span
from narrviz.gui.menus.base import Menu
from narrviz.gui.menus.dialogs import Question
from narrviz.gui.session import Session
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import BoundaryFix, Correction, SceneFix
from narrviz.model.entities import EntityType

LISTED_PLACES, LISTED_ACTORS = 12, 24
NEARBY = 2  # scenes to either side, whose places are offered


def scene_menu(session: Session, scenes: Iterable[int], parent: QWidget) -> Menu:
    menu = Menu(session, parent)
    add_scene_edits(menu, scenes)
    return menu


def add_scene_edits(menu: Menu, scenes: Iterable[int]) -> None:
    if (analysis := menu.session.analysis) and (chosen := sorted(set(scenes))):
        SceneEdits(analysis, chosen).add_all(menu)


class SceneEdits:
    """Fills menus for some scenes. An edit to several is one step."""

    def __init__(self, analysis: Analysis, chosen: list[int]) -> None:
        self.analysis, self.chosen = analysis, chosen
        self.scenes = [analysis.scenes[index] for index in chosen]
        self.starts = [scene.start for scene in self.scenes]
        self.assigned = [analysis.plot.assignments[index] for index in chosen]

    def corrections(self) -> list[Correction]:
        """What the user has said of these scenes."""
        among, scene_at = set(self.chosen), self.analysis.scene_at
        fixes = self.analysis.state.corrections
        of_scenes = (fix for fix in fixes if isinstance(fix, SceneFix | BoundaryFix))
        return [fix for fix in of_scenes if scene_at(fix.span.start) in among]

    def add_all(self, menu: Menu) -> None:
        first, count = self.analysis.scene_numbers[self.chosen[0]], len(self.chosen)
        menu.heading(f"Scene {first}" if count == 1 else f"{count:,} scenes")
        self.add_lines(menu.sub("Story line"))
        self.add_touched_lines(touched := menu.sub("Also touches"))
        touched.setEnabled(not touched.isEmpty())
        self.add_places(menu.sub("Place"))
        self.add_company(menu.sub("Who is present"))
        if len(self.chosen) == 1:
            note = self.analysis.notes.get(self.chosen[0], "")
            title, write = "Edit note" if note else "Add a note", self._each(edits.set_note)
            menu.ask(Question(title, "Note:", write, note, lines=True))
        menu.addSeparator()
        self._add_joins(menu)
        left_out = (edits.leave_out(*scene_span(self.analysis, index)) for index in self.chosen)
        menu.add("Leave out of the analysis", together(*left_out))
        if fixes := self.corrections():
            menu.addSeparator()
            menu.add("Reset to what was detected", edits.reset_corrections(*fixes))

    def add_lines(self, menu: Menu) -> None:
        pin = partial(edits.pin_scenes, self.starts)
        for index, line in enumerate(self.analysis.plot.lines):
            menu.add(line.name, pin(line.id), checked=self._all_in(index), colour=line.colour)
        menu.addSeparator()
        menu.ask(Question("New story line", "Name:", pin))

    def add_touched_lines(self, menu: Menu) -> None:
        for index, line in enumerate(self.analysis.plot.lines):
            if not self._all_in(index):
                touches = all(index in each.touches for each in self.assigned)
                toggle = self._each(edits.touch_line)(line.id, not touches)
                menu.add(line.name, toggle, checked=touches, colour=line.colour)

    def add_places(self, menu: Menu) -> None:
        here, place = {scene.location for scene in self.scenes}, self._each(edits.set_place)
        first, last = max(self.chosen[0] - NEARBY, 0), self.chosen[-1] + NEARBY
        around = (scene.location for scene in self.analysis.scenes[first : last + 1])
        likely = self._of_type((*here, *self.scenes[0].mentioned, *around), EntityType.LOCATION)
        for index in likely[:LISTED_PLACES]:
            entity = self.analysis.entities[index]
            menu.add(entity.name, place(entity.id), checked=here == {index})
        menu.addSeparator()
        menu.pick("Another place", place, EntityType.LOCATION, prompt="Where is it set?")
        menu.add("Nowhere in particular", place(None), checked=here == {None})

    def add_company(self, menu: Menu) -> None:
        present = [actor for scene in self.scenes for actor in scene.present]
        presence = self._each(edits.set_present)
        likely = self._of_type((*present, *self.scenes[0].mentioned), EntityType.ACTOR)
        for index in likely[:LISTED_ACTORS]:
            entity, there = self.analysis.entities[index], present.count(index) == len(self.scenes)
            menu.add(entity.name, presence(entity.id, not there), checked=there)
        menu.addSeparator()
        menu.pick("Someone else", presence, EntityType.ACTOR, prompt="Who else is present?")

    def _add_joins(self, menu: Menu) -> None:
        first, last, scenes = self.chosen[0], self.chosen[-1], self.analysis.scenes
        if first == last:
            if first > 0:
                menu.add("Join to the scene before", edits.remove_boundary(scenes[first].start))
            if last + 1 < len(scenes):
                menu.add("Join to the scene after", edits.remove_boundary(scenes[last + 1].start))
        elif last - first + 1 == len(self.chosen):
            join = together(*map(edits.remove_boundary, self.starts[1:]))
            menu.add(f"Join these {len(self.chosen):,} scenes", join)

    def _all_in(self, line: int) -> bool:
        return all(each.line == line for each in self.assigned)

    def _each(self, edit: Callable[..., Edit]) -> Callable[..., Edit]:
        """An edit that takes a scene's start and more, as one that takes only the rest."""
        starts = self.starts
        return lambda *arguments: together(*(edit(start, *arguments) for start in starts))

    def _of_type(self, entities: Iterable[int | None], kind: EntityType) -> list[int]:
        distinct = (entity for entity in dict.fromkeys(entities) if entity is not None)
        return [entity for entity in distinct if self.analysis.entities[entity].type is kind]
