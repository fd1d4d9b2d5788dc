from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar

from narrviz.gui.shell.workspace import Workspace


def test_a_click_on_a_tab_gives_its_pane_the_keyboard(qtbot, session, load, story_path):
    load(story_path)
    qtbot.addWidget(workspace := Workspace(session))
    workspace.resize(1366, 700)
    with qtbot.waitActive(workspace):
        workspace.show()
        workspace.activateWindow()
    workspace.arrange()

    def tabs():
        bars = (bar for bar in workspace.findChildren(QTabBar) if bar.isVisible())
        return {bar.tabText(index): (bar, index) for bar in bars for index in range(bar.count())}

    qtbot.waitUntil(lambda: "Review" in tabs())
    for title in ("Review", "Scenes", "Review"):  # the last is in front already
        bar, index = tabs()[title]
        qtbot.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())
        assert workspace.focused.title == title
