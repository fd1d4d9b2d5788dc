"""Every edit to story lines."""

from functools import partial

from PySide6.QtWidgets import QWidget

from narrviz import edits
from narrviz.edits.base import together
from narrviz.gui.facts import find_line, main_is_decided
from narrviz.gui.menus.base import Menu
from narrviz.gui.menus.dialogs import Question, renaming
from narrviz.gui.session import Session
from narrviz.model.analysis import Analysis
from narrviz.model.corrections import Pin, Touch
from narrviz.model.plot import StoryLine

NEW_LINE = Question("New story line", "Name:", edits.add_line)


def line_renaming(line: StoryLine) -> Question:
    return renaming(line.name, partial(edits.rename_line, line.id))


def line_menu(session: Session, line_id: str | None, parent: QWidget) -> Menu:
    menu, analysis = Menu(session, parent), session.analysis
    if analysis and (line := find_line(analysis, line_id)):
        add_line_edits(menu, analysis, line)
        menu.addSeparator()
    menu.ask(NEW_LINE)
    return menu


def add_line_edits(menu: Menu, analysis: Analysis, line: StoryLine) -> None:
    menu.heading(line.name)
    menu.ask(line_renaming(line))
    menu.colours(line.colour, partial(edits.recolour_line, line.id))
    menu.add("Main plot", edits.set_main_plot(line.id, not line.main), checked=line.main)
    if len(analysis.plot.lines) > 1:
        menu.addSeparator()
        add_line_merges(menu.sub("Merge into"), analysis, line)
        menu.add("Delete", edits.delete_line(line.id))
    corrections = analysis.state.corrections
    fixes = [fix for fix in corrections if isinstance(fix, Pin | Touch) and fix.line == line.id]
    if fixes or main_is_decided(analysis, line):
        reset = together(edits.reset_corrections(*fixes), edits.set_main_plot(line.id, None))
        menu.add("Reset to what was detected", reset)


def add_line_merges(menu: Menu, analysis: Analysis, line: StoryLine) -> None:
    for other in analysis.plot.lines:
        if other.id != line.id:
            menu.add(other.name, edits.merge_lines(other.id, line.id), colour=other.colour)
