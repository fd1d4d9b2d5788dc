"""Character networks, personality features and story lines."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from narrviz.model.arrays import Columns, FloatArray, IntArray
from narrviz.model.document import Span
from narrviz.model.entities import Origin
from narrviz.model.settings import setting

DOUBTFUL = 0.5  # a scene's story line is in doubt below this confidence
_PUBLISHED = {"story_line_method": ("personality",)}


@dataclass(frozen=True)
class PlotParameters:
    story_line_method: str = setting(
        "affinity",
        "Story-line method",
        "How scenes are sorted into story lines.",
        choices={"affinity": "Cast, places and words", "personality": "Personality trends"},
    )
    story_lines: int = setting(
        0,
        "Number of story lines",
        "More lines pull subplots apart; fewer join them.",
        bounds=(0, 12),
        zero="Automatic",
    )
    use_importance: bool = setting(
        True,
        "Follow importance",
        "Follow how much of a scene's talk each character takes part in.",
        when=_PUBLISHED,
    )
    use_speech_length: bool = setting(
        True,
        "Follow speech length",
        "Follow how long each character's speeches are.",
        when=_PUBLISHED,
    )
    use_activeness: bool = setting(
        True,
        "Follow activeness",
        "Follow how much each character speaks rather than listens.",
        when=_PUBLISHED,
    )
    conversation_weight: float = setting(
        0.5,
        "Weight of conversations",
        "Higher measures importance by conversations joined; lower, by speeches made or heard.",
        bounds=(0, 1),
        advanced=True,
    )
    smallest_line: int = setting(
        5,
        "Smallest story line",
        "The fewest scenes in a line. Higher gives fewer, longer lines.",
        bounds=(2, 100),
        when=_PUBLISHED,
    )
    weigh_by_centrality: bool = setting(
        False,
        "Favour the protagonist",
        "In choosing main plots, a central character's changes count for more.",
        when=_PUBLISHED,
    )

    @property
    def features(self) -> tuple["Feature", ...]:
        """The features that are switched on."""
        switches = (self.use_importance, self.use_speech_length, self.use_activeness)
        return tuple(feature for feature, on in zip(Feature, switches, strict=True) if on)


class Feature(StrEnum):
    IMPORTANCE = "importance"
    LENGTH = "speech length"
    ACTIVENESS = "activeness"


@dataclass(frozen=True, eq=False)
class Networks(Columns):
    """Every scene's character network (Eq. 2): a row for each ordered pair of actors in a scene.

    Rows are sorted by scene. One with `source == target` holds that actor's own totals.
    """

    scene: IntArray
    source: IntArray  # into `Annotation.entities`
    target: IntArray
    speeches: IntArray  # n
    words: IntArray  # w
    exchanged: IntArray  # b
    conversations: IntArray  # c


@dataclass(frozen=True, eq=False)
class CharacterNetwork(Columns):
    """Scenes' networks summed (Eq. 1): square matrices over `actors`, the most central first.

    Row i, column j is from actor i to actor j; the diagonal holds each one's own totals.
    """

    actors: IntArray  # into `Annotation.entities`
    speeches: IntArray
    words: IntArray
    exchanged: IntArray
    conversations: IntArray
    centrality: FloatArray  # share of all the words that pass between characters; sums to 1

    def words_between(self, count: int | None = None) -> FloatArray:
        """The words that pass either way between each two actors, or of the most central ones."""
        words: FloatArray = self.words[:count, :count].astype(float)
        np.fill_diagonal(words, 0)
        return words + words.T

    @cached_property
    def degree(self) -> IntArray:
        """How many others each talks with."""
        return np.count_nonzero(self.words_between(), axis=1)


@dataclass(frozen=True, eq=False)
class Features(Columns):
    """Each actor's features in each scene where they talk or listen. NaN is a missing value."""

    scene: IntArray
    actor: IntArray
    importance: FloatArray
    length: FloatArray  # in words
    activeness: FloatArray
    scene_length: FloatArray  # L(s), a value a scene
    scene_activeness: FloatArray  # A(s)

    def of(self, feature: Feature) -> FloatArray:
        return {
            Feature.IMPORTANCE: self.importance,
            Feature.LENGTH: self.length,
            Feature.ACTIVENESS: self.activeness,
        }[feature]


@dataclass(frozen=True)
class LineEntry:
    """A story line as the user last saw it, so that a rerun can give it the same id and look."""

    id: str
    name: str
    colour: str
    offsets: tuple[int, ...] = ()  # one in each scene of the automatic group that it stands for
    named: bool = False  # by the user: it keeps its name, and stays even when it has no scenes
    main: bool | None = None  # None leaves it to the analysis
    edited: bool = False  # by the user, so it is remembered even while no group stands for it


class StoryLine(NamedTuple):
    id: str
    name: str
    colour: str
    main: bool
    scenes: tuple[int, ...]
    protagonist: int | None = None
    share: float = 0.0  # of the work's words
    absence: Span | None = None  # the longest stretch between two of its scenes, strays aside
    key_scenes: tuple[int, ...] = ()  # their summaries are its synopsis
    strays: tuple[int, ...] = ()  # doubtful slivers of it, before it begins or after it ends


class Assignment(NamedTuple):
    """One scene's place in the plot. Lines are indices into `Plot.lines`."""

    line: int
    confidence: float = 1.0
    reason: str = ""
    origin: Origin = Origin.GUESSED
    runner_up: int | None = None
    touches: tuple[int, ...] = ()


class Iteration(NamedTuple):
    """One round of the personality method's decomposition (Algorithm 1)."""

    searched: tuple[int, ...]  # scenes
    chosen: tuple[int, ...]
    main_characters: tuple[int, ...]


@dataclass(frozen=True)
class Plot:
    lines: tuple[StoryLine, ...]  # at least one
    assignments: tuple[Assignment, ...]  # one a scene
    iterations: tuple[Iteration, ...] = ()
    entries: tuple[LineEntry, ...] = ()  # as `State.lines`, these give this very plot again

    def line_of(self, scene: int) -> StoryLine:
        return self.lines[self.assignments[scene].line]
