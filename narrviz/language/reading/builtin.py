"""Read a text with the built-in English model."""

import hashlib
import os
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from narrviz.language.reading import pairs
from narrviz.language.reading.decoding import Window, decode
from narrviz.language.reading.linking import link
from narrviz.language.reading.networks import Networks
from narrviz.language.reading.windows import window_starts
from narrviz.language.reading.words import Words, sentence_starts
from narrviz.model.arrays import IntArray
from narrviz.model.entities import EntityType, Form
from narrviz.model.reading import TYPES, Reading
from narrviz.model.steps import report

MOST_THREADS = 8


class Passage(NamedTuple):
    """The content of one window, which is all that the encoder's answer depends on."""

    words: list[str]
    gaps: bytes
    sentences: list[int]

    def key(self) -> int:
        content = "\n".join([*self.words, self.gaps.hex(), str(self.sentences)])
        digest = hashlib.blake2b(content.encode(errors="surrogatepass"), digest_size=8).digest()
        return int.from_bytes(digest, signed=True)


def cut(words: list[str], gaps: bytes) -> list[Passage]:
    """The text window by window. Each counts its sentences' first words from its own start."""
    sentences = sentence_starts(words, gaps)
    passages = []
    for start, end in pairwise([*window_starts(words, gaps, sentences), len(words)]):
        inner = sentences[bisect_left(sentences, start + 1) : bisect_left(sentences, end)]
        starts = [0, *(sentence - start for sentence in inner)]
        passages.append(Passage(words[start:end], gaps[start:end], starts))
    return passages


def encode_all(networks: Networks, passages: list[Passage], known: Reading | None) -> list[Window]:
    """Each passage's window: borrowed from `known` if it is there, or else read on every core."""
    windows = _windows_of(known) if known else {}
    keys = [passage.key() for passage in passages]
    unread = {key: p for key, p in zip(keys, passages, strict=True) if key not in windows}

    def encode(passage: Passage) -> Window:
        outputs = networks.encode(passage.words, passage.gaps)
        return decode(outputs, passage.words, passage.sentences)

    pool = ThreadPoolExecutor(_threads())
    try:
        results = zip(unread, pool.map(encode, unread.values()), strict=True)
        for done, (key, window) in enumerate(results):
            report("Reading the text", done / len(unread))
            windows[key] = window
    finally:
        pool.shutdown(cancel_futures=True)  # a cancelled reading waits for no more windows
    return [windows[key] for key in keys]


def _threads() -> int:
    allowed = os.environ.get("OMP_NUM_THREADS", "")
    if allowed.isdecimal() and int(allowed) > 0:
        return int(allowed)
    return min(os.cpu_count() or 1, MOST_THREADS)


def _windows_of(known: Reading) -> dict[int, Window]:
    """Take a reading apart into its windows, by key."""
    *by_mention, meanings = (getattr(known, name) for name in Window._fields)
    windows = {}
    edges = pairwise([(0, 0), *known.window_ends.tolist()])
    for key, (starts, ends) in zip(known.window_keys.tolist(), edges, strict=True):
        mentions, sentences = map(slice, starts, ends)
        columns = [column[mentions] for column in by_mention]
        windows[key] = Window._make([*columns, meanings[sentences]])
    return windows


def assemble(
    networks: Networks, words: Words, passages: list[Passage], windows: list[Window], source: str
) -> Reading:
    """Join the windows, turn word numbers into offsets, and link the mentions."""
    whole = Window(*map(np.concatenate, zip(*windows, strict=True)))
    sizes = np.array([(len(window.words), len(window.meanings)) for window in windows])
    starts = np.cumsum([0, *(len(passage.words) for passage in passages[:-1])])
    spans = whole.words + np.repeat(starts, sizes[:, 0])[:, None]
    sentences = np.concatenate(
        [start + p.sentences for start, p in zip(starts, passages, strict=True)]
    )
    sentence_ends = np.append(sentences[1:], len(words.text))
    first, head, last = spans.T

    places = pairs.locate(words.text, words.gap, sentences.tolist(), starts.tolist(), spans)
    types = _agreed_types(whole, places.whole_spelling)
    heads = (words.text[index].lower() for index in head.tolist())
    linked = np.array([word not in pairs.PARTICIPANT_PRONOUNS for word in heads], bool)
    chains = [
        np.flatnonzero(linked & (types == TYPES.index(kind)))
        for kind in (EntityType.ACTOR, EntityType.LOCATION)
    ]
    return Reading(
        model=networks.fingerprint,
        source=source,
        notices=(),
        sentences=np.column_stack([words.start[sentences], words.end[sentence_ends - 1]]),
        span=np.column_stack([words.start[first], words.end[last]]),
        head=np.column_stack([words.start[head], words.end[head]]),
        type=types,
        window_keys=np.array([passage.key() for passage in passages], np.int64),
        window_ends=sizes.cumsum(axis=0),
        **whole._asdict(),
        **link(networks, whole.vectors, places, chains)._asdict(),
    )


def _agreed_types(whole: Window, spelling: IntArray) -> IntArray:
    """Each name gets its commonest type: "at Marsh" is a person if Marsh mostly is one."""
    names = np.flatnonzero(whole.form == Form.NAME)
    votes = np.zeros((spelling.max(initial=0) + 1, len(TYPES)))
    np.add.at(votes, (spelling[names], whole.local_type[names]), 1)
    types = whole.local_type.copy()
    types[names] = votes[spelling[names]].argmax(axis=1)
    return types
