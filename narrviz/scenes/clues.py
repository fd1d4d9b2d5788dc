"""What speaks for a change of scene at each paragraph.

These are the inputs of a fitted network: after any change here, run `training.scenes`.
"""

import numpy as np

from narrviz.model.arrays import BoolArray, FloatArray, IntArray, add_rows, appended
from narrviz.model.entities import Form, Mentions
from narrviz.scenes.kinds import Kinds
from narrviz.scenes.neural import Bags, columns
from narrviz.scenes.paragraphs import Paragraphs
from narrviz.scenes.sightings import Voices
from narrviz.scenes.word_vectors import Wording

OPENING, CLOSE = 75, 35  # tokens that are read at the two ends of a long paragraph
SPEECH_END = 4  # tokens that are read at each end of a speech
NEIGHBOURS = (-2, -1, 1, 2)
# How many words before a paragraph are compared with as many after it.
SPEECH_WINDOWS, TURNOVER_WINDOWS, DRIFT_WINDOWS = (100, 300), (150, 600), (40, 120, 300, 700)


def paragraph_words(wording: Wording, paragraphs: Paragraphs, spoken: BoolArray) -> Bags:
    """The words that tell most: those at the ends of a paragraph, less the middle of speeches."""
    paragraph = paragraphs.holding(wording.tokens.start)
    from_start, to_end = _places_in_runs(2 * paragraph + spoken)
    kept = np.flatnonzero(~spoken | (np.minimum(from_start, to_end) < SPEECH_END))
    from_start, to_end = _places_in_runs(paragraph[kept])
    near_an_end = (from_start < OPENING) | (to_end < CLOSE)
    kept, from_start, to_end = kept[near_an_end], from_start[near_an_end], to_end[near_an_end]

    early = np.exp(-from_start / 25)
    facts = columns(
        from_start == 0, np.exp(-from_start / 5), early, np.exp(-to_end / 12), spoken[kept]
    )
    size = np.minimum(from_start + to_end, OPENING + CLOSE)
    weight = ((0.3 + early) / np.sqrt(size + 10)).astype(np.float32)
    context = np.array([np.roll(wording.word[kept], shift) for shift in (1, 0, -1)])
    return Bags(wording.vectors, context, facts, weight, paragraph[kept], len(paragraphs))


def _places_in_runs(values: IntArray) -> tuple[IntArray, IntArray]:
    """For each row, how many before it and how many after it have the same value unbroken."""
    firsts = np.flatnonzero(np.diff(values, prepend=-1))
    sizes = np.diff(firsts, append=len(values))
    before = np.arange(len(values)) - np.repeat(firsts, sizes)
    return before, np.repeat(sizes, sizes) - 1 - before


def layout_clues(wording: Wording, paragraphs: Paragraphs, spoken: BoolArray) -> FloatArray:
    """Lengths, speech and narration around each paragraph, and how near the author's cuts are."""
    tokens, position = wording.tokens, paragraphs.position
    edges = appended(tokens.at(paragraphs.start), len(spoken) - 1)
    said = np.diff(appended(0, spoken.cumsum())[edges])
    told = np.diff(edges) - said
    asks = tokens.among("?")
    own = columns(
        *np.log1p([said + told, said, told]),
        said == 0,
        spoken[edges[:-1]],
        spoken[edges[1:] - 1],
        asks[edges[1:] - 1] | asks[np.maximum(edges[1:] - 2, 0)],
    )
    clues = [own, *(_shifted(own, shift) for shift in NEIGHBOURS)]

    axis = appended(position, position[-1] + paragraphs.length[-1])
    marks = np.concatenate([[0], position[paragraphs.marker], axis[-1:] + 1])
    after = marks.searchsorted(position, "right")
    since_mark, until_mark = position - marks[after - 1], marks[after] - position
    clues += list(np.log(np.clip([since_mark, until_mark], 20, 400)))

    so_far = appended(0, np.cumsum(paragraphs.length * said / np.maximum(said + told, 1)))
    for window in SPEECH_WINDOWS:
        marked = np.interp(position + np.c_[[-window, 0, window]], axis, so_far)
        left, right = np.diff(marked, axis=0) / window  # the share of speech on each side
        clues += [left, right, np.abs(left - right)]
    return columns(*clues)


def drift_clues(paragraphs: Paragraphs, sentences: IntArray, meanings: FloatArray) -> FloatArray:
    """How alike in meaning the text before and after each paragraph's start is, at four scales."""
    vectors = meanings.astype(np.float32)
    vectors -= vectors.sum(axis=0) / max(len(vectors), 1)
    vectors *= np.diff(sentences).astype(np.float32)
    sums = np.zeros((len(paragraphs) + 1, meanings.shape[1]), np.float32)
    add_rows(sums[1:], paragraphs.holding(sentences[:, 0]), vectors)
    so_far = sums.cumsum(axis=0)
    alike = []
    for window in DRIFT_WINDOWS:
        first, last = _windows(paragraphs, window)
        left, right = so_far[:-1] - so_far[first], so_far[last] - so_far[:-1]
        norms = np.linalg.norm(left, axis=1) * np.linalg.norm(right, axis=1)
        alike.append(np.einsum("ij,ij->i", left, right) / (norms + 1))
    own = columns(*alike)
    own -= own.mean(axis=0)
    return columns(own, own - _shifted(own, -1), own - _shifted(own, 1))


def turnover_clues(paragraphs: Paragraphs, paragraph: IntArray, entity: IntArray) -> FloatArray:
    """How many entities are new, come, go and stay at each paragraph, near by and further off.

    There is a `paragraph` and an `entity` for each sighting.
    """
    count = len(paragraphs)
    entity, paragraph = np.divmod(np.unique(entity.astype(np.int64) * count + paragraph), count)
    again = np.diff(entity, prepend=-1) == 0
    previous = np.where(again, np.roll(paragraph, 1), -1)
    following = np.where(np.roll(again, -1), np.roll(paragraph, -1), count)

    def covering(first: IntArray, last: IntArray) -> IntArray:
        """How many of these ranges of paragraphs, ends included, hold each paragraph."""
        real = first <= last
        opened = np.bincount(first[real], minlength=count + 1)
        return (opened - np.bincount(last[real] + 1, minlength=count + 1)).cumsum()[:count]

    clues: list[IntArray | FloatArray] = [np.bincount(paragraph, minlength=count)]
    for window in TURNOVER_WINDOWS:
        # A sighting is in the window after the paragraphs from `seen_from` up to its own, and in
        # the window before those up to `seen_until`. Each entity counts at its nearest sighting.
        back, ahead = _windows(paragraphs, window)
        seen_from = ahead.searchsorted(np.arange(count), "right")[paragraph]
        seen_until = back.searchsorted(np.arange(count), "right")[paragraph] - 1
        nearest_from = np.maximum(seen_from, previous + 1)
        after = covering(nearest_from, paragraph)
        before = covering(paragraph + 1, np.minimum(seen_until, following))
        both = covering(nearest_from[again], np.minimum(paragraph, np.roll(seen_until, 1))[again])
        new = np.bincount(paragraph[previous < back[paragraph]], minlength=count)
        alike = (both + 0.5) / (before + after - both + 1)
        clues += [new, after - both, before - both, both, alike]
    return np.log1p(columns(*clues))


def _windows(paragraphs: Paragraphs, words: int) -> tuple[IntArray, IntArray]:
    """The first paragraph of so many words before each one, and the first beyond as many after."""
    position, own = paragraphs.position, np.arange(len(paragraphs))
    first = np.minimum(position.searchsorted(position - words), np.maximum(own - 1, 0))
    return first, position.searchsorted(position + words)


def _shifted(rows: FloatArray, shift: int) -> FloatArray:
    """For each row, the one so many further on; the nearest at the ends."""
    return rows[np.clip(np.arange(len(rows)) + shift, 0, len(rows) - 1)]


def neighbours(count: int) -> IntArray:
    rows = np.arange(count) + np.c_[list(NEIGHBOURS)]
    return np.where((rows >= 0) & (rows < count), rows, -1)


def company_clues(
    paragraphs: Paragraphs, mentions: Mentions, voices: Voices, kinds: Kinds
) -> FloatArray:
    """The turnover of the actors and places that are narrated, and of the speakers."""
    told = ~mentions.spoken
    actors, places = (told & kind[mentions.entity] for kind in (kinds.actor, kinds.location))
    named = actors & (mentions.form != Form.PRONOUN)
    sightings = [(mentions.start[rows], mentions.entity[rows]) for rows in (actors, named, places)]
    sightings.append((voices.start[voices.speaks], voices.entity[voices.speaks]))
    return columns(
        *(turnover_clues(paragraphs, paragraphs.holding(at), who) for at, who in sightings)
    )
