import pytest
from PySide6.QtCore import QPointF, Qt

from narrviz.drafts.comparison import compare
from narrviz.drafts.matching import Change
from narrviz.gui import figures
from narrviz.gui.facts import scene_span
from narrviz.gui.panes.comparison import ComparisonPane
from narrviz.project import Project


@pytest.fixture
def pane(film, show, write):
    """The sample against a draft in which scene 6 has moved and scene 11 is gone."""
    old, text = film.analysis, film.document.text
    scenes = [text[scene.start : scene.end] for scene in old.scenes]
    del scenes[10]
    scenes.insert(20, scenes.pop(5))
    path = write(text[: old.scenes[0].start] + "".join(scenes), "second <draft>.fountain")
    film.set_comparison(compare(old, Project.open(path).state, film.project.pipeline.reading))
    return show(ComparisonPane, 900, 260)


def middle(pane, axis, scene, y):
    return QPointF(pane.scale.x(axis.edges[scene : scene + 2].mean()), y)


def test_a_moved_scene_leads_to_its_old_passage_from_either_draft(film, pane, user):
    assert {"1 moved", "1 cut"} <= {key.label for key in pane.legend.keys}
    comparison, old, new = pane.drafts
    moved = next(match for match in comparison.matches if match.change is Change.MOVED)
    at = middle(pane, new, moved.new, pane.view.area.bottom() - 5)
    assert user.sees(pane, at, comparison.old.plot.line_of(5).colour)
    assert "Moved" in user.tooltip(pane, at)
    user.click(pane, at)
    assert film.selection.spans == (scene_span(old.analysis, 5),)
    user.key(pane, Qt.Key.Key_Right)
    assert film.selection.spans == (scene_span(old.analysis, 10),)


def test_a_cut_scene_is_marked_after_zooming_too(film, pane, user):
    user.wheel(pane, middle(pane, pane.drafts.old, 10, 100), 5)
    assert pane.scale.low > 0
    assert user.sees(
        pane, middle(pane, pane.drafts.old, 10, pane.view.area.top() + 25), film.theme.text
    )


def test_the_figure_names_both_files(film, pane):
    drawn = figures.comparison_svg(film.comparison)
    assert "the-night-ferry.fountain" in drawn
    assert "second &lt;draft&gt;.fountain" in drawn


def test_without_a_comparison_it_says_so(film, show):
    assert show(ComparisonPane).empty


def test_stepping_to_a_change_brings_it_into_view(pane, user):
    user.wheel(pane, QPointF(880, 100), 10)
    user.key(pane, Qt.Key.Key_Right)
    assert 5 in pane.scale.among(pane.drafts.old.edges)


def test_with_the_new_draft_open_a_scene_leads_to_its_new_passage(film, pane, settle, user):
    comparison, old, new = pane.drafts
    film.show(Project.open(comparison.new.state.source.path))
    settle(film)
    film.set_comparison(comparison)
    user.click(pane, middle(pane, old, 5, pane.view.area.top() + 5))
    assert film.selection.spans == (scene_span(new.analysis, 20),)
