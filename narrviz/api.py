"""The names that `import narrviz` offers."""

from pathlib import Path

from narrviz.drafts.comparison import Comparison
from narrviz.gui.libraries import obstacle
from narrviz.model.analysis import Analysis
from narrviz.model.errors import NarrvizError
from narrviz.model.resources import SAMPLES
from narrviz.project import Project

__all__ = ["SAMPLES", "Analysis", "Comparison", "NarrvizError", "Project", "open", "show"]


def open(path: str | Path, **parameters: object) -> Project:
    """Open a story or a saved project, optionally with other parameters: `scenes=12`."""
    return Project.open(path, **parameters)


def show(project: Project) -> None:
    """Open the window on a project, and return when it is closed. Its edits stay in `project`."""
    if problem := obstacle(window=True):
        raise NarrvizError(problem)
    from narrviz.gui.app import run

    run(project)
