"""Rebuild resources/encoder/ from LitBank, PDNC and WordNet."""

import argparse
import tempfile
from pathlib import Path

import torch
from transformers import AutoTokenizer

from narrviz.language.reading.builtin import cut
from narrviz.language.reading.networks import WEIGHTS, Networks
from narrviz.language.reading.pieces import Vocabulary
from training.encoder.dialogues import load_dialogues
from training.encoder.export import export
from training.encoder.fit import fit
from training.encoder.meaning import DIMENSIONS, LAYERS, fit_meaning
from training.encoder.network import BASE_MODEL, WIDTH, Encoder, Linker
from training.encoder.passages import Passage, load_passages
from training.encoder.variants import build_lexicon
from training.encoder.wordnet import WordNet


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.encoder", description=__doc__)
    parser.add_argument("corpora", type=Path, help="holds litbank/train and pdnc/train")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--epochs", type=int, nargs=2, default=(6, 6), help="of each stage")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()

    torch.manual_seed(0)
    ids = AutoTokenizer.from_pretrained(BASE_MODEL).get_vocab()
    pieces = sorted(ids, key=ids.__getitem__)
    vocabulary, wordnet = Vocabulary(pieces), WordNet(args.wordnet)
    passages = load_passages(args.corpora / "litbank" / "train", wordnet)
    lexicon = build_lexicon(passages, wordnet)
    encoder, linker = Encoder(), Linker()

    def train(dialogues: list[Passage], epochs: int, rate: float) -> None:
        for loss in fit(encoder, linker, passages, dialogues, lexicon, vocabulary, epochs, rate):
            print(f"loss {loss:.3f}", flush=True)

    train([], args.epochs[0], rate=2e-4)
    with tempfile.TemporaryDirectory() as scratch:
        unfitted = torch.nn.Linear(len(LAYERS) * WIDTH, DIMENSIONS)
        export(encoder, linker, unfitted, pieces, Path(scratch))
        dialogues = load_dialogues(args.corpora / "pdnc" / "train", Networks(Path(scratch)))
    train(dialogues, args.epochs[1], rate=1.3e-4)

    windows = [window for passage in passages for window in cut(passage.words, passage.gaps)]
    meaning, cosine = fit_meaning(encoder, windows, vocabulary)
    print(f"cosine of held-out sentence meanings with the base model's: {cosine:.2f}")
    export(encoder, linker, meaning, pieces, args.out)


if __name__ == "__main__":
    main()
