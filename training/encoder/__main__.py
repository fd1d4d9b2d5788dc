"""Rebuild resources/encoder/ from LitBank, PDNC, three more novels and WordNet."""

import argparse
from pathlib import Path

import torch

from narrviz.language.reading.networks import WEIGHTS
from training.encoder.export import export
from training.encoder.fit import DEVICE
from training.encoder.litbank import load_passages
from training.encoder.meaning import fit_meaning
from training.encoder.network import Encoder, Model
from training.encoder.novels import load_stretches
from training.encoder.recipe import Recipe
from training.encoder.spelling import StudentSpeller, TeacherSpeller
from training.encoder.variants import build_lexicon
from training.encoder.wordnet import WordNet

STUDENT = "sentence-transformers/all-MiniLM-L6-v2"
TEACHER = "FacebookAI/roberta-large"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.encoder", description=__doc__)
    parser.add_argument("corpora", type=Path, help="holds litbank, pdnc, novels and novel-plots")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--teacher", default=TEACHER, help="a RoBERTa, by name or folder")
    parser.add_argument(
        "--steps",
        type=int,
        nargs=3,
        default=[400, 1200, 7500],
        help="of the teacher on LitBank, of the teacher on the novels too, and of the student",
    )
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()

    torch.manual_seed(0)
    wordnet, speller = WordNet(args.wordnet), StudentSpeller(STUDENT)
    litbank = load_passages(args.corpora / "litbank" / "train", wordnet)
    recipe = Recipe(litbank, build_lexicon(litbank, wordnet), speller, TeacherSpeller(args.teacher))
    teacher, student = Model(args.teacher).to(DEVICE), Model(STUDENT).to(DEVICE)

    novels = recipe.teach(teacher, list(load_stretches(args.corpora)), args.steps[:2])
    recipe.distil(teacher, student, novels, args.steps[2])

    student.cpu()
    meaning, cosine = fit_meaning(student.encoder, Encoder(STUDENT).eval(), litbank, speller)
    print(f"cosine of held-out sentence meanings with the base model's: {cosine:.2f}")
    export(student, meaning, speller.pieces, args.out)


if __name__ == "__main__":
    main()
