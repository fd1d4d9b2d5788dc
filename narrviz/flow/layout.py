"""Lays a flow graph out in narrative order: a column a step, and a row for each entity's thread.

One sweep from left to right gathers the threads of each vertex on neighbouring rows, and moves
the others as little as it can. Rows are few, so the longest absences are left undrawn.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import inf
from operator import add
from typing import NamedTuple

from narrviz.flow.graph import link

SPARE, FEW = 2, 6  # rows that a way to or from a mere mention leaves free, unless rows are few
STAY = 4.0  # how much more a waiting thread resists being moved than one that is being gathered


class Node(NamedTuple):
    """A vertex as drawn, with those of its entities that are."""

    vertex: int
    present: tuple[int, ...]
    mentioned: tuple[int, ...] = ()


Nodes = tuple[Node, ...]  # of one column; no entity is present in two


class Column(NamedTuple):
    nodes: Nodes
    rows: Mapping[int, int]  # of each thread that is here; a node's present ones are neighbours


def choose_threads(columns: Sequence[Nodes], rows: int, weight: Counter[int]) -> list[set[int]]:
    """Whose threads each column shows: whoever is present, then the edges that there is room for.

    Short edges and leading entities come first.
    """
    present = [[entity for node in nodes for entity in node.present] for nodes in columns]
    named = [[entity for node in nodes for entity in node.mentioned] for nodes in columns]
    threads = [set(entities[:rows]) for entities in present]
    # For each edge, how many threads a column may have if the edge is to be drawn through it.
    limits = dict.fromkeys(link(map(add, present, named)), max(rows - SPARE, min(rows, FEW)))
    limits |= dict.fromkeys(link(present), rows)
    for edge in sorted(limits, key=lambda e: (e.target - e.source) / (weight[e.entity] + 0.5)):
        passed = threads[edge.source : edge.target + 1]
        lacking = [shown for shown in passed if edge.entity not in shown]
        if max(map(len, lacking), default=0) < limits[edge]:
            for shown in lacking:
                shown.add(edge.entity)
    return threads


def spread(wishes: Sequence[float], weights: Sequence[float], rows: int) -> list[int]:
    """Distinct rows, in the order given, as near to the wished ones as least squares allows.

    This is isotonic regression, by pooling adjacent violators, on each wish less its rank.
    """
    pools: list[tuple[float, float, int]] = []  # mean, weight, size
    for rank, (wish, weight) in enumerate(zip(wishes, weights, strict=True)):
        mean, size = wish - rank, 1
        while pools and pools[-1][0] > mean:
            other, heavy, many = pools.pop()
            mean = (mean * weight + other * heavy) / (weight + heavy)
            weight, size = weight + heavy, size + many
        pools.append((mean, weight, size))
    spare = rows - len(wishes)
    shifts = [min(max(round(mean), 0), spare) for mean, _, size in pools for _ in range(size)]
    return [rank + shift for rank, shift in enumerate(shifts)]


def _meeting_row(members: Sequence[int], at: Mapping[int, int], weight: Counter[int]) -> float:
    """The median of some threads' rows, which crosses fewest others. Of two, the lead travels."""
    ordered = sorted(members, key=at.__getitem__)
    middle = ordered[(len(ordered) - 1) // 2], ordered[len(ordered) // 2]
    return at[min(middle, key=weight.__getitem__)]


def _open_row(taken: Sequence[float], rows: int) -> float:
    """The middle of the widest gap."""
    low, high = max(pairwise([-1, *sorted(taken), rows]), key=lambda gap: gap[1] - gap[0])
    return (low + high) / 2


def _place(
    nodes: Nodes,
    threads: set[int],
    before: Mapping[int, int],
    last: Mapping[int, int],
    rows: int,
    weight: Counter[int],
) -> dict[int, int]:
    """One column's rows, given those of the column `before` and where each thread was `last`."""
    groups = [list(node.present) for node in nodes if node.present]
    gathered = {entity for group in groups for entity in group}
    groups += [[entity] for entity in sorted(threads - gathered)]
    taken: list[float] = [before[entity] for entity in threads if entity in before]
    wished = []
    for group in groups:
        if running := [entity for entity in group if entity in before]:
            row = _meeting_row(running, before, weight) if len(group) > 1 else before[group[0]]
        else:
            known = [entity for entity in group if entity in last]
            row = _meeting_row(known, last, weight) if known else _open_row(taken, rows)
            taken.append(row)
        # Newcomers join on the side that has more room.
        outside = rows if row < rows / 2 else -1
        group.sort(key=lambda entity: before.get(entity, outside))
        distances = [abs(before.get(entity, inf) - row) for entity in group]
        wished.append((row, group, distances.index(min(distances))))
    wished.sort()
    order = [entity for _, group, _ in wished for entity in group]
    wishes = [row + i - centre for row, group, centre in wished for i in range(len(group))]
    weights = [1.0 if entity in gathered or entity not in before else STAY for entity in order]
    return dict(zip(order, spread(wishes, weights, rows), strict=True))


def lay_out(columns: Sequence[Nodes], rows: int) -> list[Column]:
    """Put threads on at most so many rows. A node keeps its first entities if not all fit."""
    weight = Counter(entity for nodes in columns for node in nodes for entity in node.present)
    laid: list[Column] = []
    last: dict[int, int] = {}
    for nodes, threads in zip(columns, choose_threads(columns, rows, weight), strict=True):
        drawn = tuple(
            Node(
                node.vertex,
                tuple(entity for entity in node.present if entity in threads),
                tuple(entity for entity in node.mentioned if entity in threads),
            )
            for node in nodes
        )
        placed = _place(drawn, threads, laid[-1].rows if laid else {}, last, rows, weight)
        last.update(placed)
        laid.append(Column(drawn, placed))
    return laid
