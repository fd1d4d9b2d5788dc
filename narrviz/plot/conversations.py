"""Who talks with whom: a scene's speeches, divided where the participants change."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from narrviz.model.arrays import IntArray, stretch_at
from narrviz.model.entities import Move, Speech

LONG_ACTION = 100  # words without speech that end a conversation
SHORTEST_RUN = 3  # turns that other people need to have a conversation of their own
LOOK_AHEAD = 6  # turns in which someone must speak again to be still taking part


class Turn(NamedTuple):
    """What the paper calls a dialogue: all that someone says before the next one speaks."""

    speakers: tuple[int, ...]
    addressees: tuple[int, ...]
    words: int


class Conversation(NamedTuple):
    scene: int
    turns: list[Turn]

    def participants(self) -> set[int]:
        return {actor for turn in self.turns for actor in turn.speakers + turn.addressees}


def find_conversations(
    speeches: tuple[Speech, ...], movements: tuple[Move, ...], starts: IntArray, words: IntArray
) -> Iterator[Conversation]:
    """The conversations of the scenes that begin at `starts`, in a text with words at `words`.

    A character's voice-over in a scene is a conversation that nobody else takes part in.
    """
    spans = np.array([speech[:2] for speech in speeches], words.dtype).reshape(-1, 2)
    scenes = stretch_at(starts, spans[:, 0])
    positions = words.searchsorted(spans)
    moves = np.searchsorted(sorted(move.offset for move in movements), spans[:, 0])
    interrupted = np.ones(len(speeches), bool)
    interrupted[1:] = (positions[1:, 0] - positions[:-1, 1] >= LONG_ACTION) | (np.diff(moves) > 0)

    talks: dict[tuple[int, int, tuple[int, ...]], list[Turn]] = defaultdict(list)
    last = None
    for speech, scene, stretch in zip(
        speeches, scenes.tolist(), interrupted.cumsum().tolist(), strict=True
    ):
        if not speech.speakers:
            continue
        key = (scene, 0, speech.speakers) if speech.voice_over else (scene, stretch, ())
        turn = Turn(speech.speakers, () if speech.voice_over else speech.addressees, speech.words)
        turns, whose = talks[key], (key, speech.turn, speech.speakers)
        if whose == last:  # the same turn goes on after its tag
            turn = turn._replace(words=turn.words + turns.pop().words)
        turns.append(turn)
        last = whose
    for (scene, _, _), turns in talks.items():
        yield from (Conversation(scene, run) for run in runs(turns))


def runs(turns: list[Turn]) -> Iterator[list[Turn]]:
    """Divide unbroken talk where a newcomer speaks and at most one earlier speaker goes on."""
    first, speakers = 0, set[int]()
    for index, turn in enumerate(turns):
        if len(speakers) > 1 and speakers.isdisjoint(turn.speakers):
            ahead = turns[index : index + LOOK_AHEAD]
            staying = speakers.intersection(actor for later in ahead for actor in later.speakers)
            if len(ahead) >= SHORTEST_RUN and len(staying) <= 1:
                yield turns[first:index]
                first, speakers = index, set()
        speakers.update(turn.speakers)
    yield turns[first:]
