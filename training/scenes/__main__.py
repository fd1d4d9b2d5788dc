"""Rebuild resources/scenes: python -m training.scenes CORPORA"""

import argparse
from pathlib import Path

import numpy as np

from narrviz import readers
from narrviz.scenes.neural import FOLDER
from training.scenes.corpus import load_works
from training.scenes.models import fit_models
from training.scenes.words import build_table

PROSE = ("stories", "litbank/train", "pdnc/train", "novels")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--readings", type=Path, help="a folder in which to keep the readings")
    parser.add_argument("--words", action="store_true", help="first rebuild the word vectors")
    arguments = parser.parse_args()
    if arguments.words:
        paths = (
            path for name in PROSE for path in sorted((arguments.corpora / name).glob("*.txt"))
        )
        np.savez_compressed(FOLDER / "words.npz", **build_table(map(readers.read_file, paths)))
    models = fit_models(load_works(arguments.corpora, arguments.readings))
    for name, weights in vars(models).items():
        np.savez_compressed(FOLDER / f"{name}.npz", **weights)


if __name__ == "__main__":
    main()
