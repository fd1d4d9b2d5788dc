"""What the benchmarks on folders of labelled works have in common."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from narrviz.evaluation.matching import pair_up
from narrviz.model.arrays import BoolArray, IntArray

Labels = dict[str, Any]  # with the keys of analysis.json


def agree(found: IntArray, labelled: IntArray) -> BoolArray:
    """Pair found with labelled ids one to one, so that a split or fused entity counts as wrong.

    -1 stands for none, and agrees with nothing.
    """
    both = (found >= 0) & (labelled >= 0)
    shared = np.zeros((found.max(initial=0) + 2, labelled.max(initial=0) + 2))
    np.add.at(shared, (found, labelled), both)
    partner = np.full(len(shared), -1)
    for row, column in pair_up(shared):
        partner[row] = column
    return both & (partner[found] == labelled)


def score_folder(judge: Callable[[Path, Labels], dict[str, float]], description: str) -> None:
    """Print each work's scores, and their means, for the folder on the command line."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help="holds NAME.txt and NAME.gold.json")
    rows = {
        path.stem: judge(path, json.loads(path.with_suffix(".gold.json").read_bytes()))
        for path in sorted(parser.parse_args().folder.glob("*.txt"))
    }
    columns = dict.fromkeys(column for scores in rows.values() for column in scores)
    rows["mean"] = {c: np.mean([row[c] for row in rows.values() if c in row]) for c in columns}
    print(" " * 30, *(f"{column:>9}" for column in columns))
    for name, scores in rows.items():
        print(f"{name:30.30}", *(f"{scores.get(column, np.nan):9.4f}" for column in columns))
