"""Scores speech and speakers on labelled novels, with no cast supplied."""

import argparse
import json
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

from narrviz.language.annotation import annotate
from narrviz.language.reading import read
from narrviz.language.tokens import holder, spans_of, tokenise
from narrviz.model.arrays import BoolArray, IntArray
from narrviz.model.script import Script
from narrviz.readers import read_file

COLUMNS = ("speaker", "explicit", "answered", "speech")


def agree(found: IntArray, labelled: IntArray) -> BoolArray:
    """Pair entities with characters one to one, so that a split or fused name counts as wrong."""
    shared = np.zeros((found.max() + 2, labelled.max() + 1))
    np.add.at(shared, (found, labelled), found >= 0)
    partner = np.full(len(shared), -1)
    entities, characters = linear_sum_assignment(shared, maximize=True)
    partner[entities] = characters
    return (found >= 0) & (partner[found] == labelled)


def judge(path: Path) -> list[float]:
    document = read_file(path)
    speeches = annotate(document, Script(), read(document)).speeches
    spans = spans_of(speech[:2] for speech in speeches)
    labels = json.loads(path.with_suffix(".gold.json").read_text(encoding="utf-8"))
    quotations = sorted(labels["utterances"], key=lambda quotation: quotation["start"])
    labelled = spans_of((quotation["start"], quotation["end"]) for quotation in quotations)

    known = np.array([not quotation["speaker"].startswith("_") for quotation in quotations])
    characters = np.unique([q["speaker"] for q in quotations], return_inverse=True)[1][known]
    explicit = np.array([q.get("quote_type") == "explicit" for q in quotations])[known]
    speakers = np.array([(*speech.speakers, -1)[0] for speech in speeches] + [-1])
    found = speakers[holder(spans, labelled[known].sum(axis=1) // 2)]
    right = agree(found, characters)

    tokens = tokenise(document)
    words = tokens.start[tokens.is_word]
    spoken = holder(labelled, words[holder(spans, words) >= 0]) >= 0
    return [float(hits.mean()) for hits in (right, right[explicit], right[found >= 0], spoken)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds NAME.txt and NAME.gold.json")
    rows = {path.stem: judge(path) for path in sorted(parser.parse_args().folder.glob("*.txt"))}
    rows["mean"] = np.mean(list(rows.values()), axis=0).tolist()
    print(" " * 30, *(f"{column:>8}" for column in COLUMNS))
    for name, scores in rows.items():
        print(f"{name:30}", *(f"{score:8.4f}" for score in scores))


if __name__ == "__main__":
    main()
