from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest

from narrviz import edits
from narrviz.gui.panes.glossary import GlossaryPane
from narrviz.gui.panes.glossary.listing import density
from narrviz.model.entities import EntityType
from narrviz.model.selection import Selection

TICK, NAME = 10, 60


@pytest.fixture
def pane(show):
    return show(GlossaryPane, 250, 500)


def names(pane):
    return [pane.entities.describe(row)[0] for row in range(len(pane.entities.ids))]


def spot(pane, name, x=NAME):
    return QPoint(x, pane.entities.box(names(pane).index(name)).center().y())


def field(name, attribute):
    return lambda analysis: getattr(analysis.entities[analysis.find_entity(name)], attribute)


def count(name):
    def look(analysis):
        index = analysis.find_entity(name)
        return None if index is None else analysis.mention_counts[index]

    return look


@pytest.fixture
def menu_of(pane, user):
    def choose(name, *labels):
        user.right_click(pane.entities.viewport(), spot(pane, name))
        user.choose(*labels)

    return choose


def test_search_type_and_order_narrow_the_list(pane, script, user):
    user.click(pane.tabs, pane.tabs.tabRect(1).center())
    user.click(pane.options, pane.options.rect().center())
    user.choose("By first appearance")
    assert [name for name in names(pane) if name in ("Bram", "Orla", "Wenna", "Mill")] == [
        "Orla",
        "Bram",
        "Wenna",
    ]
    QTest.keyClicks(pane.search, "WEN")
    assert names(pane) == ["Wenna"]
    QTest.keyClicks(pane.search, "zz")
    assert pane.no_match.isVisible()


def test_the_strip_shows_where_an_entity_comes_up(script):
    assert density(script, script.find_entity("Wenna"), 3)[0] == 0
    assert density(script, script.find_entity("Orla"), 3)[0] == 1


def test_a_drag_over_ticks_drops_them_all_in_one_step(pane, script, user):
    first = names(pane)[:3]
    user.drag(pane.entities.viewport(), spot(pane, first[0], TICK), spot(pane, first[2], TICK))
    assert user.made(lambda _: [*map(pane.entities.tracked, pane.entities.ids[:3])]) == [False] * 3
    user.click(pane.options, pane.options.rect().center())
    user.choose("Only edited")
    assert names(pane) == first
    user.click(pane.entities.viewport(), spot(pane, first[1]))
    QTest.keyClick(pane.entities, Qt.Key_Space)
    assert user.made(lambda analysis: analysis.find_entity(first[1]) in analysis.tracked)


def test_a_tick_is_not_lost_to_a_rerun_that_lands_during_the_click(session, pane, script, settle):
    viewport, tick = pane.entities.viewport(), spot(pane, "Orla", TICK)
    QTest.mousePress(viewport, Qt.LeftButton, pos=tick)
    session.apply(edits.merge_entities("Wenna", "Bram"))
    settle(session)
    QTest.mouseRelease(viewport, Qt.LeftButton, pos=tick)
    analysis = settle(session)
    assert analysis.find_entity("Orla") not in analysis.tracked


def test_dragging_a_name_onto_another_merges_them(pane, script, user):
    both = count("Orla")(script) + count("Wenna")(script)
    user.drag(pane.entities.viewport(), spot(pane, "Wenna"), spot(pane, "Orla"))
    assert user.made(count("Orla")) == both
    assert "Wenna" not in names(pane)


def test_an_alias_is_added_split_off_and_removed(pane, script, user, menu_of):
    menu_of("Orla", "Aliases", "Add an alias")
    user.type("mends")
    assert user.made(count("Orla")) == count("Orla")(script) + 1
    menu_of("Orla", "Aliases", "mends", "Split off")
    assert "mends" in user.made(lambda _: names(pane))
    menu_of("mends", "Aliases", "mends", "Remove")
    assert not user.made(count("mends"))


def test_an_alias_is_given_to_another(pane, script, user, menu_of):
    menu_of("Orla", "Aliases", "Add an alias")
    user.type("mends")
    before = user.made(count("Orla"))
    menu_of("Orla", "Aliases", "mends", "Give to another")
    user.type("Wenna")
    assert user.made(count("Wenna")) == count("Wenna")(script) + 1
    assert count("Orla")(pane.session.analysis) == before - 1


def test_rename_retype_recolour_and_reset(pane, script, user, menu_of):
    user.click(pane.entities.viewport(), spot(pane, "Bram"))
    QTest.keyClick(pane.entities, Qt.Key_F2)
    user.type("<Salt> & Ash")
    assert "<Salt> & Ash" in user.made(lambda _: names(pane))
    index = pane.entities.model().index(names(pane).index("<Salt> & Ash"), 0)
    assert "&lt;Salt&gt; &amp; Ash" in index.data(Qt.ToolTipRole)
    menu_of("<Salt> & Ash", "Type", "Object")
    assert user.made(field("Bram", "type")) is EntityType.OBJECT
    menu_of("<Salt> & Ash", "Colour", "Slate")
    assert user.made(field("Bram", "colour")) == "#778899"
    menu_of("<Salt> & Ash", "Reset")
    assert user.made(field("Bram", "name")) == "Bram"


def test_mentions_are_listed_selected_and_split_off(qtbot, session, pane, script, user):
    user.click(pane.entities.viewport(), spot(pane, "Orla"))
    mentions = pane.mentions
    qtbot.waitUntil(mentions.isVisible)
    assert len(mentions.mentions) == count("Orla")(script)
    assert "[Orla] mends a net" in mentions.describe(0)[0]
    user.click(mentions.viewport(), mentions.box(0).center())
    user.click(mentions.viewport(), mentions.box(1).center(), Qt.ShiftModifier)
    assert [script.document.quote(*span) for span in session.selection.spans] == ["Orla"] * 2
    user.right_click(mentions.viewport(), mentions.box(1).center())
    user.choose("Split these 2")
    user.type("Young Orla")
    assert user.made(count("Young Orla")) == 2


@pytest.mark.parametrize(("button", "stays"), [("merge", False), ("refuse", True)])
def test_a_suggested_merge_takes_one_click(
    qtbot, session, pane, script, user, settle, button, stays
):
    pair = script.find_entity("Orla"), script.find_entity("Wenna")
    annotation = replace(script.annotation, likely_merges=(pair,))
    session.analysis = replace(script, annotation=annotation)
    session.analysis_changed.emit()
    assert "Wenna" in pane.suggestion.question.text()
    qtbot.waitUntil(lambda: not pane.suggestion.glance.isActive())
    user.click(getattr(pane.suggestion, button), QPoint(5, 5))
    [entry] = settle(session).state.glossary
    assert ("Wenna" in names(pane)) == stays == ("actor:wenna" in entry.apart)


def test_selection_and_scrolling_survive_a_rerun(session, pane, load, settle, screenplay_path):
    analysis, entities = load(screenplay_path), pane.entities
    chosen = entities.ids[40]
    session.select(Selection(frozenset([chosen])))
    assert entities.viewport().rect().intersects(entities.box(40))
    entities.verticalScrollBar().setValue(10)
    session.apply(edits.merge_entities(analysis.entities[0].id, analysis.entities[1].id))
    settle(session)
    assert entities.chosen_ids() == [chosen]
    assert entities.verticalScrollBar().value() == 10


def test_a_search_favours_names_and_says_which_alias_matched(session, pane, script, settle):
    session.apply(edits.add_alias("Orla", "Wenna's sister"))
    settle(session)
    QTest.keyClicks(pane.search, "wenn")
    assert names(pane) == ["Wenna", "Orla"]
    assert "Also called Wenna's sister" in pane.entities.describe(1)


def test_the_mention_list_hides_the_marks_of_italics(session, pane, load):
    analysis = load("Orla came. It was _Orla_ who rowed. Orla slept.")
    session.select(Selection(frozenset([analysis.entities[analysis.find_entity("Orla")].id])))
    assert pane.mentions.context(1) == ["Orla came. It was ", "Orla", " who rowed. Orla slept."]


def test_a_drag_held_at_the_edge_scrolls_on_to_a_name_out_of_sight(
    qtbot, show, load, screenplay_path
):
    load(screenplay_path)
    pane = show(GlossaryPane, 250, 220)
    view, bar = pane.entities.viewport(), pane.entities.verticalScrollBar()
    edge = QPoint(NAME, view.height() - 2)
    QTest.mousePress(view, Qt.LeftButton, pos=spot(pane, names(pane)[0]))
    QTest.mouseMove(view, edge)
    qtbot.waitUntil(lambda: bar.value() >= 3)
    QTest.keyClick(pane.entities, Qt.Key_Escape)
    QTest.mouseRelease(view, Qt.LeftButton, pos=edge)
    assert not any(timer.isActive() for timer in pane.entities.findChildren(QTimer))
