"""Every command of the menus, as data."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from narrviz.gui.shell.start import SAMPLE_WORKS
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.gui.shell.window import Window

Key = QKeySequence.StandardKey

PANE_KEYS = {
    "timeline": ("&Timeline", "Ctrl+1"),
    "curves": ("&Curves", "Ctrl+2"),
    "entities": ("&Entities", "Ctrl+3"),
    "flow": ("&Flow graph", "Ctrl+4"),
    "network": ("Character &network", "Ctrl+5"),
    "lines": ("Story &lines", "Ctrl+6"),
    "scenes": ("&Scenes", "Ctrl+7"),
    "text": ("Te&xt", "Ctrl+8"),
    "glossary": ("&Glossary", "Ctrl+9"),
    "details": ("&Details", "Ctrl+I"),
    "review": ("&Review queue", "Ctrl+R"),
    "parameters": ("&Parameters", "Ctrl+,"),
}
APPEARANCES = {
    "As the &system": Qt.ColorScheme.Unknown,
    "&Light": Qt.ColorScheme.Light,
    "&Dark": Qt.ColorScheme.Dark,
}


class Needs(Enum):
    NOTHING = auto()
    PROJECT = auto()
    ANALYSIS = auto()  # an up-to-date one


class Command(NamedTuple):
    text: str
    run: Callable[[], object]
    keys: Key | str = ""
    needs: Needs = Needs.PROJECT
    tool: str = ""  # its name on the toolbar, if it is there


class Submenu(NamedTuple):
    text: str
    entries: list[Entry]


Entry = Command | Submenu | None  # None is a separator


def menus(window: Window) -> list[Submenu]:
    files, session, tools = window.files, window.session, window.tools
    anytime, analysed = Needs.NOTHING, Needs.ANALYSIS
    samples: list[Entry] = [
        Command(title, partial(files.open, path), needs=anytime)
        for title, path in SAMPLE_WORKS.items()
    ]
    imports: list[Entry] = [
        Command("&Glossary…", files.import_glossary, needs=analysed),
        Command("Table of &mentions…", files.import_coreference, needs=analysed),
        Command("&BookNLP annotations…", files.import_booknlp, needs=analysed),
    ]
    file: list[Entry] = [
        Command("&Open…", files.open, Key.Open, anytime, tool="Open"),
        Submenu("Open &recent", []),
        Submenu("Open sa&mple", samples),
        Command("&Close", files.close, Key.Close),
        None,
        Command("&Save", files.save, Key.Save, tool="Save"),
        Command("Save &as…", files.save_as, "Ctrl+Shift+S"),
        None,
        Command("Load revised &draft…", files.load_draft),
        Submenu("&Import", imports),
        Command("&Export…", tools.export, "Ctrl+E", analysed, tool="Export"),
        None,
        Command("&Quit", window.close, "Ctrl+Q", anytime),
    ]
    edit: list[Entry] = [
        Command("&Undo", session.undo, Key.Undo, tool="Undo"),
        Command("&Redo", session.redo, Key.Redo, tool="Redo"),
        None,
        Command("&Find in the text", window.find_in_text, Key.Find, tool="Find"),
        Command("Find ne&xt", partial(window.find_again, True), Key.FindNext),
        Command("Find &previous", partial(window.find_again, False), Key.FindPrevious),
        Command("Select &nothing", partial(session.select, Selection()), "Ctrl+Shift+A"),
    ]
    view: list[Entry] = [
        *(Command(t, partial(window.reveal, name), keys) for name, (t, keys) in PANE_KEYS.items()),
        None,
        Command("Enl&arge the current pane, or go back", window.toggle_enlarged, "Ctrl+Return"),
        Command("&Hide the current pane", window.hide_pane),
        Command("Reset the layo&ut", window.reset_layout),
        None,
        Submenu("Appearance", []),
    ]
    analysis: list[Entry] = [
        Command("&Compare with another draft…", tools.compare, "Ctrl+D", analysed, tool="Compare"),
        Command("&What changed in this draft?", tools.compare_with_last, needs=analysed),
        None,
        Command("&Score against reference labels…", tools.evaluate, needs=analysed),
        Command("&Hide reference labels", partial(session.set_reference, None)),
        None,
        Command("S&top", session.cancel, "Ctrl+.", anytime),
        Command("&Run again", session.rerun, Key.Refresh),
    ]
    help_: list[Entry] = [
        Command("&User guide", tools.guide, Key.HelpContents, anytime),
        Command("&About narrviz", tools.about, needs=anytime),
    ]
    titles = ("&File", "&Edit", "&View", "&Analysis", "&Help")
    return list(map(Submenu, titles, (file, edit, view, analysis, help_)))


def _plain(text: str) -> str:
    return text.replace("&", "").removesuffix("…")


class Actions(QObject):
    """Builds the menus and the toolbar, and keeps them in step with the session."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._needs: dict[QAction, Needs] = {}
        self.named: dict[str, QAction] = {}
        self._submenus: dict[str, QMenu] = {}
        self.toolbar = window.addToolBar("Toolbar")
        self.toolbar.setObjectName("toolbar")
        self.toolbar.setMovable(False)
        self.toolbar.toggleViewAction().setVisible(False)
        for menu in menus(window):
            self._fill(window.menuBar().addMenu(menu.text), menu.entries)
        self._list_appearances()
        self._list_recent()
        window.files.recent_changed.connect(self._list_recent)
        window.session.state_changed.connect(self._enable)
        window.session.analysis_changed.connect(self._enable)
        window.session.writer.busy_changed.connect(self._enable)
        self._enable()

    def _fill(self, menu: QMenu, entries: list[Entry]) -> None:
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Submenu):
                submenu = self._submenus[_plain(entry.text)] = menu.addMenu(entry.text)
                self._fill(submenu, entry.entries)
            else:
                action = self.named[_plain(entry.text)] = menu.addAction(entry.text)
                action.triggered.connect(lambda _=False, run=entry.run: run())
                if isinstance(entry.keys, str):
                    action.setShortcut(entry.keys)
                else:
                    action.setShortcuts(entry.keys)
                self._needs[action] = entry.needs
                if entry.tool:
                    action.setIconText(entry.tool)
                    self.toolbar.addAction(action)

    def _enable(self) -> None:
        session = self._window.session
        met = {
            Needs.NOTHING: True,
            Needs.PROJECT: session.project,
            Needs.ANALYSIS: session.project and not session.stale,
        }
        history = session.project.history if session.project else None
        steps = {"Undo": history and history.undo_label, "Redo": history and history.redo_label}
        enabled = {action: bool(met[needs]) for action, needs in self._needs.items()}
        enabled[self.named["Export"]] &= not session.writer.busy
        enabled[self.named["Hide reference labels"]] = session.reference is not None
        enabled[self.named["What changed in this draft?"]] &= bool(history and history.last_draft)
        for name, label in steps.items():
            enabled[self.named[name]] = bool(label)
            self.named[name].setText(f"&{name} “{label}”" if label else f"&{name}")
            self.named[name].setToolTip(_plain(self.named[name].text()))
        for action, on in enabled.items():
            action.setEnabled(on)

    def _list_recent(self) -> None:
        menu, files = self._submenus["Open recent"], self._window.files
        menu.clear()
        menu.setEnabled(bool(files.recent))
        for path in files.recent:
            action = menu.addAction(f"{path.name}, in {path.parent.name}".replace("&", "&&"))
            action.triggered.connect(lambda _=False, path=path: files.open(path))

    def _list_appearances(self) -> None:
        group = QActionGroup(self)
        for text, scheme in APPEARANCES.items():
            action = group.addAction(text)
            action.setCheckable(True)
            action.setChecked(scheme is self._window.appearance)
            action.triggered.connect(lambda _=False, s=scheme: self._window.set_appearance(s))
        self._submenus["Appearance"].addActions(group.actions())
