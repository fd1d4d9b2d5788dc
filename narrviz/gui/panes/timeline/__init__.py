"""The timeline: which story line is on, and when does one vanish?"""

from narrviz.gui.panes.timeline.pane import TimelinePane

__all__ = ["TimelinePane"]
