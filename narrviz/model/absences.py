"""What the window and the report say of a story line's absence."""

from narrviz.model.analysis import Analysis
from narrviz.model.pages import page_at
from narrviz.model.plot import StoryLine
from narrviz.model.wording import counted, enumerated


def strays_left_out(analysis: Analysis, line: StoryLine) -> str:
    """What a line's longest absence leaves out; "" if nothing."""
    if not line.strays:
        return ""
    starts = (analysis.scenes[scene].start for scene in line.strays)
    pages = list(dict.fromkeys(f"p. {page_at(analysis.document, start)}" for start in starts))
    count = counted(len(line.strays), "tiny, doubtful scene")
    return f"Not counting {count} ({enumerated(pages)}), ringed in the timeline."
