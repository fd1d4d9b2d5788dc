"""What the panes share: the project, its latest analysis, and the view state.

An edit goes one way: pane -> `Session.apply` -> project -> worker -> `analysis_changed` -> panes.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Signal

from narrviz.gui.theme import LIGHT, Theme
from narrviz.gui.worker import Worker
from narrviz.model.errors import NarrvizError, explain
from narrviz.model.selection import Selection

if TYPE_CHECKING:
    from narrviz.drafts.comparison import Comparison
    from narrviz.edits import Edit
    from narrviz.model.analysis import Analysis, Reference
    from narrviz.model.document import Document
    from narrviz.model.steps import Progress
    from narrviz.project import Project

T = TypeVar("T")


class Unit(StrEnum):
    PERCENT = "percent"
    PAGES = "pages"
    WORDS = "words"
    SCENES = "scenes"


class Viewport(NamedTuple):
    """The axis that the timeline, the curves and the scatter plot share."""

    words: tuple[float, float] | None = None  # the stretch in view; None for the whole work
    unit: Unit = Unit.PERCENT

    @staticmethod
    def first(document: Document) -> Viewport:
        """The whole work, by its printed pages if it has them."""
        return Viewport(unit=Unit.PAGES if document.pages else Unit.PERCENT)


class Session(QObject):
    project_changed = Signal()  # another project, or none
    state_changed = Signal()  # an edit, undo, redo or save
    analysis_changed = Signal()  # also for a new theme or reference: anything that needs a redraw
    selection_changed = Signal()
    viewport_changed = Signal()
    failed = Signal(str)  # a message for the user
    crashed = Signal()  # an error that is a bug has been logged

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.project: Project | None = None
        self.analysis: Analysis | None = None  # always of the project's current text
        self.problem = ""  # why the analysis is missing or behind, unless it is being computed
        self.reference: Reference | None = None
        self.comparison: Comparison | None = None  # with another draft
        self.selection = Selection()
        self.viewport = Viewport()
        self.theme = LIGHT
        self.workers = tuple(Worker(self) for _ in range(4))
        self.analyser, self.loader, self.importer, self.writer = self.workers
        for worker in self.workers:
            worker.crashed.connect(self.crashed)

    @property
    def document(self) -> Document | None:
        """The text, which is there before its analysis is."""
        if self.analysis:
            return self.analysis.document
        return self.project.state.document if self.project else None

    @property
    def busy(self) -> bool:
        return any(worker.busy for worker in self.workers)

    @property
    def stale(self) -> bool:
        """Whether the panes show less than the project's current state."""
        return self.project is not None and (
            self.analysis is None or self.analysis.state is not self.project.state
        )

    def replace_source(self, path: Path) -> None:
        """Carry the project over to a revised draft."""
        if project := self.project:
            self.load(
                path,
                lambda _: project.read_draft(path),
                lambda draft: self.change(lambda project: project.adopt(draft)),
            )

    def show(self, project: Project | None) -> None:
        for worker in (self.loader, self.importer, self.analyser):
            worker.cancel()
        self.project, self.problem = project, ""
        if project:
            self.viewport = Viewport.first(project.state.document)
        self._forget_text()
        self.project_changed.emit()
        self._follow_state()

    def apply(self, edit: Edit) -> None:
        """Make an edit to what the panes show. If it makes no sense, `failed` says why."""
        if seen := self.analysis:
            self.change(lambda project: project.apply(edit, seen))

    def import_file(self, path: Path, edit: Edit) -> None:
        """Like `apply`, for an edit that reads a file, and so is worked out off the UI thread."""
        if self.importer.busy:
            self.failed.emit(f"{path.name} was not imported, as another import is still running.")
        elif project := self.project:
            self._import(project, path, edit)

    def set_parameters(self, *, join: bool = False, **values: object) -> None:
        self.change(lambda project: project.set_parameters(join=join, **values))

    def undo(self) -> None:
        self.change(lambda project: project.undo())

    def redo(self) -> None:
        self.change(lambda project: project.redo())

    def change(self, action: Callable[[Project], object]) -> None:
        """Do something to the project, and bring the analysis up to date with it."""
        if self.project is None:
            return
        before = self.project.state
        try:
            action(self.project)
        except NarrvizError as error:
            self.failed.emit(str(error))
        if self.project.state.document.text != before.document.text:
            self._forget_text()
        if self.project.state is not before:
            self._follow_state()

    def rerun(self) -> None:
        if project := self.project:
            state, self.problem = project.state, ""
            self.analyser.submit(
                lambda progress: project.pipeline.run(state, progress), self._analysed, self._stop
            )

    def cancel(self) -> None:
        self.loader.cancel()
        self.importer.cancel()
        if self.analyser.busy:
            self.problem = "The analysis was cancelled."
            self.analyser.cancel()
            self.analysis_changed.emit()

    def select(self, selection: Selection) -> None:
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def set_viewport(self, viewport: Viewport) -> None:
        if viewport != self.viewport:
            self.viewport = viewport
            self.viewport_changed.emit()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.analysis_changed.emit()

    def set_reference(self, reference: Reference | None) -> None:
        self.reference = reference
        self.analysis_changed.emit()

    def set_comparison(self, comparison: Comparison | None) -> None:
        self.comparison = comparison
        self.analysis_changed.emit()

    def load(self, path: Path, job: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Do something slow with a file. If that fails, `failed` names the file and the cause."""
        self._run(self.loader, f"Reading {path.name}", path, job, done)

    def write(self, path: Path, job: Callable[[], object], done: Callable[[], object]) -> None:
        """Like `load`, for an export, which opening another work does not cancel."""
        self._run(self.writer, f"Writing {path.name}", path, lambda _: job(), lambda _: done())

    def close(self) -> None:
        for worker in self.workers:
            worker.close()

    def _import(self, project: Project, path: Path, edit: Edit) -> None:
        before, trial = project.state, project.copy()

        def work(progress: Progress) -> None:
            progress(f"Reading {path.name}", None)
            trial.apply(edit)

        def done(_: None) -> None:
            if project.state is not before:  # it has been edited meanwhile
                self._import(project, path, edit)
            elif trial.state is before:
                self.failed.emit(f"{path.name} changes nothing: the analysis agrees with it.")
            else:
                outcome = replace(edit, change=lambda *_: trial.state)
                self.change(lambda project: project.apply(outcome, trial.latest))

        self.importer.submit(work, done, lambda error: self.failed.emit(explain(error)))

    def _forget_text(self) -> None:
        """Drop everything that holds offsets."""
        self.analysis = self.reference = self.comparison = None
        self.selection = Selection()
        self.viewport = Viewport(unit=self.viewport.unit)
        self.analysis_changed.emit()
        self.selection_changed.emit()
        self.viewport_changed.emit()

    def _follow_state(self) -> None:
        self.rerun()
        self.state_changed.emit()

    def _analysed(self, analysis: Analysis) -> None:
        assert self.project is not None
        self.analysis = self.project.latest = analysis
        self.analysis_changed.emit()

    def _stop(self, error: Exception) -> None:
        self.problem = explain(error)
        self.analysis_changed.emit()
        self.failed.emit(self.problem)

    def _run(
        self,
        worker: Worker,
        doing: str,
        path: Path,
        job: Callable[[Progress], T],
        done: Callable[[T], object],
    ) -> None:
        def announced(progress: Progress) -> T:
            progress(doing, None)
            return job(progress)

        worker.submit(announced, done, lambda e: self.failed.emit(f"{path.name}: {explain(e)}"))
