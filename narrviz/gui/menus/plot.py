"""Every edit to scenes and to story lines."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import starmap

from PySide6.QtWidgets import QWidget

from narrviz import edits
from narrviz.edits import Edit
from narrviz.edits.base import together
from narrviz.gui.menus.base import Menu
from narrviz.gui.session import Session
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import BoundaryFix, Pin, SceneFix, Touch
from narrviz.model.entities import EntityType

LISTED = 12


def scene_menu(session: Session, scenes: Iterable[int], parent: QWidget) -> Menu:
    menu = Menu(session, parent)
    add_scene_edits(menu, scenes)
    return menu


def add_scene_edits(menu: Menu, scenes: Iterable[int]) -> None:
    analysis, chosen = menu.session.analysis, sorted(set(scenes))
    if analysis is None or not chosen:
        return
    starts = [analysis.scenes[scene].start for scene in chosen]
    _add_lines(menu, analysis, chosen, starts)
    _add_places(menu.sub("Place"), analysis, chosen, starts)
    _add_company(menu.sub("Who is present"), analysis, chosen, starts)
    if len(chosen) == 1:
        note = analysis.notes.get(chosen[0], "")
        write = partial(edits.set_note, starts[0])
        menu.ask("Edit note" if note else "Add a note", "Note:", write, note, lines=True)
    menu.addSeparator()
    if len(chosen) == 1:
        if chosen[0]:
            menu.add("Join to the scene before", edits.remove_boundary(starts[0]))
        for following in analysis.scenes[chosen[0] + 1 : chosen[0] + 2]:
            menu.add("Join to the scene after", edits.remove_boundary(following.start))
    elif chosen[-1] - chosen[0] == len(chosen) - 1:
        menu.add(f"Join these {len(chosen):,} scenes", _each(edits.remove_boundary, starts[1:])())
    spans = (analysis.scenes[scene][:2] for scene in chosen)
    menu.add("Leave out of the analysis", together(*starmap(edits.leave_out, spans)))
    if fixes := [
        fix
        for fix in analysis.state.corrections
        if isinstance(fix, SceneFix | BoundaryFix) and analysis.scene_at(fix.span.start) in chosen
    ]:
        menu.addSeparator()
        menu.add("Reset to what was detected", edits.reset_corrections(*fixes))


def _each(edit: Callable[..., Edit], starts: list[int]) -> Callable[..., Edit]:
    """An edit to one scene, made to each of several as one step."""
    return lambda *arguments: together(*(edit(start, *arguments) for start in starts))


def _add_lines(menu: Menu, analysis: Analysis, scenes: list[int], starts: list[int]) -> None:
    assigned = [analysis.plot.assignments[scene] for scene in scenes]
    homes, touched = menu.sub("Story line"), menu.sub("Also touches")
    for index, line in enumerate(analysis.plot.lines):
        home = all(each.line == index for each in assigned)
        homes.add(line.name, edits.pin_scenes(starts, line.id), checked=home, colour=line.colour)
        if not home:
            touches = all(index in each.touches for each in assigned)
            toggle = _each(edits.touch_line, starts)(line.id, not touches)
            touched.add(line.name, toggle, checked=touches, colour=line.colour)
    touched.setEnabled(not touched.isEmpty())
    homes.addSeparator()
    homes.ask("New story line", "Name:", partial(edits.pin_scenes, starts))


def _add_places(menu: Menu, analysis: Analysis, scenes: list[int], starts: list[int]) -> None:
    here = {analysis.scenes[scene].location for scene in scenes}
    around = analysis.scenes[max(scenes[0] - 2, 0) : scenes[-1] + 3]
    named = (*here, *analysis.scenes[scenes[0]].mentioned, *(scene.location for scene in around))
    place = _each(edits.set_place, starts)
    for index in _of_type(analysis, named, EntityType.LOCATION)[:LISTED]:
        entity = analysis.entities[index]
        menu.add(entity.name, place(entity.id), checked=here == {index})
    menu.addSeparator()
    menu.pick("Another place", place, EntityType.LOCATION)
    menu.add("Nowhere in particular", place(None), checked=here == {None})


def _add_company(menu: Menu, analysis: Analysis, scenes: list[int], starts: list[int]) -> None:
    chosen = [analysis.scenes[scene] for scene in scenes]
    present = [actor for scene in chosen for actor in scene.present]
    presence = _each(edits.set_present, starts)
    for index in _of_type(analysis, (*present, *chosen[0].mentioned), EntityType.ACTOR)[:24]:
        entity, there = analysis.entities[index], present.count(index) == len(chosen)
        menu.add(entity.name, presence(entity.id, not there), checked=there)
    menu.addSeparator()
    menu.pick("Someone else", presence, EntityType.ACTOR)


def _of_type(analysis: Analysis, entities: Iterable[int | None], kind: EntityType) -> list[int]:
    distinct = dict.fromkeys(entities)
    return [e for e in distinct if e is not None and analysis.entities[e].type is kind]


def line_menu(session: Session, line_id: str, parent: QWidget) -> Menu:
    menu, analysis = Menu(session, parent), session.analysis
    lines = {line.id: line for line in analysis.plot.lines} if analysis else {}
    if analysis and (line := lines.pop(line_id, None)):
        menu.ask("Rename", "Name:", partial(edits.rename_line, line.id), line.name)
        menu.colours(line.colour, partial(edits.recolour_line, line.id))
        menu.add("Main plot", edits.set_main_plot(line.id, not line.main), checked=line.main)
        if lines:
            menu.addSeparator()
            merge = menu.sub("Merge into")
            for other in lines.values():
                merge.add(other.name, edits.merge_lines(other.id, line.id), colour=other.colour)
            menu.add("Delete", edits.delete_line(line.id))
        state = analysis.state
        fixes = [c for c in state.corrections if isinstance(c, Pin | Touch) and c.line == line.id]
        if fixes or any(entry.id == line.id and entry.main is not None for entry in state.lines):
            reset = edits.reset_corrections(*fixes), edits.set_main_plot(line.id, None)
            menu.add("Reset to what was detected", together(*reset))
        menu.addSeparator()
    menu.ask("New story line", "Name:", edits.add_line)
    return menu
