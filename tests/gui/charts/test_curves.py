import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from narrviz import edits
from narrviz.gui import figures
from narrviz.gui.panes.curves import CurvesPane, series
from narrviz.model.plot import Feature
from narrviz.model.selection import Selection
from narrviz.plot import fit_trend
from narrviz.plot.trends import smooth


def offer(user, pane, button, *labels):
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    user.choose(pane, *labels)


def names(pane):
    return [pane.analysis.entities[actor].name for actor in pane.cast if actor is not None]


def test_it_opens_on_those_who_say_most_with_as_many_features_as_fit(film, curves, show, user):
    words = np.zeros(len(film.analysis.entities))
    for speech in film.analysis.speeches:
        words[list(speech.speakers)] += speech.words
    assert words.argmax() in curves.cast
    assert [panel.feature for panel in curves.panels] == list(Feature)
    for colour in curves.cast.values():
        assert user.coloured(user.picture(curves), colour).sum() > 500
    assert len(show(CurvesPane, 760, 130).panels) == 1


def test_values_are_the_features_and_a_missing_one_is_a_gap(film, curves):
    features, drawn = film.analysis.features, curves.panels[2].series[0]
    rows = features.actor == drawn.actor
    assert np.array_equal(
        drawn.inside.values[features.scene[rows]], features.activeness[rows], True
    )
    absent = np.setdiff1d(drawn.inside.scenes, features.scene[rows])
    assert len(absent)
    assert np.isnan(drawn.inside.values[absent]).all()


def test_a_trend_is_smoothed_but_a_round_shows_the_papers_fit(film, curves, settle):
    film.set_parameters(story_line_method="personality")
    settle(film)
    points = curves.panels[1].series[0].inside
    expected = smooth(points.words, points.values)(points.words)
    assert np.array_equal(points.trend(points.words), expected)
    curves.scope.choose(series.round_key(1))
    points = curves.panels[1].series[0].against
    assert points.trend == fit_trend(points.words, points.values)


def test_a_dot_leads_to_its_scene_and_character(film, curves, user):
    plotted = curves.plotted()[1]
    drawn = plotted.panel.series[0]
    scene = int(
        np.nanargmax(np.where(drawn.inside.values < plotted.panel.top, drawn.inside.values, 0))
    )
    at = QPointF(curves.scale.x(drawn.inside.words[scene]), plotted.ys(drawn.inside.values)[scene])
    assert f"Speech length: {drawn.inside.values[scene]:.0f}" in user.tooltip(curves, at)
    user.click(curves, at)
    assert film.selection.entities == {curves.id_of(drawn.actor)}
    assert film.selection.spans == (film.analysis.scenes[scene][:2],)


def test_a_selected_character_joins_and_the_others_fade(film, curves, user):
    leading, minor = dict(curves.cast), series.speakers(film.analysis, range(30))[5]
    film.select(Selection(frozenset([curves.id_of(minor)])))
    assert list(curves.cast) == [*leading, minor]
    picture = user.picture(curves)
    assert user.coloured(picture, curves.cast[minor]).any()
    assert not user.coloured(picture, curves.cast[next(iter(leading))]).any()
    film.select(Selection())
    assert curves.cast == leading


def test_picking_characters_and_features(film, curves, user):
    first, *others = names(curves)
    offer(user, curves, curves.who, first)
    assert names(curves) == others
    offer(user, curves, curves.who, "Scene as a whole")
    offer(user, curves, curves.what, "Speech length alone")
    (panel,) = curves.panels
    assert np.array_equal(panel.series[-1].inside.values, film.analysis.features.scene_length, True)
    offer(user, curves, curves.who, "The leading characters")
    assert names(curves) == [first, *others]


def test_one_line_is_set_against_the_whole_work(film, curves, user):
    user.key(curves, Qt.Key.Key_Down)
    drawn = curves.panels[1].series[0]
    assert tuple(drawn.inside.scenes) == film.analysis.plot.lines[0].scenes
    assert len(drawn.against.scenes) == len(film.analysis.scenes)
    assert drawn.inside.trend != drawn.against.trend


def test_stepping_through_the_decomposition(film, curves, settle):
    assert not curves.later.isVisible()
    film.set_parameters(story_line_method="personality", smallest_line=2)
    iterations = settle(film).plot.iterations
    assert len(iterations) > 1
    for iteration in iterations:
        QTest.mouseClick(curves.later, Qt.MouseButton.LeftButton)
        drawn = curves.panels[0].series[0]
        assert drawn.inside.scenes.tolist() == sorted(iteration.chosen)
        assert drawn.against.scenes.tolist() == sorted(iteration.searched)


def test_a_corrected_speaker_changes_the_curves_and_undoes(film, curves, settle, user):
    before, (first, second, _) = user.picture(curves), curves.cast
    speech = max(
        (s for s in film.analysis.speeches if s.speakers == (first,)), key=lambda s: s.words
    )
    film.apply(edits.set_speaker(speech.start, curves.id_of(second)))
    settle(film)
    assert (user.picture(curves) != before).any()
    user.undo(curves)
    assert (user.picture(curves) == before).all()


def test_without_dialogue_it_says_so(load, show):
    load("INT. MILL - DAY\n\nThe wheel turns.\n", "mill.fountain")
    assert "no dialogue" in show(CurvesPane).message.text()


def test_a_value_off_the_scale_is_stated(qapp, load):
    lengths = [5, 6, 4] * 9 + [77] + [6, 5, 4] * 9
    scenes = (f"INT. MILL - DAY\n\nORLA\n{'Go on ' * n}\n\nBRAM\nNo.\n\n" for n in lengths)
    drawn = figures.svg(load("".join(scenes), "mill.fountain"), "curves")
    assert ">154<" in drawn and ">Off the scale<" in drawn
