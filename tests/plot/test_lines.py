"""Story lines as the user meets them: found, named, pinned and remembered."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrviz import plot
from narrviz.evaluation.lines import adjusted_rand_index
from narrviz.model.corrections import Pin, Touch
from narrviz.model.document import Block, Document, Kind, Role, Span
from narrviz.model.entities import Annotation, Entity, EntityType, Form, Mentions, Origin, Speech
from narrviz.model.plot import LineEntry, PlotParameters
from narrviz.model.reading import Reading
from narrviz.model.scenes import Scene
from narrviz.model.state import State
from narrviz.plot.affinity import MOST_UNITS
from narrviz.plot.evidence import Evidence
from narrviz.plot.identity import settle_names
from narrviz.plot.main_plots import by_weight
from narrviz.plot.portraits import are_strays
from narrviz.plot.wording import short_name

NAMES = ("Orla Tarn", "Bram", "Cass", "Dov", "Edda", "Finch", "Gil")
CASTS = {"x": (0, 1), "y": (0, 2), "z": (3, 4), "w": (5, 6), "t": (0, 1, 2), ".": ()}
WOVEN = "xxyzxyyzxxzzyxyzxxyzzxyx"
LENGTH = 1000  # characters a scene


class Story:
    """A script with a scene for each letter, in which that letter's cast talk."""

    def __init__(self, letters):
        size, none = len(letters) * LENGTH, np.zeros(0, int)
        text = "word " * (size // 5)
        self.document = Document("", Kind.SCREENPLAY, text, (Block(0, size, Role.ACTION),))
        self.scenes = tuple(
            Scene(i * LENGTH, (i + 1) * LENGTH, "", None, CASTS[letter], ())
            for i, letter in enumerate(letters)
        )
        turns = [
            (scene.start + 100 * turn, actor)
            for scene in self.scenes
            for turn, actor in enumerate(scene.present * 2 + scene.present[:1])
        ]
        self.annotation = Annotation(
            tuple(Entity(n, n, EntityType.ACTOR, (n.split()[0],), "") for n in NAMES),
            Mentions(none, none, none, none, none > 0, none, none),
            tuple(Speech(at, at + 99, (actor,), (), 20, at) for at, actor in turns),
            none.reshape(0, 2),
        )
        self.tracked = frozenset(range(len(NAMES)))
        columns = dict.fromkeys(Reading.__dataclass_fields__, none)
        self.reading = Reading(
            **columns | {"sentences": none.reshape(0, 2), "meanings": np.zeros((0, 1))}
        )

    def plot(self, lines=(), pins=(), touches=(), **settings):
        corrections = (
            *(Pin(self.span(scene), line) for scene, line in dict(pins).items()),
            *(Touch(self.span(scene), line) for scene, line in touches),
        )
        state = State(self.document, lines=tuple(lines), corrections=corrections)
        chosen = replace(state.parameters, plot=PlotParameters(**settings))
        networks = plot.build_networks(self.document, self.annotation, self.scenes)
        features = plot.measure_features(networks, len(self.scenes), chosen.plot)
        text = self.document, self.reading, self.annotation, self.scenes, self.tracked
        work = plot.Material(*text, networks, features)
        return plot.find_story_lines(work, replace(state, parameters=chosen))

    def span(self, scene):
        return Span(scene * LENGTH + 5, scene * LENGTH + 9)


def ids(found):
    return [found.line_of(scene).id for scene in range(len(found.assignments))]


def where(letter, letters=WOVEN):
    return tuple(scene for scene, other in enumerate(letters) if other == letter)


def with_lines(found, *names):
    entries = found.entries
    for name in names:
        entries += (plot.new_line(entries, name),)
    return entries, *(entry.id for entry in entries[len(found.entries) :])


STORY = Story(WOVEN)
FOUND = STORY.plot()
X, Y, Z = (FOUND.line_of(WOVEN.index(letter)) for letter in "xyz")


def test_lines_that_share_a_protagonist_come_apart():
    assert (X.scenes, Y.scenes, Z.scenes) == tuple(map(where, "xyz"))
    assert [line.id for line in FOUND.lines] == ["A", "B", "C"]
    assert len({line.colour for line in FOUND.lines}) == 3


def test_a_line_is_described():
    assert (X.name, Y.name, Z.name) == ("Orla and Bram", "Orla and Cass", "Dov and Edda")
    assert (X.protagonist, Z.protagonist) == (0, 3)
    assert X.share == pytest.approx(10 / 24)
    assert Y.absence == (7 * LENGTH, 12 * LENGTH)
    assert len(X.key_scenes) == 3
    assert set(X.key_scenes) < set(X.scenes)


def test_a_second_main_plot_has_a_cast_of_its_own():
    found = Story(WOVEN + "zx").plot()
    assert [found.line_of(WOVEN.index(letter)).main for letter in "xyz"] == [True, False, True]


def test_the_main_plot_is_the_leads_though_another_line_is_a_little_longer():
    story = Story("xxyyww" * 5 + "w")
    first, *others = story.plot(story_lines=3).lines
    assert (first.name, first.main) == ("Orla and Bram", True)
    assert first.share < max(line.share for line in others)


def test_a_line_as_long_as_the_main_plot_with_the_same_hero_is_a_subplot():
    assert [line.main for line in Story("xy" * 12).plot(story_lines=2).lines] == [True, False]


def test_a_second_main_plot_has_a_protagonist_of_its_own():
    # A narrator's "I" is not counted as acting, so two lines of his can seem to share no cast.
    nothing, acting = np.zeros((2, 0)), np.array([[9.0, 0], [0, 9]])
    evidence = Evidence(np.array([100.0, 90]), acting, *[nothing] * 5)
    assert by_weight(evidence, np.array([0, 1]), [3, 4]) == {0, 1}
    assert by_weight(evidence, np.array([0, 1]), [3, 3]) == {0}


def test_two_lines_are_not_named_after_one_pair():
    entries = [LineEntry(letter, "", "") for letter in "AB"]
    names = [["Orla and Bram"], ["Bram and Orla", "Bram and Cass"]]
    assert [e.name for e in settle_names(entries, names)] == ["Orla and Bram", "Bram and Cass"]


def test_of_near_equals_the_works_lead_is_a_lines_protagonist():
    story = Story(WOVEN)
    aside = Speech(LENGTH - 20, LENGTH - 10, (1,), (0, 6), 40, -1)
    speeches = tuple(sorted([aside, *story.annotation.speeches]))
    story.annotation = replace(story.annotation, speeches=speeches)
    networks = plot.build_networks(story.document, story.annotation, story.scenes)
    line = story.plot().line_of(0)
    assert plot.character_network(networks, line.scenes).actors[0] == 1
    assert line.protagonist == 0


@pytest.mark.parametrize("talked_of", [1, 2])
def test_of_two_companions_a_line_is_named_after_the_one_who_is_talked_of(talked_of):
    story, start = Story("t" * 6), np.arange(6) * LENGTH
    entity, form, sure = np.full(6, talked_of), np.full(6, Form.NAME), np.ones(6)
    said = Mentions(start, start + 4, entity, form, sure > 0, sure, np.full(6, Origin.GUESSED))
    story.annotation = replace(story.annotation, mentions=said)
    assert [line.name for line in story.plot().lines] == [f"Orla and {NAMES[talked_of]}"]


@pytest.mark.parametrize(
    ("scenes", "confidence", "strays"),
    [
        ([0, 4, 7], 0.4, [0, 7]),
        ([0, 4, 7], 0.9, []),
        ([0, 1, 4], 0.4, []),  # two slivers together are plain to see
        ([3, 4], 0.4, []),
        ([1, 2, 5, 7], 0.4, [7]),
        ([0, 1, 3, 5], 0.4, []),  # a sliver within the line is part of it
        ([0, 7], 0.4, []),  # they are all that the line has
    ],
)
def test_only_a_doubtful_sliver_beyond_a_lines_ends_is_a_stray(scenes, confidence, strays):
    scenes, words = np.array(scenes), np.array([3, 3, 400, 3, 50, 500, 38, 3])
    assert scenes[are_strays(scenes, words, np.full(8, confidence))].tolist() == strays


def test_not_every_line_is_a_main_plot():
    assert [line.main for line in Story("xzw" * 6).plot().lines].count(True) == 2


def test_a_scene_has_a_reason_and_a_runner_up():
    assigned = FOUND.assignments[WOVEN.index("y")]
    assert "Cass" in assigned.reason
    assert FOUND.lines[assigned.runner_up] == X
    assert 0.5 < assigned.confidence < FOUND.assignments[WOVEN.index("z")].confidence


@pytest.mark.parametrize("count", [1, 2, 5, 12])
def test_the_user_sets_the_count(count):
    assert len(STORY.plot(story_lines=count).lines) == count


@pytest.mark.parametrize("method", ["affinity", "personality"])
@pytest.mark.parametrize("letters", ["x", ".", "xy", "....", "x" * 12, "x" * 120])
def test_a_work_with_nothing_to_divide_is_one_main_line(letters, method):
    (line,) = Story(letters).plot(story_line_method=method).lines
    assert line.main
    assert line.name


def test_a_change_of_places_alone_makes_no_second_line():
    story = Story("x" * 16)
    story.scenes = tuple(s._replace(title=("MILL", "QUAY")[s.start > 7000]) for s in story.scenes)
    assert len(story.plot().lines) == 1
    assert [len(line.scenes) for line in story.plot(story_lines=2).lines] == [8, 8]


def test_a_long_work_is_compared_in_runs():
    letters = "".join(letter * 7 for letter in "xzwzxwxz" * 12)
    assert len(letters) > MOST_UNITS
    assert adjusted_rand_index(letters, ids(Story(letters).plot())) == 1


def test_a_silent_scene_joins_a_neighbour_under_the_published_method():
    story = Story(".xx.zzxz.")
    found = story.plot(story_line_method="personality")
    assert found.iterations[0].searched == (1, 2, 4, 5, 6, 7)
    assert len(found.assignments) == 9


def test_a_pin_stays_put_and_leaves_unrelated_scenes_alone():
    scene = where("y")[0]
    found = STORY.plot(FOUND.entries, {scene: X.id})
    assert found.line_of(scene).id == X.id
    assert found.assignments[scene].origin is Origin.USER
    assert found.line_of(where("z")[0]).scenes == Z.scenes
    assert {line.id for line in found.lines} == {X.id, Y.id, Z.id}


def test_a_pin_that_agrees_moves_nothing():
    assert ids(STORY.plot(FOUND.entries, {0: X.id})) == ids(FOUND)


def test_a_pin_pulls_the_scenes_that_are_like_it():
    letters = "xzxzxwzxzzxwxzxzwxzx"
    story = Story(letters)
    found = story.plot(story_lines=2)
    first, *rest = where("w", letters)
    other = found.lines[1 - found.assignments[first].line].id
    pinned = story.plot(found.entries, {first: other}, story_lines=2)
    moved = [scene for scene, line in enumerate(ids(pinned)) if line != ids(found)[scene]]
    assert moved == [first, *rest]


@pytest.mark.parametrize("letters", ["x", "y", "xy", "xx", "xyz"])
def test_added_subplots_leave_the_lines_that_were_there(letters):
    entries, *new = with_lines(FOUND, *"KLM"[: len(letters)])
    pins = {where(letter)[n]: new[n] for n, letter in enumerate(letters)}
    assert ids(STORY.plot(entries, pins)) == [pins.get(*each) for each in enumerate(ids(FOUND))]


def test_two_subplots_leave_a_work_its_only_line():
    story = Story("x" * 12)
    entries, first, second = with_lines(story.plot(), "One", "Two")
    assert ids(story.plot(entries, {0: first, 5: second})).count("A") == 10


def scheme():
    entries, *new = with_lines(FOUND, "Bram's", "Cass's", "Dov's")
    homes = zip("xyz", new, strict=True)
    return entries, {scene: line for letter, line in homes for scene in where(letter)[:3]}


def test_a_scheme_of_new_lines_takes_the_whole_work():
    found = STORY.plot(*scheme())
    assert [line.name for line in found.lines] == ["Bram's", "Cass's", "Dov's"]
    assert [line.scenes for line in found.lines] == list(map(where, "xyz"))


def test_a_scheme_leaves_a_line_that_has_pins_of_its_own():
    entries, pins = scheme()
    assert STORY.plot(entries, pins | {where("y")[-1]: Y.id}).line_of(where("y")[3]).id == Y.id


def test_a_scheme_leaves_a_line_that_the_user_has_edited():
    entries, pins = scheme()
    found = STORY.plot([replace(entry, edited=entry.id == Y.id) for entry in entries], pins)
    assert found.line_of(where("y")[3]).id == Y.id


def test_four_new_lines_are_a_scheme_only_if_they_reach_the_whole_work():
    letters = WOVEN + "wwwww"
    story = Story(letters)
    entries, *new = with_lines(story.plot(story_lines=3), *"KLMN")
    everywhere = {letters.index(letter): line for letter, line in zip("xyzw", new, strict=True)}
    assert adjusted_rand_index(letters, ids(story.plot(entries, everywhere, story_lines=3))) == 1
    in_one = dict(zip(where("z"), new, strict=False))
    assert len(story.plot(entries, in_one, story_lines=3).lines) == 3 + 4


def test_what_is_left_of_a_line_stays_unless_the_line_was_dropped():
    *most, last = where("z")
    pins = dict.fromkeys(most, X.id)
    assert STORY.plot(FOUND.entries, pins).line_of(last).id == Z.id
    found = STORY.plot([entry for entry in FOUND.entries if entry.id != Z.id], pins)
    assert found.line_of(last).id == X.id
    assert STORY.plot(found.entries, pins) == found


def test_a_named_line_keeps_its_name_and_stays_when_empty():
    entries, _ = with_lines(FOUND, "Weather")
    entries = (replace(entries[0], name="Ours", named=True, main=False), *entries[1:])
    lines = {line.name: line for line in STORY.plot(entries).lines}
    assert lines["Weather"].scenes == ()
    assert not lines["Ours"].main


def test_lines_keep_their_look_when_the_text_changes():
    later = Story(WOVEN + "wwzwzzwzwzwzzzzw").plot(FOUND.entries, story_lines=4)
    for line in FOUND.lines:
        assert later.line_of(line.scenes[0])[:3] == line[:3]


def test_a_guessed_name_follows_a_renamed_character():
    story = Story(WOVEN)
    entities = list(story.annotation.entities)
    entities[1] = entities[1]._replace(name="Abraham")
    story.annotation = replace(story.annotation, entities=tuple(entities))
    assert story.plot(FOUND.entries).line_of(0).name == "Orla and Abraham"


def test_a_line_is_not_named_after_someone_who_is_dropped_from_the_glossary():
    story = Story(WOVEN)
    story.tracked -= {1}
    assert story.plot(FOUND.entries).line_of(0).name == "Orla"


def test_a_scene_touches_other_lines_but_not_its_own():
    found = STORY.plot(FOUND.entries, touches=[(0, Z.id), (0, X.id)])
    assert [found.lines[line].id for line in found.assignments[0].touches] == [Z.id]


@pytest.mark.parametrize(
    ("name", "aliases", "short"),
    [
        ("Miss Orla Tarn", ("the girl", "ORLA", "Tarn"), "Orla"),
        ("Mr. Tarn", ("Mr. Tarn", "Tarn"), "Mr. Tarn"),
        ("The old man", ("old man",), "the old man"),
        ("The Grey Heron", ("the Heron", "Heron"), "the Heron"),
        ("The duchess", ("Duchess",), "the duchess"),
    ],
)
def test_short_names(name, aliases, short):
    assert short_name(Entity("", name, EntityType.ACTOR, aliases, "")) == short


@given(st.text("xyzw.", min_size=1, max_size=30), st.data())
def test_remembering_the_shown_lines_changes_nothing(letters, data):
    story, pins = Story(letters), {}
    found = story.plot()
    for name in ("One", "Two", "Three"):
        entries, _ = with_lines(found, name)
        lines = st.sampled_from([entry.id for entry in entries])
        pins |= data.draw(st.dictionaries(st.integers(0, len(letters) - 1), lines, max_size=3))
        count = data.draw(st.integers(0, 5))
        found = story.plot(entries, pins, story_lines=count)
        assert story.plot(found.entries, pins, story_lines=count) == found
        assert all(found.line_of(scene).id == line for scene, line in pins.items())
        assert len({line.name for line in found.lines}) == len(found.lines)


@given(st.lists(st.sampled_from("ABCD"), min_size=len(WOVEN), max_size=len(WOVEN)))
def test_with_every_scene_pinned_the_result_is_the_pins(wanted):
    entries, _ = with_lines(FOUND, "Mine")
    assert ids(STORY.plot(entries, enumerate(wanted))) == wanted


def test_the_package_loads_no_heavy_library():
    check = "import sys, narrviz.plot; assert not {'sklearn', 'scipy', 'spacy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
