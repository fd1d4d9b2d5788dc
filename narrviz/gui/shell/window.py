"""The main window: a start screen or the panes, with menus, messages and status around them."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from narrviz.files import home, log_path
from narrviz.gui.session import Session
from narrviz.gui.shell.actions import Actions
from narrviz.gui.shell.appearance import apply_scheme, restyle, theme_of
from narrviz.gui.shell.banner import Banner
from narrviz.gui.shell.files import Files, project_class
from narrviz.gui.shell.news import News
from narrviz.gui.shell.recovery import Recovery
from narrviz.gui.shell.start import StartScreen
from narrviz.gui.shell.status import Status
from narrviz.gui.shell.tools import Tools
from narrviz.gui.shell.watcher import SourceWatcher
from narrviz.gui.widgets import stack

if TYPE_CHECKING:
    from narrviz.gui.panes.base import Pane
    from narrviz.gui.panes.text import TextPane
    from narrviz.gui.shell.workspace import Workspace

LARGEST_FIRST_SIZE = QSize(1800, 1100)
FRAMED = 0.9  # of the screen, which leaves room for the title bar


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self._settings = QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)
        self.session = session = Session(self)
        self.banner = Banner()
        self.files = Files(self, session, self._settings)
        self.tools = Tools(self)
        self.recovery = Recovery(session, self.files, self.banner)
        self.watcher = SourceWatcher(session, self.banner)
        self.news = News(self)
        self.start = StartScreen(self.files)
        self.status = Status(session)
        self.commands = Actions(self)

        self._pages = QStackedWidget()
        self._pages.addWidget(self.start)
        self.setCentralWidget(centre := QWidget())
        stack(centre, self.banner, self._pages).setStretchFactor(self._pages, 1)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)

        session.project_changed.connect(self._follow_project)
        session.state_changed.connect(self._follow_state)
        session.failed.connect(self._complain)
        session.crashed.connect(self._apologise)
        room = self.screen().availableSize() * FRAMED
        self.resize(room.boundedTo(LARGEST_FIRST_SIZE))
        self.set_appearance(self.appearance)
        self._follow_palette()
        self._follow_state()

    @cached_property
    def workspace(self) -> Workspace:
        """Laid out when it is first needed, at the size that the window has by then."""
        workspace = self._panes
        self._pages.addWidget(workspace)
        self._pages.setCurrentWidget(workspace)
        workspace.resize(self._pages.size())
        workspace.arrange(self._settings.value("panes"))
        return workspace

    @cached_property
    def _panes(self) -> Workspace:
        from narrviz.gui.shell.workspace import Workspace

        return Workspace(self.session, self._pages)

    def prepare(self) -> None:
        """Load the libraries and build the panes while the user chooses a file."""
        self.session.loader.submit(lambda _: project_class(), lambda _: self._panes, lambda _: None)

    @property
    def appearance(self) -> Qt.ColorScheme:
        name = str(self._settings.value("appearance"))
        return Qt.ColorScheme.__members__.get(name, Qt.ColorScheme.Unknown)

    def show_in_place(self) -> None:
        """Appear where it last was. The first time, it fills any screen but a very large one."""
        if isinstance(geometry := self._settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        elif self.size() != LARGEST_FIRST_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.show()

    def set_appearance(self, scheme: Qt.ColorScheme) -> None:
        self._settings.setValue("appearance", scheme.name)
        apply_scheme(scheme)

    def reveal(self, name: str) -> Pane:
        return self.workspace.reveal(name)

    def find_in_text(self) -> None:
        cast("TextPane", self.reveal("text")).start_find()

    def find_again(self, forwards: bool) -> None:
        bar = cast("TextPane", self.workspace.docks["text"].pane).find_bar
        (bar.next if forwards else bar.previous)()

    def toggle_enlarged(self) -> None:
        pane = self.workspace.focused
        self.workspace.toggle_enlarged(pane.name if pane else "timeline")

    def hide_pane(self) -> None:
        if pane := self.workspace.focused:
            self.workspace.docks[pane.name].hide()

    def reset_layout(self) -> None:
        self.workspace.arrange()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.PaletteChange:
            QTimer.singleShot(0, self, self._follow_palette)  # once every widget has the palette

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        urls = [url for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would let the sender delete it
        event.accept()
        self.files.open(Path(urls[0].toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_leave():
            event.ignore()
            return
        self._settings.setValue("geometry", self.saveGeometry())
        if self._pages.count() > 1:
            self._settings.setValue("panes", self.workspace.arrangement)
        self._settings.sync()
        self.session.close()
        self.recovery.close()

    def _follow_palette(self) -> None:
        if (theme := theme_of(self.palette())) is not self.session.theme:
            restyle(self)
            self.session.set_theme(theme)

    def _follow_project(self) -> None:
        self._pages.setCurrentWidget(self.workspace if self.session.project else self.start)

    def _follow_state(self) -> None:
        project, path = self.session.project, self.files.current
        self.banner.dismiss("problem")
        self.setWindowTitle(f"{path.name}[*] – narrviz" if path else "narrviz[*]")
        self.setWindowModified(bool(project and project.modified))

    def _complain(self, problem: str) -> None:
        self.banner.say("problem", problem, problem=True)

    def _apologise(self) -> None:
        self.recovery.autosave()
        self.banner.say(
            "crash",
            f"Something went wrong inside narrviz. Your work is kept. The log is {log_path()}",
            problem=True,
        )
