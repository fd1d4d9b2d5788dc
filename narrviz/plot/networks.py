"""Character networks with four weights (Eq. 1 and 2), and who is central in them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.document import Document
from narrviz.model.entities import Annotation, Move, Speech
from narrviz.model.plot import CharacterNetwork, Networks
from narrviz.model.scenes import Scene
from narrviz.model.steps import step
from narrviz.plot.conversations import Conversation, find_conversations
from narrviz.plot.ranking import above_largest_gap

SPEECHES, WORDS, EXCHANGED, CONVERSATIONS = range(4)  # n, w, b and c of Eq. 2


def build_networks(
    document: Document, annotation: Annotation, scenes: tuple[Scene, ...]
) -> Networks:
    starts = np.array([scene.start for scene in scenes])
    return _networks(annotation.speeches, annotation.movements, starts, document.words)


@step("Following conversations")
def _networks(
    speeches: tuple[Speech, ...], movements: tuple[Move, ...], starts: IntArray, words: IntArray
) -> Networks:
    return weigh(find_conversations(speeches, movements, starts, words))


def weigh(conversations: Iterable[Conversation]) -> Networks:
    """The four weights. A speech's listeners are its conversation's other participants."""
    weights: dict[tuple[int, int, int], list[int]] = defaultdict(lambda: [0, 0, 0, 0])
    for conversation in conversations:
        scene, participants = conversation.scene, conversation.participants()
        for actor in participants:
            weights[scene, actor, actor][EXCHANGED] += len(conversation.turns)
            for other in participants:
                weights[scene, actor, other][CONVERSATIONS] += 1
        lengths = defaultdict(list)
        for turn in conversation.turns:
            lengths[turn.speakers].append(turn.words)
        for speakers, said in lengths.items():
            count, words, listeners = len(said), sum(said), participants.difference(speakers)
            for speaker in speakers:
                for target in (speaker, *listeners):
                    edge = weights[scene, speaker, target]
                    edge[SPEECHES] += count
                    edge[WORDS] += words
                for listener in listeners:
                    weights[scene, speaker, listener][EXCHANGED] += count
                    weights[scene, listener, speaker][EXCHANGED] += count
    rows = np.array([(*key, *weights[key]) for key in sorted(weights)], np.int32)
    return Networks(*rows.reshape(-1, 7).T.copy())


def central_actors(
    networks: Networks, scenes: Sequence[int] | IntArray
) -> tuple[IntArray, FloatArray]:
    """The actors of some scenes, the most central first, and their degree centrality in words.

    That is their share of the words spoken and heard. Where nobody hears anyone, it is their
    share of the words spoken.
    """
    rows = np.isin(networks.scene, scenes)
    source, target, words = networks.source[rows], networks.target[rows], networks.words[rows]
    if words[source != target].any():
        words = words * (source != target)
    actors, ends = np.unique(np.r_[source, target], return_inverse=True)
    strength = np.bincount(ends, np.r_[words, words], len(actors))
    order = np.argsort(-strength, kind="stable")
    return actors[order], strength[order] / max(strength.sum(), 1)


def main_characters(
    networks: Networks, scenes: Sequence[int] | IntArray
) -> tuple[IntArray, FloatArray]:
    """The actors above the largest gap in centrality, and their centralities."""
    actors, centrality = central_actors(networks, scenes)
    main = above_largest_gap(centrality)
    return actors[main], centrality[main]


def character_network(networks: Networks, scenes: Sequence[int] | IntArray) -> CharacterNetwork:
    """The sum of some scenes' networks (Eq. 1)."""
    actors, centrality = central_actors(networks, scenes)
    count, rows = len(actors), np.isin(networks.scene, scenes)
    rank = np.zeros(actors.max(initial=0) + 1, int)
    rank[actors] = np.arange(count)
    cells = rank[networks.source[rows]] * count + rank[networks.target[rows]]
    speeches, words, exchanged, conversations = (
        np.bincount(cells, weight[rows], count * count).astype(np.int32).reshape(count, count)
        for weight in (
            networks.speeches,
            networks.words,
            networks.exchanged,
            networks.conversations,
        )
    )
    return CharacterNetwork(actors, speeches, words, exchanged, conversations, centrality)
