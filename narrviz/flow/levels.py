"""A flow graph from nearer and further: a column a vertex, a chapter or a run of vertices."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from narrviz.flow.layout import Column, Node, Nodes, lay_out
from narrviz.model.document import Division
from narrviz.model.flow import Vertex

PAGE = 250  # columns that are laid out at one time
NARROWEST_VERTEX, NARROWEST_RUN = 11, 19  # pixels
FEWEST_COLUMNS = 12  # a level with fewer says too little
STEP = 1.8  # how many times as many columns a level has as the next, at least
CROWD, TURNOVER = 16, 45  # a coarse level follows at most so many entities for so many columns


def stays(vertices: Iterable[Vertex], followed: frozenset[int]) -> Counter[int]:
    """For how much of the text each entity is present."""
    found: Counter[int] = Counter()
    for vertex in vertices:
        for entity in filter(followed.__contains__, vertex.present):
            found[entity] += vertex.end - vertex.start
    return found


def companies(vertices: Sequence[Vertex], run: range, followed: frozenset[int], room: int) -> Nodes:
    """Sum up a run of vertices as the companies that its leading entities are mostly found in.

    The vertex that holds the most of them for longest takes them, and so on until all are taken.
    """
    left = {e for e, _ in stays(vertices[run.start : run.stop], followed).most_common(room)}

    def hold(index: int) -> int:
        vertex = vertices[index]
        return (vertex.end - vertex.start + 1) * len(left.intersection(vertex.present))

    nodes = []
    while left:
        best = max(run, key=hold)
        nodes.append(Node(best, tuple(filter(left.__contains__, vertices[best].present))))
        left.difference_update(vertices[best].present)
    return tuple(nodes)


class Level:
    """Columns that each stand for a run of vertices, laid out a page at a time when first seen.

    The axis counts vertices, so column `i` lies between `bounds[i]` and `bounds[i + 1]`.
    """

    def __init__(self, ladder: "Ladder", bounds: Sequence[int], titles: Sequence[str] = ()) -> None:
        self.vertices, self.followed, self.rows = ladder.vertices, ladder.followed, ladder.rows
        self.bounds, self.titles = bounds, titles
        if not self.finest:
            cast = round(min(self.rows, CROWD) * max(len(self) / TURNOVER, 1))
            self.followed = frozenset(ladder.leads[:cast])
        self._pages: dict[int, list[Column]] = {}

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, index: int) -> Column:
        page, within = divmod(index, PAGE)
        if page not in self._pages:
            indices = range(len(self))[page * PAGE : (page + 1) * PAGE]
            self._pages[page] = lay_out([self._nodes(index) for index in indices], self.rows)
        return self._pages[page][within]

    @property
    def finest(self) -> bool:
        return len(self) == len(self.vertices)

    def run(self, index: int) -> range:
        return range(self.bounds[index], self.bounds[index + 1])

    def column_at(self, x: float) -> int:
        return min(max(bisect_right(self.bounds, x) - 1, 0), len(self) - 1)

    def _nodes(self, index: int) -> Nodes:
        if not self.finest:
            return companies(self.vertices, self.run(index), self.followed, self.rows)
        vertex, follows = self.vertices[index], self.followed.__contains__
        present, mentioned = filter(follows, vertex.present), filter(follows, vertex.mentioned)
        return (Node(index, tuple(present), tuple(mentioned)),)


class Ladder:
    """Every level of one graph, for some entities on some number of rows."""

    def __init__(
        self,
        vertices: Sequence[Vertex],
        divisions: Sequence[Division],
        followed: frozenset[int],
        rows: int,
    ) -> None:
        self.vertices, self.divisions = vertices, divisions
        self.followed, self.rows = followed, rows

    @cached_property
    def leads(self) -> list[int]:
        return [entity for entity, _ in stays(self.vertices, self.followed).most_common()]

    @cached_property
    def levels(self) -> list[Level]:
        """The finest first: the vertices, the author's divisions, and even runs in the gaps."""
        count = len(self.vertices)
        levels = [Level(self, range(count + 1))]
        depths = sorted({division.level for division in self.divisions}, reverse=True)
        divided = [self._divided(depth) for depth in depths]
        while len(levels[-1]) >= 2 * FEWEST_COLUMNS:
            finer = levels[-1]
            divided = [level for level in divided if FEWEST_COLUMNS <= len(level) < len(finer)]
            if divided and len(divided[0]) * STEP**2 > len(finer):
                levels.append(divided[0])
            else:
                levels.append(Level(self, [*finer.bounds[:-1:2], count], finer.titles[::2]))
        return levels

    def level_for(self, width: float) -> Level:
        """The finest level that is legible when the whole is so many pixels wide."""
        legible = (
            level
            for level in self.levels
            if width / len(level) >= (NARROWEST_VERTEX if level.finest else NARROWEST_RUN)
        )
        return next(legible, self.levels[-1])

    def _divided(self, depth: int) -> Level:
        """A column for each division of a depth, under its title and those of the outer ones."""
        ends = [vertex.end for vertex in self.vertices]
        titles = {0: ""}  # by each column's first vertex
        outer: dict[int, str] = {}  # the title in force at each level
        for start, _, title, level in self.divisions:
            if level <= depth and start < ends[-1]:
                outer = {above: name for above, name in outer.items() if above < level}
                titles[bisect_right(ends, start)] = ", ".join([*outer.values(), title])
                outer[level] = title.partition(":")[0]
        return Level(self, [*titles, len(ends)], list(titles.values()))
