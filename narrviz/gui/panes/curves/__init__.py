"""The curves: how does this character change?"""

from narrviz.gui.panes.curves.pane import CurvesPane

__all__ = ["CurvesPane"]
