"""Scores how well recurring actors and places are followed, with nothing supplied."""

from collections import Counter
from pathlib import Path

import numpy as np

import narrviz
from benchmarks.labelled import Labels, agree, score_folder
from narrviz.evaluation.matching import pair_up
from narrviz.evaluation.scenes import f1
from narrviz.model.arrays import IntArray

FEWEST_MENTIONS = 3


def recurring(labels: Labels, kind: str) -> IntArray:
    """The start, end and entity of each mention of an entity of one kind that recurs."""
    uses = Counter(mention["entity"] for mention in labels["mentions"])
    ids = [e["id"] for e in labels["entities"] if e["type"] == kind]
    number = {entity: n for n, entity in enumerate(ids) if uses[entity] >= FEWEST_MENTIONS}
    mentions = (m for m in labels["mentions"] if m["entity"] in number)
    rows = [(m["start"], m["end"], number[m["entity"]]) for m in mentions]
    return np.array(rows, int).reshape(-1, 3)


def tracked(found: IntArray, labelled: IntArray) -> float:
    """The F1 of mentions, each paired with the labelled one that it best overlaps."""
    starts, ends = (np.meshgrid(found[:, i], labelled[:, i], indexing="ij") for i in (0, 1))
    common = np.minimum(*ends) - np.maximum(*starts)
    overlap = common.clip(0) / (np.maximum(*ends) - np.minimum(*starts))
    ours, theirs = np.array(pair_up(overlap), int).reshape(-1, 2).T
    right = agree(found[ours, 2], labelled[theirs, 2])
    return f1(int(right.sum()), len(labelled), len(found))


def judge(path: Path, labels: Labels) -> dict[str, float]:
    found = narrviz.open(path).analysis.to_dict()
    return {
        kind: tracked(recurring(found, kind), labelled)
        for kind in ("actor", "location")
        if len(labelled := recurring(labels, kind))
    }


if __name__ == "__main__":
    score_folder(judge, __doc__)
