from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from narrviz.flow.layout import Node, lay_out, spread
from narrviz.flow.levels import Ladder, companies
from narrviz.model.document import Division, Span
from narrviz.model.flow import Vertex

casts = st.lists(st.lists(st.integers(0, 9), unique=True, max_size=7), min_size=1, max_size=30)
EVERYONE = frozenset(range(10))


def columns(story):
    return [(Node(index, tuple(cast)),) for index, cast in enumerate(story)]


def vertices(story):
    return [
        Vertex(10 * i, 10 * i + 10, None, tuple(cast), (), Span(0, 0))
        for i, cast in enumerate(story)
    ]


def crossings(laid):
    return sum(
        (a.rows[x] < a.rows[y]) != (b.rows[x] < b.rows[y])
        for a, b in pairwise(laid)
        for x, y in combinations(a.rows.keys() & b.rows.keys(), 2)
    )


def test_spread_moves_the_light_and_keeps_inside():
    assert spread([1, 5, 9], [1, 1, 1], 10) == [1, 5, 9]
    assert spread([4, 4, 4], [1, 1, 1], 10) == [3, 4, 5]
    assert spread([4, 4], [9, 1], 10) == [4, 5]
    assert spread([9, 9, 9], [1, 1, 1], 10) == [7, 8, 9]


@given(casts, st.integers(2, 12))
def test_threads_have_rows_of_their_own_and_a_nodes_are_neighbours(story, rows):
    for cast, column in zip(story, lay_out(columns(story), rows), strict=True):
        assert len(set(column.rows.values())) == len(column.rows)
        assert set(column.rows.values()) <= set(range(rows))
        assert column.nodes[0].present == tuple(cast[:rows])
        own = sorted(column.rows[entity] for entity in cast[:rows])
        assert not any(
            own[0] < row < own[-1] and row not in own for row in column.rows.values() if own
        )


@given(casts)
def test_with_rows_enough_every_edge_is_drawn(story):
    laid = lay_out(columns(story), 10)
    for entity in range(10):
        visits = [index for index, cast in enumerate(story) if entity in cast]
        drawn = [index for index, column in enumerate(laid) if entity in column.rows]
        assert drawn == (list(range(visits[0], visits[-1] + 1)) if visits else [])


def test_strands_that_never_meet_run_straight():
    laid = lay_out(columns([[0, 1], [2, 3], [4, 5]] * 5), 12)
    assert crossings(laid) == 0
    assert all(len({c.rows[e] for c in laid[2:] if e in c.rows}) == 1 for e in range(6))


def test_the_longest_absence_gives_up_its_row():
    laid = lay_out(columns([[0, 1], [2], [1], [2], [1], [0]]), 2)
    assert [sorted(column.rows) for column in laid] == [[0, 1], [1, 2], [1, 2], [1, 2], [1], [0]]


def test_a_chapter_is_summed_up_by_its_companies():
    story = vertices([[0, 1], [0, 1, 2], [3, 4], [2, 3]])
    assert companies(story, range(4), EVERYONE, 10) == (Node(1, (0, 1, 2)), Node(2, (3, 4)))


def test_levels_go_from_scenes_through_chapters_to_parts():
    parts = [Division(at, at + 600, f"Part {at // 600 + 1}: War", 1) for at in range(0, 7200, 600)]
    chapters = [Division(at, at + 30, f"Chapter {at // 30 + 1}", 2) for at in range(0, 7200, 30)]
    divisions = sorted(parts + chapters, key=lambda division: (division.start, division.level))
    ladder = Ladder(vertices([[0, 1], [2]] * 360), divisions, EVERYONE, 8)
    assert [len(level) for level in ladder.levels] == [720, 240, 120, 60, 30, 12]
    assert ladder.levels[1].titles[21] == "Part 2, Chapter 22"
    assert ladder.level_for(300).titles[1] == "Part 2: War"
    assert ladder.level_for(10_000).finest
