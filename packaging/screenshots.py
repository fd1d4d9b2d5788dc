"""Regenerate the manual's screenshots from the samples, in a real window."""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

import narrviz
from narrviz.gui.dialogs.comparison import ComparisonDialog
from narrviz.gui.shell.window import Window
from narrviz.model.document import Span
from narrviz.model.resources import DOCS
from narrviz.model.selection import Selection

SIZE = (1600, 900)
PANE_SIZES = {
    "timeline": (820, 210),
    "curves": (820, 340),
    "entities": (820, 340),
    "flow": (820, 340),
    "network": (820, 380),
    "text": (560, 420),
    "glossary": (330, 440),
    "review": (460, 300),
}


def shoot(window: Window, widget: QWidget, name: str) -> None:
    while window.session.busy:
        time.sleep(0.01)
        QApplication.processEvents()
    QTest.qWait(400)
    (DOCS / "images").mkdir(exist_ok=True)
    widget.grab().save(str(DOCS / "images" / f"{name}.png"))


def shoot_panes(window: Window, *names: str) -> None:
    for name in names:
        pane = type(window.workspace.docks[name].pane)(window.session)
        pane.resize(*PANE_SIZES[name])
        pane.show()
        shoot(window, pane, name)
        pane.close()


def main(folder: Path) -> None:
    window = Window()
    window.resize(*SIZE)
    window.show()
    session = window.session

    script = narrviz.open(narrviz.SAMPLES / "the-night-ferry.fountain")
    scenes, text = script.analysis.scenes, script.analysis.document.text
    session.show(script)
    shoot(window, window, "window")
    shoot_panes(window, "timeline", "curves", "entities", "flow", "network", "glossary")
    session.select(Selection(spans=(Span(*scenes[20][:2]),)))
    shoot(window, window, "window")

    parts = [text[scene.start : scene.end].rstrip() + "\n\n" for scene in scenes]
    parts[22] = parts[22].replace(" the ", " that ")
    parts.insert(16, parts.pop(3))
    del parts[6:8]
    (draft := folder / "second draft.fountain").write_text("".join(parts), encoding="utf-8")
    session.set_comparison(comparison := script.compare(narrviz.open(draft)))
    dialog = ComparisonDialog(window, comparison)
    dialog.resize(820, 520)
    dialog.show()
    shoot(window, dialog, "comparison")
    dialog.close()

    story = narrviz.open(narrviz.SAMPLES / "the-orchard-wall.txt")
    session.show(story)
    shoot_panes(window, "review")
    session.select(Selection(spans=(Span(*story.latest.speeches[3][:2]),) if story.latest else ()))
    shoot_panes(window, "text")
    window.session.show(None)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["NARRVIZ_HOME"] = scratch
        app = QApplication([])
        main(Path(scratch))
