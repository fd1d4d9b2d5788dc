"""Coreference with the mentions given: MUC, B-cubed and CEAF-e, and how well mentions are found.

python -m benchmarks.coreference CORPORA/litbank/dev
"""

import argparse
import json
from collections import Counter
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from narrviz.language.annotation import annotate
from narrviz.language.reading import paragraphs, read
from narrviz.language.reading.builtin import assemble, cut
from narrviz.language.reading.decoding import describe
from narrviz.language.reading.networks import Outputs, shipped
from narrviz.language.reading.words import split_words
from narrviz.model.arrays import FloatArray, IntArray
from narrviz.model.document import Document
from narrviz.model.reading import TYPES
from narrviz.readers import read_file
from narrviz.script import stage

METRICS = ("MUC", "B-cubed", "CEAF-e")


def agreement(gold: Sequence[Hashable], found: Sequence[Hashable]) -> FloatArray:
    """For each metric, the numerators and denominators of its recall and precision.

    They are those of Vilain et al. (1995), Bagga and Baldwin (1998) and Luo (2005).
    """
    rows, columns = ({e: n for n, e in enumerate(dict.fromkeys(side))} for side in (gold, found))
    shared = np.zeros((len(rows), len(columns)))
    np.add.at(shared, ([rows[e] for e in gold], [columns[e] for e in found]), 1)
    likeness = 2 * shared / (shared.sum(axis=1)[:, None] + shared.sum(axis=0))
    aligned = likeness[linear_sum_assignment(likeness, maximize=True)].sum()

    def recalled(table: FloatArray) -> list[tuple[float, float]]:
        sizes = table.sum(axis=1)
        muc = (sizes - np.count_nonzero(table, axis=1)).sum(), (sizes - 1).sum()
        return [muc, ((table**2).sum(axis=1) @ (1 / sizes), sizes.sum()), (aligned, len(table))]

    return np.stack([recalled(shared), recalled(shared.T)], axis=1)


def f1_scores(counts: FloatArray) -> FloatArray:
    recall, precision = (counts[..., 0] / counts[..., 1]).T
    return 2 * recall * precision / (recall + precision)


def _choose_heads(outputs: Outputs, extents: dict[int, IntArray]) -> dict[int, tuple[int, ...]]:
    """Each given mention's likeliest head word, inner mentions first, and the words around it."""
    free, spans = 1 - outputs.label[:, 0], {}
    for number, (first, end) in sorted(extents.items(), key=lambda item: np.ptp(item[1])):
        near = free[first:end] * 0.97 ** np.arange(end - first)  # a later head is in a modifier
        if near.max() >= 0:
            head = first + int(near.argmax())
            last = min(end - 1, head + outputs.after[head])
            spans[number] = max(first, head - outputs.before[head]), head, last
            free[head] = -1
    return dict(sorted(spans.items(), key=lambda item: item[1][1]))


def link_given(document: Document, mentions: list[dict[str, Any]]) -> list[Hashable]:
    """The entity of each given mention. One that is given to nobody is an entity of its own."""
    words = split_words(document.text, paragraphs(document))
    starts = words.end.searchsorted([mention["start"] for mention in mentions], "right")
    extents = np.c_[starts, words.start.searchsorted([mention["end"] for mention in mentions])]
    passages, windows, numbers, shift = cut(words.text, words.gap), [], [], 0
    for passage in passages:
        size, local = len(passage.words), extents - shift
        inside = (local[:, 0] >= 0) & (local[:, 0] < np.minimum(local[:, 1], size))
        outputs = shipped().encode(passage.words, passage.gaps)
        spans = _choose_heads(outputs, {n: local[n].clip(max=size) for n in np.flatnonzero(inside)})
        distinct = {span[::2]: number for number, span in spans.items()}.values()
        kept = [number for number in spans if number in distinct]
        table = np.array([spans[number] for number in kept], int).reshape(-1, 3)
        windows.append(describe(outputs, passage.words, table, passage.sentences))
        numbers += kept
        shift += size
    reading = assemble(shipped(), words, passages, windows, source="")
    found = annotate(document, stage(document), reading)
    entity = {found.span(row): number for row, number in enumerate(found.mentions.entity.tolist())}
    given = dict(zip(numbers, map(tuple, reading.span.tolist()), strict=True))
    return [entity.get(given.get(n), f"alone {n}") for n in range(len(mentions))]


def detection(document: Document, gold: dict[str, Any]) -> Counter[tuple[str, str]]:
    """A found mention is right if its head is in a gold mention of its type that no other has."""
    types = {entity["id"]: entity["type"] for entity in gold["entities"]}
    waiting = sorted(
        (m["end"] - m["start"], m["start"], types[m["entity"]]) for m in gold["mentions"]
    )
    counts = Counter((kind, "gold") for *_, kind in waiting)
    reading = read(document)
    for head, number in zip(reading.head[:, 0].tolist(), reading.type.tolist(), strict=True):
        kind = TYPES[number]
        match = next((m for m in waiting if m[2] == kind and 0 <= head - m[1] < m[0]), None)
        counts.update([(kind, "found"), (kind, "right" if match else "wrong")])
        if match:
            waiting.remove(match)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds NAME.txt and NAME.gold.json")
    counts, mentions = np.zeros((len(METRICS), 2, 2)), Counter[tuple[str, str]]()
    for path in sorted(parser.parse_args().folder.glob("*.txt")):
        gold = json.loads(path.with_suffix(".gold.json").read_text(encoding="utf-8"))
        document = read_file(path)
        entities = [mention["entity"] for mention in gold["mentions"]]
        counts += agreement(entities, link_given(document, gold["mentions"]))
        mentions += detection(document, gold)
    scores = 100 * f1_scores(counts)
    for name, score in zip((*METRICS, "average"), (*scores, scores.mean()), strict=True):
        print(f"{name:<18} {score:.1f}")
    for kind in ("actor", "location"):
        score = 200 * mentions[kind, "right"] / (mentions[kind, "found"] + mentions[kind, "gold"])
        print(f"{kind + ' mentions':<18} {score:.1f}")


if __name__ == "__main__":
    main()
