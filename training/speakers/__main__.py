"""Rebuilds resources/speakers/ranker.npz, or cross-validates it by novel.

The network learns from the product's own mentions, so rebuild it after the encoder.
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from narrviz.language.speakers.network import WEIGHTS, Weights
from narrviz.language.tokens import tokenise
from narrviz.model.arrays import IntArray
from narrviz.model.document import Kind
from narrviz.readers import read_file, restructure
from training.readings import cached_reading
from training.speakers.fit import fit
from training.speakers.overlap import fingerprints, without_overlap
from training.speakers.validation import judge, summarise
from training.speakers.works import Work, prepare, read_labels


def _load(folder: Path, kept: Path | None) -> list[Work]:
    works = []
    for path in sorted(folder.glob("*.txt")):
        document = restructure(read_file(path), Kind.PROSE, ())
        reading = cached_reading(document, kept)
        works.append(prepare(path.stem, document, reading, read_labels(path)))
    return [work for work in works if work]


def _fit_without(works: list[Work], held_out: list[IntArray]) -> Weights:
    marks = np.unique(np.concatenate(held_out))
    return fit([without_overlap(work, marks) for work in works])


def _fit_all(works: list[Work], corpora: Path) -> Weights:
    """Weights that have seen nothing of the works that the benchmarks score."""
    scored = [*corpora.glob("pdnc/dev/*.txt"), *corpora.glob("litbank/dev/*.txt")]
    return _fit_without(works, [fingerprints(tokenise(read_file(path))) for path in scored])


def _cross_validate(novels: list[Work], openings: list[Work], folds: int) -> str:
    outcomes = []
    for fold in range(folds):
        tested = novels[fold::folds]
        others = [work for index, work in enumerate(novels) if index % folds != fold]
        weights = _fit_without(others + openings, [fingerprints(work.tokens) for work in tested])
        outcomes += [judge(work, weights) for work in tested]
    return summarise(outcomes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpora", type=Path, help="holds pdnc/ and litbank/, each with train/ and dev/"
    )
    parser.add_argument("--folds", type=int, help="cross-validate on pdnc/train, and write nothing")
    parser.add_argument("--readings", type=Path, help="a folder that keeps the encoder's results")
    args = parser.parse_args()
    torch.set_num_threads(1)

    novels = _load(args.corpora / "pdnc" / "train", args.readings)
    openings = _load(args.corpora / "litbank" / "train", args.readings)
    if args.folds:
        print(_cross_validate(novels, openings, args.folds))
    else:
        weights = _fit_all(novels + openings, args.corpora)
        np.savez_compressed(WEIGHTS, allow_pickle=False, **weights)


if __name__ == "__main__":
    main()
