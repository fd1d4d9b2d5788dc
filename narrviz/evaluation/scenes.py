"""How well found scenes agree with a reference (DeBuse and Warnick, sections 3.3 and 4.3.2).

Everything is counted in words. Cuts are the inner boundaries of a partition, in order.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from narrviz.evaluation.matching import match_entities
from narrviz.model.document import Document
from narrviz.model.entities import Entity
from narrviz.model.scenes import Scene

TOLERANCE = 50  # words by which a cut may miss


class Part(NamedTuple):
    """A scene as it is compared. Both sides must use the same key for the same entity."""

    start: int
    end: int
    location: Hashable | None = None
    present: frozenset[Hashable] = frozenset()


def score_scenes(
    document: Document,
    reference_entities: Sequence[Entity],
    reference: Sequence[Scene],
    entities: Sequence[Entity],
    found: Sequence[Scene],
) -> dict[str, float]:
    """Every measure, by name, for which the reference has labels."""
    staged = {e for scene in found for e in (scene.location, *scene.present) if e is not None}
    matches = match_entities(reference_entities, {e: entities[e] for e in sorted(staged)})
    wanted, given = parts(document, reference), parts(document, found, matches)
    scores = {
        "boundary_f1": boundary_f1(cuts(wanted), cuts(given)),
        "dissimilarity": dissimilarity(cuts(wanted), cuts(given), len(document.words)),
        "overlap_f1": overlap_f1(wanted, given),
    }
    has_places = any(part.location is not None for part in wanted)
    has_cast = any(part.present for part in wanted)
    if has_places or has_cast:
        scores["scene_accuracy"] = scene_accuracy(wanted, given)
    if has_places:
        scores["location_accuracy"] = location_accuracy(wanted, given)
    if has_cast:
        scores["presence_f1"] = presence_f1(wanted, given)
    return scores


def parts(
    document: Document, scenes: Sequence[Scene], matches: Mapping[int, int] | None = None
) -> list[Part]:
    """Reference scenes as parts or, given `match_entities`' result, found ones."""

    def key(entity: int) -> int:
        return entity if matches is None else matches.get(entity, -1 - entity)

    return [
        Part(
            document.position(scene.start),
            document.position(scene.end),
            None if scene.location is None else key(scene.location),
            frozenset(map(key, scene.present)),
        )
        for scene in scenes
    ]


def cuts(partition: Sequence[Part]) -> list[int]:
    return [part.start for part in partition[1:]]


def dissimilarity(reference: Sequence[float], found: Sequence[float], length: int) -> float:
    """Point-wise dissimilarity (Eq. 1): 0 is perfect.

    The distance from each scene's end in the finer partition to the nearest in the other, summed,
    as a share of the text.
    """
    finer, other = (found, reference) if len(found) > len(reference) else (reference, found)
    ends = np.array([-np.inf, *other, length])
    points = np.array(finer, float)
    after = ends.searchsorted(points)
    return float(np.minimum(ends[after] - points, points - ends[after - 1]).sum()) / max(length, 1)


def boundary_f1(reference: Sequence[float], found: Sequence[float]) -> float:
    """F1 of the cuts, each of which may answer one cut of the other side within the tolerance."""
    waiting, hits = list(reversed(reference)), 0
    for cut in found:
        while waiting and waiting[-1] < cut - TOLERANCE:
            waiting.pop()
        if waiting and waiting[-1] <= cut + TOLERANCE:
            waiting.pop()
            hits += 1
    return f1(hits, len(reference), len(found))


def overlap_f1(reference: Sequence[Part], found: Sequence[Part]) -> float:
    """F1 of the words that each reference scene shares with the found one it overlaps most."""
    best = _best_overlaps(reference, found)
    shared = sum(words for _, words in best.values())
    return f1(shared, _length(reference), _length([part for part, _ in best.values()]))


def scene_accuracy(reference: Sequence[Part], found: Sequence[Part]) -> float:
    """Each reference scene's IoU with the found one it overlaps most, times their entities' IoU."""
    total = 0.0
    for wanted, (given, words) in _best_overlaps(reference, found).items():
        ours, theirs = ({part.location, *part.present} - {None} for part in (wanted, given))
        alike = len(ours & theirs) / len(ours | theirs) if ours | theirs else 1.0
        total += alike * words / (_length([wanted, given]) - words)
    return total / max(len(reference), 1)


def location_accuracy(reference: Sequence[Part], found: Sequence[Part]) -> float:
    """Of the words that the reference sets somewhere, the share that is set there too."""
    placed = [part for part in reference if part.location is not None]
    right = sum(words for a, b, words in _overlaps(placed, found) if a.location == b.location)
    return right / _length(placed) if _length(placed) else 1.0


def presence_f1(reference: Sequence[Part], found: Sequence[Part]) -> float:
    """F1 of who is there, word by word."""
    hits = sum(words * len(a.present & b.present) for a, b, words in _overlaps(reference, found))
    wanted, given = (
        sum((part.end - part.start) * len(part.present) for part in side)
        for side in (reference, found)
    )
    return f1(hits, wanted, given)


def f1(hits: int, wanted: int, given: int) -> float:
    return 2 * hits / (wanted + given) if wanted + given else 1.0


def _length(partition: Sequence[Part]) -> int:
    return sum(part.end - part.start for part in partition)


def _overlaps(reference: Sequence[Part], found: Sequence[Part]) -> Iterator[tuple[Part, Part, int]]:
    """Every two parts that share words, and how many."""
    i = j = 0
    while i < len(reference) and j < len(found):
        a, b = reference[i], found[j]
        if (words := min(a.end, b.end) - max(a.start, b.start)) > 0:
            yield a, b, words
        i, j = (i + 1, j) if a.end <= b.end else (i, j + 1)


def _best_overlaps(
    reference: Sequence[Part], found: Sequence[Part]
) -> dict[Part, tuple[Part, int]]:
    by_size = sorted(_overlaps(reference, found), key=lambda overlap: overlap[2])
    return {wanted: (given, words) for wanted, given, words in by_size}
