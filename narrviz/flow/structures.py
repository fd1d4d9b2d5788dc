"""Braids, parallels, breaks, convergent points and ends (DeBuse and Warnick, section 4.3.1).

The paper leaves them to the eye. Each rule here reads who is present at each vertex, and gives its
finds a strength so that only the strongest few are marked.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import pairwise
from math import ceil, sqrt
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from narrviz.model.flow import Shape, Structure

Casts = Sequence[frozenset[int]]

BRAID_LENGTH = 3  # vertices
CUTAWAYS = 2  # how many other runs may come before a parallel's strand resumes
REACH = 3  # vertices on either side that a break or a convergent point is judged against
CROWD = 3  # arrivals


class Find(NamedTuple):
    strength: float
    first: int
    last: int
    actors: frozenset[int]


def _everyone(casts: Casts) -> frozenset[int]:
    return frozenset[int]().union(*casts)


def braids(casts: Casts) -> Iterator[Find]:
    """The same two or more actors go through three or more vertices in a row."""
    first = 0
    while first < len(casts):
        core, last = casts[first], first
        while last + 1 < len(casts) and len(shared := core & casts[last + 1]) >= 2:
            core, last = shared, last + 1
        if (length := last - first + 1) >= BRAID_LENGTH:
            yield Find(length * len(core), first, last, core)
            first = last
        first += 1


def _changes_of_cast(casts: Casts) -> list[int]:
    return [i for i in range(1, len(casts)) if casts[i].isdisjoint(casts[i - 1])]


def parallels(casts: Casts) -> Iterator[Find]:
    """The story leaves some actors for others who have none in common with them, and comes back."""
    edges = [0, *_changes_of_cast(casts), len(casts)]
    runs = [_everyone(casts[start:end]) for start, end in pairwise(edges)]
    chains: list[list[int]] = []  # the first and last run of each
    for back, actors in enumerate(runs):
        earlier = range(back - 1, max(back - 2 - CUTAWAYS, -1), -1)
        left = next((run for run in earlier if actors & runs[run]), back)
        if back - left >= 2 and runs[left].isdisjoint(_everyone(runs[left + 1 : back])):
            if chains and left < chains[-1][1]:
                chains[-1][1] = back
            else:
                chains.append([left, back])
    for left, back in chains:
        first, last = edges[left + 1] - 1, edges[back]
        yield Find(back - left, first, last, _everyone(casts[first : last + 1]))


def breaks(casts: Casts) -> Iterator[Find]:
    """Nobody from the three vertices before a transition is in the three after it."""
    for index in _changes_of_cast(casts):
        before, after = casts[max(index - REACH, 0) : index], casts[index : index + REACH]
        if _everyone(before).isdisjoint(_everyone(after)):
            strength = min(sum(map(len, before)), sum(map(len, after)))
            yield Find(strength, index - 1, index, frozenset())


def convergent_points(casts: Casts) -> Iterator[Find]:
    """Unusually many actors arrive, from two or more vertices, and more than anywhere nearby."""
    last: dict[int, int] = {}
    arrivals = []
    for index, cast in enumerate(casts):
        arrivals.append([last[actor] for actor in cast if actor in last])
        last.update(dict.fromkeys(cast, index))
    scores = list(map(_convergence, arrivals))
    usual = fmean(map(len, arrivals))
    for index, score in enumerate(scores):
        before, after = scores[max(index - REACH, 0) : index], scores[index : index + REACH + 1]
        if score > max(before, default=0) and score == max(after) and len(arrivals[index]) > usual:
            yield Find(score, index, index, casts[index])


def _convergence(sources: Sequence[int]) -> int:
    """Given the vertex that each arrival comes from, arrivals and sources; 0 if either are few."""
    arrivals, distinct = len(sources), len(set(sources))
    return arrivals + distinct if arrivals >= CROWD and distinct > 1 else 0


def ends(casts: Casts) -> Iterator[Find]:
    """Nobody who is there is seen again, and someone who is there has been seen before."""
    last = {actor: index for index, cast in enumerate(casts) for actor in cast}
    appearances = Counter(actor for cast in casts for actor in cast)
    for index in sorted(set(last.values())):
        cast = casts[index]
        earlier = sum(appearances[actor] - 1 for actor in cast)
        if earlier and all(last[actor] == index for actor in cast):
            yield Find(earlier, index, index, cast)


RULES = {
    Shape.BRAID: braids,
    Shape.PARALLEL: parallels,
    Shape.BREAK: breaks,
    Shape.CONVERGENCE: convergent_points,
    Shape.END: ends,
}


def find_structures(casts: Casts) -> tuple[Structure, ...]:
    """The strongest few of each shape, in narrative order. Vertices with nobody are passed over."""
    vertices = [index for index, cast in enumerate(casts) if cast]
    peopled = [casts[index] for index in vertices]
    if not peopled:
        return ()
    few, strength = ceil(sqrt(len(peopled)) / 2), attrgetter("strength")
    found = [
        Structure(shape, vertices[first], vertices[last], tuple(sorted(actors)), rank)
        for shape, rule in RULES.items()
        for rank, (_, first, last, actors) in enumerate(nlargest(few, rule(peopled), key=strength))
    ]
    return tuple(sorted(found, key=lambda structure: (structure.first, structure.last)))
