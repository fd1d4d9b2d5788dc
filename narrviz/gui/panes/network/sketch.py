"""What the network pane shows and where: everything that is worked out before painting."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from narrviz.gui.charts.geometry import Box
from narrviz.gui.panes.network.positions import bows, facing, parted, positions
from narrviz.model.arrays import FloatArray
from narrviz.model.plot import CharacterNetwork
from narrviz.plot import character_network

if TYPE_CHECKING:
    from narrviz.model.analysis import Analysis

ROOM_EACH = 4200  # square pixels for a character
FEWEST, MOST = 8, 90  # characters
MOST_IN_FIGURE = 200
TIES_EACH, TIES_EACH_IN_FIGURE = 3, 5
UNCROWDED = 30  # characters, beyond which discs shrink to leave room for names
SMALLEST = 3.0  # radius
GAP = 5.0  # around a disc
CLEAR = 24.0  # of everyone else is enough for a minor character
INSET = 36  # at the sides, for names


class Stage:
    """A fixed place for each leading character of the whole work, whichever part is shown.

    It faces the way of the one `before`, so that an edit never flips the picture. A figure's
    holds more, since nobody can point at it or enlarge it for the rest.
    """

    def __init__(
        self, analysis: Analysis, box: Box, before: Mapping[str, FloatArray], figure: bool
    ) -> None:
        self.networks, self.scenes, self.box = analysis.cast_networks, len(analysis.scenes), box
        width, height = box.width, box.height
        fitting = int(min(max(width * height / ROOM_EACH, FEWEST), MOST))
        self.room = MOST_IN_FIGURE if figure else fitting
        self.ties_each = TIES_EACH_IN_FIGURE if figure else TIES_EACH
        self.whole = character_network(self.networks, range(self.scenes))
        count = self.shown(self.whole)
        crowding = sqrt(max(count / UNCROWDED, 1))
        self.largest = min(max(sqrt(width * height) / 26 / crowding, 8), 26)  # radius
        leads = self.whole.actors[:count].tolist()
        ids = [analysis.entities[actor].id for actor in leads]
        were = np.array([before.get(id_, (np.nan, np.nan)) for id_ in ids])
        square = facing(positions(self.whole.words_between(count)), were)
        self.bearings = dict(zip(ids, square, strict=True))
        points = square * (width - 2 * INSET, height) + (box.left + INSET, box.top)
        radii = self.radii(self.whole.centrality[:count]) + GAP
        left, top, right, bottom = np.add(box, (INSET, 8, -INSET, -8))
        self._spots = np.mgrid[left:right:50j, top:bottom:20j].reshape(2, -1).T
        self._clearance = np.full(len(self._spots), CLEAR)
        self._leads = parted(points, radii, box)
        self._places: dict[int, FloatArray] = {}
        for actor, point in zip(leads, self._leads, strict=True):
            self._settle(actor, point)

    def fits(self, analysis: Analysis, box: Box) -> bool:
        same = analysis.cast_networks is self.networks and len(analysis.scenes) == self.scenes
        return same and box == self.box

    def shown(self, network: CharacterNetwork) -> int:
        """How many of a network's characters there is room to draw."""
        return min(self.room, len(network.actors))

    def radii(self, centrality: FloatArray) -> FloatArray:
        return SMALLEST + (self.largest - SMALLEST) * np.sqrt(centrality / (centrality[0] or 1))

    def place(self, actor: int) -> FloatArray:
        """A minor character is given a free spot near their closest company, and keeps it."""
        if actor not in self._places:
            row, words = int(np.flatnonzero(self.whole.actors == actor)[0]), self.whole.words
            ties = (words[row] + words[:, row])[: len(self._leads)] + 1e-3
            wish = np.average(self._leads, axis=0, weights=ties**2)
            cost = np.hypot(*(self._spots - wish).T) - 20 * self._clearance
            self._settle(actor, self._spots[cost.argmin()])
        return self._places[actor]

    def _settle(self, actor: int, point: FloatArray) -> None:
        self._places[actor] = point
        across, down = (self._spots - point).T
        self._clearance = np.minimum(self._clearance, np.hypot(across / 2, down))  # names are wide


class Tie(NamedTuple):
    a: int  # rows of the network
    b: int
    words: int


class Sketch:
    """The most central characters of some scenes, in their places on a stage."""

    def __init__(self, stage: Stage, scenes: Sequence[int]) -> None:
        whole = len(scenes) == stage.scenes
        self.network = network = stage.whole if whole else character_network(stage.networks, scenes)
        count = stage.shown(network)
        self.actors: list[int] = network.actors[:count].tolist()
        self.points = np.array([stage.place(actor) for actor in self.actors]).reshape(-1, 2)
        self.radii = stage.radii(network.centrality[:count]) if self.actors else np.zeros(0)
        self.words = network.words_between(count)
        self._most_ties = stage.ties_each * count

    @cached_property
    def ties(self) -> list[Tie]:
        """Each character's strongest tie, and then the strongest of all; the weakest first."""
        upper = np.triu(self.words)
        kept = upper >= np.sort(upper, axis=None)[-self._most_ties :].min(initial=np.inf)
        strongest = self.words == self.words.max(0, initial=0)
        pairs = np.argwhere((kept | strongest | strongest.T) & (upper > 0)).tolist()
        return sorted((Tie(a, b, int(upper[a, b])) for a, b in pairs), key=lambda tie: tie.words)

    @property
    def left_out(self) -> str:
        """How much of the network is drawn, if not all: "The 50 strongest of 88 ties"."""
        everyone = len(self.network.actors)
        ties = int(self.network.degree.sum()) // 2
        if len(self.actors) < everyone:
            cast = f"The {len(self.actors)} most central of {everyone:,} characters"
            return f"{cast}, {len(self.ties):,} of {ties:,} ties"
        return f"The {len(self.ties):,} strongest of {ties:,} ties" if len(self.ties) < ties else ""

    def bows(self, ties: Sequence[Tie]) -> FloatArray:
        return bows(
            self.points, self.radii, np.array([tie[:2] for tie in ties], int).reshape(-1, 2)
        )

    def ties_of(self, row: int) -> list[Tie]:
        """All of one character's ties, the strongest first."""
        others = np.argsort(-self.words[row], stable=True)[: np.count_nonzero(self.words[row])]
        return [Tie(row, other, int(self.words[row, other])) for other in others.tolist()]
