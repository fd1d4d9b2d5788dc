"""The File menu's ways in and out: open, save, close, drafts and imports."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, QStandardPaths, Signal
from PySide6.QtWidgets import QWidget

from narrviz.gui.session import Session
from narrviz.gui.shell import prompts
from narrviz.model.errors import NarrvizError, explain
from narrviz.model.resources import SAMPLES

if TYPE_CHECKING:
    from narrviz.project import Project

RECENT_FILES = 10
SAVE, DISCARD = "Save", "Don't save"
SAVE_COPY, OVERWRITE = "Save under another name…", "Overwrite it"


def project_class() -> type[Project]:
    """Import all that an open project needs, which takes too long for the UI thread."""
    import narrviz.gui.shell.workspace  # noqa: F401
    from narrviz.project import Project

    return Project


class Files(QObject):
    recent_changed = Signal()

    def __init__(self, window: QWidget, session: Session, settings: QSettings) -> None:
        super().__init__(window)
        self._window, self._session, self._settings = window, session, settings
        self.lent: Project | None = None  # a notebook's, which loses nothing when it is closed here
        self._exported_to: Path | None = None
        session.project_changed.connect(self._remember)

    @property
    def recent(self) -> list[Path]:
        names = self._settings.value("recent", [], list)
        return [Path(name) for name in names] if isinstance(names, list) else []

    @property
    def current(self) -> Path | None:
        """The project's file or, until it has one, its source."""
        if (project := self._session.project) is None:
            return None
        return project.path or Path(project.state.source.path or "Untitled")

    @property
    def folder(self) -> Path:
        """Where a file dialog starts."""
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        return next((path.parent for path in self.recent), Path(documents))

    def saved_project(self) -> Path | None:
        """If a bare story is open: a project of its name beside it, or a recent one made of it."""
        project, source = self._session.project, self.current
        if project is None or source is None or project.path or project.modified:
            return None
        from narrviz.storage import ENDING, read_project

        if (beside := source.with_suffix(ENDING)).is_file():
            return beside
        for path in (path for path in self.recent if path.name == beside.name):
            with suppress(NarrvizError, OSError):
                theirs = read_project(path)[0].source
                if theirs.path == str(source) or theirs.digest == project.state.source.digest:
                    return path
        return None

    def suggest(self, ending: str) -> Path:
        return self.folder / ((self.current or Path("Untitled")).stem + ending)

    def pick_export(self, parent: QWidget, ending: str, kind: str) -> Path | None:
        """Ask where to write an export, starting in the folder that the last one went to."""
        suggestion = (self._exported_to or self.folder) / self.suggest(ending).name
        if path := prompts.file_to_save(parent, "Export", suggestion, kind):
            self._exported_to = path.parent
        return path

    def pick_story(self, title: str, projects: bool = True) -> Path | None:
        from narrviz import readers, storage

        endings = [*readers.ENDINGS, *([storage.ENDING] if projects else [])]
        kinds = f"Stories{' and projects' if projects else ''} (*{' *'.join(endings)})"
        return self.pick(title, kinds)

    def pick(self, title: str, kinds: str) -> Path | None:
        return prompts.file_to_open(self._window, title, self.folder, kinds)

    def open(self, path: Path | None = None) -> None:
        """The open project stays, and can be worked on, until the other has been read."""
        if path := path or self.pick_story("Open"):
            self._session.load(path, lambda _: project_class().open(path), self.switch_to)

    def switch_to(self, project: Project | None) -> bool:
        if agreed := self.may_leave():
            self._session.show(project)
        return agreed

    def close(self) -> None:
        self.switch_to(None)

    def may_leave(self) -> bool:
        """Whether the open project may go, once the user has had the chance to save it."""
        project = self._session.project
        self._finish_typing()
        if project is None or project is self.lent or not project.modified:
            return True
        question = f"Save your changes to “{project.state.document.title}”?"
        answer = prompts.choose(self._window, question, [SAVE, DISCARD])
        return self.save() if answer == SAVE else answer == DISCARD

    def save(self) -> bool:
        project = self._session.project
        return self._write(project.path) if project and project.path else self.save_as()

    def save_as(self) -> bool:
        from narrviz.storage import ENDING

        path = prompts.file_to_save(self._window, "Save project", self.suggest(ENDING), "Projects")
        return path is not None and self._write(path, overwrite=True)

    def load_draft(self) -> None:
        if path := self.pick_story("Load revised draft", projects=False):
            self._session.replace_source(path)

    def import_glossary(self) -> None:
        from narrviz import exchange

        if path := self.pick("Import glossary", "Glossaries (*.xml)"):
            self._session.import_file(path, exchange.import_glossary(path))

    def import_coreference(self) -> None:
        from narrviz import exchange

        if path := self.pick("Import a table of mentions", "Tables of mentions (*.csv *.tsv)"):
            self._session.import_file(path, exchange.import_coreference(path))

    def import_booknlp(self) -> None:
        from narrviz import exchange

        if path := self.pick(
            "Import BookNLP annotations", "BookNLP (*.entities *.tokens *.quotes)"
        ):
            self._session.import_file(path, exchange.import_booknlp(path))

    def _write(self, path: Path, overwrite: bool = False) -> bool:
        from narrviz.storage import ChangedOnDisk

        assert self._session.project is not None
        self._finish_typing()
        try:
            self._session.project.save(path, overwrite=overwrite)
        except ChangedOnDisk as error:
            answer = prompts.choose(self._window, str(error), [SAVE_COPY, OVERWRITE])
            if answer == OVERWRITE:
                return self._write(path, overwrite=True)
            return answer == SAVE_COPY and self.save_as()
        except (NarrvizError, OSError) as error:
            self._session.failed.emit(f"{path.name} was not saved. {explain(error)}")
            return False
        self._remember()
        self._session.state_changed.emit()
        return True

    def _finish_typing(self) -> None:
        """An editor hands over its text when it loses the keyboard."""
        if editor := self._window.focusWidget():
            editor.clearFocus()
            editor.setFocus()

    def _remember(self) -> None:
        path = self.current
        if path and path.is_absolute() and path.parent != SAMPLES.resolve():
            recent = list(dict.fromkeys((path, *self.recent)))[:RECENT_FILES]
            self._settings.setValue("recent", [str(path) for path in recent])
            self.recent_changed.emit()
