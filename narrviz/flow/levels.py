"""A flow graph from nearer and further: a column a vertex, a chapter or a run of vertices."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import ceil

from narrviz.flow.layout import Column, Node, Nodes, lay_out
from narrviz.model.document import Division
from narrviz.model.flow import Vertex

PAGE = 400  # columns that are laid out at one time
FEWEST_COLUMNS = 12  # a level with fewer says too little
STEP = 1.8  # how many times as many columns a level has as the next, at least
PRESENT_SHARE = 0.75  # of the rows; the rest of a chapter's column is for threads that pass by


def companies(
    vertices: Sequence[Vertex], indices: range, followed: frozenset[int], room: int
) -> Nodes:
    """Sum up a run of vertices as the companies that its leading entities are mostly found in.

    The vertex that holds the most of them for longest takes them, and so on until all are taken.
    """
    length = {i: vertices[i].end - vertices[i].start for i in indices}
    stays: Counter[int] = Counter()
    for index in indices:
        stays.update(
            dict.fromkeys(filter(followed.__contains__, vertices[index].present), length[index])
        )
    left = {entity for entity, _ in stays.most_common(room)}
    nodes = []
    while left:
        best = max(indices, key=lambda i: length[i] * len(left.intersection(vertices[i].present)))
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
            room = ceil(self.rows * PRESENT_SHARE)
            return companies(self.vertices, self.run(index), self.followed, room)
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
                levels.append(Level(self, [*finer.bounds[:-1:2], count]))
        return levels

    def level_for(self, columns: float) -> Level:
        """The finest level with no more than so many columns, or else the coarsest."""
        return next((level for level in self.levels if len(level) <= columns), self.levels[-1])

    def _divided(self, depth: int) -> Level:
        ends = [vertex.end for vertex in self.vertices]
        titles = {0: ""} | {
            bisect_left(ends, division.start + 1): division.title
            for division in self.divisions
            if division.level <= depth and division.start < ends[-1]
        }
        return Level(self, [*titles, len(ends)], list(titles.values()))
