"""The commands that open a dialog of their own. Each is imported when it is first used."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMessageBox

from narrviz import __version__
from narrviz.gui.shell import prompts

if TYPE_CHECKING:
    from narrviz.drafts.comparison import Comparison
    from narrviz.gui.shell.window import Window
    from narrviz.model.analysis import Reference
    from narrviz.model.steps import Progress
    from narrviz.project import Project

EARLIER, LATER = "Earlier", "Later"
ABOUT = f"""<h3>narrviz {__version__}</h3>
<p>See how a story is built. It runs offline, under the MIT licence, on Qt under the LGPL.</p>
<p>It implements <i>Plot Structure Decomposition in Narrative Multimedia by Analyzing Personalities
of Fictional Characters</i> (Lee, You and Kim) and <i>Plot extraction and the visualization of
narrative flow</i> (DeBuse and Warnick). Its language model learned from LitBank (Bamman, Lewke and
Mansoor; Sims and Bamman) and the Project Dialogism Novel Corpus (Vishnubhotla, Hammond and
Hirst).</p>"""


class Tools:
    def __init__(self, window: Window) -> None:
        self._window = window

    def export(self) -> None:
        from narrviz.gui.dialogs.export import ExportDialog

        ExportDialog(self._window).show()

    def compare(self) -> None:
        """Compare the open draft with another file, which may be an earlier draft or a later."""
        from narrviz.project import Project

        window, project = self._window, self._window.session.project
        if project is None or not (path := window.files.pick_story("Compare with another draft")):
            return
        question = f"Is {path.name} an earlier draft than the open one, or a later?"
        if order := prompts.choose(window, question, [EARLIER, LATER]):
            here = project.copy()

            def drafts() -> tuple[Project, Project]:
                other = Project.open(path)
                return (other, here) if order == EARLIER else (here, other)

            self._compare(path, drafts)

    def compare_with_last(self) -> None:
        """Compare the open draft with the one whose place it took."""
        project = self._window.session.project
        if project and (last := project.history.last_draft):
            old, new = project.copy(last), project.copy()
            self._compare(Path(last.source.path), lambda: (old, new))

    def _compare(self, path: Path, drafts: Callable[[], tuple[Project, Project]]) -> None:
        from narrviz.gui.dialogs.comparison import ComparisonDialog

        window, session = self._window, self._window.session

        def work(progress: Progress) -> Comparison:
            old, new = drafts()
            return old.compare(new, progress)

        def done(comparison: Comparison) -> None:
            session.set_comparison(comparison)
            ComparisonDialog(window, comparison).show()

        session.load(path, work, done)

    def evaluate(self) -> None:
        from narrviz.evaluation.reference import read_reference
        from narrviz.evaluation.scores import score
        from narrviz.gui.dialogs.scores import ScoresDialog

        window, session = self._window, self._window.session
        path = window.files.pick("Reference labels", "Labels (*.json)")
        if path is None or (analysis := session.analysis) is None:
            return

        def work(_: Progress) -> Reference:
            reference = read_reference(path, analysis)
            score(analysis, reference)  # so that its libraries load here, off the UI thread
            return reference

        def done(reference: Reference) -> None:
            session.set_reference(reference)
            ScoresDialog(window, session, reference).show()

        session.load(path, work, done)

    def guide(self) -> None:
        from narrviz.gui.dialogs.guide import GuideDialog

        GuideDialog(self._window).show()

    def about(self) -> None:
        QMessageBox.about(self._window, "About narrviz", ABOUT)
