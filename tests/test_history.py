from narrviz.history import DRAFT_STEP, History


def history_of(*labels):
    """The states are 0, 1, 2..., since a history never looks inside one."""
    history = History(0)
    for state, label in enumerate(labels, 1):
        history.push(label, state)
    return history


def test_undo_and_redo_stop_at_the_ends():
    history = history_of("Rename")
    history.redo()
    assert (history.state, history.undo_label, history.redo_label) == (1, "Rename", None)
    history.undo()
    history.undo()
    assert (history.state, history.undo_label, history.redo_label) == (0, None, "Rename")


def test_a_new_step_drops_all_that_was_undone():
    history = history_of("Rename", "Merge", "Pin")
    history.undo()
    history.undo()
    history.push("Note", 9)
    history.redo()
    assert (history.state, history.redo_label) == (9, None)
    history.undo()
    assert history.state == 1


def test_a_drag_never_swallows_another_step():
    history = history_of("Note")
    for state in (2, 3):
        history.push("Drag", state, join=True)
    history.undo()
    assert (history.state, history.undo_label) == (1, "Note")


def test_the_last_draft_is_the_state_before_the_latest_load_that_stands():
    history, drafts = history_of(DRAFT_STEP, "Note", DRAFT_STEP, "Pin"), []
    for _ in range(5):
        drafts.append(history.last_draft)
        history.undo()
    assert drafts == [2, 2, 0, 0, None]
