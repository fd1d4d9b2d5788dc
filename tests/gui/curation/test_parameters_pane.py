from PySide6.QtTest import QTest

from narrviz import edits
from narrviz.gui.panes.parameters import ParametersPane


def test_a_rerun_leaves_what_is_being_typed_alone_and_undo_shows(session, script, show, settle):
    pane = show(ParametersPane, 250, 600)
    pane.advanced.setChecked(True)
    field, lines = (pane.fields[name].widget for name in ("spacy_pipeline", "story_lines"))
    QTest.keyClicks(field, "de_core")
    lines.setValue(2)
    session.apply(edits.rename_entity("Bram", "Abe"))
    settle(session)
    assert field.text() == "de_core"
    field.clear()
    session.undo()
    session.undo()
    assert lines.value() == 0
