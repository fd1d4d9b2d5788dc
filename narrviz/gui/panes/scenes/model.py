"""The scene table's columns, and its rows as they are filtered and sorted."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from narrviz.gui import facts
from narrviz.gui.menus import swatch
from narrviz.model.entities import Origin
from narrviz.model.pages import page_at

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

Role = Qt.ItemDataRole
Index = QModelIndex | QPersistentModelIndex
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
    width: int  # in pixels, at least
    text: Callable[[Analysis, int], str]
    number: Callable[[Analysis, int], float] | None = None  # to sort by, if it shows one
    grows: bool = False


def _ticked(text: str, origin: Origin) -> str:
    return text + facts.TICK * (origin is Origin.USER)


def _who(analysis: Analysis, index: int) -> str:
    scene = analysis.scenes[index]
    names = ", ".join(analysis.entities[actor].name for actor in scene.present)
    return _ticked(names, scene.presence_origin)


def _where(analysis: Analysis, index: int) -> str:
    scene = analysis.scenes[index]
    name = "" if scene.location is None else analysis.entities[scene.location].name
    return _ticked(name, scene.location_origin)


def _line(analysis: Analysis, index: int) -> str:
    assigned, lines = analysis.plot.assignments[index], analysis.plot.lines
    home = _ticked(lines[assigned.line].name, assigned.origin)
    return " + ".join([home, *(lines[line].name for line in assigned.touches)])


def _confidence(analysis: Analysis, index: int) -> float:
    return analysis.plot.assignments[index].confidence


def _words(analysis: Analysis, index: int) -> int:
    scene, position = analysis.scenes[index], analysis.document.position
    return position(scene.end) - position(scene.start)


COLUMNS = (
    Column("Scene", 48, lambda _, i: str(i + 1), lambda _, i: i),
    Column("Page", 42, lambda a, i: page_at(a.document, a.scenes[i].start), lambda _, i: i),
    Column("What happens", 220, facts.what_happens, grows=True),
    Column("Who", 130, _who, grows=True),
    Column("Where", 110, _where, grows=True),
    Column("Story line", 140, _line, grows=True),
    Column("Sure", 46, lambda a, i: f"{_confidence(a, i):.0%}", _confidence),
    Column("Why", 170, lambda a, i: a.plot.assignments[i].reason, grows=True),
    Column("Words", 52, lambda a, i: f"{_words(a, i):,}", _words),
    Column("Title", 170, lambda a, i: a.scenes[i].title, grows=True),
    Column("Note", 130, lambda a, i: " ".join(a.notes.get(i, "").split()), grows=True),
)
LINE = [column.title for column in COLUMNS].index("Story line")


def listed(
    analysis: Analysis, scenes: Iterable[int], query: str, column: Column, descending: bool
) -> list[int]:
    """The scenes in whose row every word of a query stands, sorted by a column."""

    def matches(scene: int) -> bool:
        row = " ".join(c.text(analysis, scene) for c in COLUMNS if not c.number).casefold()
        return all(word in row for word in words)

    def key(scene: int) -> Any:
        if column.number:
            return column.number(analysis, scene)
        text = column.text(analysis, scene).casefold()
        return (bool(text) == descending, text)  # blanks last

    words = query.casefold().split()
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
        across = orientation == Qt.Orientation.Horizontal
        return COLUMNS[section].title if across and role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _ROLES or (analysis := self.analysis) is None:
            return None
        scene, column = self.scenes[index.row()], COLUMNS[index.column()]
        if role == Role.DisplayRole:
            return column.text(analysis, scene)
        if role == Role.ToolTipRole:
            text = "" if column.number else escape(column.text(analysis, scene))
            return text and f"<p>{text}</p>"
        if role == Role.TextAlignmentRole:
            return _RIGHT if column.number else None
        if role == Role.DecorationRole:
            return swatch(analysis.plot.line_of(scene).colour) if index.column() == LINE else None
        there = (*analysis.scenes[scene].present, analysis.scenes[scene].location)
        return None if self.marked.isdisjoint(there) else self.tint
