"""What the banner says when a work is opened or a revised draft is loaded."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from narrviz.history import DRAFT_STEP
from narrviz.model.wording import counted

if TYPE_CHECKING:
    from narrviz.gui.shell.window import Window
    from narrviz.model.state import State


class News(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._session, self._banner = window, window.session, window.banner
        self._replaced: State | None = None  # by the draft that was last told of
        self._session.project_changed.connect(self._follow_project)
        self._session.state_changed.connect(self._follow_state)

    def _follow_project(self) -> None:
        self._banner.dismiss("draft", "loaded", "done", "saved")
        self._replaced = None
        self._remind()
        if saved := self._window.files.saved_project():
            self._banner.say(
                "saved",
                f"This is the work without your corrections. They are in {saved.name}.",
                {"Open the project": partial(self._window.files.open, saved)},
            )

    def _follow_state(self) -> None:
        project = self._session.project
        if project is None:
            return
        if project.path:
            self._banner.dismiss("saved")
        earlier, self._replaced = self._replaced, project.history.last_draft
        just_loaded = project.history.undo_label == DRAFT_STEP
        if self._replaced is not earlier:
            is_news = just_loaded
        else:  # until it is dismissed, it stays while any corrections wait
            is_news = "loaded" in self._banner.messages and (
                just_loaded or bool(project.state.waiting)
            )
        if is_news:
            self._tell_of_draft(project.state)
        else:
            self._banner.dismiss("loaded")

    def _tell_of_draft(self, state: State) -> None:
        said, offers = [], {}
        if self._replaced:
            said.append("The new draft is loaded.")
            offers["What changed?"] = self._compare
        if state.waiting:
            said.append(
                f"Of {counted(len(state.corrections) + len(state.waiting), 'correction')},"
                f" {len(state.waiting):,} found no sure place: the words were cut or rewritten."
            )
            offers["Review them"] = self._review
            offers["Discard them"] = self._discard
        elif state.corrections:
            said.append("All your corrections have found their place.")
        self._banner.say("loaded", " ".join(said), offers)

    def _remind(self) -> None:
        if (project := self._session.project) and project.state.waiting:
            self._tell_of_draft(project.state)

    def _compare(self) -> None:
        self._window.tools.compare_with_last()
        self._remind()

    def _review(self) -> None:
        self._window.reveal("review")

    def _discard(self) -> None:
        from narrviz.edits import discard_waiting

        if project := self._session.project:
            self._session.apply(discard_waiting(*project.state.waiting))
