"""What the text shows of each entity in each scene: the evidence for places and presence."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from narrviz.model.arrays import BoolArray, Columns, FloatArray, IntArray, appended, stretch_at
from narrviz.model.entities import Form, Mentions, Speech
from narrviz.model.steps import step
from narrviz.scenes.neural import Bags, columns
from narrviz.scenes.word_vectors import Wording

OPENING = 60  # tokens over which a scene's opening, or its close, fades
SPOKEN_WEIGHT = 0.3  # of a mention in speech, against one in narration
SURE = 0.9
EVERYWHERE = 3  # the entities most often narrated are candidates in every scene


@dataclass(frozen=True, eq=False)
class Voices(Columns):
    """One row for each who speaks in a speech, or is spoken to."""

    start: IntArray
    entity: IntArray
    speaks: BoolArray
    confidence: FloatArray


class Evidence(NamedTuple):
    """One row for each pair of a scene and an entity that may be its place, or be there."""

    scene: IntArray
    entity: IntArray
    prominence: FloatArray
    mentions: Bags
    clues: FloatArray
    neighbours: IntArray  # the same entity's rows in the scenes before and after


@step("Listing who speaks")
def list_voices(speeches: tuple[Speech, ...]) -> Voices:
    """Voice-over is left out, since it puts nobody anywhere."""
    rows = [
        (speech.start, entity, speaks, speech.confidence)
        for speech in speeches
        if not speech.voice_over
        for speaks, entities in ((True, speech.speakers), (False, speech.addressees))
        for entity in entities
    ]
    start, entity, speaks, confidence = np.array(rows).reshape(-1, 4).T
    return Voices(start.astype(int), entity.astype(int), speaks > 0, confidence)


def gather_evidence(
    wording: Wording,
    mentions: Mentions,
    voices: Voices,
    wanted: BoolArray,
    starts: IntArray,
    authors: BoolArray,
) -> Evidence:
    """The evidence on the `wanted` entities. `authors` marks the `starts` that the author set."""
    count = len(starts)
    rows, heard = np.flatnonzero(wanted[mentions.entity]), np.flatnonzero(wanted[voices.entity])
    keys = mentions.entity[rows].astype(int) * count + stretch_at(starts, mentions.start[rows])
    order = keys.argsort(kind="stable")
    rows, keys = rows[order], keys[order]
    voice_keys = voices.entity[heard] * count + stretch_at(starts, voices.start[heard])
    told = ~mentions.spoken[rows]
    ever_told = np.bincount(mentions.entity[rows[told]], minlength=len(wanted))
    ever = np.bincount(mentions.entity[rows], minlength=len(wanted))

    pairs = _candidates(keys, appended(keys[told], voice_keys), ever_told, count)
    entity, scene = np.divmod(pairs, count)
    edges = appended(wording.tokens.at(starts), len(wording.word))
    bags = _bag_mentions(wording, mentions, rows, edges, pairs.searchsorted(keys), scene)
    tallies = _tallies(bags, voices, heard, pairs.searchsorted(voice_keys))
    in_scene = np.array([np.bincount(scene, tally, count)[scene] for tally in tallies], np.float32)
    clues = columns(
        *np.log1p(tallies),
        *np.log1p(in_scene),
        *(tallies / (in_scene + 1)),
        np.log1p(np.diff(edges))[scene],
        np.sqrt(ever_told / (ever_told.max(initial=0) + 1))[entity],
        np.log1p(np.minimum(ever_told, 10))[entity],
        (ever_told / (ever + 1))[entity],
        authors[scene],
        appended(authors[1:], True)[scene],
    )
    own = np.arange(len(pairs))
    follows = (np.diff(pairs, prepend=-2) == 1) & (scene > 0)
    neighbours = np.where([follows, np.roll(follows, -1)], [own - 1, own + 1], -1)
    return Evidence(scene, entity, tallies[0] + tallies[1], bags, clues, neighbours)


def _bag_mentions(
    wording: Wording,
    mentions: Mentions,
    rows: IntArray,
    edges: IntArray,
    pair: IntArray,
    scene: IntArray,
) -> Bags:
    """Each mention with its words and its place in its scene. `edges` part the scenes' tokens."""
    first, beyond = wording.tokens.at(mentions.start[rows]), wording.tokens.at(mentions.end[rows])
    into, left = first - edges[scene[pair]], edges[scene[pair] + 1] - first
    told, form = ~mentions.spoken[rows], mentions.form[rows]
    facts = columns(
        told,
        form == Form.PRONOUN,
        np.exp(-into / OPENING),
        np.exp(-left / OPENING),
        form == Form.NAME,
        into / (into + left + 1),
        mentions.confidence[rows],
    )
    weight = np.where(told, np.float32(1), np.float32(SPOKEN_WEIGHT))
    return Bags(
        wording.vectors, _words_around(wording, first, beyond), facts, weight, pair, len(scene)
    )


def _tallies(mentions: Bags, voices: Voices, heard: IntArray, voice_pair: IntArray) -> FloatArray:
    """A row for each way to count a pair; the first two are narrated mentions and speeches."""
    told, pronoun, early, late = mentions.facts.T[:4]
    speaks, sure = voices.speaks[heard], voices.confidence[heard]
    counted = [
        (mentions.bag, told),
        (voice_pair, speaks * sure),
        (mentions.bag, 1 - told),
        (mentions.bag, told * (1 - pronoun)),
        (mentions.bag, told * early),
        (mentions.bag, told * late),
        (voice_pair, speaks & (sure > SURE)),
        (voice_pair, ~speaks * sure),
    ]
    return np.array([np.bincount(pair, n, mentions.bags) for pair, n in counted], np.float32)


def _candidates(seen: IntArray, shown: IntArray, overall: IntArray, count: int) -> IntArray:
    """Keys of entity and scene: where it comes up, and the scenes next to where it is shown."""
    shown = np.unique(shown)
    leading = np.argsort(-overall, kind="stable")[: min(EVERYWHERE, np.count_nonzero(overall))]
    beside = [shown[shown % count > 0] - 1, shown[shown % count < count - 1] + 1]
    return np.unique(
        np.concatenate(
            [seen, shown, *beside, (leading[:, None] * count + np.arange(count)).ravel()]
        )
    )


def _words_around(wording: Wording, first: IntArray, beyond: IntArray) -> IntArray:
    """The two words before each mention, its first word, its head and the two after it."""
    head = wording.heads(first, beyond)
    return wording.word.take([first - 2, first - 1, first, head, beyond, beyond + 1], mode="clip")
