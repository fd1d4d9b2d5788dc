import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtWidgets import QApplication

from narrviz import edits
from narrviz.gui.charts.geometry import Scale
from narrviz.gui.facts import scene_span
from narrviz.gui.panes.entities import EntitiesPane
from narrviz.gui.panes.entities.rows import Order, Subset, bin_edges
from narrviz.gui.session import Viewport
from narrviz.model.entities import EntityType
from narrviz.model.selection import Selection


def name_of(pane, row):
    return QPointF(40, pane.row_box(row).center().y())


def tracked(pane, rows):
    return [pane.rows[row] in pane.analysis.tracked for row in rows]


def test_orders(film, entities):
    analysis = film.analysis
    assert (np.diff(analysis.mention_counts[entities.rows]) <= 0).all()
    entities.order.choose(Order.APPEARANCE)
    appearing = list(dict.fromkeys(analysis.mentions.entity.tolist()))
    assert entities.rows[: len(appearing)] == appearing
    entities.order.choose(Order.TYPE)
    types = [list(EntityType).index(analysis.entities[entity].type) for entity in entities.rows]
    assert types == sorted(types)
    entities.subset.choose(Subset.LOCATION)
    assert {analysis.entities[entity].type for entity in entities.rows} == {EntityType.LOCATION}


def test_weight_in_view_follows_the_view(film, entities):
    entities.order.choose(Order.IN_VIEW)
    for low in (500, 3000):
        film.set_viewport(Viewport((low, low + 300)))
        counts = [len(entities.scatter.within(row, low, low + 300)[0]) for row in entities.rows]
        assert counts[0] > 0
        assert counts == sorted(counts, reverse=True)


def test_density_counts_every_mention_once(film, entities):
    edges = bin_edges(Scale(0, entities.axis.length, 100, 333), 2)
    for entity in entities.rows[:20]:
        assert entities.scatter.density(entity, edges).sum() == film.analysis.mention_counts[entity]


def test_a_click_on_a_name_drops_the_entity_which_fades_where_it_is(film, entities, user):
    rows, colour = list(entities.rows), film.analysis.entities[entities.rows[1]].colour
    box = entities.row_box(1)

    def in_colour():
        return user.coloured(
            user.picture(entities)[int(box.top()) : int(box.bottom())], colour
        ).any()

    assert in_colour()
    user.click(entities, name_of(entities, 1))
    assert tracked(entities, [0, 1, 2]) == [True, False, True]
    assert entities.rows == rows
    assert not in_colour()
    user.undo(entities)
    assert in_colour()


def test_a_click_on_an_empty_part_of_a_row_does_the_same(entities, user):
    y = entities.row_box(6).center().y()
    points = (QPointF(x, y) for x in range(300, 800))
    at = next(p for p in points if entities.mention_at(p) is None and not entities.cut_at(p))
    before = tracked(entities, [6])
    user.click(entities, at)
    assert tracked(entities, [6]) != before


def test_dragging_over_rows_does_many_in_one_step(entities, user):
    user.drag(entities, name_of(entities, 3), name_of(entities, 1))
    assert tracked(entities, range(5)) == [True, False, False, False, True]
    user.undo(entities)
    assert all(tracked(entities, range(5)))


def test_a_dropped_row_stays_until_the_pointer_leaves(entities, user):
    entities.subset.choose(Subset.GLOSSARY)
    rows = list(entities.rows)
    user.click(entities, name_of(entities, 0))
    assert entities.rows == rows
    QApplication.sendEvent(entities.view.viewport(), QEvent(QEvent.Type.Leave))
    assert entities.rows == rows[1:]


def test_a_dot_selects_exactly_its_mention(film, entities, user):
    film.set_viewport(Viewport((1000, 1200)))
    analysis = film.analysis
    shown = [m for m in range(len(analysis.mentions)) if entities.point_of(m)]
    assert len(shown) > 5
    for mention in shown:
        user.click(entities, entities.point_of(mention))
        assert film.selection.spans == (analysis.annotation.span(mention),)


def test_emoji_do_not_shift_the_first_dot(session, load, settle, show, user):
    load("🌊🌊 Orla swam. Orla dived. Orla rose.")
    session.apply(edits.set_mention(3, 7, "Orla"))
    orla = settle(session).find_entity("Orla")
    pane = show(EntitiesPane)
    user.click(pane, pane.point_of(pane.scatter.of(orla)[0][0]))
    assert session.selection.spans == ((3, 7),)


def test_keys_walk_rows_and_mentions_and_space_tracks(film, entities, user):
    user.key(entities, Qt.Key.Key_Down)
    user.key(entities, Qt.Key.Key_Down)
    for mention in entities.scatter.of(entities.rows[1])[0][:3]:
        user.key(entities, Qt.Key.Key_Right)
        assert film.selection.spans == (film.analysis.annotation.span(mention),)
    user.key(entities, Qt.Key.Key_Space)
    assert tracked(entities, [0, 1]) == [True, False]


def test_the_wheel_over_the_names_scrolls_and_a_selected_row_comes_into_view(film, entities, user):
    user.wheel(entities, name_of(entities, 2), -3)
    assert entities.shown_rows[0] == 6
    assert film.viewport.words is None
    film.select(Selection(frozenset([film.analysis.entities[entities.rows[50]].id])))
    assert 50 in entities.shown_rows


def test_a_peak_leads_to_its_scene(film, entities, user):
    peak = film.analysis.activity.peaks[0]
    at = QPointF(entities.scale.x(peak.position), 5)
    assert peak.label in user.tooltip(entities, at)
    user.click(entities, at)
    assert film.selection.spans == (
        scene_span(entities.axis.analysis, entities.axis.scene_at(peak.position)),
    )


def test_another_work_opens_at_its_first_row(film, entities, story, settle, user):
    user.wheel(entities, name_of(entities, 2), -3)
    film.show(story)
    settle(film)
    assert entities.shown_rows[0] == 0
