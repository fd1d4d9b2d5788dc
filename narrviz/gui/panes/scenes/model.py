"""The scene table's columns, and its rows as they are filtered and sorted."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor

from narrviz.gui import facts
from narrviz.gui.menus import swatch
from narrviz.gui.table import Index
from narrviz.gui.widgets import tooltip
from narrviz.gui.wording import scene_lines
from narrviz.model.pages import page_at
from narrviz.review.search import plain

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

Role = Qt.ItemDataRole
ROOT = QModelIndex()
_ROLES = {
    Role.DisplayRole,
    Role.ToolTipRole,
    Role.TextAlignmentRole,
    Role.DecorationRole,
    Role.BackgroundRole,
}
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Column(NamedTuple):
    title: str
    width: float  # at least, in heights of the font
    text: Callable[[Analysis, int], str]
    number: Callable[[Analysis, int], float] | None = None  # to sort by, if it shows one
    meaning: str = ""


def _who(analysis: Analysis, index: int) -> str:
    scene = analysis.scenes[index]
    names = ", ".join(analysis.entities[actor].name for actor in scene.present)
    return facts.ticked(names, scene.presence_origin)


def _where(analysis: Analysis, index: int) -> str:
    scene = analysis.scenes[index]
    name = "" if scene.location is None else analysis.entities[scene.location].name
    return facts.ticked(name, scene.location_origin)


def _line(analysis: Analysis, index: int) -> str:
    assigned, lines = analysis.plot.assignments[index], analysis.plot.lines
    home = facts.ticked(lines[assigned.line].name, assigned.origin)
    return " + ".join([home, *(lines[line].name for line in assigned.touches)])


def _confidence(analysis: Analysis, index: int) -> float:
    return analysis.plot.assignments[index].confidence


def _words(analysis: Analysis, index: int) -> int:
    return analysis.document.length(*facts.scene_span(analysis, index))


def _number(analysis: Analysis, index: int) -> str:
    number = analysis.scene_numbers[index]
    return f"✎ {number}" if index in analysis.notes else number


def _page(analysis: Analysis, index: int) -> str:
    return page_at(analysis.document, analysis.scenes[index].start)


COLUMNS = (
    Column("Scene", 3.4, _number, lambda _, i: i, "✎ marks a scene with a note"),
    Column("Page", 2.8, _page, lambda _, i: i, facts.ABOUT_PAGES),
    Column("What happens", 15, facts.what_happens),
    Column("Who", 8, _who),
    Column("Where", 6, _where),
    Column("Story line", 9, _line),
    Column(
        "Sure", 3.3, lambda a, i: f"{_confidence(a, i):.0%}", _confidence, "How sure its line is"
    ),
    Column("Why", 10, lambda a, i: a.plot.assignments[i].reason, meaning="Why it is in that line"),
    Column("Words", 3.5, lambda a, i: f"{_words(a, i):,}", _words),
    Column("Title", 9, lambda a, i: a.scenes[i].title),
    Column("Note", 7, lambda a, i: " ".join(a.notes.get(i, "").split())),
)
LINE = [column.title for column in COLUMNS].index("Story line")
GIVEN_UP = ("Title", "Words", "Why", "Note", "Page", "Where", "Sure", "Who")  # for room, in order


def fitted(room: float, notes: bool) -> dict[Column, float]:
    """The columns that fit in some width, and their widths. Those of words share what is spare."""
    shown = [column for column in COLUMNS if notes or column.title != "Note"]
    for title in GIVEN_UP:
        if sum(column.width for column in shown) > room:
            shown = [column for column in shown if column.title != title]
    numbers = sum(column.width for column in shown if column.number)
    words = sum(column.width for column in shown if not column.number)
    stretch = max((room - numbers) / words, 1)
    return {column: column.width * (1 if column.number else stretch) for column in shown}


def _told(analysis: Analysis, scene: int) -> list[str]:
    """A whole row, as its cells may be cut short or out of sight."""
    return [*scene_lines(analysis, scene), facts.what_happens(analysis, scene)]


def listed(
    analysis: Analysis, scenes: Iterable[int], query: str, column: Column, descending: bool
) -> list[int]:
    """The scenes in whose row every word of a query stands, sorted by a column."""

    def matches(scene: int) -> bool:
        row = plain(" ".join(c.text(analysis, scene) for c in COLUMNS if not c.number))
        return all(word in row for word in words)

    def key(scene: int) -> Any:
        if column.number:
            return column.number(analysis, scene)
        text = plain(column.text(analysis, scene))
        return (bool(text) == descending, text)  # blanks last

    words = plain(query).split()
    return sorted(filter(matches, scenes) if words else scenes, key=key, reverse=descending)


class SceneModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.analysis: Analysis | None = None
        self.scenes: list[int] = []  # a row each
        self.marked: frozenset[int] = frozenset()  # entities whose scenes stand out
        self.tint = QColor()

    def show(self, analysis: Analysis | None, scenes: list[int]) -> None:
        if scenes != self.scenes:
            self.beginResetModel()
            self.analysis, self.scenes = analysis, scenes
            self.endResetModel()
        self.analysis = analysis

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.scenes)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.DisplayRole:
            return COLUMNS[section].title
        return COLUMNS[section].meaning if role == Role.ToolTipRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _ROLES or (analysis := self.analysis) is None:
            return None
        scene, column = self.scenes[index.row()], COLUMNS[index.column()]
        if role == Role.DisplayRole:
            return column.text(analysis, scene)
        if role == Role.ToolTipRole:
            return tooltip(_told(analysis, scene))
        if role == Role.TextAlignmentRole:
            return _RIGHT if column.number else None
        if role == Role.DecorationRole:
            return swatch(analysis.plot.line_of(scene).colour) if index.column() == LINE else None
        there = (*analysis.scenes[scene].present, analysis.scenes[scene].location)
        return None if self.marked.isdisjoint(there) else self.tint
