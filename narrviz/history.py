"""Undo and redo: a list of states, each with the name of the step that led to it."""

from narrviz.model.state import State

DRAFT_STEP = "Load revised draft"


class History:
    def __init__(self, state: State) -> None:
        self._steps = [("", state)]
        self._now = 0

    @property
    def state(self) -> State:
        return self._steps[self._now][1]

    @property
    def undo_label(self) -> str | None:
        return self._steps[self._now][0] if self._now else None

    @property
    def redo_label(self) -> str | None:
        return self._steps[self._now + 1][0] if self._now + 1 < len(self._steps) else None

    @property
    def last_draft(self) -> State | None:
        """The state before the latest revised draft was loaded, if one was."""
        loads = [step for step in range(self._now + 1) if self._steps[step][0] == DRAFT_STEP]
        return self._steps[loads[-1] - 1][1] if loads else None

    def push(self, label: str, state: State, *, join: bool = False) -> None:
        """Add a step. With `join` it continues the last one of that name, as a slider drag does."""
        if not (join and label == self.undo_label):
            self._now += 1
        self._steps[self._now :] = [(label, state)]

    def undo(self) -> None:
        self._now = max(self._now - 1, 0)

    def redo(self) -> None:
        self._now = min(self._now + 1, len(self._steps) - 1)
